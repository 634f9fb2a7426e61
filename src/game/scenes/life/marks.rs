//! What is drawn over the Life board: its grid, the selection, the inspector and the coordinates.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, StrokeKind, vec2},
};

use super::{LIFE, sandbox::Sandbox};
use crate::{
    game::shell::{
        cells::grid_lines::grid_lines,
        editing::view::{footnote, mark_selection, mark_stamp},
        prelude::*,
        ui::painting::tag,
    },
    life::{Area, Cell, Edges, Universe},
    text::counted,
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(LIFE).in_set(UiOrder::Marks));
}

/// The least zoom, in pixels a cell, at which grid lines are drawn.
const GRID_LINES_ZOOM: f64 = 6.0;

pub fn draw(mut screen: Screen, sandbox: Res<Sandbox>, hand: Res<Hand>, view: Res<View>, pointer: Res<BoardPointer>) {
    let (painter, surface) = (screen.painter(), sandbox.board().surface());
    let palette = painter.ctx().palette();
    let outline =
        |area, width: f32, colour| painter.rect_stroke(view.screen_rect(area), 0, (width, colour), StrokeKind::Outside);
    let board = surface.extent();
    let line_colour = if palette.is_dark { palette.faded(palette.line, 0.65) } else { palette.line };
    grid_lines(&painter, &view, board, line_colour, GRID_LINES_ZOOM);
    if let Some(edges) = surface.edges() {
        outline(board, 1.5, if edges == Edges::Dead { palette.faint } else { palette.line });
    }
    mark_selection(&painter, &view, &hand);
    mark_stamp(&painter, &view, &hand);
    let hovered = pointer.cell(&view).filter(|&cell| board.contains(cell) && view.zoom() >= 1.0);
    if let Some(cell) = hovered.filter(|_| hand.stamp().is_none()) {
        outline(Area::around(cell, 0), 1.0, palette.text);
        outline(Area::around(cell, 1), 1.0, palette.faded(palette.faint, 0.5));
        footnote(&painter, &view, inspect(sandbox.universe(), cell));
    }
    let corner = view.stage().right_bottom() + vec2(-8.0, -8.0);
    let Cell { x, y } =
        pointer.cell(&view).filter(|&cell| board.contains(cell)).unwrap_or_else(|| view.cell_at(view.stage().center()));
    let size = hand.selection().map(|area| format!("{} x {} selected   ", area.width, area.height));
    tag(&painter, corner, Align2::RIGHT_BOTTOM, format!("{}x {x}   y {y}", size.unwrap_or_default()), palette.faint);
}

/// Explains why a cell will live or die.
pub fn inspect(universe: &Universe, cell: Cell) -> String {
    let (is_alive, neighbours) = (universe.board.get(cell), universe.board.neighbours(cell));
    let needed: Vec<_> = (0..=8).filter_map(|count| universe.rule.needs(is_alive).spelling(count)).collect();
    let needed = match needed.split_last() {
        None => "another rule".to_owned(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
    };
    let fate = match (is_alive, universe.rule.lives_next(is_alive, neighbours)) {
        (true, true) => "it survives: that takes",
        (true, false) => "it dies: surviving takes",
        (false, true) => "it is born: that takes",
        (false, false) => "it stays dead: a birth takes",
    };
    let state = if is_alive { "alive" } else { "dead" };
    let mut around = counted(neighbours.count() as u64, "live neighbour");
    if !universe.rule.is_totalistic() && (1..8).contains(&neighbours.count()) {
        around += &format!(" ({neighbours})");
    }
    format!("({}, {}) is {state} with {around}, so {fate} {needed}.", cell.x, cell.y)
}
