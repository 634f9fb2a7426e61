//! The order of a frame.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        Update,
        (Frame::Input, Frame::Commands, Frame::Derive, Frame::Camera, Frame::Paint, Frame::Present).chain(),
    );
    app.configure_sets(
        EguiPrimaryContextPass,
        (
            Layout::Begin,
            Layout::Header,
            Layout::Footer,
            Layout::Panels,
            Layout::Strips,
            Layout::Stage,
            Layout::Marks,
            Layout::Cards,
            Layout::End,
        )
            .chain(),
    );
}

/// The order of `Update`. Boards step in `FixedUpdate`, and are changed here only by commands.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    Input,
    Commands,
    /// Whatever is worked out from a board, such as a forecast.
    Derive,
    Camera,
    Paint,
    Present,
}

/// The order of the egui pass. Each panel takes its room from what those before it left.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    Begin,
    Header,
    Footer,
    Panels,
    Strips,
    /// The board's own room is now known.
    Stage,
    Marks,
    Cards,
    End,
}
