//! Rule 184 traffic on a ring road.

mod measurements;
mod paint;
mod panel;
pub mod run;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

use crate::game::shell::{prelude::*, scene::Unit};

pub const TRAFFIC: Scene = Scene(&Description {
    name: "traffic",
    title: "Traffic",
    explanation: "Cars drive round a ring road, one to a cell. In each step a car moves on if the cell ahead is \
                  empty, and waits if it is not. When the road is over half full, jams never clear.",
    menu: MenuButton { icon: icon::CAR, label: "Traffic", tip: "How jams form on a ring road" },
    unit: Unit::Step,
    first_speed: 10.0,
    plugin,
    ..Description::PLAIN
});

fn plugin(app: &mut App) {
    app.add_plugins((run::plugin, measurements::plugin, paint::plugin, panel::plugin));
}
