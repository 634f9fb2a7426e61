//! Rule 184 traffic on a ring road.

mod paint;
mod panel;
mod run;

use bevy::prelude::*;
#[cfg(test)]
pub(super) use run::Traffic;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((run::plugin, paint::plugin, panel::plugin));
}
