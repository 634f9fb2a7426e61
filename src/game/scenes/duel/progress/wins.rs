//! The missions and the daily duels that a person has won.

use std::collections::BTreeMap;

use bevy::prelude::*;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::{
    campaign::Mission,
    game::platform::{
        kept::{self, Kept},
        storage::{Folder, Key},
        store::{Stored, Unreadable},
    },
    json::{self, JsonError},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(kept::plugin::<Wins>);
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub struct Wins {
    /// By each mission's id. One that this release does not have is kept as it is.
    missions: BTreeMap<String, MissionWin>,
    /// The best score of each day whose duel was won, by its date.
    days: BTreeMap<String, u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MissionWin {
    /// Each goal's star, which may come from a match of its own.
    pub stars: [bool; 3],
    pub best: u32,
}

/// Version 1 of `campaign.json`.
#[derive(Serialize, Deserialize)]
struct WinsV1 {
    version: u64,
    missions: BTreeMap<String, MissionWinV1>,
    days: BTreeMap<String, u32>,
}

#[derive(Serialize, Deserialize)]
struct MissionWinV1 {
    stars: [bool; 3],
    best: u32,
}

impl Wins {
    pub fn of_mission(&self, mission: &Mission) -> Option<MissionWin> {
        self.missions.get(&mission.id).copied()
    }

    pub fn of_day(&self, date: Date) -> Option<u32> {
        self.days.get(&date.to_string()).copied()
    }

    pub fn add_mission(&mut self, id: &str, win: MissionWin) {
        let kept = self.missions.entry(id.to_owned()).or_default();
        kept.best = kept.best.max(win.best);
        kept.stars.iter_mut().zip(win.stars).for_each(|(kept, star)| *kept |= star);
    }

    pub fn add_day(&mut self, date: &impl ToString, score: u32) {
        let kept = self.days.entry(date.to_string()).or_default();
        *kept = score.max(*kept);
    }

    /// Counts the days in a row that were won, up to `today`. A streak is not broken while today's duel can be won.
    pub fn streak(&self, today: Date) -> usize {
        let backwards = std::iter::successors(Some(today), |day| day.yesterday().ok());
        let is_won = |&day: &Date| self.of_day(day).is_some();
        backwards.skip(usize::from(!is_won(&today))).take_while(is_won).count()
    }
}

impl MissionWin {
    pub fn star_count(self) -> usize {
        self.stars.iter().filter(|&&star| star).count()
    }
}

impl Stored for Wins {
    fn to_json(&self) -> String {
        let freeze = |(id, &MissionWin { stars, best }): (&String, _)| (id.clone(), MissionWinV1 { stars, best });
        json::write(&WinsV1 {
            version: 1,
            missions: self.missions.iter().map(freeze).collect(),
            days: self.days.clone(),
        })
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        let WinsV1 { missions, days, .. } = match json::version_of(text)? {
            1 => json::read(text)?,
            other => return Err(JsonError::Version(other).into()),
        };
        let step_up = |(id, MissionWinV1 { stars, best })| (id, MissionWin { stars, best });
        Ok(Self { missions: missions.into_iter().map(step_up).collect(), days })
    }
}

impl Kept for Wins {
    fn key() -> Key {
        Key::new(Folder::Data, "campaign.json")
    }

    fn merge(&mut self, _base: &Self, other: &Self) {
        other.missions.iter().for_each(|(id, &win)| self.add_mission(id, win));
        other.days.iter().for_each(|(date, &score)| self.add_day(date, score));
    }
}
