//! The settings as they apply to one match.

use bevy::prelude::*;

use crate::{
    duel::PerSide,
    game::{
        scenes::duel::matches::{BeforeGeneration, MatchSetup, Orders, PlayerKind, Seat, Shown},
        shell::settings::Settings,
    },
};

pub fn plugin(app: &mut App) {
    app.add_observer(switch_reflexes);
}

#[derive(Clone, Copy)]
pub struct Aids {
    /// Where there are fleets, the player judges a move by eye, and has no forecast or strip.
    pub by_eye: bool,
    pub forecast: bool,
    pub strip: bool,
    /// Whether the match runs on while a piece is in hand.
    pub real_time: bool,
    /// Whether a piece in hand only slows the match, and does not stop it.
    pub only_slows: bool,
    /// Whether the ship is in hand again after a move.
    pub keeps_ship: bool,
    /// Which sides block on contact.
    pub reflexes: PerSide<bool>,
}

impl Aids {
    /// A pupil has the default settings, and two people play in real time.
    pub fn new(setup: &MatchSetup, settings: &Settings) -> Self {
        let settings = if setup.has_player(&PlayerKind::Pupil) { Settings::default() } else { *settings };
        let real_time = settings.real_time || setup.local_sides().count() > 1 || setup.is_online();
        let by_eye = setup.arena.has_fleets();
        Self {
            by_eye,
            forecast: settings.forecast && !by_eye,
            strip: settings.strip && !by_eye,
            only_slows: by_eye && !settings.hold_while_aiming && !settings.pause_when_ready,
            real_time,
            keeps_ship: real_time || settings.pause_when_ready,
            reflexes: PerSide::from_fn(|side| !setup.players[side].is_local() || settings.automatic_blocks),
        }
    }
}

fn switch_reflexes(
    _: On<BeforeGeneration>,
    setup: Shown<&MatchSetup>,
    seats: Query<(&Seat, &mut Orders)>,
    settings: Res<Settings>,
) {
    let reflexes = Aids::new(&setup, &settings).reflexes;
    for (&Seat(side), mut orders) in seats {
        orders.holds_reflex_back = !reflexes[side];
    }
}
