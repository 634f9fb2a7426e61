//! The gallery of other automata, from `assets/automata`, and the rule files in `assets/rules` that it needs.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::Pattern;
use crate::life::Automaton;

const TESTED: &str = "the built-in automata are tested";

static RULES: LazyLock<Vec<Automaton>> = LazyLock::new(|| {
    static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/rules");
    texts(&FOLDER).map(|text| Automaton::from_rule_file(text).expect(TESTED)).collect()
});

/// Each has a name, a paragraph, and cells that are ready to run.
pub static GALLERY: LazyLock<Vec<Pattern>> = LazyLock::new(|| {
    static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/automata");
    texts(&FOLDER).map(|text| Pattern::parse(text).expect(TESTED)).collect()
});

pub fn rule_named(name: &str) -> Option<Automaton> {
    RULES.iter().find(|rule| rule.to_string().eq_ignore_ascii_case(name)).cloned()
}

/// The files are in the order of their names.
fn texts(folder: &'static Dir) -> impl Iterator<Item = &'static str> {
    folder.files().map(|file| file.contents_utf8().expect(TESTED))
}
