//! The list of who is in a room.

use bevy_egui::egui::{Align2, Button, Sense, Ui, Vec2, vec2};

use crate::{
    duel::Side,
    game::{
        scenes::duel::{emblems, online::Ask},
        shell::{
            prelude::*,
            ui::{layouts::popup, painting::fitted},
        },
    },
    room::{Kind, Member, Request, RoomState},
};

const TILE: Vec2 = vec2(150.0, 40.0);

pub fn show(ui: &mut Ui, actions: &mut Actions, room: &RoomState, you: &Member) {
    let players: Vec<_> = room.players().collect();
    let watchers: Vec<_> = room.watchers().collect();
    for (title, members) in [("Players", players), ("Watching", watchers)] {
        if !members.is_empty() {
            ui.caption(title);
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
                let in_a_row = if room.is_tournament { 4 } else { 2 };
                ui.tiles(&members, in_a_row, TILE, |ui, member, size| tile(ui, actions, (room, you), member, size));
            });
        }
    }
}

/// The host can press it, to remove the member.
fn tile(ui: &mut Ui, actions: &mut Actions, (room, you): (&RoomState, &Member), member: &Member, size: Vec2) {
    let (palette, name) = (ui.palette(), room.name_of(member.id));
    let seat = room.players().position(|it| it.id == member.id).filter(|_| !room.is_tournament);
    let side = seat.and_then(|seat| Side::BOTH.get(seat).copied());
    let wins = side.map(|side| room.wins[side]).filter(|&wins| wins > 0);
    let doing = match () {
        () if !member.is_connected => Some("away"),
        () if room.live_match_of(member.id).is_some() => Some("playing"),
        () if room.is_under_way() && room.bracket.iter().any(|it| it.has(member.id) && !it.is_still_in(member.id)) => {
            Some("out")
        }
        () => (member.plays && member.is_ready).then_some("ready"),
    };
    let facts = [(member.id == you.id).then_some("you"), (room.host == Some(member.id)).then_some("host"), doing];
    let facts: Vec<_> =
        facts.into_iter().flatten().map(str::to_owned).chain(wins.map(|wins| format!("won {wins}"))).collect();
    let facts = facts.join(", ");

    let is_removable = room.host == Some(you.id) && member.id != you.id;
    let response =
        if is_removable { ui.add(Button::new("").min_size(size)) } else { ui.allocate_response(size, Sense::hover()) };
    let (painter, rect) = (ui.painter(), response.rect);
    if !is_removable {
        painter.rect_filled(rect, 6, palette.ground);
    }
    let colour =
        if member.is_connected { side.map_or(palette.text, |side| palette.teams[side]) } else { palette.faint };
    let emblem = match member.kind {
        _ if member.has_design => icon::WRENCH,
        Kind::Person => emblems::PERSON,
        Kind::Program => emblems::of_name(member.name.as_str()),
    };
    painter.text(rect.left_center() + vec2(14.0, 0.0), Align2::CENTER_CENTER, emblem, icons_font(16.0), colour);
    let words = rect.shrink(3.0).with_min_x(rect.left() + 28.0);
    let (top, bottom) = words.split_top_bottom_at_fraction(0.55);
    fitted(painter, if facts.is_empty() { words } else { top }, Align2::LEFT_CENTER, &name, bold(14.0), colour);
    let colour = if doing == Some("ready") { palette.accent } else { palette.faint };
    fitted(painter, bottom, Align2::LEFT_CENTER, &facts, regular(12.0), colour);
    let response = response.named(&if facts.is_empty() { name.clone() } else { format!("{name}: {facts}") });
    if is_removable {
        popup(&response.tip("As the host, you can remove a member"), |ui| {
            if ui.tool(icon::SIGN_OUT, &format!("Remove {name}"), false, "They forfeit any match").clicked() {
                actions.trigger(Ask(Request::Remove(member.id)));
                ui.close();
            }
        });
    }
}
