//! The drawing tools, for any scene with a board that can be edited.

pub mod board;
pub mod draft_files;
pub mod drafts;
mod floating;
pub mod form;
pub mod hand;
pub mod losses;
pub mod tools;
pub mod view;

use bevy::prelude::*;

use self::{board::EditableBoard, hand::Hand, tools::ToolCommand};
use super::{paste::PastePattern, prelude::*};
use crate::{life::Area, pattern::Pattern};

pub fn plugin(app: &mut App) {
    app.init_resource::<Hand>();
}

/// Lets the tools work on the resource `B` while `scene` is on show.
pub fn add_tools<B: EditableBoard>(app: &mut App, scene: Scene) {
    app.add_observer(use_tool::<B>.run_if(in_state(scene)));
    app.add_observer(follow_pointer::<B>.run_if(in_state(scene)));
    app.add_observer((|_: On<Cancel>, mut hand: ResMut<Hand>| hand.put_away()).run_if(in_state(scene)));
    app.add_observer((|_: On<Reset>, mut hand: ResMut<Hand>| hand.let_go()).run_if(in_state(scene)));
    app.add_systems(OnExit(scene), |mut hand: ResMut<Hand>| {
        hand.put_away();
        hand.let_go();
    });
    app.add_systems(Update, update_status.in_set(scene).after(Frame::Derive).before(Frame::Camera));
}

fn use_tool<B: EditableBoard>(
    command: On<ToolCommand>,
    mut commands: Commands,
    mut hand: ResMut<Hand>,
    mut board: ResMut<B>,
    seed: Res<Seed>,
) {
    commands.report(hand.act(&command, &mut *board, seed.0));
}

fn follow_pointer<B: EditableBoard>(
    input: On<BoardInput>,
    mut commands: Commands,
    mut hand: ResMut<Hand>,
    mut board: ResMut<B>,
) {
    commands.report(hand.follow(*input, &mut *board));
}

fn update_status(mut status: ResMut<SceneStatus>, hand: Res<Hand>) {
    status.can_cancel = hand.holds_cells();
    (status.is_aiming, status.plays_on_lift) = (hand.stamp().is_some(), true);
}

/// Takes a pasted pattern in hand, if it fits a small board.
pub fn paste_within<B: EditableBoard>(pasted: On<PastePattern>, mut commands: Commands, board: Res<B>) {
    let shape = Pattern::parse(&pasted.0).map_err(|cause| cause.to_string()).and_then(|pattern| {
        let size = pattern.cells.bounds().ok_or("it has no live cells")?;
        let Area { width, height, .. } = board.extent();
        if size.width > width || size.height > height {
            return Err(format!("it is {} x {}, and this board only {width} x {height}", size.width, size.height));
        }
        pattern.into_live_shape().map_err(|cause| cause.to_string())
    });
    if let Some(shape) = commands.report(shape.map_err(|cause| format!("Cannot paste the clipboard: {cause}"))) {
        commands.trigger(ToolCommand::PickUp(shape));
    }
}
