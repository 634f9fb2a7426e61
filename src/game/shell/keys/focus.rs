//! What has the keyboard.

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiPrimaryContextPass, egui};

use crate::game::schedule::Layout;

pub fn plugin(app: &mut App) {
    app.init_resource::<Focus>().add_systems(EguiPrimaryContextPass, note_focus.in_set(Layout::End));
}

/// As it was when egui last ran.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    Board,
    /// It takes Space, Enter and the arrows.
    Widget,
    /// It takes every key but those that work anywhere.
    Text,
    /// An open drop-down. It takes the same keys, and the next click.
    Popup,
}

fn note_focus(mut context: Single<&mut EguiContext>, mut focus: ResMut<Focus>) {
    let context = context.get_mut();
    *focus = if egui::Popup::is_any_open(context) {
        Focus::Popup
    } else if context.text_edit_focused() {
        Focus::Text
    } else if context.egui_wants_keyboard_input() {
        Focus::Widget
    } else {
        Focus::Board
    };
}
