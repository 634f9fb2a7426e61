//! What has the keyboard.

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiPrimaryContextPass, egui};

use crate::game::schedule::UiOrder;

pub fn plugin(app: &mut App) {
    app.init_resource::<Focus>().add_systems(EguiPrimaryContextPass, note_focus.in_set(UiOrder::End));
}

/// What had the keyboard when egui last ran.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    Board,
    /// A control on a panel. It takes Space, Enter and the arrows, until Esc.
    Panel,
    /// A control on a card. A card takes the keyboard without being asked, so Esc keeps its usual job.
    Card,
    /// A text field. It takes every key but those that work anywhere.
    Text,
    /// An open drop-down. It takes the same keys as a text field, and the next click.
    Popup,
}

fn note_focus(mut context: Single<&mut EguiContext>, mut focus: ResMut<Focus>) {
    let context = context.get_mut();
    *focus = if egui::Popup::is_any_open(context) {
        Focus::Popup
    } else if context.text_edit_focused() {
        Focus::Text
    } else if let Some(control) = context.memory(egui::Memory::focused) {
        let is_on_panel = context.read_response(control).is_some_and(|it| it.layer_id == egui::LayerId::background());
        if is_on_panel { Focus::Panel } else { Focus::Card }
    } else {
        Focus::Board
    };
}
