//! How a level shows on the board.

mod cells;
mod flashes;
mod held;
mod marks;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{EDITOR, PUZZLES};
use crate::game::shell::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins(flashes::plugin);
    for scene in [PUZZLES, EDITOR] {
        app.add_systems(Update, cells::paint.in_set(scene).in_set(Frame::Paint).in_set(DrawLevel));
        app.add_systems(EguiPrimaryContextPass, marks::draw.in_set(scene).in_set(UiOrder::Marks).in_set(DrawLevel));
    }
    app.add_systems(EguiPrimaryContextPass, held::draw.in_set(PUZZLES).in_set(UiOrder::Marks).after(DrawLevel));
}

/// The systems that draw the level itself. A held piece or a selection is drawn after them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DrawLevel;
