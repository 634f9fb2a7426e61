//! Pauses a person's match when its window or its tab goes out of sight.

use bevy::{prelude::*, window::WindowOccluded};

use crate::game::{
    scenes::duel::{
        DUEL,
        matches::{Phase, Shown},
    },
    schedule::{Input, Listen},
    shell::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Listen, pause_when_hidden.run_if(in_state(DUEL)).after(Input::Actions));
}

/// A hidden tab runs no frames, so this may hear of it only once the tab is back. No generation has passed by then.
fn pause_when_hidden(
    mut commands: Commands,
    mut changes: MessageReader<WindowOccluded>,
    game: Shown,
    clock: Res<Clock>,
) {
    let was_hidden = changes.read().filter(|change| change.occluded).count() > 0;
    if was_hidden
        && game.setup().has_local_person()
        && game.phase() == Phase::Live
        && game.can_pause()
        && !clock.is_paused()
    {
        commands.trigger(ClockCommand::Stop);
        commands.trigger(Notice::news("Paused while you were away."));
    }
}
