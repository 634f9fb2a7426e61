//! Langton's Ant.

mod form;
mod paint;
mod panel;
pub mod run;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

use crate::game::shell::{prelude::*, scene::Unit};

pub const ANT: Scene = Scene(&Description {
    name: "ant",
    title: "Langton's Ant",
    menu: MenuButton { icon: icon::BUG, label: "Langton's Ant", tip: "Two rules, chaos, and then a highway" },
    unit: Unit::Step,
    first_speed: run::SPEED,
    abilities: Abilities { steps_back: true, films: true, points_with_keys: true, ..Abilities::NONE },
    pointer: &[("Add an ant", "Click")],
    plugin,
    ..Description::PLAIN
});

fn plugin(app: &mut App) {
    app.add_plugins((run::plugin, paint::plugin, panel::plugin));
}
