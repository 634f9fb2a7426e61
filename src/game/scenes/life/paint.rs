//! Paints the visible cells by age, and the ghost of whatever is in hand.

use bevy::prelude::*;

use super::{LIFE, ages::Ages, sandbox::Sandbox};
use crate::{
    game::shell::{editing::view::paint_ghost, palette::opaque, prelude::*},
    life::Area,
    look::colours::OLD,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, paint_cells.in_set(LIFE).in_set(Frame::Paint));
}

fn paint_cells(
    mut canvas: ResMut<Canvas>,
    sandbox: Res<Sandbox>,
    hand: Res<Hand>,
    view: Res<View>,
    pointer: Res<BoardPointer>,
    settings: Res<Settings>,
    mut ages: Local<Ages>,
) {
    let (board, palette) = (sandbox.board(), settings.colours());
    let area = canvas.begin(&view, board.surface().extent());
    if canvas.cells_per_texel() > 1 {
        ages.update(&sandbox, Area::default());
        canvas.shade(board, palette.ages[1]);
    } else {
        ages.update(&sandbox, area);
        let colours: [_; OLD as usize + 1] = std::array::from_fn(|age| opaque(palette.board.of_age(age as u8)));
        ages.cells_in(board, area)
            .for_each(|(cell, age)| canvas.paint(cell, colours[usize::from(age)], 1.0, Look::Glowing));
    }
    paint_ghost(&mut canvas, area, board, &hand, pointer.cell(&view), palette);
}
