//! The ships that each side brings to one match.

use rand::seq::SliceRandom;

use super::{Arena, spec::Fleet};
use crate::{
    duel::{PerSide, Side, chance::ChanceUse},
    json::require,
    pieces::Piece,
    text::excerpt,
};

impl Arena {
    /// Whether either side plays from a hand.
    pub fn has_fleets(&self) -> bool {
        Side::BOTH.iter().any(|&side| self.base(side).spec.supplies.fleet_size().is_some())
    }

    /// The ships that a side's fleet may hold: all but the one that is always in hand.
    pub fn fleet_choices(&self, side: Side) -> impl Iterator<Item = Piece> + Clone {
        let base = self.base(side);
        base.offers.iter().skip(1).map(|offer| offer.ship).filter(|_| base.spec.supplies.fleet_size().is_some())
    }

    /// A side's fleet, in the order in which it comes to hand. Until one is dealt, it is the first that are listed.
    pub fn fleet_of(&self, side: Side) -> Vec<Piece> {
        let (choices, size) = (self.fleet_choices(side), self.base(side).spec.supplies.fleet_size().unwrap_or(0));
        match self.spec.fleets.as_ref().map(|fleets| &fleets[side].ships).filter(|names| !names.is_empty()) {
            Some(names) => names.iter().filter_map(|name| choices.clone().find(|ship| ship.name() == name)).collect(),
            None => choices.take(size).collect(),
        }
    }

    /// Gives a side a fleet of its own choice, which [`Arena::dealt`] then only shuffles.
    pub fn with_fleet(&self, side: Side, ships: Vec<String>) -> Result<Arena, String> {
        let mut arena = self.clone();
        arena.spec.fleets.get_or_insert_default()[side] = Fleet { ships, chosen: true };
        arena.check_fleets().map(|()| arena)
    }

    pub(super) fn check_fleets(&self) -> Result<(), String> {
        let Some(fleets) = &self.spec.fleets else { return Ok(()) };
        for side in Side::BOTH.into_iter().filter(|&side| fleets[side] != Fleet::default()) {
            let (names, size) = (&fleets[side].ships, self.base(side).spec.supplies.fleet_size());
            let size = size.ok_or_else(|| format!("the {side} side has no fleet in this arena"))?;
            if let Some(name) = names.iter().find(|&name| self.fleet_choices(side).all(|ship| ship.name() != name)) {
                let choices: Vec<_> = self.fleet_choices(side).map(Piece::name).collect();
                return Err(format!("a fleet cannot hold \"{}\", but only {}", excerpt(name), choices.join(", ")));
            }
            let are_distinct = names.len() == size && (0..size).all(|index| !names[..index].contains(&names[index]));
            require("fleet", are_distinct, format!("{size} different ships"))?;
        }
        Ok(())
    }

    pub(super) fn deal_fleets(&self, seed: u64) -> Option<PerSide<Fleet>> {
        let deal = |side| {
            let chosen = self.spec.fleets.as_ref().is_some_and(|fleets| fleets[side].chosen);
            let fleet = self.fleet_of(side);
            // They are taken in the arena's order, so that the deal depends on the seed and not on the last deal.
            let mut ships: Vec<_> = self.fleet_choices(side).filter(|ship| !chosen || fleet.contains(ship)).collect();
            ships.shuffle(&mut ChanceUse::Fleet.stream(seed, side, 0));
            Fleet { ships: ships.iter().take(fleet.len()).map(|ship| ship.name().to_owned()).collect(), chosen }
        };
        self.has_fleets().then(|| PerSide::from_fn(deal))
    }
}
