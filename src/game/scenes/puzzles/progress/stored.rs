//! Reads and writes the progress, and merges it with what another copy of the game has written.

use super::{Progress, v1};
use crate::{
    game::platform::{
        kept::{self, Kept},
        storage::{Folder, Key},
        store::{Stored, Unreadable},
    },
    json::{self, JsonError},
};

impl Stored for Progress {
    fn to_json(&self) -> String {
        json::write(&v1::Progress::of(self))
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        match json::version_of(text)? {
            1 => Ok(json::read::<v1::Progress>(text)?.step_up()),
            other => Err(JsonError::Version(other).into()),
        }
    }
}

impl Kept for Progress {
    fn key() -> Key {
        Key::new(Folder::Data, "puzzles.json")
    }

    fn merge(&mut self, base: &Self, other: &Self) {
        if other.current.is_some() {
            kept::merge_value(&mut self.current, &base.current, &other.current);
        }
        self.met.extend(other.met.iter().cloned());
        for (name, theirs) in &other.levels {
            let before = base.levels.get(name);
            // This copy has moved the entry to its full key, so the short key must not come back.
            if before == Some(theirs) && !self.levels.contains_key(name) {
                continue;
            }
            let ours = self.levels.entry(name.clone()).or_default();
            ours.best = ours.best.into_iter().chain(theirs.best).min();
            kept::merge_value(&mut ours.pieces, &before.cloned().unwrap_or_default().pieces, &theirs.pieces);
        }
    }
}
