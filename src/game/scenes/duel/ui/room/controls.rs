//! The buttons that a room's card and a match's result share.

use bevy_egui::egui::{Response, RichText, Ui};
use strum::VariantArray;

use super::prospects::prospects;
use crate::{
    files::FileKind,
    game::{
        scenes::duel::{
            online::{Ask, Spectate},
            ui::main_button::is_pressed,
        },
        shell::{files::save_as::SaveAs, prelude::*},
    },
    room::{Member, Reaction, Request, RoomState, results_csv},
};

pub fn say_prospects(ui: &mut Ui, room: &RoomState, you: &Member) {
    let text = prospects(room, you);
    ui.say(&text);
    ui.label(RichText::new(text).font(bold(14.0)).color(ui.palette().accent));
}

/// Shows the one thing that a member is likeliest to want now, if there is any. `ready` is the word for being ready.
pub fn main_button(
    ui: &mut Ui,
    actions: &mut Actions,
    room: &RoomState,
    you: &Member,
    ready: &str,
) -> Option<Response> {
    let has_champion = room.bracket.as_ref().is_some_and(|bracket| bracket.champion().is_some());
    let mut button = |label, tip: &str, act: &dyn Fn(&mut Actions)| {
        let button = ui.primary(label, tip);
        if is_pressed(&button, actions) {
            act(actions);
        }
        Some(button)
    };
    let ask = |request: Request| move |actions: &mut Actions| actions.trigger(Ask(request.clone()));
    let watch = |actions: &mut Actions| actions.trigger(Spectate::Best);
    if room.live_match_of(you.id).is_some() {
        button("Back to the match", "It has not stopped", &watch)
    } else if has_champion {
        button("Save the results", "As a table, in CSV", &|actions| actions.trigger(save_results(room)))
    } else if room.is_tournament && room.bracket.is_none() && room.host == Some(you.id) {
        button("Start", "Draw the bracket from those who are here", &ask(Request::Start))
    } else if you.plays && (!room.is_under_way() || room.is_engaged(you.id)) {
        match you.is_ready {
            true => button("Wait for me", "Take back that you are ready", &ask(Request::Ready(false))),
            false => button(ready, "Play as soon as your opponent is ready too", &ask(Request::Ready(true))),
        }
    } else if room.best_match().is_some() {
        button("Watch", "See the best match that is under way", &watch)
    } else if !you.plays && room.has_free_seat() && !room.is_under_way() {
        button("Take a seat", "Play, and not only watch", &ask(Request::Play(true)))
    } else {
        None
    }
}

pub fn save_results(room: &RoomState) -> SaveAs {
    let table = results_csv(room);
    SaveAs::new("Save the results", "tournament", FileKind::CSV, move |_| Ok(table.clone()))
        .and_then_show(Overlay::Room)
}

pub fn reactions(ui: &mut Ui, actions: &mut Actions) {
    for &reaction in Reaction::VARIANTS {
        if ui.tool(icon::CHAT_CIRCLE, &reaction.to_string(), false, "Say this to everybody at the match").clicked() {
            actions.trigger(Ask(Request::React(reaction)));
        }
    }
}

pub fn room_button(ui: &mut Ui, actions: &mut Actions) -> Response {
    let button = ui.tool(icon::USERS, "Room", false, "Who is here, the link, your fleet, and leaving");
    if is_pressed(&button, actions) {
        actions.trigger(Show(Overlay::Room));
    }
    button
}

/// A button that says what will be lost before it does it. Returns whether the user has gone on.
pub fn with_warning(ui: &mut Ui, icon: &str, label: &str, warning: &str) -> bool {
    let mut is_sure = false;
    ui.drop_down(icon, label, warning, |ui| {
        ui.set_max_width(240.0);
        ui.label(warning);
        is_sure = ui.plain_button(&format!("{label} anyway"), warning).clicked();
        if is_sure {
            ui.close();
        }
    });
    is_sure
}

/// Shows the buttons at the end of a match in a room, and returns the main one.
pub fn after_match(ui: &mut Ui, actions: &mut Actions, room: &RoomState, you: &Member) -> Response {
    let has_played = room.last_match_of(you.id).is_some() && !room.is_tournament;
    let main = main_button(ui, actions, room, you, if has_played { "Rematch" } else { "Ready" });
    let room_button = room_button(ui, actions);
    ui.list(icon::CHAT_CIRCLE, "", "React", |ui| reactions(ui, actions));
    main.unwrap_or(room_button)
}
