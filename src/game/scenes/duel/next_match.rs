//! One match between AIs follows another by itself.

use bevy::{input::keyboard::KeyboardInput, prelude::*};

use super::{
    commands::MatchCommand,
    matches::{Phase, Shown},
};
use crate::game::shell::action::Actions;

/// How long the result stays on show, in seconds.
const WAIT: f32 = 8.0;

/// Runs while the result of a match between AIs is left alone.
#[derive(Resource, Default)]
pub struct Countdown(pub Option<Timer>);

pub fn count_down(
    mut countdown: ResMut<Countdown>,
    mut moves: MessageReader<CursorMoved>,
    mut keys: MessageReader<KeyboardInput>,
    mut actions: ResMut<Actions>,
    game: Shown,
    time: Res<Time>,
) {
    let is_watching = game.setup().counts && !game.setup().has_local_person() && !game.was_rewound();
    // After a forfeit the result stays, so that the bot's author can read the reason.
    let is_waiting = is_watching && game.phase() == Phase::Over && !game.timeline().is_forfeited();
    if moves.read().count() + keys.read().count() > 0 || !is_waiting {
        countdown.0 = None;
    }
    if is_waiting {
        let timer = countdown.0.get_or_insert_with(|| Timer::from_seconds(WAIT, TimerMode::Once));
        if timer.tick(time.delta()).just_finished() {
            actions.trigger(MatchCommand::Next);
        }
    }
}
