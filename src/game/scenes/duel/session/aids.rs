//! The settings as they apply to one match.

use super::setup::{MatchSetup, Seat};
use crate::{duel::PerSide, game::shell::settings::Settings};

#[derive(Clone, Copy)]
pub struct Aids {
    pub forecast: bool,
    pub strip: bool,
    /// Nothing holds the match.
    pub real_time: bool,
    /// After a move, the ship is in hand again.
    pub keeps_ship: bool,
    /// Which sides block on contact.
    pub reflexes: PerSide<bool>,
}

impl Aids {
    /// A pupil has every aid, and two people play in real time.
    pub fn new(setup: &MatchSetup, settings: &Settings) -> Self {
        let settings = if setup.has_seat(&Seat::Pupil) { Settings::default() } else { *settings };
        let real_time = settings.real_time || setup.people().count() > 1;
        Self {
            forecast: settings.forecast,
            strip: settings.strip,
            real_time,
            keeps_ship: real_time || settings.pause_when_ready,
            reflexes: PerSide::from_fn(|side| !setup.seats[side].is_person() || settings.automatic_blocks),
        }
    }
}
