//! Six graded aims for a design. Any whole test against a challenge's opponent alone can pass it.

use super::{MATCHES, Report, Test};
use crate::duel::{
    AnyAi, Strategy,
    design::{Design, MOST_RULES},
};

pub struct Challenge {
    /// What progress is stored under. It must never change.
    pub id: &'static str,
    pub title: &'static str,
    pub hint: &'static str,
    pub opponent: Strategy,
    /// Out of [`MATCHES`].
    pub least_wins: u32,
    pub most_rules: usize,
}

pub const CHALLENGES: [Challenge; 6] = [
    Challenge {
        id: "rookie",
        title: "Beat Rookie with two rules",
        hint: "A purge saves a core when the blocks have failed.",
        opponent: Strategy::Rookie,
        least_wins: 180,
        most_rules: 2,
    },
    Challenge {
        id: "classic",
        title: "Beat Classic with three rules",
        hint: "Classic has only its reflex. Give your AI two ways to defend.",
        opponent: Strategy::Classic,
        least_wins: 140,
        most_rules: 3,
    },
    Challenge {
        id: "sweeper",
        title: "Beat Sweeper with four rules",
        hint: "Fire any ship down a clear lane, but keep enough to meet one.",
        opponent: Strategy::Sweeper,
        least_wins: 140,
        most_rules: 4,
    },
    Challenge {
        id: "hoarder",
        title: "Beat Hoarder with five rules",
        hint: "It meets what you send. Choose a fleet of siege ships, which are hard to meet.",
        opponent: Strategy::Hoarder,
        least_wins: 110,
        most_rules: 5,
    },
    Challenge {
        id: "admiral",
        title: "Beat Admiral",
        hint: "When they have no blocks, even a light ship fells a core.",
        opponent: Strategy::Admiral,
        least_wins: 130,
        most_rules: MOST_RULES,
    },
    Challenge {
        id: "tactician",
        title: "Take one match in three from Tactician",
        hint: "Draw your line right back, and save your blocks for shields. Besiege it, then strike.",
        opponent: Strategy::Tactician,
        least_wins: MATCHES.div_ceil(3),
        most_rules: MOST_RULES,
    },
];

impl Challenge {
    pub fn allows(&self, design: &Design) -> bool {
        design.rules.len() <= self.most_rules
    }

    /// Returns the challenge that a test is an attempt at, if it is one.
    pub fn tried_by(test: &Test) -> Option<&'static Self> {
        CHALLENGES.iter().find(|challenge| test.opponents == [AnyAi::BuiltIn(challenge.opponent)])
    }

    pub fn is_passed_by(&self, design: &Design, report: &Report) -> bool {
        self.allows(design) && report.is_complete() && report.score().wins >= self.least_wins
    }
}
