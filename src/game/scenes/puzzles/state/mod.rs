//! The level being solved or made, the pieces in it, and its run.

pub mod attempt;
pub mod cursor;
pub mod level_editor;
pub mod levels;
pub mod playback;
pub mod preview;

pub fn plugin(app: &mut bevy::app::App) {
    app.add_plugins((playback::plugin, levels::plugin, preview::plugin));
}
