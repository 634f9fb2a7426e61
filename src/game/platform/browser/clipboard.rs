//! The browser's clipboard. Pasted text comes back through the `arrivals` module.

use bevy::prelude::*;
use bevy_egui::{EguiOutput, egui::OutputCommand};

use super::page;
use crate::game::platform::clipboard::{CopyText, ReadClipboard, Share};

pub fn plugin(app: &mut App) {
    app.add_observer(|text: On<CopyText>| page::write_clipboard(&text.text, Some(&text.news)));
    app.add_observer(|shared: On<Share>| page::share(&shared.0.text, &shared.0.news));
    app.add_observer(|_: On<ReadClipboard>| page::read_clipboard());
    app.add_systems(Last, copy_from_fields);
}

fn copy_from_fields(output: Single<&EguiOutput>) {
    for command in &output.platform_output.commands {
        if let OutputCommand::CopyText(text) = command {
            page::write_clipboard(text, None);
        }
    }
}
