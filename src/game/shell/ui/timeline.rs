//! A track of generations that can be scrubbed by mouse or keyboard.

use std::ops::RangeInclusive;

use bevy_egui::egui::{EventFilter, Key, Painter, Rect, Sense, StrokeKind, Ui, vec2};

use super::{
    screen_size::{FINGER, OnScreen},
    theme::Themed,
    tooltips::WithTooltip,
};
use crate::game::shell::scene::STEP_BACK;

/// How many presses of an arrow key cross the track.
const ARROW_STEPS: u64 = 50;

/// Fills the rest of a row with a track from the start of `reachable` to `end`. Returns a generation to go to.
pub fn timeline(
    ui: &mut Ui,
    reachable: RangeInclusive<u64>,
    end: u64,
    now: u64,
    legend: &str,
    marks: impl FnOnce(&Painter, Rect),
) -> Option<u64> {
    let height = if ui.is_small() { FINGER } else { ui.max_rect().height() - 10.0 };
    let size = vec2(ui.available_width().max(40.0), height);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    let response =
        response.named("Timeline").tip((format!("Drag to go back in time. {legend}").trim_end(), &STEP_BACK));
    let (track, palette, painter) = (rect.shrink2(vec2(10.0, 0.0)), ui.palette(), ui.painter());
    let (first, last) = reachable.into_inner();
    let span = (end - first).max(1);
    let x = |generation: u64| track.lerp_inside([generation.saturating_sub(first) as f32 / span as f32, 0.0]).x;

    painter.rect(
        rect,
        6,
        palette.ground,
        (1.0, if response.has_focus() { palette.text } else { palette.ground }),
        StrokeKind::Inside,
    );
    painter.hline(track.x_range(), track.center().y, (1.0, palette.line));
    painter.hline(track.left()..=x(last), track.center().y, (1.5, palette.faint));
    marks(painter, track);
    painter.rect_filled(
        Rect::from_center_size((x(now), track.center().y).into(), vec2(4.0, size.y - 6.0)),
        2,
        palette.text,
    );

    let mut wanted = response.interact_pointer_pos().map(|pointer| {
        first.saturating_add((f64::from((pointer.x - track.left()) / track.width()) * span as f64).round() as u64)
    });
    if response.has_focus() {
        let filter = EventFilter { horizontal_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        let presses =
            ui.input(|input| input.num_presses(Key::ArrowRight) as i64 - input.num_presses(Key::ArrowLeft) as i64);
        wanted = wanted.or((presses != 0)
            .then(|| now.saturating_add_signed(presses.saturating_mul(span.div_ceil(ARROW_STEPS) as i64))));
    }
    wanted.map(|generation| generation.clamp(first, last)).filter(|&generation| generation != now)
}
