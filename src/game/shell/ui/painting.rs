//! Things that are painted straight onto the screen, and take no input.

use bevy_egui::egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, StrokeKind, Vec2, vec2};

use super::theme::{Themed, bold};
use crate::{
    game::shell::view::View,
    life::{Area, Shape},
};

/// Cells narrower than this, in pixels, get no grid lines.
const SMALLEST_RULED: f64 = 6.0;

/// A thumbnail, as large as fits.
pub fn paint_shape(painter: &Painter, room: Rect, shape: &Shape, colour: Color32) {
    let Some(bounds) = shape.bounds() else { return };
    let size = vec2(bounds.width as f32, bounds.height as f32);
    // Whole pixels, or the cells would come out uneven.
    let pixel = 1.0 / painter.pixels_per_point();
    let fitting = (room.size() / size).min_elem().min(6.0);
    let side = if fitting < pixel { fitting } else { (fitting / pixel).floor() * pixel };
    let corner = ((room.center() - size * side / 2.0) / pixel).round() * pixel;
    let gap = if side > 2.5 * pixel { pixel } else { 0.0 };
    // A mesh, because egui's smoothing fades a square of one pixel to nothing.
    let mut mesh = Mesh::default();
    for cell in shape.cells() {
        let place = corner + vec2((cell.x - bounds.x) as f32, (cell.y - bounds.y) as f32) * side;
        mesh.add_colored_rect(Rect::from_min_size(place, Vec2::splat((side - gap).max(pixel))), colour);
    }
    painter.add(mesh);
}

/// A few words in a small box, nudged to stay in view.
pub fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: impl Into<String>, colour: Color32) -> Rect {
    const PADDING: Vec2 = vec2(7.0, 4.0);
    let room = painter.clip_rect().shrink(2.0);
    let galley = painter.layout(text.into(), bold(12.5), colour, room.width() - 2.0 * PADDING.x);
    let wanted = anchor.anchor_size(at, galley.size() + 2.0 * PADDING);
    let rect = Rect::from_min_size(wanted.min.min(room.max - wanted.size()).max(room.min), wanted.size());
    let palette = painter.ctx().palette();
    painter.rect(rect, 5, palette.panel, (1.0, palette.faded(colour, 0.5)), StrokeKind::Inside);
    painter.galley(rect.min + PADDING, galley, colour);
    rect
}

/// Single pixels in a plain mesh. Smoothed lines cover twice as many, which is slow without a GPU.
pub fn grid_lines(painter: &Painter, view: &View, board: Area, colour: Color32) {
    let pixels_per_point = painter.pixels_per_point();
    if view.zoom() * f64::from(pixels_per_point) < SMALLEST_RULED {
        return;
    }
    let area = view.visible().intersection(board);
    let rect = view.screen_rect(area);
    let thin = |at: f32| at - 0.5 / pixels_per_point..=at + 0.5 / pixels_per_point;
    let upright = area.columns().skip(1).map(|x| Rect::from_x_y_ranges(thin(view.on_screen(x, 0).x), rect.y_range()));
    let level = area.rows().skip(1).map(|y| Rect::from_x_y_ranges(rect.x_range(), thin(view.on_screen(0, y).y)));
    let mut mesh = Mesh::default();
    upright.chain(level).for_each(|line| mesh.add_colored_rect(line, colour));
    painter.add(mesh);
}
