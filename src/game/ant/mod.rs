//! Langton's Ant.

mod form;
mod paint;
mod panel;
mod walk;

use bevy::prelude::*;
#[cfg(test)]
pub(super) use walk::Walk;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((walk::plugin, paint::plugin, panel::plugin));
}
