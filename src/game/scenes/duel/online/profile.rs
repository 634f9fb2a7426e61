//! What is remembered between rooms: the user's name, their server, and the seat that they last had.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    game::platform::{
        kept::{self, Kept, merge_value},
        storage::{Folder, Key},
        store::{Stored, Unreadable},
    },
    json::{self, JsonError},
    room::Ticket,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(kept::plugin::<Profile>);
}

/// The name and the server are as they were typed.
#[derive(Resource, Clone, Default, PartialEq, Eq)]
pub struct Profile {
    pub name: String,
    pub server: String,
    pub seat: Option<Ticket>,
}

/// Version 1 of `rooms.json`. A seat that cannot be read is left out, since its room will have closed.
#[derive(Serialize, Deserialize)]
struct ProfileV1 {
    version: u64,
    name: String,
    server: String,
    seat: serde_json::Value,
}

impl Stored for Profile {
    fn to_json(&self) -> String {
        let Self { name, server, seat } = self.clone();
        json::write(&ProfileV1 { version: 1, name, server, seat: serde_json::json!(seat) })
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        let ProfileV1 { name, server, seat, .. } = match json::version_of(text)? {
            1 => json::read(text)?,
            other => return Err(JsonError::Version(other).into()),
        };
        Ok(Self { name, server, seat: serde_json::from_value(seat).ok() })
    }
}

impl Kept for Profile {
    /// A backup may be passed on, and this has a seat's secret.
    const IS_EXPORTED: bool = false;

    fn key() -> Key {
        Key::new(Folder::Data, "rooms.json")
    }

    fn merge(&mut self, base: &Self, other: &Self) {
        merge_value(&mut self.name, &base.name, &other.name);
        merge_value(&mut self.server, &base.server, &other.server);
        merge_value(&mut self.seat, &base.seat, &other.seat);
    }
}
