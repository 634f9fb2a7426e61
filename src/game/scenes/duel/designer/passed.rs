//! The challenges that the user's designs have passed.

use std::collections::BTreeSet;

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
    app.add_plugins(kept::plugin::<PassedChallenges>);
}

/// Their ids.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct PassedChallenges(BTreeSet<String>);

/// Version 1 of `design-challenges.json`.
#[derive(Serialize, Deserialize)]
struct PassedV1 {
    version: u64,
    passed: BTreeSet<String>,
}

impl Stored for PassedChallenges {
    fn to_json(&self) -> String {
        json::write(&PassedV1 { version: 1, passed: self.0.clone() })
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        match json::version_of(text)? {
            1 => Ok(Self(json::read::<PassedV1>(text)?.passed)),
            other => Err(JsonError::Version(other).into()),
        }
    }
}

impl Kept for PassedChallenges {
    fn key() -> Key {
        Key::new(Folder::Data, "design-challenges.json")
    }

    fn merge(&mut self, _: &Self, other: &Self) {
        self.extend(other.iter().cloned());
    }
}
