//! A match between AIs starts by itself after its introduction, and another follows its result.

use bevy::{input::keyboard::KeyboardInput, prelude::*};

use super::{
    channel::{KickOff, KnockoutMatch},
    commands::MatchCommand,
    matches::{Introduction, MatchBegan, Phase, Shown},
};
use crate::game::shell::action::Actions;

pub fn plugin(app: &mut App) {
    app.init_resource::<Countdown>();
    app.add_observer(|_: On<MatchBegan>, mut countdown: ResMut<Countdown>| countdown.0 = None);
}

/// The seconds for which each card stays on show. A knockout's first introduction has no bracket to read.
const FIRST_INTRODUCTION: f32 = 5.0;
const INTRODUCTION: f32 = 10.0;
const KNOCKOUT_RESULT: f32 = 6.0;
const CHAMPION: f32 = 12.0;
const RESULT: f32 = 8.0;
/// After any input, at least this many seconds are left.
const AFTER_INPUT: f32 = 4.0;

/// The seconds for which the card on show will stay, if it is left alone.
#[derive(Resource, Default)]
pub struct Countdown(pub Option<f32>);

pub fn count_down(
    mut countdown: ResMut<Countdown>,
    (mut moves, mut keys, mut touches): (
        MessageReader<CursorMoved>,
        MessageReader<KeyboardInput>,
        MessageReader<TouchInput>,
    ),
    mut actions: ResMut<Actions>,
    game: Shown,
    place: Shown<(Option<&KnockoutMatch>, Has<Introduction>)>,
    time: Res<Time>,
) {
    let (knockout, is_introduction) = (place.0.map(|game| &game.knockout), place.1);
    // After a forfeit the result stays, so that the bot's author can read the reason.
    let has_result = game.phase() == Phase::Over && game.downfall().is_none() && !game.timeline().is_forfeited();
    let is_watching = game.setup().counts && !game.setup().has_local_person() && !game.was_rewound();
    let wait = match knockout {
        Some(knockout) if is_introduction && knockout.next_match() == 0 => Some(FIRST_INTRODUCTION),
        Some(_) if is_introduction => Some(INTRODUCTION),
        Some(knockout) if !knockout.is_final() => has_result.then_some(KNOCKOUT_RESULT),
        Some(_) => has_result.then_some(CHAMPION),
        None => (has_result && is_watching).then_some(RESULT),
    };
    let least = if moves.read().count() + keys.read().count() + touches.read().count() > 0 { AFTER_INPUT } else { 0.0 };
    countdown.0 = wait.map(|wait| (countdown.0.unwrap_or(wait) - time.delta_secs()).max(least));
    match countdown.0 {
        Some(0.0) if is_introduction => actions.trigger(KickOff(None)),
        Some(0.0) => actions.trigger(MatchCommand::Next),
        _ => {}
    }
}
