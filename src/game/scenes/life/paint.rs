//! Paints the visible cells by age or by state, and the ghost of whatever is in hand.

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

/// From so far that cells share a point, a board with more of them than this is shaded in one colour.
const MOST_CELLS_COLOURED: u128 = 1_500_000;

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
    let rule = sandbox.rule();
    let is_too_far = canvas.cells_per_texel() > 1;
    if rule.states() > 2 && (!is_too_far || board.population() <= MOST_CELLS_COLOURED) {
        let colours: Vec<_> = palette.board.of_states(rule).into_iter().map(opaque).collect();
        let is_alive = |state: u8| if rule.has_marks() { state % 2 == 1 } else { state == 1 && rule.has_fading() };
        for (cell, state) in board.states_in(area) {
            canvas.paint(
                cell,
                colours[usize::from(state)],
                1.0,
                if is_alive(state) { Look::Glowing } else { Look::Flat },
            );
        }
    } else if is_too_far {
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
