//! What a match is played for. It is told from the match itself, so a kept match or a link cannot claim to be what it
//! is not.

use jiff::civil::Date;

use super::{Mission, PERSON, daily};
use crate::duel::{Arena, Strategy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Mission(&'static Mission),
    Daily(Date),
}

impl Occasion {
    /// `arena` is as the seed dealt it, and `opponent` is the AI that the person faces.
    pub fn of(arena: &Arena, seed: u64, opponent: Strategy) -> Option<Self> {
        if let Some(date) = daily::date_of(arena.name()) {
            let duel = daily::duel_for(date);
            let is_same = opponent == duel.opponent && arena.is_deal_of(&duel.arena, seed) && seed == duel.seed();
            return is_same.then_some(Self::Daily(date));
        }
        let mission = Mission::all().iter().find(|it| it.name() == arena.name() && it.scenario.opponent == opponent)?;
        let collection: Vec<_> = arena.base(PERSON).offers.iter().map(|offer| offer.ship).collect();
        arena.is_deal_of(&mission.arena(&collection)?, seed).then_some(Self::Mission(mission))
    }
}
