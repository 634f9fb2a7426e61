//! The missions, one for each file in `assets/missions`.

use std::sync::LazyLock;

use include_dir::include_dir;
use serde::Deserialize;

use super::{Goal, PERSON, Scenario};
use crate::{assets, duel::Arena, json, pieces::Piece};

/// In the order of their files' names. A test checks each of them, so that starting the game need not.
static MISSIONS: LazyLock<Vec<Mission>> = LazyLock::new(|| {
    let read = |text: &str| json::read(text).map_err(|error| error.to_string());
    let folder = include_dir!("$CARGO_MANIFEST_DIR/assets/missions");
    assets::load(&folder, read, Mission::name).unwrap_or_else(|error| panic!("{error}"))
});

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mission {
    /// What progress is stored under. It must never change.
    pub id: String,
    /// Its one idea.
    pub about: String,
    /// Winning any one of these missions opens it. The first has none.
    pub after: Vec<String>,
    /// Its place on the map, in hundredths of the width and the height.
    pub place: [u8; 2],
    /// The ship that a win adds to the collection.
    pub prize: Option<Piece>,
    /// What earns the second star and the third. The first is for any win.
    goals: [Goal; 2],
    #[serde(rename = "arena")]
    pub scenario: Scenario,
}

/// The ships that a person has before any mission.
pub fn first_ships() -> [Piece; 3] {
    ["light", "heavy", "pushalong"].map(Piece::built_in)
}

impl Mission {
    pub fn all() -> &'static [Mission] {
        &MISSIONS
    }

    pub fn name(&self) -> &str {
        &self.scenario.name
    }

    /// Its place in the campaign, from 1.
    pub fn number(&self) -> usize {
        1 + Self::all().iter().take_while(|&other| other != self).count()
    }

    pub fn goals(&self) -> [Goal; 3] {
        [Goal::Win, self.goals[0], self.goals[1]]
    }

    pub fn is_boss(&self) -> bool {
        self.scenario.terrain.iter().any(|pattern| pattern.machine.is_some())
    }

    /// The missions that lead to it.
    pub fn earlier(&self) -> impl Iterator<Item = &'static Mission> {
        Self::all().iter().filter(|other| self.after.contains(&other.id))
    }

    /// Whether the mission gives the person a fleet, which their collection then plays no part in.
    pub fn lends_fleet(&self) -> bool {
        self.scenario.forces(PERSON).ships.is_some()
    }

    /// Lays it out for a person who has some ships. Returns `None` if one of those is not a ship of `fleet`.
    pub fn arena(&self, collection: &[Piece]) -> Option<Arena> {
        let mut scenario = self.scenario.clone();
        let names = || collection.iter().map(|ship| ship.name().to_owned()).collect();
        scenario.forces_mut(PERSON).ships.get_or_insert_with(names);
        scenario.arena().ok()
    }
}

impl PartialEq for Mission {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Mission {}
