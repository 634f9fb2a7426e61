//! The Life sandbox.

mod autosave;
mod clipboard;
mod commands;
mod export;
mod form;
mod insight;
mod marks;
mod paint;
mod panel;
mod picker;
mod sandbox;
#[cfg(test)]
mod tests;
mod toolbar;
mod tools;

use bevy::prelude::*;
use sandbox::Sandbox;

use super::{
    clock::{Clock, Stepping},
    notice::Notice,
    scene::Scene,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        autosave::plugin,
        commands::plugin,
        tools::plugin,
        clipboard::plugin,
        export::plugin,
        insight::plugin,
    ));
    app.add_plugins((paint::plugin, marks::plugin, toolbar::plugin, panel::plugin));
    app.add_systems(FixedUpdate, step_board.run_if(in_state(Scene::Life)).in_set(Stepping));
}

fn step_board(mut sandbox: ResMut<Sandbox>, mut clock: ResMut<Clock>, mut notices: MessageWriter<Notice>) {
    while clock.take() {
        if let Err(limit) = sandbox.step() {
            notices.write(Notice::problem(format!("The run has stopped: {limit}")));
            clock.set_paused(Scene::Life, true);
        }
    }
}
