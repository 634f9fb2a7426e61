//! Writes a board in the newest version, and reads it from any.

use super::{SavedBoard, v1, v4};
use crate::{
    game::platform::store::{Stored, Unreadable},
    json::{self, JsonError},
};

impl Stored for SavedBoard {
    fn to_json(&self) -> String {
        json::write(&v4::Board::of(self))
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        match json::version_of(text)? {
            1 => json::read::<v1::Board>(text)?.step_up().step_up(),
            2..=4 => json::read::<v4::Board>(text)?.step_up(),
            other => Err(JsonError::Version(other).into()),
        }
    }
}
