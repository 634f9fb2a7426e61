//! What is drawn over the Life board: its grid, the selection, and the inspector.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, Mesh, Painter, Rect, StrokeKind, vec2},
};

use super::{sandbox::Sandbox, tools::Hand};
use crate::{
    game::{
        Layout,
        pointer::BoardPointer,
        scene::Scene,
        ui::{Screen, Themed, tag},
        view::View,
    },
    life::{Area, Cell, Edges, Universe},
    text::counted,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.run_if(in_state(Scene::Life)).in_set(Layout::Marks));
}

/// Cells narrower than this, in points, get no grid lines.
const SMALLEST_RULED: f64 = 14.0;

fn draw(mut screen: Screen, sandbox: Res<Sandbox>, hand: Res<Hand>, view: Res<View>, pointer: Res<BoardPointer>) {
    let (painter, surface) = (screen.painter(), sandbox.board().surface());
    let palette = painter.ctx().palette();
    let outline =
        |area, width: f32, colour| painter.rect_stroke(view.screen_rect(area), 0, (width, colour), StrokeKind::Outside);
    let board = surface.extent();
    if view.zoom() >= SMALLEST_RULED {
        rule_lines(&painter, &view, view.visible().intersection(board));
    }
    if let Some(edges) = surface.edges() {
        outline(board, 1.5, if edges == Edges::Dead { palette.faint } else { palette.line });
    }
    if let Some(selection) = hand.selection() {
        let shown = selection.intersection(view.visible().grown(2));
        painter.rect_filled(view.screen_rect(shown), 0, palette.faded(palette.warning, 0.08));
        outline(shown, 1.5, palette.warning);
    }
    let hovered = pointer.cell(&view).filter(|&cell| board.contains(cell) && view.zoom() >= 1.0);
    let text = match (hand.stamp(), hovered) {
        (Some(_), _) => "Click to place.  < and > rotate,  X and Y flip,  Esc puts it away.".to_owned(),
        (None, Some(cell)) => {
            outline(Area::around(cell, 0), 1.0, palette.text);
            outline(Area::around(cell, 1), 1.0, palette.faded(palette.faint, 0.5));
            inspect(sandbox.universe(), cell)
        }
        (None, None) => return,
    };
    tag(&painter, view.stage().left_bottom() + vec2(8.0, -8.0), Align2::LEFT_BOTTOM, text, palette.text);
}

/// Single pixels in a plain mesh. Smoothed lines cover twice as many, which is slow without a GPU.
fn rule_lines(painter: &Painter, view: &View, area: Area) {
    let (palette, rect, pixel) = (painter.ctx().palette(), view.screen_rect(area), 1.0 / painter.pixels_per_point());
    let thin = |at: f32| at - pixel / 2.0..=at + pixel / 2.0;
    let upright = area.columns().skip(1).map(|x| Rect::from_x_y_ranges(thin(view.on_screen(x, 0).x), rect.y_range()));
    let level = area.rows().skip(1).map(|y| Rect::from_x_y_ranges(rect.x_range(), thin(view.on_screen(0, y).y)));
    let mut mesh = Mesh::default();
    upright.chain(level).for_each(|line| mesh.add_colored_rect(line, palette.faded(palette.line, 0.55)));
    painter.add(mesh);
}

/// Why a cell will live or die.
pub fn inspect(universe: &Universe, cell: Cell) -> String {
    let (is_alive, neighbours) = (universe.board.get(cell), universe.board.live_neighbours(cell));
    let needed: Vec<_> = universe.rule.counts(is_alive).map(|count| count.to_string()).collect();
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
    format!(
        "({}, {}) is {state} with {}, so {fate} {needed}.",
        cell.x,
        cell.y,
        counted(neighbours as u64, "live neighbour")
    )
}
