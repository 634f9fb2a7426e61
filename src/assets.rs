//! Loads a folder of `assets` that is built into the game, so that adding a file there is all that new content needs.

use include_dir::Dir;

/// Reads each JSON file of a folder. A bad file is a fault of the build, so this panics with its name and the cause.
pub fn load<T>(folder: &Dir, read: impl Fn(&str) -> Result<T, String>, name: fn(&T) -> &str) -> Vec<T> {
    let mut items = Vec::new();
    for file in folder.files().filter(|file| file.path().extension().is_some_and(|it| it == "json")) {
        let is_new = |item: &T| items.iter().all(|other| name(other) != name(item));
        match read(&encoding_rs::UTF_8.decode(file.contents()).0) {
            Ok(item) if is_new(&item) => items.push(item),
            Ok(item) => panic!("{} in assets: another file has the name {}", file.path().display(), name(&item)),
            Err(cause) => panic!("{} in assets: {cause}", file.path().display()),
        }
    }
    items
}
