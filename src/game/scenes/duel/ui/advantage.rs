//! The strip that tells the story: who is ahead or when the tide comes, with the latest remark about each side.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Align2, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};

use crate::{
    duel::{News, PerSide, Position, Side},
    game::{
        scenes::duel::{
            commentary::Commentator,
            matches::{Match, Shown, Story},
        },
        shell::prelude::*,
    },
};

const HEIGHT: f32 = 24.0;
const BAR: egui::Vec2 = vec2(190.0, 8.0);
/// The room for the figure at each end of the bar.
const FIGURE_WIDTH: f32 = 44.0;
/// How quickly the bar follows a new estimate, as a share a second.
const EASING: f32 = 5.0;

pub fn show(mut screen: Screen, game: Shown, story: Shown<&Story>, time: Res<Time>, mut drawn: Local<Option<f32>>) {
    let settled = game.position().verdict().map(|verdict| verdict.share(Side::Left));
    let left = story.odds.as_ref().and_then(|odds| settled.or(odds.at(game.generation())));
    *drawn = left.map(|left| {
        let mut eased = drawn.unwrap_or(left);
        eased.smooth_nudge(&left, EASING, time.delta_secs());
        eased
    });
    screen.top_bar("advantage", HEIGHT, |ui, _| {
        let whole = ui.max_rect();
        let bar = Rect::from_center_size(whole.center(), BAR);
        match drawn.zip(left) {
            Some((drawn, left)) => paint_bar(ui, bar, drawn, left),
            None if story.odds.is_none() => paint_tide(ui, bar, game.position()),
            None => _ = ui.painter().rect_filled(bar, 3, ui.palette().faded(ui.palette().faint, 0.3)),
        }
        let middle = bar.expand2(vec2(FIGURE_WIDTH, 0.0));
        let rooms = PerSide { left: whole.with_max_x(middle.left()), right: whole.with_min_x(middle.right()) };
        Side::BOTH.into_iter().for_each(|side| show_remark(ui, rooms[side], side, &game, &story));
    });
}

fn paint_bar(ui: &Ui, bar: Rect, drawn: f32, left: f32) {
    let (painter, palette) = (ui.painter(), ui.palette());
    let (left_part, right_part) = bar.split_left_right_at_fraction(drawn);
    painter.rect_filled(left_part.with_max_x(left_part.right() - 1.0), 3, palette.teams.left);
    painter.rect_filled(right_part.with_min_x(right_part.left() + 1.0), 3, palette.teams.right);
    let percent = (100.0 * left).round();
    let (to_left, to_right) = (bar.left_center() - vec2(6.0, 0.0), bar.right_center() + vec2(6.0, 0.0));
    painter.text(to_left, Align2::RIGHT_CENTER, format!("{percent}%"), bold(12.5), palette.teams.left);
    painter.text(to_right, Align2::LEFT_CENTER, format!("{}%", 100.0 - percent), bold(12.5), palette.teams.right);
    let name = format!("{} has a {percent}% chance", palette.team_names.left);
    let tip = "How often each side wins when two classic AIs play on from here";
    ui.interact(bar.expand(6.0), ui.id().with("odds"), Sense::hover()).named(&name).on_hover_text(tip);
}

/// The bar fills as the tide comes nearer.
fn paint_tide(ui: &Ui, room: Rect, position: &Position) {
    let Some((time, interval)) = position.time_to_tide().zip(position.arena().spec().tide) else { return };
    let (painter, palette, bar) = (ui.painter(), ui.palette(), room.shrink2(vec2(14.0, 1.0)));
    painter.rect_filled(bar, 3, palette.raised);
    painter.rect_filled(bar.split_left_right_at_fraction(1.0 - time as f32 / interval as f32).0, 3, palette.faint);
    painter.text(bar.left_center() - vec2(6.0, 0.0), Align2::RIGHT_CENTER, "TIDE", bold(10.5), palette.faint);
    painter.text(bar.right_center() + vec2(6.0, 0.0), Align2::LEFT_CENTER, time, bold(12.5), palette.faint);
    let tip = "The tide washes away every cell that is still or only blinks, shields too. It spares the cores";
    ui.interact(room.expand(6.0), ui.id().with("tide"), Sense::hover())
        .named(&format!("Tide in {time}"))
        .on_hover_text(tip);
}

fn show_remark(ui: &mut Ui, room: Rect, side: Side, game: &Match, story: &Story) {
    let Some(remark) = story.chronicle.remark(side, game.generation()) else { return };
    if game.position().verdict().is_some() && !matches!(remark.news, News::LostCore { .. }) {
        return;
    }
    let palette = ui.palette();
    let text = Commentator { position: game.position(), names: palette.team_names }.remark(remark);
    let colour = if remark.news >= (News::Exposed { ships_incoming: 0 }) { palette.warning } else { palette.text };
    let layout =
        if side == Side::Left { Layout::left_to_right(Align::Center) } else { Layout::right_to_left(Align::Center) };
    let mut ui =
        ui.new_child(UiBuilder::new().id_salt(side as u8).max_rect(room.shrink2(vec2(2.0, 0.0))).layout(layout));
    ui.add(Label::new(RichText::new(text).size(13.0).color(colour)).truncate());
}
