//! The lines between cells, where those are large enough.

use bevy_egui::egui::{Color32, Mesh, Painter, Rect};

use crate::{
    game::shell::view::View,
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
    let (columns, rows) = (area.columns(), area.rows());
    let between_columns = columns.clone().skip(1).map(|x| [Cell::new(x, rows.start), Cell::new(x, rows.end)]);
    let between_rows = rows.clone().skip(1).map(|y| [Cell::new(columns.start, y), Cell::new(columns.end, y)]);
    let mut mesh = Mesh::default();
    for [from, to] in between_columns.chain(between_rows).map(|ends| ends.map(|end| view.on_screen(end))) {
        mesh.add_colored_rect(Rect::from_two_pos(from, to).expand(0.5 / pixels_per_point), colour);
    }
    painter.add(mesh);
}
