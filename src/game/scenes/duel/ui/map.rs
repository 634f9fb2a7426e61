//! The campaign's map: a tile for each mission, and the ways between them.

use bevy_egui::egui::{Align2, Color32, Rect, StrokeKind, Ui, UiBuilder, Vec2, epaint::CubicBezierShape, vec2};

use crate::{
    campaign::{Mission, PERSON},
    game::{
        scenes::duel::{emblems, faces::tile, progress::Campaign},
        shell::{
            prelude::*,
            ui::{painting::fitted, stars::paint_stars},
        },
    },
};

/// A tile's share of the map.
const TILE: Vec2 = vec2(0.215, 0.105);
/// On a narrow map the tiles take all that they can, and have no emblem.
const NARROW_TILE: Vec2 = vec2(0.241, 0.105);
const NARROW_MAP: f32 = 470.0;
const EMBLEM_WIDTH: f32 = 30.0;

/// Returns a mission that has just been clicked, or on a large screen reached with the keyboard.
pub fn show(ui: &mut Ui, size: Vec2, campaign: Campaign, chosen: &Mission) -> Option<&'static Mission> {
    let (map, palette) = (ui.allocate_space(size).1, ui.palette());
    ui.painter().rect_filled(map, 8, palette.ground);
    let is_narrow = size.x < NARROW_MAP;
    let (tile_size, margin) = if is_narrow { (NARROW_TILE * size, 1.0) } else { (TILE * size, 6.0) };
    let centres = map.shrink2(tile_size / 2.0 + Vec2::splat(margin));
    let centre = |mission: &Mission| centres.lerp_inside(Vec2::from(mission.place.map(f32::from)) / 100.0);
    for (mission, earlier) in Mission::all().iter().flat_map(|mission| mission.earlier().map(move |it| (mission, it))) {
        let (from, to) = (centre(earlier), centre(mission));
        let bend = vec2((to.x - from.x) / 2.0, 0.0);
        let stroke = if campaign.is_passed(earlier) { (3.0, palette.accent) } else { (2.0, palette.line) };
        let way = [from, from + bend, to - bend, to];
        ui.painter().add(CubicBezierShape::from_points_stroke(way, false, Color32::TRANSPARENT, stroke));
    }
    let mut picked = None;
    for mission in Mission::all() {
        let rect = Rect::from_center_size(centre(mission), tile_size);
        let response = tile(&mut ui.new_child(UiBuilder::new().max_rect(rect)), rect.size(), mission == chosen);
        paint_face(ui, rect, mission, campaign, mission == chosen, is_narrow);
        let response = response.named(mission.name());
        if response.clicked() || response.gained_focus() && !ui.is_small() {
            picked = Some(mission);
        }
    }
    picked
}

fn paint_face(ui: &Ui, rect: Rect, mission: &Mission, campaign: Campaign, is_chosen: bool, is_narrow: bool) {
    let (painter, palette, is_open) = (ui.painter(), ui.palette(), campaign.is_open(mission));
    let enemy = palette.teams[PERSON.enemy()];
    let (emblem, colour) = match (mission.is_boss(), is_open) {
        (true, _) => (icon::SKULL, palette.warning),
        (false, true) => (emblems::of_ai(mission.scenario.opponent), enemy),
        (false, false) => (icon::LOCK_SIMPLE, palette.faint),
    };
    if !is_open && !is_chosen {
        painter.rect_filled(rect.shrink(1.5), 6, palette.faded(palette.ground, 0.6));
    }
    if mission.is_boss() && !is_chosen {
        painter.rect_stroke(rect, 7, (1.0, palette.faded(palette.warning, 0.5)), StrokeKind::Outside);
    }
    let (left, words) =
        rect.shrink2(vec2(1.0, 4.0)).split_left_right_at_x(rect.left() + if is_narrow { 2.0 } else { EMBLEM_WIDTH });
    let (name, foot) = words.split_top_bottom_at_y(words.bottom() - 15.0);
    if !is_narrow {
        painter.text(left.center(), Align2::CENTER_CENTER, emblem, icons_font(18.0), colour);
    } else if !is_open {
        painter.text(foot.right_center() - vec2(3.0, 0.0), Align2::RIGHT_CENTER, emblem, icons_font(14.0), colour);
    }
    let (text, font) =
        (if is_open { palette.text } else { palette.faint }, if is_narrow { regular(12.0) } else { bold(12.5) });
    fitted(
        painter,
        name,
        if is_narrow { Align2::CENTER_CENTER } else { Align2::LEFT_CENTER },
        mission.name(),
        font,
        text,
    );
    let foot = foot.shrink2(vec2(if is_narrow { 4.0 } else { 0.0 }, 0.0));
    let number = painter.text(foot.left_center(), Align2::LEFT_CENTER, mission.number(), regular(12.0), palette.faint);
    if is_open {
        let stars = campaign.wins.of_mission(mission).map_or(0, |win| win.star_count());
        let room = Rect::from_min_size(number.right_top() + vec2(5.0, 0.0), vec2(42.0, number.height()));
        paint_stars(painter, room, stars as f32);
    }
}
