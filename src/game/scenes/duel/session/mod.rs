//! The match itself: who plays, how it goes on, and what is kept of it.

mod advice;
mod aids;
pub mod archive;
pub mod bots;
pub mod commands;
pub mod controls;
pub mod current;
mod export;
pub mod forecasts;
pub mod hand;
pub mod handling;
pub mod hold;
pub mod keys;
pub mod ladder;
mod latest;
pub mod lesson;
pub mod next_match;
pub mod orders;
pub mod players;
pub mod record;
pub mod scores;
pub mod seeds;
pub mod setup;
pub mod story;
pub mod switcher;
mod unfinished;

use bevy::prelude::*;

use super::DUEL;
use crate::game::{schedule::Frame, shell::clock::has_work};

pub fn plugin(app: &mut App) {
    app.init_resource::<seeds::Seeds>().init_resource::<next_match::Countdown>();
    app.add_plugins((
        advice::plugin,
        switcher::plugin,
        commands::plugin,
        players::plugin,
        controls::plugin,
        lesson::plugin,
    ));
    app.add_plugins((hold::plugin, forecasts::plugin, scores::plugin, archive::plugin, export::plugin, story::plugin));
    let as_a_scene = (
        lesson::follow_progress,
        lesson::wait_for_shield,
        hold::settle,
        controls::update_status,
        forecasts::look_ahead,
        story::follow_match.run_if(story::is_told),
        next_match::count_down.run_if(has_work),
    );
    app.add_systems(
        Update,
        (as_a_scene.chain().run_if(in_state(DUEL)), next_match::repeat_demo.run_if(not(in_state(DUEL))))
            .chain()
            .in_set(DUEL)
            .in_set(Frame::Derive),
    );
}
