//! The designs of the game's own reactive AIs.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use strum::VariantArray;

use super::Design;
use crate::{assets, duel::Strategy};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/designs");

/// For each strategy that has designs, the one for a side without a fleet and the one for a side with one.
static DESIGNS: LazyLock<Result<Vec<Option<[Design; 2]>>, String>> = LazyLock::new(|| {
    let load =
        |folder| assets::load(folder, |text| Design::from_json(text).map_err(|it| it.to_string()), |it| &it.name);
    let (usual, others) = (load(&FOLDER)?, FOLDER.get_dir("without_fleet").map_or(Ok(Vec::new()), load)?);
    let designs_of = |&strategy: &Strategy| {
        let find = |designs: &[Design]| designs.iter().find(|design| design.name == strategy.name()).cloned();
        match find(&usual) {
            Some(design) => Ok(Some([find(&others).unwrap_or(design.clone()), design])),
            None if strategy.searches() => Ok(None),
            None => Err(format!("assets/designs has no design called {}", strategy.name())),
        }
    };
    Strategy::VARIANTS.iter().map(designs_of).collect()
});

pub fn design_of(strategy: Strategy, has_fleet: bool) -> Option<&'static Design> {
    Some(&DESIGNS.as_ref().ok()?[strategy as usize].as_ref()?[usize::from(has_fleet)])
}

pub fn load_error() -> Option<&'static String> {
    DESIGNS.as_ref().err()
}
