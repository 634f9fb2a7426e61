//! One line of a design: when it applies, and what it then does.

use serde::{Deserialize, Serialize};

use super::{Attack, Condition};
use crate::duel::{Flight, Position, Side, strategy::defence::unanswered};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// All must hold. Those that speak of a coming ship must hold of the same one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub when: Vec<Condition>,
    #[serde(rename = "do")]
    pub tactic: Tactic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Tactic {
    Fire(Attack),
    /// Fires the first ship in hand head on at a coming one.
    Meet,
    /// Puts down the block that stops a coming ship cleanly.
    Shield,
    /// Purges unsettled cells that are within so many of a core.
    Purge {
        within: u32,
    },
    /// Keeps the rules below it from attacking.
    HoldFire,
    /// While something touches a danger line, keeps the reflex and the rules below it from acting.
    DoNotBlock,
}

impl Rule {
    pub(super) fn applies(&self, position: &Position, side: Side) -> bool {
        self.when.iter().all(|condition| condition.holds(position, side))
            && (!self.speaks_of_a_ship() || self.ships(position, side).next().is_some())
    }

    /// The coming ships that it speaks of, oldest first.
    pub(super) fn ships(&self, position: &Position, side: Side) -> impl Iterator<Item = Flight> {
        unanswered(position, side).filter(|flight| self.when.iter().all(|it| it.holds_of(flight, position)))
    }

    pub(super) fn speaks_of_a_ship(&self) -> bool {
        self.when.iter().any(|condition| condition.is_about_a_ship())
    }
}

impl Tactic {
    /// Whether it does its work by preventing a move.
    pub fn holds_back(self) -> bool {
        matches!(self, Tactic::HoldFire | Tactic::DoNotBlock)
    }
}
