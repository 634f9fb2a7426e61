//! How often a viewer's favourite has won.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    game::platform::{
        kept::{self, Kept},
        storage::{Folder, Key},
        store::{Stored, Unreadable},
    },
    json::{self, JsonError},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(kept::plugin::<Picks>);
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub struct Picks {
    pub right: u32,
    pub wrong: u32,
}

/// Version 1 of `picks.json`.
#[derive(Serialize, Deserialize)]
struct PicksV1 {
    version: u64,
    right: u32,
    wrong: u32,
}

impl Picks {
    pub fn add(&mut self, was_right: bool) {
        let count = if was_right { &mut self.right } else { &mut self.wrong };
        *count = count.saturating_add(1);
    }

    /// Puts the tally in words, once there is one.
    pub fn tally(&self) -> Option<String> {
        let all = u64::from(self.right) + u64::from(self.wrong);
        (all > 0).then(|| format!("Your picks: {} right out of {all}", self.right))
    }
}

impl Stored for Picks {
    fn to_json(&self) -> String {
        json::write(&PicksV1 { version: 1, right: self.right, wrong: self.wrong })
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        match json::version_of(text)? {
            1 => Ok(json::read(text).map(|PicksV1 { right, wrong, .. }| Self { right, wrong })?),
            other => Err(JsonError::Version(other).into()),
        }
    }
}

impl Kept for Picks {
    fn key() -> Key {
        Key::new(Folder::Data, "picks.json")
    }

    fn merge(&mut self, base: &Self, other: &Self) {
        self.right = self.right.saturating_add(other.right.saturating_sub(base.right));
        self.wrong = self.wrong.saturating_add(other.wrong.saturating_sub(base.wrong));
    }
}
