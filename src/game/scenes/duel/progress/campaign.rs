//! Where a person stands in the campaign, which follows from their wins and from any record on the old ladder.

use super::{record::Record, wins::Wins};
use crate::{
    campaign::{Mission, first_ships},
    pieces::Piece,
};

/// Each rung that was beaten passes this many of the first missions.
const MISSIONS_A_RUNG: usize = 2;

#[derive(Clone, Copy)]
pub struct Campaign<'a> {
    pub wins: &'a Wins,
    /// How many of the first missions need not be won.
    pub head_start: usize,
}

impl<'a> Campaign<'a> {
    pub fn new(wins: &'a Wins, record: &Record) -> Self {
        Self { wins, head_start: MISSIONS_A_RUNG * record.rungs_beaten() }
    }

    pub fn is_won(self, mission: &Mission) -> bool {
        self.wins.of_mission(mission).is_some()
    }

    /// Whether it has given its ship, and opened the missions after it.
    pub fn is_passed(self, mission: &Mission) -> bool {
        self.is_won(mission) || mission.number() <= self.head_start
    }

    pub fn is_open(self, mission: &Mission) -> bool {
        mission.after.is_empty() || self.is_passed(mission) || mission.earlier().any(|earlier| self.is_passed(earlier))
    }

    pub fn ships(self) -> Vec<Piece> {
        let prizes =
            Mission::all().iter().filter(|mission| self.is_passed(mission)).filter_map(|mission| mission.prize);
        first_ships().into_iter().chain(prizes).collect()
    }

    pub fn stars(self) -> usize {
        Mission::all().iter().filter_map(|mission| self.wins.of_mission(mission)).map(|win| win.star_count()).sum()
    }

    /// Returns the first mission that leads on from the furthest that is passed or, after the last, one that is not
    /// won.
    pub fn next(self) -> Option<&'static Mission> {
        let furthest = Mission::all().iter().rfind(|mission| self.is_passed(mission));
        let leads_on = |mission: &&Mission| furthest.is_some_and(|furthest| mission.after.contains(&furthest.id));
        Mission::all().iter().find(leads_on).or_else(|| Mission::all().iter().find(|mission| !self.is_won(mission)))
    }
}
