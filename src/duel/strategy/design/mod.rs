//! Designs: reactive AIs that are lists of rules. The game's own are in `assets/designs`, and users make more.
//!
//! Replays and kept designs store these structs as they are, so a new field needs a default, and no word may change
//! its meaning.

mod attack;
pub(super) mod built_in;
mod condition;
mod file;
mod rule;
#[cfg(test)]
mod tests;
mod words;

use serde::{Deserialize, Serialize};

pub use self::{
    attack::{Attack, Reserve, ShipChoice},
    condition::Condition,
    file::{DesignError, LONGEST_NAME, MOST_CONDITIONS, MOST_RULES},
    rule::{Rule, Tactic},
};
pub use super::aim::Aim;
use super::defence;
use crate::{
    duel::{Arena, Card, Move, PerSide, Position, Side, may_play, must_answer_contact, ready_ships, reflex_block},
    pieces::Piece,
    random::Stream,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Design {
    pub name: String,
    pub emblem: Emblem,
    /// Its habit, in one line.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub about: String,
    /// With no ships, the seed draws a fleet. With too few, the suggested fleet makes up the rest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fleet: Vec<Piece>,
    /// The depths of its danger lines, innermost first. With none, it has the arena's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<i64>,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Emblem {
    Bug,
    Skull,
    Lightning,
    Magnet,
    Sword,
    Egg,
    Pig,
    Screwdriver,
    Meteor,
    Dice,
    Metronome,
    Coins,
    Sailboat,
    Hammer,
    Crosshair,
    Shield,
    Broom,
    Anchor,
}

/// What a design does in one generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    pub action: Option<Move>,
    /// The index of the rule that made the move or, with no move, of the one that is waiting or holding back.
    pub rule: Option<usize>,
}

impl Design {
    /// The first rule that can act does. The first that wants to attack keeps those below it from attacking, even
    /// while it waits for energy. If no rule acts, the reflex may.
    pub fn answer(&self, position: &Position, side: Side, rng: &mut Stream) -> Answer {
        let mut may_attack = ready_ships(position, side).next().is_some();
        let mut waiting = None;
        for (index, rule) in self.rules.iter().enumerate() {
            // Looking for ships costs more than asking the referee, so the conditions come second.
            let applies = |is_possible: bool| is_possible && rule.applies(position, side);
            let may = |card| may_play(position, side, card).is_ok();
            let action = match rule.tactic {
                Tactic::Purge { within } if applies(may(Card::Purge)) => {
                    defence::purges(position, side, within.into()).first().copied()
                }
                Tactic::Shield if applies(may(Card::Block)) => defence::shield(position, rule.ships(position, side)),
                Tactic::Meet if applies(position.ships(side).next().map(Card::Ship).is_some_and(may)) => {
                    defence::meet(position, rule.ships(position, side), rng)
                }
                Tactic::Fire(attack) if applies(may_attack) => {
                    attack.ship.choose(position, side, rng).and_then(|ship| {
                        (may_attack, waiting) = (false, Some(index));
                        attack.launch(position, side, ship, rng)
                    })
                }
                Tactic::HoldFire if applies(may_attack) => {
                    (may_attack, waiting) = (false, Some(index));
                    None
                }
                Tactic::DoNotBlock if applies(must_answer_contact(position, side)) => {
                    return Answer { action: None, rule: Some(index) };
                }
                _ => None,
            };
            if action.is_some() {
                return Answer { action, rule: Some(index) };
            }
        }
        Answer { action: reflex_block(position, side, rng), rule: waiting }
    }

    /// Whether it differs from another at most in its name, its emblem and its description.
    pub fn plays_like(&self, other: &Self) -> bool {
        (&self.rules, &self.fleet, &self.lines) == (&other.rules, &other.fleet, &other.lines)
    }

    /// Returns an arena with this design's fleet and lines on one side, as far as that side can have them.
    pub fn seated_in(&self, arena: &Arena, side: Side) -> Arena {
        let arena =
            self.fleet_in(arena, side).and_then(|ships| arena.with_fleet(side, ships).ok()).unwrap_or(arena.clone());
        arena.with_lines(side, &self.lines).unwrap_or(arena)
    }

    pub fn seat_all(designs: PerSide<Option<&Self>>, arena: &Arena) -> Arena {
        let seat = |arena: Arena, side| designs[side].map_or(arena.clone(), |design| design.seated_in(&arena, side));
        Side::BOTH.into_iter().fold(arena.clone(), seat)
    }

    /// The names of the whole fleet that it brings, unless it leaves that to the seed.
    pub fn fleet_in(&self, arena: &Arena, side: Side) -> Option<Vec<String>> {
        let mut ships: Vec<_> = arena.fleet_choices(side).map(|ship| ship.name().to_owned()).collect();
        ships.sort_by_key(|name| self.fleet.iter().all(|own| own.name() != name));
        ships.truncate(arena.fleet_of(side).len());
        (!self.fleet.is_empty()).then_some(ships)
    }
}
