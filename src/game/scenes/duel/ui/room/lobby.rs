//! A room's card.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Layout, Ui, vec2};

use super::{
    bracket,
    controls::{main_button, save_results, say_prospects, with_warning},
    invitation::{self, Picture},
    members,
};
use crate::{
    duel::{Arena, DuelState, PerSide, Side, Strategy, Timeline},
    game::{
        scenes::duel::{
            commands::StartMatch,
            designs::{OwnDesigns, list_own_designs},
            emblems,
            matches::MatchSetup,
            online::{Ask, Attendance, LeaveRoom, Spectate},
            progress::FleetChoice,
        },
        shell::{
            overlay::CLOSE,
            prelude::*,
            ui::{
                layouts::{at_most, scrolling},
                screen_size::FINGER,
            },
        },
    },
    room::{Member, Request, RoomState, Standing, room_arenas},
    text::{capitalised, sentence},
};

pub fn plugin(app: &mut App) {
    app.add_overlay(Overlay::Room, show_card).add_systems(OnExit(Overlay::Fleet), come_back_from_fleet);
    app.add_systems(OnEnter(Overlay::Room), list_own_designs);
}

/// The card's width for a duel and for a tournament, and that of the invitation in it.
const WIDTHS: [f32; 2] = [680.0, 940.0];
const INVITATION_WIDTH: f32 = 250.0;
/// The height of all but the body: on a large screen, and on a small one, where the heading is apart.
const FOOTER_HEIGHTS: [f32; 2] = [190.0, FINGER + 46.0];

fn show_card(
    mut screen: Screen,
    mut attendance: If<ResMut<Attendance>>,
    designs: Res<OwnDesigns>,
    mut picture: Local<Picture>,
) {
    let Some((room, you)) = attendance.client.room().map(|(room, you)| (room.clone(), you.clone())) else { return };
    let code = attendance.client.code().map(ToString::to_string).unwrap_or_default();
    let title = format!("{} {code}", if room.is_tournament { "Tournament" } else { "Room" });
    if attendance.client.end().is_some() {
        return screen.overlay(&title, 440.0, |ui, actions| show_end(ui, actions, &mut attendance, &room));
    }
    let height = screen.context().viewport_rect().height() - FOOTER_HEIGHTS[0];
    screen.overlay(&title, WIDTHS[usize::from(room.is_tournament)], |ui, actions| {
        let mut body = |ui: &mut Ui| {
            if ui.is_upright() {
                // Once the play has begun, that matters more than how to join.
                let is_inviting = room.has_free_seat() && room.bracket.is_none();
                (!is_inviting).then(|| show_people(ui, actions, &room, &you, &designs, f32::INFINITY));
                ui.vertical_centered(|ui| invitation::show(ui, actions, &mut attendance, &mut picture));
                is_inviting.then(|| show_people(ui, actions, &room, &you, &designs, f32::INFINITY));
                return;
            }
            ui.horizontal_top(|ui| {
                ui.allocate_ui_with_layout(vec2(INVITATION_WIDTH, 0.0), Layout::top_down(Align::Center), |ui| {
                    ui.set_width(INVITATION_WIDTH);
                    invitation::show(ui, actions, &mut attendance, &mut picture)
                });
                ui.vertical(|ui| show_people(ui, actions, &room, &you, &designs, height));
            });
        };
        if ui.is_small() {
            ui.above_footer(FOOTER_HEIGHTS[1], body)
        } else {
            scrolling(ui, at_most(height), &mut body)
        }
        match attendance.client.is_connected() {
            true => say_prospects(ui, &room, &you),
            false => ui.problem("The line is down. Trying again…"),
        }
        ui.horizontal(|ui| show_buttons(ui, actions, &room, &you, &designs, attendance.has_guests()));
    });
}

fn show_end(ui: &mut Ui, actions: &mut Actions, attendance: &mut Attendance, room: &RoomState) {
    let cause = sentence(attendance.client.end().unwrap_or_default());
    ui.say(&cause);
    ui.problem(cause);
    if attendance.client.feed().is_some_and(|feed| feed.timeline.length() > 0) {
        ui.note("What was played of the last match is in Recent matches.");
    }
    ui.row(|ui| {
        if matches!(attendance.client.standing(), Standing::Lost(_))
            && ui.primary("Try again", "Look for the server again").clicked()
        {
            attendance.client.try_again();
        }
        if room.bracket.is_some() && ui.tool(icon::TABLE, "Save the results", false, "As far as they went").clicked() {
            actions.trigger(save_results(room));
        }
        if ui.plain_button("Leave", "Forget this room").clicked() {
            actions.trigger(LeaveRoom);
            actions.run(&CLOSE);
        }
    });
}

