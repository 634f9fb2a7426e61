//! Leans the view in on a core that is about to fall, and on the kill.

use bevy::prelude::*;

use crate::{
    duel::drama::doomed_core,
    game::{
        scenes::duel::{
            DUEL,
            session::current::{Match, Phase},
        },
        shell::{clock::Clock, settings::Settings, view::View},
    },
    life::Area,
};

/// Above this many generations a second, the view would pump in and out.
const FASTEST_WITH_LEANING: f64 = 120.0;
const CLOSEST: f32 = 1.7;
/// As a share a second.
const EASING: f32 = 2.4;
/// In seconds, after the danger has passed.
const LINGER: f32 = 0.8;

#[derive(Default)]
pub struct Lean {
    core: Area,
    /// From 0 to 1.
    amount: f32,
    linger: f32,
}

pub fn lean_in(
    mut view: ResMut<View>,
    mut lean: Local<Lean>,
    game: Res<Match>,
    clock: Res<Clock>,
    settings: Res<Settings>,
    time: Res<Time>,
) {
    // A person is aiming until the verdict, and an explanation needs the whole board.
    let is_watched = !game.setup().has_person() && clock.rate() <= FASTEST_WITH_LEANING && game.downfall().is_none();
    let core = match game.phase() {
        Phase::Aftermath => game.last_fallen_core(),
        Phase::Past | Phase::Live if is_watched => doomed_core(game.position()),
        _ => None,
    };
    lean.linger -= time.delta_secs();
    // It goes from one core to another by way of the whole board.
    if let Some(core) = core.filter(|&core| core == lean.core || lean.amount < 0.05) {
        (lean.core, lean.linger) = (core, LINGER);
    }
    let wanted = f32::from(lean.linger > 0.0);
    lean.amount.smooth_nudge(&wanted, EASING, time.delta_secs());
    if settings.reduced_motion || game.generation() == 0 || wanted == 0.0 && lean.amount < 0.002 {
        lean.amount = 0.0;
    }
    view.lean(DUEL, lean.core, 1.0.lerp(CLOSEST, EaseFunction::SmoothStep.sample_clamped(lean.amount)).into());
}
