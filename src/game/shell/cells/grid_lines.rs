//! The lines between cells, where those are large enough.

use bevy_egui::egui::{Color32, Mesh, Painter, Pos2, Rect, Vec2, vec2};

use crate::{
    game::shell::view::{Lattice, View},
    life::{Area, Cell},
};

/// Draws the lines between cells, unless a cell is fewer than `smallest` pixels wide.
///
/// The lines are one pixel wide, in a plain mesh. Smoothed lines cover twice as many, which is slow without a GPU.
pub fn grid_lines(painter: &Painter, view: &View, board: Area, colour: Color32, smallest: f64) {
    let pixels_per_point = painter.pixels_per_point();
    if view.zoom() * f64::from(pixels_per_point) < smallest {
        return;
    }
    let area = view.visible().intersection(board);
    if view.lattice() == Lattice::Hexagons {
        return honeycomb(painter, view, area, colour, smallest);
    }
    let (columns, rows) = (area.columns(), area.rows());
    let between_columns = columns.clone().skip(1).map(|x| [Cell::new(x, rows.start), Cell::new(x, rows.end)]);
    let between_rows = rows.clone().skip(1).map(|y| [Cell::new(columns.start, y), Cell::new(columns.end, y)]);
    let mut mesh = Mesh::default();
    for [from, to] in between_columns.chain(between_rows).map(|ends| ends.map(|end| view.on_screen(end))) {
        mesh.add_colored_rect(Rect::from_two_pos(from, to).expand(0.5 / pixels_per_point), colour);
    }
    painter.add(mesh);
}

/// A hexagon's corners, clockwise from the top one.
pub fn hexagon_corners(view: &View, cell: Cell) -> [Pos2; 6] {
    let (middle, radius) = (view.screen_rect(Area::around(cell, 0)).center(), view.zoom() as f32 / 3_f32.sqrt());
    std::array::from_fn(|corner| middle + radius * Vec2::angled((corner as f32 - 1.5) * std::f32::consts::FRAC_PI_3))
}

/// Each hexagon has lines of its own, so they must be larger than squares to be drawn.
fn honeycomb(painter: &Painter, view: &View, area: Area, colour: Color32, smallest: f64) {
    if view.zoom() < 2.5 * smallest {
        return;
    }
    let (mut mesh, half) = (Mesh::default(), vec2(0.5, 0.3) / painter.pixels_per_point());
    let stage = view.stage().expand(view.zoom() as f32);
    for corners in area.cells().map(|cell| hexagon_corners(view, cell)).filter(|corners| stage.contains(corners[0])) {
        for (pair, width) in corners.windows(2).zip([half.rot90(), half, vec2(half.y, half.x)]) {
            let first = mesh.vertices.len() as u32;
            [pair[0] - width, pair[0] + width, pair[1] - width, pair[1] + width]
                .into_iter()
                .for_each(|at| mesh.colored_vertex(at, colour));
            mesh.indices.extend([0, 1, 2, 1, 2, 3].map(|corner| first + corner));
        }
    }
    painter.add(mesh);
}
