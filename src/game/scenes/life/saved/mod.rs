//! A Life board as the game keeps it. Not RLE, because the largest boards are past the limits for files from elsewhere.

mod v1;
mod v2;

use std::sync::Arc;

use super::start::{Snapshot, Start};
use crate::{
    game::platform::store::{Stored, Unreadable},
    json::{self, JsonError},
    life::Universe,
    pattern::Notes,
};

#[derive(Clone)]
pub struct SavedBoard {
    pub universe: Universe,
    pub start: Start,
    pub notes: Arc<Notes>,
    /// The name of its file among the drawings.
    pub drawing_file: Option<String>,
}

impl SavedBoard {
    /// A pattern from elsewhere.
    pub fn opened(universe: Universe, notes: Notes) -> Self {
        Self { start: Start::Opened(Snapshot::of(&universe)), universe, notes: Arc::new(notes), drawing_file: None }
    }
}

impl Stored for SavedBoard {
    fn to_json(&self) -> String {
        json::write(&v2::Board::of(self))
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        match json::version_of(text)? {
            1 => json::read::<v1::Board>(text)?.step_up().step_up(),
            2 => json::read::<v2::Board>(text)?.step_up(),
            other => Err(JsonError::Version(other).into()),
        }
    }
}
