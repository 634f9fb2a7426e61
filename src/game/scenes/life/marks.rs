//! What is drawn over the Life board: its grid, the selection, the inspector and the coordinates.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, Color32, Painter, Shape, vec2},
};

use super::{LIFE, inspector::inspect, sandbox::Sandbox};
use crate::{
    game::shell::{
        cells::grid_lines::{grid_lines, hexagon_corners},
        editing::view::{footnote, mark_selection, mark_stamp, outline},
        prelude::*,
        ui::painting::tag,
        view::Lattice,
    },
    life::{Area, Cell, Edges, Joining, JoiningKind, Surface},
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(LIFE).in_set(UiOrder::Marks));
}

/// The least zoom, in pixels a cell, at which grid lines are drawn.
const GRID_LINES_ZOOM: f64 = 6.0;

pub fn draw(mut screen: Screen, sandbox: Res<Sandbox>, hand: Res<Hand>, view: Res<View>, pointer: Res<BoardPointer>) {
    let (painter, surface) = (screen.painter(), sandbox.board().surface());
    let palette = painter.ctx().palette();
    let outline = |area, width: f32, colour| outline(&painter, &view, area, Color32::TRANSPARENT, (width, colour));
    let board = surface.extent();
    let line_colour = if palette.is_dark { palette.faded(palette.line, 0.65) } else { palette.line };
    grid_lines(&painter, &view, board, line_colour, GRID_LINES_ZOOM);
    if surface != Surface::Plane {
        let is_plain_torus = surface.edges() == Some(Edges::Wrap);
        outline(
            board.intersection(view.visible().grown(2)),
            1.5,
            if is_plain_torus { palette.line } else { palette.faint },
        );
    }
    if let Surface::Joined(joining) = surface {
        mark_joins(&painter, &view, joining);
    }
    mark_selection(&painter, &view, &hand);
    mark_stamp(&painter, &view, &hand);
    let hovered = pointer.cell(&view).filter(|&cell| board.contains(cell) && view.zoom() >= 1.0);
    if let Some(cell) = hovered.filter(|_| hand.stamp().is_none()) {
        if view.lattice() == Lattice::Hexagons {
            painter.add(Shape::closed_line(hexagon_corners(&view, cell).into(), (1.0, palette.text)));
        } else {
            outline(Area::around(cell, 0), 1.0, palette.text);
            outline(Area::around(cell, sandbox.rule().range()), 1.0, palette.faded(palette.faint, 0.5));
        }
        footnote(&painter, &view, inspect(sandbox.universe(), cell));
    }
    let corner = view.stage().right_bottom() + vec2(-8.0, -8.0);
    let Cell { x, y } =
        pointer.cell(&view).filter(|&cell| board.contains(cell)).unwrap_or_else(|| view.cell_at(view.stage().center()));
    let size = hand.selection().map(|area| format!("{} x {} selected   ", area.width, area.height));
    tag(&painter, corner, Align2::RIGHT_BOTTOM, format!("{}x {x}   y {y}", size.unwrap_or_default()), palette.faint);
}

/// Puts an arrowhead on each edge. Edges of one colour are joined, so that their arrows point the same way.
fn mark_joins(painter: &Painter, view: &View, joining: Joining) {
    let [top_left, top_right, bottom_right, bottom_left] = view.screen_corners(joining.extent());
    let (top, bottom) = ([top_left, top_right], [bottom_left, bottom_right]);
    let (left, right) = ([top_left, bottom_left], [top_right, bottom_right]);
    let reversed = |[from, to]: [_; 2]| [to, from];
    let pairs = match joining.kind {
        JoiningKind::Strip | JoiningKind::Tube => return,
        JoiningKind::ShiftedTorus(_) => [[top, bottom], [left, right]],
        JoiningKind::KleinBottle { twists_top: true, .. } => [[top, reversed(bottom)], [left, right]],
        JoiningKind::KleinBottle { .. } => [[top, bottom], [left, reversed(right)]],
        JoiningKind::CrossSurface => [[top, reversed(bottom)], [left, reversed(right)]],
        JoiningKind::Sphere => [[top, left], [bottom, right]],
    };
    let palette = painter.ctx().palette();
    for (pair, colour) in pairs.into_iter().zip([palette.warning, palette.accent]) {
        for [from, to] in pair {
            let (middle, way) = (from.lerp(to, 0.5), (to - from).normalized() * 7.0);
            let corners = vec![middle + way, middle - way + way.rot90(), middle - way - way.rot90()];
            painter.add(Shape::convex_polygon(corners, colour, (1.0, palette.ground)));
        }
    }
}
