//! The desktop's clipboard. Where there is none, what was last copied here is pasted.

use bevy::prelude::*;
use bevy_egui::EguiClipboard;

use super::host::Host;
use crate::game::platform::clipboard::{CopyText, LastCopied, Pasted, ReadClipboard};

pub fn plugin(app: &mut App) {
    app.add_observer(copy.run_if(|host: Res<Host>| host.has_desktop)).add_observer(paste);
}

fn copy(text: On<CopyText>, mut system: ResMut<EguiClipboard>) {
    system.set_text(&text.0);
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
