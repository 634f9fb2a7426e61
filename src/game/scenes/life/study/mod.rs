//! Understanding a pattern: what it is or becomes, and what it is made of. The answers stay until they are closed.

mod camera;
pub mod follow;
pub mod panel;
mod questions;
pub mod results;

use bevy::prelude::*;

use self::results::{StudyResults, forget_other_boards};
use super::LIFE;
use crate::game::schedule::Frame;

pub fn plugin(app: &mut App) {
    app.init_resource::<StudyResults>().add_plugins((camera::plugin, follow::plugin, panel::plugin, questions::plugin));
    app.add_systems(Update, forget_other_boards.in_set(LIFE).in_set(Frame::Derive));
}
