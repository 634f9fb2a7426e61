//! The panels and cards round a puzzle.

mod animation;
mod goals;
mod guide;
mod header;
mod map;
mod result;
mod strip;
pub mod tray;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{EDITOR, PUZZLES};
use crate::game::schedule::UiOrder;

pub fn plugin(app: &mut App) {
    app.add_plugins((guide::plugin, map::plugin)).add_observer(tray::warn_still_in_hand);
    let panels = (tray::show, goals::show).chain().in_set(UiOrder::Panels);
    let all = (header::show.in_set(UiOrder::Header), panels, result::show.in_set(UiOrder::Cards));
    app.add_systems(EguiPrimaryContextPass, all.in_set(PUZZLES));
    for scene in [PUZZLES, EDITOR] {
        app.add_systems(EguiPrimaryContextPass, strip::show.in_set(scene).in_set(UiOrder::Strips));
    }
}
