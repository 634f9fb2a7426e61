//! The fleet that a person last chose, and the choosing of one for a match.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    duel::{Arena, Side},
    game::{
        platform::{
            kept::{self, Kept},
            storage::{Folder, Key},
            store::{Stored, Unreadable},
        },
        scenes::duel::matches::MatchSetup,
    },
    json::{self, JsonError},
    pieces::Piece,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(kept::plugin::<OwnFleet>);
}

/// The ships' names. It is empty until a fleet has been chosen.
#[derive(Resource, Clone, Default, PartialEq, Eq)]
pub struct OwnFleet(pub Vec<String>);

/// Version 1 of `fleet.json`.
#[derive(Serialize, Deserialize)]
struct FleetV1 {
    version: u64,
    ships: Vec<String>,
}

/// A match that waits for one side's fleet.
#[derive(Resource)]
pub struct FleetChoice {
    pub setup: MatchSetup,
    pub side: Side,
    pub ships: Vec<Piece>,
}

impl OwnFleet {
    /// Returns this fleet if an arena allows it, and otherwise the suggested one.
    pub fn ships_in(&self, arena: &Arena, side: Side) -> Vec<Piece> {
        arena.with_fleet(side, self.0.clone()).map_or_else(|_| suggested(arena, side), |arena| arena.fleet_of(side))
    }
}

impl FleetChoice {
    /// Returns `None` if nobody in the match has a fleet to choose.
    pub fn first(setup: MatchSetup, own: &OwnFleet) -> Option<Self> {
        let side = setup.choosers().next()?;
        Some(Self { ships: own.ships_in(&setup.arena, side), setup, side })
    }

    pub fn size(&self) -> usize {
        self.setup.arena.fleet_of(self.side).len()
    }

    pub fn suggestion(&self) -> Vec<Piece> {
        suggested(&self.setup.arena, self.side)
    }

    pub fn names(&self) -> Vec<String> {
        self.ships.iter().map(|ship| ship.name().to_owned()).collect()
    }

    pub fn is_first(&self) -> bool {
        self.setup.choosers().next() == Some(self.side)
    }

    /// Returns the match with this fleet in it, if the fleet is complete.
    pub fn settled(&self) -> Option<MatchSetup> {
        let MatchSetup { arena, players, seed, .. } = &self.setup;
        Some(MatchSetup::new(&arena.with_fleet(self.side, self.names()).ok()?, players.clone(), *seed))
    }

    /// Of two people, the right one chooses second.
    pub fn next(&self, setup: &MatchSetup) -> Option<Self> {
        let side = setup.choosers().find(|&side| side > self.side)?;
        Some(Self { ships: suggested(&setup.arena, side), setup: setup.clone(), side })
    }
}

/// An arena lists a sensible fleet first.
fn suggested(arena: &Arena, side: Side) -> Vec<Piece> {
    arena.fleet_choices(side).take(arena.fleet_of(side).len()).collect()
}

impl Stored for OwnFleet {
    fn to_json(&self) -> String {
        json::write(&FleetV1 { version: 1, ships: self.0.clone() })
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        match json::version_of(text)? {
            1 => Ok(Self(json::read::<FleetV1>(text)?.ships)),
            other => Err(JsonError::Version(other).into()),
        }
    }
}

impl Kept for OwnFleet {
    fn key() -> Key {
        Key::new(Folder::Data, "fleet.json")
    }
}
