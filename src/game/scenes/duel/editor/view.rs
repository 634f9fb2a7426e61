//! The arena on the board: its cells, each side's lines and pads, and what the tools hold.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, vec2},
};

use super::{
    ARENA_EDITOR,
    preview::Preview,
    state::{ArenaEditor, in_plain_words},
};
use crate::{
    duel::Side,
    game::shell::{
        cells::grid_lines::grid_lines,
        editing::view::{footnote, mark_selection, mark_stamp, paint_ghost},
        prelude::*,
        ui::painting::{tag, write},
    },
    life::Area,
    text::grouped,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, paint.in_set(ARENA_EDITOR).in_set(Frame::Paint));
    app.add_systems(EguiPrimaryContextPass, draw.in_set(ARENA_EDITOR).in_set(UiOrder::Marks));
}

/// The least zoom, in pixels a cell, at which grid lines are drawn.
const GRID_LINES_ZOOM: f64 = 7.0;

fn paint(
    mut canvas: ResMut<Canvas>,
    (editor, preview): (Res<ArenaEditor>, If<Res<Preview>>),
    hand: Res<Hand>,
    view: Res<View>,
    pointer: Res<BoardPointer>,
    settings: Res<Settings>,
) {
    let (palette, area) = (settings.colours(), canvas.begin(&view, editor.extent()));
    for cell in preview.duel.position().board().cells_in(area) {
        canvas.paint(cell, palette.of_owner(preview.duel.owner(cell)), 1.0, Look::Glowing);
    }
    paint_ghost(&mut canvas, editor.extent(), editor.board(), &hand, pointer.cell(&view), palette);
}

fn draw(mut screen: Screen, preview: If<Res<Preview>>, hand: Res<Hand>, view: Res<View>) {
    let (pen, position) = (BoardPen::new(&mut screen, "arena", &view), preview.duel.position());
    let (painter, palette, board) = (pen.ui.painter(), pen.palette, position.arena().board());
    let terrain = position.arena().neutral_cells();
    for (base, team) in Side::BOTH.map(|side| (position.base(side), palette.teams[side])) {
        let pads = view.screen_rect(base.band(base.spec.pad_depths[0]..=base.spec.pad_depths[1]));
        painter.rect_filled(view.screen_rect(base.zone()), 0, palette.faded(team, 0.05));
        painter.rect_filled(pads, 0, palette.faded(palette.text, 0.03));
        write(painter, (pads.center_bottom() - vec2(0.0, 4.0), Align2::CENTER_BOTTOM), "LAUNCH\nPADS", palette.faint);
        base.danger_lines
            .iter()
            .for_each(|&line| _ = painter.rect_filled(view.screen_rect(line), 0, palette.faded(team, 0.4)));
        position.standing_cores(base.side).for_each(|core| pen.ring(core.grown(3), team));
        let misplaced = base.closed_to_terrain().filter(|&area| terrain.any_in(area));
        misplaced.for_each(|area| pen.outline(Area::round(terrain.cells_in(area)).grown(1), palette.warning));
    }
    grid_lines(painter, &view, board, palette.faded(palette.line, 0.4), GRID_LINES_ZOOM);
    pen.outline(board, palette.faint);
    mark_selection(painter, &view, &hand);
    mark_stamp(painter, &view, &hand);
    if position.generation() > 0 {
        footnote(
            painter,
            &view,
            format!("Generation {}. Reset, or any edit, goes back.", grouped(position.generation())),
        );
    }
    if let Some(problem) = &preview.problem {
        let (at, text) =
            (view.stage().center_top() + vec2(0.0, 6.0), in_plain_words(format!("not playable yet: {problem}")));
        pen.describe(tag(painter, at, Align2::CENTER_TOP, &text, palette.warning), &text);
    }
}
