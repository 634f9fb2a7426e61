//! A row of three stars.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::math::curve::{Curve, EaseFunction};
use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2};

use super::theme::Themed;

/// A fraction in `earned` draws a star that is still growing to its full size.
pub fn paint_stars(painter: &Painter, room: Rect, earned: f32) {
    let (palette, radius) = (painter.ctx().palette(), (room.width() / 6.4).min(room.height() / 2.0));
    for place in [0.0, 1.0, 2.0] {
        let centre = room.center() + Vec2::X * (place - 1.0) * room.width() / 3.0;
        paint_star(painter, centre, radius, palette.line);
        if earned > place {
            paint_star(painter, centre, radius * EaseFunction::BackOut.sample_clamped(earned - place), palette.warning);
        }
    }
}

/// Draws a star as five kites, since egui fills only convex shapes.
pub fn paint_star(painter: &Painter, centre: Pos2, radius: f32, colour: Color32) {
    let corner =
        |tenths: i64, share: f32| centre + Vec2::angled(tenths as f32 * TAU / 10.0 - FRAC_PI_2) * radius * share;
    for point in (0..10).step_by(2) {
        let kite = vec![centre, corner(point - 1, 0.45), corner(point, 0.95), corner(point + 1, 0.45)];
        painter.add(Shape::convex_polygon(kite, colour, Stroke::new(1.0, colour)));
    }
}
