//! What is drawn over the Life board: its grid, the selection, the inspector and the coordinates.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, Color32, Mesh, Painter, Pos2, Shape, Vec2, vec2},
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
    life::{Area, Cell, Edges, Joining, JoiningKind, Surface, Universe},
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(LIFE).in_set(UiOrder::Marks));
}

/// The least zoom, in pixels a cell, at which grid lines are drawn.
const GRID_LINES_ZOOM: f64 = 6.0;

/// The least zoom at which a cell shows which way it points.
const ARROWS_ZOOM: f64 = 7.0;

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
    mark_arrows(&painter, &view, sandbox.universe());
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
            painter.add(Shape::convex_polygon(arrowhead(middle, way).into(), colour, (1.0, palette.ground)));
        }
    }
}

fn mark_arrows(painter: &Painter, view: &View, Universe { board, rule, .. }: &Universe) {
    if rule.arrows().is_empty() || view.zoom() < ARROWS_ZOOM {
        return;
    }
    let (mut mesh, colour) = (Mesh::default(), painter.ctx().palette().ground);
    for (cell, state) in board.states_in(view.visible()) {
        let Some(Cell { x, y }) = rule.arrows()[usize::from(state)] else { continue };
        let (first, way) = (mesh.vertices.len() as u32, vec2(x as f32, y as f32) * view.zoom() as f32 * 0.27);
        let middle = view.screen_rect(Area::around(cell, 0)).center();
        arrowhead(middle, way).into_iter().for_each(|corner| mesh.colored_vertex(corner, colour));
        mesh.add_triangle(first, first + 1, first + 2);
    }
    painter.add(mesh);
}

fn arrowhead(middle: Pos2, way: Vec2) -> [Pos2; 3] {
    [middle + way, middle - way + way.rot90(), middle - way - way.rot90()]
}
