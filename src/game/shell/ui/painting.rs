//! Things that are painted straight onto the screen, and take no input.

use bevy_egui::egui::{
    Align2, Color32, Context, FontId, Id, Mesh, Painter, Pos2, Rect, StrokeKind, Vec2, text::LayoutJob, vec2,
};

use super::{
    screen_size::{OnScreen, SMALLEST_TEXT},
    theme::{Themed, bold},
};
use crate::{
    game::shell::palette::opaque,
    life::{Area, Cell, Shape},
};

/// Paints a shape as a thumbnail, as large as fits in `room`. States above 1 get colours of their own.
pub fn paint_shape(painter: &Painter, room: Rect, shape: &Shape, colour: Color32) {
    if let Some(bounds) = shape.bounds() {
        let colours = &painter.ctx().palette().board;
        let of_state = |state: u8| if state == 1 { colour } else { opaque(colours.of_any_state(state)) };
        paint_coloured(painter, room, bounds, shape.states().map(|(cell, state)| (cell, of_state(state))));
    }
}

/// Paints some cells of an area, which is made as large as fits in `room`.
pub fn paint_cells(painter: &Painter, room: Rect, bounds: Area, cells: impl Iterator<Item = Cell>, colour: Color32) {
    paint_coloured(painter, room, bounds, cells.map(|cell| (cell, colour)));
}

pub fn paint_coloured(painter: &Painter, room: Rect, bounds: Area, cells: impl Iterator<Item = (Cell, Color32)>) {
    let size = vec2(bounds.width as f32, bounds.height as f32);
    // Round to whole pixels, or the cells would come out uneven. Under two, that could halve the picture.
    let pixel = 1.0 / painter.pixels_per_point();
    let fitting = (room.size() / size).min_elem().min(6.0);
    let side = if fitting < 2.0 * pixel { fitting } else { (fitting / pixel).floor() * pixel };
    let corner = ((room.center() - size * side / 2.0) / pixel).round() * pixel;
    let gap = if side > 2.5 * pixel { pixel } else { 0.0 };
    // Use a mesh, because egui's smoothing fades a square of one pixel to nothing.
    let mut mesh = Mesh::default();
    for (cell, colour) in cells {
        let place = corner + vec2((cell.x - bounds.x) as f32, (cell.y - bounds.y) as f32) * side;
        mesh.add_colored_rect(Rect::from_min_size(place, Vec2::splat((side - gap).max(pixel))), colour);
    }
    painter.add(mesh);
}

/// Paints a few words in a small box, which is nudged to stay in view and off other labels.
pub fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: impl Into<String>, colour: Color32) -> Rect {
    boxed(painter, at, anchor, LayoutJob::simple(text.into(), bold(12.5), colour, f32::INFINITY), colour)
}

/// Paints a [`tag`] whose text has several styles. `colour` is the border's.
pub fn boxed(painter: &Painter, at: Pos2, anchor: Align2, text: LayoutJob, colour: Color32) -> Rect {
    let palette = painter.ctx().palette();
    on_plate(painter, at, anchor, text, palette.panel, palette.faded(colour, 0.5))
}

/// Paints words that lie over moving cells, which show through. They are nudged as a [`tag`] is.
pub fn floating(painter: &Painter, at: Pos2, anchor: Align2, text: LayoutJob, opacity: f32) -> Rect {
    let (mut painter, palette) = (painter.clone(), painter.ctx().palette());
    painter.multiply_opacity(opacity);
    on_plate(&painter, at, anchor, text, palette.faded(palette.ground, 0.8), Color32::TRANSPARENT)
}

