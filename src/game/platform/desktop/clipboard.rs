//! The desktop's clipboard. Where there is none, what was last copied here is pasted.

use std::{thread, time::Duration};

use bevy::prelude::*;
use bevy_egui::EguiClipboard;

use super::host::Host;
use crate::game::platform::clipboard::{CopyText, LastCopied, Pasted, ReadClipboard, Share, copy_notice, is_same_text};

pub fn plugin(app: &mut App) {
    app.add_observer(copy).add_observer(paste);
    app.add_observer(|shared: On<Share>, mut commands: Commands| commands.trigger(shared.0.clone()));
}

/// How often to check for a copied text. Under Wayland the clipboard has it only after a moment.
const TRIES: u32 = 5;
const RETRY_DELAY: Duration = Duration::from_millis(10);

fn copy(wanted: On<CopyText>, mut commands: Commands, mut system: ResMut<EguiClipboard>, host: Res<Host>) {
    // The library only logs a refusal, so read the text back to find out whether it was copied.
    let is_copied = !host.has_desktop || {
        system.set_text(&wanted.text);
        (0..TRIES).any(|tries| {
            thread::sleep(tries * RETRY_DELAY);
            system.get_text().is_some_and(|held| is_same_text(&held, &wanted.text))
        })
    };
    let refusal = "The system's clipboard did not take it. Save it as a file instead";
    commands.trigger(copy_notice(if is_copied { Ok(&wanted.news) } else { Err(refusal) }));
}

fn paste(
    _: On<ReadClipboard>,
    mut commands: Commands,
    mut system: ResMut<EguiClipboard>,
    last_copied: Res<LastCopied>,
    host: Res<Host>,
) {
    let from_system = host.has_desktop.then(|| system.get_text()).flatten();
    commands.trigger(Pasted(from_system.unwrap_or_else(|| last_copied.0.clone())));
}
