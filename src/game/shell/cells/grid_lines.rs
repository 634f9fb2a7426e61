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
    let rect = view.screen_rect(area);
    let thin = |at: f32| at - 0.5 / pixels_per_point..=at + 0.5 / pixels_per_point;
    let vertical = area
        .columns()
        .skip(1)
        .map(|x| Rect::from_x_y_ranges(thin(view.on_screen(Cell::new(x, area.y)).x), rect.y_range()));
    let horizontal = area
        .rows()
        .skip(1)
        .map(|y| Rect::from_x_y_ranges(rect.x_range(), thin(view.on_screen(Cell::new(area.x, y)).y)));
    let mut mesh = Mesh::default();
    vertical.chain(horizontal).for_each(|line| mesh.add_colored_rect(line, colour));
    painter.add(mesh);
}
