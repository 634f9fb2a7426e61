//! Zooms the view in on a core that is about to fall, and on the kill.

use bevy::prelude::*;

use crate::{
    duel::drama::doomed_core,
    game::{
        scenes::duel::{
            DUEL,
            matches::{Phase, Shown},
        },
        shell::prelude::*,
    },
    life::Area,
};

/// Above this many generations a second, the view would pump in and out.
const FASTEST_WITH_ZOOM: f64 = 120.0;
const CLOSEST: f32 = 1.7;
/// How quickly the zoom follows, as a decay rate.
const EASING: f32 = 2.4;
/// The seconds for which the view stays close after the danger has passed.
const LINGER: f32 = 0.8;

#[derive(Default)]
pub struct CoreZoom {
    core: Area,
    /// How far the view has zoomed in, from 0 to 1.
    amount: f32,
    linger: f32,
}

pub fn zoom_to_core(
    mut view: ResMut<View>,
    mut zoom: Local<CoreZoom>,
    game: Shown,
    clock: Res<Clock>,
    settings: Res<Settings>,
    time: Res<Time>,
) {
    // The view stays wide for a person, who may be aiming, and for an explanation.
    let is_watched = !game.setup().has_local_person() && clock.rate() <= FASTEST_WITH_ZOOM && game.downfall().is_none();
    let core = match game.phase() {
        Phase::Aftermath => game.last_fallen_core(),
        Phase::Past | Phase::Live if is_watched => doomed_core(game.position()),
        _ => None,
    };
    zoom.linger -= time.delta_secs();
    // The view zooms right out before it turns to another core.
    if let Some(core) = core.filter(|&core| core == zoom.core || zoom.amount < 0.05) {
        (zoom.core, zoom.linger) = (core, LINGER);
    }
    let wanted = f32::from(zoom.linger > 0.0);
    zoom.amount.smooth_nudge(&wanted, EASING, time.delta_secs());
    if settings.reduced_motion || game.generation() == 0 || wanted == 0.0 && zoom.amount < 0.002 {
        zoom.amount = 0.0;
    }
    view.lean(DUEL, zoom.core, 1.0.lerp(CLOSEST, EaseFunction::SmoothStep.sample_clamped(zoom.amount)).into());
}
