//! Loads a folder of `assets` that is built into the game, so that adding a file there is all that new content needs.

use include_dir::Dir;

/// Reads each JSON file of a folder. An error names the file that is wrong, and the cause.
pub fn load<T>(folder: &Dir, read: fn(&str) -> Result<T, String>, name: fn(&T) -> &str) -> Result<Vec<T>, String> {
    let mut items: Vec<(_, T)> = Vec::new();
    for file in folder.files().filter(|file| file.path().extension().is_some_and(|it| it == "json")) {
        let (path, text) = (file.path().display(), encoding_rs::UTF_8.decode(file.contents()).0);
        let item = read(&text).map_err(|cause| format!("{path} in assets: {cause}"))?;
        if let Some((twin, _)) = items.iter().find(|(_, other)| name(other).eq_ignore_ascii_case(name(&item))) {
            return Err(format!("{twin} and {path} in assets have the same \"name\""));
        }
        items.push((path, item));
    }
    Ok(items.into_iter().map(|(_, item)| item).collect())
}
