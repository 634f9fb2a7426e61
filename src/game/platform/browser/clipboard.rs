//! The browser's clipboard, and its keyboard on the screen. Text from either comes back among the arrivals.

use bevy::prelude::*;
use bevy_egui::{EguiOutput, egui::OutputCommand};

use super::page;
use crate::game::platform::clipboard::{CopyText, ReadClipboard};

pub fn plugin(app: &mut App) {
    app.add_observer(|text: On<CopyText>| page::write_clipboard(&text.0));
    app.add_observer(|_: On<ReadClipboard>| page::read_clipboard());
    app.add_systems(Last, (copy_from_fields, offer_keyboard));
}

fn copy_from_fields(output: Single<&EguiOutput>) {
    for command in &output.platform_output.commands {
        if let OutputCommand::CopyText(text) = command {
            page::write_clipboard(text);
        }
    }
}

fn offer_keyboard(output: Single<&EguiOutput>, mut was_typing: Local<bool>, mut field: Local<String>) {
    // A control says its name as it is pressed.
    if let Some(name) = output.platform_output.events.iter().rev().find_map(|event| event.widget_info().label.as_ref())
    {
        field.clone_from(name);
    }
    let is_typing = output.platform_output.ime.is_some();
    if !std::mem::replace(&mut *was_typing, is_typing) && is_typing {
        page::offer_keyboard(&field);
    }
}
