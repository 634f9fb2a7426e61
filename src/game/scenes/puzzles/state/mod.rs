//! The level being solved or made, the pieces in it, and its run.

mod attempt;
mod cursor;
pub mod level_editor;
pub mod levels;
pub mod playback;
mod preview;

pub use self::{
    attempt::Attempt,
    cursor::{PieceCursor, StillInHand},
    level_editor::{LevelEditor, Marking},
    levels::{NewCards, Solved},
    playback::{FIRST_SPEED, Playback, Reached, SPEEDS},
    preview::UpdatePreview,
};

pub fn plugin(app: &mut bevy::app::App) {
    app.add_plugins((playback::plugin, levels::plugin, preview::plugin));
}
