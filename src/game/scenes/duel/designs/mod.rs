//! The user's designs: keeping them, listing them, and showing their rules at work in a match.

mod kept;
mod lights;
mod rule_row;

use bevy::prelude::*;

pub use self::{
    kept::{KeptDesign, OwnDesigns, Version, list_own_designs},
    lights::{Light, Lights},
    rule_row::rule_row,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<OwnDesigns>().add_plugins(lights::plugin);
}
