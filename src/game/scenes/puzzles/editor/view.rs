//! The selection, and the ghost of what is in hand, over the level being made.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::EDITOR;
use crate::game::{
    scenes::puzzles::{state::LevelEditor, view::DrawLevel},
    shell::{
        editing::view::{mark_selection, mark_stamp, paint_ghost},
        prelude::*,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, paint.in_set(EDITOR).in_set(Frame::Paint).after(DrawLevel));
    app.add_systems(EguiPrimaryContextPass, draw.in_set(EDITOR).in_set(UiOrder::Marks).after(DrawLevel));
}

fn paint(
    mut canvas: ResMut<Canvas>,
    editor: Res<LevelEditor>,
    hand: Res<Hand>,
    view: Res<View>,
    pointer: Res<BoardPointer>,
    settings: Res<Settings>,
) {
    paint_ghost(&mut canvas, editor.level().board, editor.board(), &hand, pointer.cell(&view), settings.colours());
}

fn draw(mut screen: Screen, hand: Res<Hand>, view: Res<View>) {
    let painter = screen.painter();
    mark_selection(&painter, &view, &hand);
    mark_stamp(&painter, &view, &hand);
}
