//! A flash for each move and feat. A block is gone in 6 generations, and would be missed without one.

use bevy::prelude::*;

use super::calm::is_too_fast;
use crate::{
    duel::MatchEvent,
    game::{
        scenes::duel::matches::{Achieved, Happened},
        shell::{cells::flashes::StartFlash, prelude::*},
    },
};

pub fn plugin(app: &mut App) {
    app.add_observer(start_flash).add_observer(flash_feat);
}

/// How wide a flash grows, in cells, and how long it lasts, in seconds.
const LAUNCH: (f32, f32) = (16.0, 0.6);
const BLOCK: (f32, f32) = (11.0, 0.8);
const PURGE: (f32, f32) = (34.0, 0.7);
const WRECK: (f32, f32) = (60.0, 1.2);
const FEAT: (f32, f32) = (26.0, 0.9);

fn start_flash(happened: On<Happened>, mut commands: Commands, clock: Res<Clock>, settings: Res<Settings>) {
    let palette = settings.colours();
    let (area, colour, (width, seconds)) = match happened.event {
        _ if is_too_fast(&clock) => return,
        MatchEvent::Fired(shot) => (shot.bounds, palette.teams[shot.side], LAUNCH),
        MatchEvent::Blocked(block) => (block.bounds, palette.teams[block.side].lerp_to_gamma(palette.text, 0.6), BLOCK),
        MatchEvent::Purged(purge) => (purge.bounds, palette.text, PURGE),
        MatchEvent::MachineBroke(area) => (area, palette.accent, WRECK),
        MatchEvent::Contact { .. } | MatchEvent::CoreFell { .. } | MatchEvent::Tide | MatchEvent::Decided(_) => return,
    };
    commands.trigger(StartFlash { area, colour, width, seconds });
}

fn flash_feat(achieved: On<Achieved>, mut commands: Commands, clock: Res<Clock>, settings: Res<Settings>) {
    let (Achieved(feat), (width, seconds)) = (&*achieved, FEAT);
    if feat.deed.is_good() && !is_too_fast(&clock) {
        commands.trigger(StartFlash { area: feat.at, colour: settings.colours().accent, width, seconds });
    }
}
