//! The card from which a room is joined or opened.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    game::{
        platform::{IS_BROWSER, system},
        scenes::duel::online::{Attendance, Enter, LeaveRoom, Profile},
        shell::{links::Invited, prelude::*},
    },
    room::{Code, Entry, Guest, Invite, Kind, Name, ServerAddress},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<EntryForm>().add_observer(take_invite).add_overlay(Overlay::Friend, show_card);
}

#[derive(Resource, Default)]
struct EntryForm {
    code: String,
    /// Whether a desktop opens its room on the server that is typed in, and starts none of its own.
    hosts_there: bool,
}

/// A link only fills the form in, so no server is contacted until the user has seen which it is.
fn take_invite(
    invited: On<Invited>,
    mut commands: Commands,
    mut form: ResMut<EntryForm>,
    mut profile: ResMut<Profile>,
    attendance: Option<Res<Attendance>>,
) {
    let Invite { server, code } = &invited.0;
    if let Some(client) = attendance.as_ref().map(|it| &it.client).filter(|client| client.end().is_none()) {
        if let Some(own) = client.code().filter(|&own| own != code) {
            commands.trigger(Notice::problem(format!("you are in room {own}. Leave it to join room {code}")));
        }
        form.code = code.to_string();
        return commands.trigger(Show(if client.room().is_some() { Overlay::Room } else { Overlay::Friend }));
    }
    match (server, system::only_server()) {
        (Some(theirs), Some(own)) if *theirs != own => {
            return commands
                .trigger(Notice::problem("that room is on another site, so open its link in the address bar"));
        }
        (Some(server), None) => profile.server = server.to_string(),
        _ => {}
    }
    form.code = code.to_string();
    commands.trigger(LeaveRoom);
    commands.trigger(Show(Overlay::Friend));
}

/// An empty field is not wrong until a button needs it.
fn check<T: std::str::FromStr<Err = String>>(text: &str) -> Result<(), String> {
    if text.trim().is_empty() { Ok(()) } else { text.parse::<T>().map(drop) }
}

fn needed<T: std::str::FromStr<Err = String>>(text: &str, request: &str) -> Result<T, String> {
    if text.trim().is_empty() { Err(request.to_owned()) } else { text.parse() }
}

fn show_card(
    mut screen: Screen,
    mut form: ResMut<EntryForm>,
    mut profile: ResMut<Profile>,
    attendance: Option<Res<Attendance>>,
) {
    let mut draft = profile.clone();
    screen.overlay("Play a friend", 440.0, |ui, actions| {
        if let Some(attendance) = attendance {
            ui.label(format!("Connecting to {}…", attendance.client.server()));
            if ui.plain_button("Cancel", "Stop trying").clicked() {
                actions.trigger(LeaveRoom);
            }
            return;
        }
        let back =
            draft.seat.clone().filter(|seat| form.code.trim().is_empty() || form.code.parse() == Ok(seat.code.clone()));
        let back = back.filter(|seat| {
            ui.primary(&format!("Return to room {}", seat.code), "Take your place there again").clicked()
        });
        let name = ui.field("Your name", &mut draft.name, "What the others in the room see", check::<Name>);
        if draft.name.is_empty() {
            ui.focus_by_default(&name);
        }
        let entry = join(ui, actions, &mut form, &mut draft).or(host(ui, &mut form, &draft));
        match back.map(|seat| Ok(Enter::Return(seat))).or(entry) {
            Some(Ok(enter)) => actions.trigger(enter),
            Some(Err(problem)) => actions.trigger(Notice::problem(problem).about("room")),
            None => {}
        }
    });
    profile.set_if_neq(draft);
}

fn guest(profile: &Profile, plays: bool) -> Result<Guest, String> {
    Ok(Guest { name: needed(&profile.name, "type your name first")?, kind: Kind::Person, plays, design: None })
}

fn server(profile: &Profile) -> Result<ServerAddress, String> {
    system::only_server().map_or_else(|| needed(&profile.server, "type the server's address, or paste the link"), Ok)
}

fn join(
    ui: &mut Ui,
    actions: &mut Actions,
    form: &mut EntryForm,
    profile: &mut Profile,
) -> Option<Result<Enter, String>> {
    ui.caption("Join a room");
    ui.field("Code", &mut form.code, "The room's four letters. You can paste its link too", check::<Code>);
    if !IS_BROWSER {
        ui.field("Server", &mut profile.server, "The address on the host's screen", check::<ServerAddress>);
    }
    // A phone's keyboard box gives a link as typed text, and not as a paste.
    if let Some(invite) = Invite::find(&form.code) {
        form.code.clear();
        actions.trigger(Invited(invite));
    }
    let plays = ui.horizontal(|ui| {
        let has_code = !form.code.trim().is_empty();
        let plays = ui.confirm("Join", "Take a seat, or watch if none is free", has_code.then_some(true));
        let watch = ui.add_enabled_ui(has_code, |ui| ui.plain_button("Watch", "Join without a seat")).inner;
        plays.or(watch.named("Watch the room").clicked().then_some(false))
    });
    plays.inner.map(|plays| {
        let entry = Entry::Join(guest(profile, plays)?);
        Ok(Enter::New(Some(server(profile)?), Some(form.code.parse()?), entry))
    })
}

fn host(ui: &mut Ui, form: &mut EntryForm, profile: &Profile) -> Option<Result<Enter, String>> {
    ui.caption("Or start one");
    let can_choose = !IS_BROWSER && !profile.server.trim().is_empty();
    if can_choose {
        ui.switch(&mut form.hosts_there, "On that server", "Otherwise the room is on this computer");
    }
    let kinds = [
        (icon::SWORD, "Host a game", "A duel for two, which others can watch", false),
        (icon::TROPHY, "Host a tournament", "A knockout for up to 64", true),
    ];
    let mut chosen = None;
    ui.row(|ui| {
        for (icon, label, tip, is_tournament) in kinds {
            chosen = ui.tool(icon, label, false, tip).clicked().then_some(is_tournament).or(chosen);
        }
    });
    chosen.map(|is_tournament| {
        let entry = Entry::Open { guest: guest(profile, !is_tournament)?, is_tournament };
        let server = (IS_BROWSER || can_choose && form.hosts_there).then(|| server(profile)).transpose()?;
        Ok(Enter::New(server, None, entry))
    })
}