fn show_people(ui: &mut Ui, actions: &mut Actions, room: &RoomState, you: &Member, designs: &OwnDesigns, height: f32) {
    // A small screen's footer has no room for these.
    if ui.is_small() && room.live_match_of(you.id).is_none() {
        ui.row(|ui| show_choices(ui, actions, room, you, designs));
    }
    bracket::show(ui, room, you.id, None, height);
    members::show(ui, actions, room, you);
    ui.caption("Arena");
    if room.host != Some(you.id) || room.is_under_way() {
        return ui.note(capitalised(&room.arena));
    }
    let (arenas, mut chosen) =
        (Vec::from_iter(room_arenas().map(|it| (capitalised(it.name()), it))), room.arena.as_str());
    if ui.choice(&mut chosen, arenas.iter().map(|(label, arena)| (label.as_str(), arena.name(), arena.about.as_str())))
    {
        actions.trigger(Ask(Request::Arena(chosen.to_owned())));
    }
    if room.is_tournament {
        ui.row(|ui| {
            add_ai(ui, actions);
            let warning = "A new bracket replaces this one, so save its results first.";
            if room.bracket.is_some() && with_warning(ui, icon::TROPHY, "Start again", warning) {
                actions.trigger(Ask(Request::Start));
            }
        });
    }
}

fn add_ai(ui: &mut Ui, actions: &mut Actions) {
    ui.list(icon::ROBOT, "Add an AI", "One of the game's own, from the weakest up", |ui| {
        for ai in Strategy::BY_STRENGTH.into_iter().filter(|ai| !ai.searches()) {
            if ui.tool(emblems::of_ai(ai), &capitalised(ai.name()), false, ai.about(Arena::fleet())).clicked() {
                actions.trigger(Ask(Request::AddAi(ai)));
            }
        }
    });
}

fn show_buttons(
    ui: &mut Ui,
    actions: &mut Actions,
    room: &RoomState,
    you: &Member,
    designs: &OwnDesigns,
    has_guests: bool,
) {
    main_button(ui, actions, room, you, "Ready").inspect(|button| ui.focus_by_default(button));
    if room.live_match_of(you.id).is_some() {
        if with_warning(ui, icon::FLAG, "Give up", "Your opponent then wins this match.") {
            actions.trigger(Ask(Request::Resign));
            actions.trigger(Spectate::Best);
        }
        return;
    }
    let warning = match () {
        () if has_guests => Some("You are hosting, so the room then closes for everybody."),
        () => room.is_engaged(you.id).then_some("You then give up your place in the tournament."),
    };
    if !ui.is_small() {
        show_choices(ui, actions, room, you, designs);
    }
    let leaves = match warning {
        Some(warning) => with_warning(ui, icon::SIGN_OUT, "Leave", warning),
        None => ui.tool(icon::SIGN_OUT, "Leave", false, "Leave the room").clicked(),
    };
    if leaves {
        actions.trigger(LeaveRoom);
        actions.trigger(Go(MAIN_MENU));
    }
}

fn show_choices(ui: &mut Ui, actions: &mut Actions, room: &RoomState, you: &Member, designs: &OwnDesigns) {
    if you.plays && (you.has_design || !designs.is_empty()) {
        choose_design(ui, actions, you, designs);
    }
    if !you.has_design && ui.tool(icon::CARDS, "Fleet", false, "Choose the ships that you bring").clicked() {
        actions.trigger(Ask(Request::Ready(false)));
        actions.trigger(StartMatch::AfterFleets(Box::new(fleet_setup(room))));
    }
    let (icon, label, tip) = match you.plays {
        true => (icon::EYE, "Only watch", "Give up your seat"),
        false => (icon::USER, "Play too", "Take a seat"),
    };
    if !room.is_engaged(you.id) && (you.plays || room.is_tournament) && ui.tool(icon, label, false, tip).clicked() {
        actions.trigger(Ask(Request::Play(!you.plays)));
    }
    let is_waiting = room.is_engaged(you.id) && room.best_match().is_some();
    if is_waiting && ui.tool(icon::EYE, "Watch meanwhile", false, "Your own match takes over when it starts").clicked()
    {
        actions.trigger(Spectate::Best);
    }
}

fn choose_design(ui: &mut Ui, actions: &mut Actions, you: &Member, designs: &OwnDesigns) {
    let label = if you.has_design { "My design plays" } else { "I play" };
    ui.list(icon::CARET_DOWN, label, "Play yourself, or have one of your designs play for you", |ui| {
        if ui.tool(emblems::PERSON, "I play myself", !you.has_design, "With the mouse, keys or a finger").clicked() {
            actions.trigger(Ask(Request::Design(None)));
        }
        for design in designs.iter() {
            if ui.tool(emblems::of_design(design.emblem), &design.name, false, "The server plays it for you").clicked()
            {
                actions.trigger(Ask(Request::Design(Some(Box::new((**design).clone())))));
            }
        }
    });
}

/// Describes a match that is never played, for the fleet card to choose for.
fn fleet_setup(room: &RoomState) -> MatchSetup {
    let arena = Arena::named(&room.arena).filter(|arena| arena.has_fleets()).unwrap_or(Arena::fleet());
    MatchSetup::in_room(&Timeline::new(DuelState::new(arena.dealt(0), 0)), &PerSide::default(), Some(Side::Left))
}

fn come_back_from_fleet(mut commands: Commands, choice: If<Res<FleetChoice>>, attendance: If<Res<Attendance>>) {
    let is_playing = attendance.client.room().is_some_and(|(room, you)| room.live_match_of(you.id).is_some());
    if choice.setup.is_online() && !is_playing {
        commands.trigger(Show(Overlay::Room));
    }
}
