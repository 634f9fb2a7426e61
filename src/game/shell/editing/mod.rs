//! The drawing tools, for any scene with a board that can be edited.

pub mod board;
mod floating;
pub mod hand;
pub mod losses;
pub mod tools;
pub mod view;

use bevy::prelude::*;

use self::{board::EditableBoard, hand::Hand, tools::ToolCommand};
use super::prelude::*;

pub fn plugin(app: &mut App) {
    app.init_resource::<Hand>();
}

/// Lets the tools work on the resource `B` while `scene` is on show.
pub fn add_tools<B: EditableBoard>(app: &mut App, scene: Scene) {
    app.add_observer(use_tool::<B>.run_if(in_state(scene)));
    app.add_observer(follow_pointer::<B>.run_if(in_state(scene)));
    app.add_observer((|_: On<Cancel>, mut hand: ResMut<Hand>| hand.put_away()).run_if(in_state(scene)));
    app.add_observer((|_: On<Reset>, mut hand: ResMut<Hand>| hand.let_go()).run_if(in_state(scene)));
    app.add_systems(OnExit(scene), |mut hand: ResMut<Hand>| hand.let_go());
    app.add_systems(Update, offer_cancel.in_set(scene).after(Frame::Derive).before(Frame::Camera));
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

fn offer_cancel(mut status: ResMut<SceneStatus>, hand: Res<Hand>) {
    status.can_cancel = hand.holds_cells();
}