/// Paints one line, in smaller letters if that is what it takes to fit a width. On a small screen the letters stay
/// readable, and the line breaks instead.
pub fn fitted(painter: &Painter, room: Rect, anchor: Align2, text: &str, font: FontId, colour: Color32) -> Rect {
    let width = painter.layout_no_wrap(text.to_owned(), font.clone(), colour).size().x;
    // Round down to half a point, because each new size draws its glyphs again.
    let size = (2.0 * font.size * (room.width() / width).clamp(0.6, 1.0)).floor() / 2.0;
    if painter.ctx().is_small() {
        let mut job = LayoutJob::simple(
            text.to_owned(),
            FontId { size: size.max(SMALLEST_TEXT), ..font },
            colour,
            room.width() + 1.0,
        );
        job.halign = anchor.x();
        let galley = painter.layout_job(job);
        let rect = anchor.anchor_size(anchor.pos_in_rect(&room), galley.size());
        painter.galley(rect.min - galley.rect.min.to_vec2(), galley, colour);
        return rect;
    }
    let painter = painter.with_clip_rect(room.expand2(vec2(1.0, font.size)));
    painter.text(anchor.pos_in_rect(&room), anchor, text, FontId { size, ..font }, colour)
}

fn on_plate(painter: &Painter, at: Pos2, anchor: Align2, mut text: LayoutJob, fill: Color32, border: Color32) -> Rect {
    const PADDING: Vec2 = vec2(7.0, 4.0);
    let room = painter.clip_rect().shrink(2.0);
    text.wrap.max_width = text.wrap.max_width.min(room.width() - 2.0 * PADDING.x);
    let galley = painter.layout_job(text);
    let wanted = anchor.anchor_size(at, galley.size() + 2.0 * PADDING);
    let rect = Rect::from_min_size(wanted.min.min(room.max - wanted.size()).max(room.min), wanted.size());
    let rect = claim(painter.ctx(), rect, room);
    painter.rect(rect, 5, fill, (1.0, border), StrokeKind::Inside);
    painter.galley(rect.min + PADDING, galley, border);
    rect
}

/// Paints small words with no box. They are nudged as a [`tag`] is, but left out if their place is out of view.
pub fn write(painter: &Painter, (at, anchor): (Pos2, Align2), text: &str, colour: Color32) {
    let (galley, room) = (painter.layout_no_wrap(text.to_owned(), bold(SMALLEST_TEXT), colour), painter.clip_rect());
    if room.expand2(galley.size()).contains(at) {
        let corner = anchor.anchor_size(at, galley.size()).min.min(room.max - galley.size()).max(room.min);
        painter.galley(claim(painter.ctx(), Rect::from_min_size(corner, galley.size()), room).min, galley, colour);
    }
}

/// Makes later labels in this pass go above or below `rect`, if they can.
pub fn keep_labels_off(context: &Context, rect: Rect) {
    claim(context, rect, rect);
}

/// The rectangles that labels have taken in one pass over the screen.
#[derive(Clone, Default)]
struct Claimed {
    pass: u64,
    rects: Vec<Rect>,
}

/// Takes `wanted`, or the nearest free place straight above or below it if `room` has one.
fn claim(context: &Context, wanted: Rect, room: Rect) -> Rect {
    const GAP: f32 = 2.0;
    let pass = context.cumulative_pass_nr();
    context.data_mut(|data| {
        let claimed = data.get_temp_mut_or_default::<Claimed>(Id::NULL);
        if std::mem::replace(&mut claimed.pass, pass) != pass {
            claimed.rects.clear();
        }
        let beside = |other: &Rect| [other.top() - GAP - wanted.bottom(), other.bottom() + GAP - wanted.top()];
        let shifts = [0.0].into_iter().chain(claimed.rects.iter().flat_map(beside));
        let is_free = |rect: Rect| {
            room.y_range().contains(rect.top())
                && room.y_range().contains(rect.bottom())
                && claimed.rects.iter().all(|other| !other.intersects(rect))
        };
        let shift =
            shifts.filter(|&by| is_free(wanted.translate(vec2(0.0, by)))).min_by(|a, b| a.abs().total_cmp(&b.abs()));
        let rect = wanted.translate(vec2(0.0, shift.unwrap_or(0.0)));
        claimed.rects.push(rect);
        rect
    })
}
