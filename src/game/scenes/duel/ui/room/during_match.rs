//! What a room adds to the screen of a match: a button, a sign while the match waits, and a tournament's bracket.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Align2, RichText, Ui, vec2};

use super::{
    bracket,
    controls::{reactions, room_button, say_prospects},
};
use crate::{
    duel::{Replay, Side},
    game::{
        scenes::duel::{
            matches::{Phase, Shown},
            online::{Ask, Attendance, OnlineMatch, Spectate},
        },
        shell::{
            clock::RUN_OR_STOP,
            menus::notices::show_sign,
            prelude::*,
            ui::layouts::{at_most, scrolling},
        },
    },
    room::{Client, Hold, Request},
};

/// The bracket's share of the window's width.
const PANEL_SHARE: f32 = 0.34;

/// Shows the button that stands in for Pause.
pub fn button(ui: &mut Ui, actions: &mut Actions, client: &Client) {
    let face = if client.is_connected() { icon::USERS } else { icon::WIFI_SLASH };
    ui.list(face, "", "Time-out, reactions and the room", |ui| {
        room_button(ui, actions);
        reactions(ui, actions);
        // What comes and goes is last, so that nothing moves under a finger.
        if let Some((side, feed)) = client.side().zip(client.feed()) {
            let (face, label) = match feed.status.hold {
                Some(Hold::TimeOut(caller, _)) if caller == side => (icon::PLAY, "Play on".to_owned()),
                _ => (icon::PAUSE, format!("Time-out ({} left)", feed.status.time_outs[side])),
            };
            if ui.tool(face, &label, false, ("A time-out stops the match for both of you", &RUN_OR_STOP)).clicked() {
                actions.trigger(Ask(Request::TimeOut));
            }
        } else if client.room().is_some_and(|(room, _)| room.live_matches().count() > 1) {
            another_match(ui, actions);
        }
    });
}

fn another_match(ui: &mut Ui, actions: &mut Actions) {
    if ui.tool(icon::SKIP_FORWARD, "Another match", false, "Watch the next of those that are under way").clicked() {
        actions.trigger(Spectate::Another);
    }
}

pub fn show_sign_if_waiting(mut screen: Screen, game: Shown, _: Shown<&OnlineMatch>, attendance: If<Res<Attendance>>) {
    let Some(feed) = attendance.client.feed().filter(|_| game.phase() == Phase::Live) else { return };
    let name = |side: Side| Replay::display_name(&feed.terms.players[side]);
    let text = match feed.status.hold {
        _ if !attendance.client.is_connected() => "The line is down. Trying again…".to_owned(),
        Some(Hold::Countdown(seconds)) if feed.status.generation > 0 => format!("Going on in {seconds}"),
        Some(Hold::Countdown(seconds)) => match attendance.client.side() {
            Some(side) => format!("You are {}. Starting in {seconds}", screen.context().palette().team_names[side]),
            None => format!("Starting in {seconds}"),
        },
        Some(Hold::TimeOut(side, seconds)) => format!("Time-out for {}: {seconds}", name(side)),
        Some(Hold::Away(side, seconds)) => format!("{} is away, and forfeits in {seconds}", name(side)),
        None => return,
    };
    // A time-out is for looking at the board, so its sign keeps to the edge.
    let (context, room) = (screen.context(), screen.free_space());
    let is_time_out = matches!(feed.status.hold, Some(Hold::TimeOut(..)));
    let anchor = if is_time_out { Align2::CENTER_BOTTOM } else { Align2::CENTER_CENTER };
    show_sign(&context, "room", anchor.pos_in_rect(&room.shrink2(vec2(0.0, 24.0))), anchor, &text);
}

/// Whoever watches a tournament on a large screen, such as a projector, has the bracket beside the board.
pub fn show_bracket(mut screen: Screen, game: Shown<&OnlineMatch>, attendance: If<Res<Attendance>>) {
    let (client, context) = (&attendance.client, screen.context());
    let Some((room, you)) = client.room().filter(|(room, _)| room.bracket.is_some()) else { return };
    if context.is_small() || client.side().is_some() {
        return;
    }
    screen.edge_panel("bracket", Align::Max, context.viewport_rect().width() * PANEL_SHARE, |ui, actions| {
        ui.horizontal(|ui| {
            let code = client.code().map(ToString::to_string).unwrap_or_default();
            let round = room.summary(game.0).and_then(|summary| room.round_name(summary.players)).unwrap_or_default();
            ui.label(RichText::new(format!("{code} · {round}")).font(bold(15.0)));
            ui.at_right(|ui| (room.live_matches().count() > 1).then(|| another_match(ui, actions)));
        });
        if !room.is_under_way() || room.is_engaged(you.id) {
            say_prospects(ui, room, you);
        }
        let height = ui.available_height();
        scrolling(ui, at_most(height), |ui| bracket::show(ui, room, you.id, Some(game.0), height));
    });
}
