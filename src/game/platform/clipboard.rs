//! The system's clipboard, with one of our own for where there is none.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::EguiClipboard;

use super::host::Host;

pub fn plugin(app: &mut App) {
    app.init_resource::<LastCopied>();
}

#[derive(Resource, Default)]
struct LastCopied(String);

#[derive(SystemParam)]
pub struct Clipboard<'w> {
    system: ResMut<'w, EguiClipboard>,
    last_copied: ResMut<'w, LastCopied>,
    host: Res<'w, Host>,
}

impl Clipboard<'_> {
    pub fn copy(&mut self, text: String) {
        if self.host.has_desktop {
            self.system.set_text(&text);
        }
        self.last_copied.0 = text;
    }

    pub fn text(&mut self) -> String {
        let from_system = self.host.has_desktop.then(|| self.system.get_text()).flatten();
        from_system.unwrap_or_else(|| self.last_copied.0.clone())
    }

    /// Line by line, because the system may have changed the line ends.
    pub fn was_copied_here(&self, text: &str) -> bool {
        text.lines().eq(self.last_copied.0.lines())
    }
}
