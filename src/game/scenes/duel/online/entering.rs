//! Entering a room, returning to it, and leaving it.

use std::mem::{Discriminant, discriminant};

use bevy::prelude::*;

use super::{Attendance, Profile, following::LoseMatch};
use crate::{
    game::{
        platform::system::{self, hosting::Hosting},
        shell::{
            menus::main_menu::{Advice, MORE},
            prelude::*,
            quit::HasGuests,
        },
    },
    json,
    room::{Client, Code, Entry, Request, ServerAddress, Standing, Ticket},
};

pub fn plugin(app: &mut App) {
    app.add_observer(enter).add_observer(leave).add_systems(Startup, return_after_reload);
}

pub const PLAY_A_FRIEND: MenuEntry = (
    MenuButton { icon: icon::USERS, label: "Play a friend", tip: "On two devices, or with a whole class" },
    &SHOW_ROOM,
);

static SHOW_ROOM: Action = Action::new("Play a friend", &[], |world| {
    let is_inside = world.get_resource::<Attendance>().is_some_and(|it| it.client.room().is_some());
    world.trigger(Show(if is_inside { Overlay::Room } else { Overlay::Friend }));
});

#[derive(Event, Clone)]
pub enum Enter {
    /// With no server, one is started in this game.
    New(Option<ServerAddress>, Option<Code>, Entry),
    Return(Ticket),
}

/// Gives up the seat for good, and stops any server that this game runs.
#[derive(Event)]
pub struct LeaveRoom;

fn enter(wanted: On<Enter>, mut commands: Commands) {
    let wanted = wanted.clone();
    commands.queue(|world: &mut World| {
        let dial = system::dial(world);
        let attendance = match wanted {
            Enter::Return(ticket) => Attendance::new(Client::returning(dial, ticket), None),
            Enter::New(Some(server), code, entry) => Attendance::new(Client::new(dial, server, code, entry), None),
            Enter::New(None, code, entry) => match Hosting::start(world) {
                Ok(host) => Attendance::new(Client::new(dial, host.own_address(), code, entry), Some(host)),
                Err(cause) => return world.trigger(Notice::problem(format!("cannot start a server: {cause}"))),
            },
        };
        world.insert_resource(attendance);
    });
}

fn return_after_reload(mut commands: Commands) {
    if let Some(ticket) = system::seat_before_reload().and_then(|ticket| json::read(&ticket).ok()) {
        commands.trigger(Enter::Return(ticket));
    }
}

fn leave(
    _: On<LeaveRoom>,
    mut commands: Commands,
    mut attendance: If<ResMut<Attendance>>,
    mut profile: ResMut<Profile>,
) {
    // A seat that cannot be reached now may still be wanted.
    if matches!(attendance.client.standing(), Standing::Connected | Standing::Closed(_)) {
        profile.seat.take_if(|seat| attendance.client.ticket().as_ref() == Some(seat));
    }
    attendance.client.ask(Request::Leave);
    commands.trigger(LoseMatch);
    commands.remove_resource::<Attendance>();
}

/// Shows the room once it has been entered, and says so if the visit ends.
pub fn follow_standing(
    mut commands: Commands,
    attendance: If<Res<Attendance>>,
    mut profile: ResMut<Profile>,
    mut before: Local<Option<(Discriminant<Standing>, bool)>>,
) {
    let (client, is_inside) = (&attendance.client, attendance.client.room().is_some());
    let now = (discriminant(client.standing()), is_inside);
    let earlier = before.replace(now).filter(|_| !attendance.0.is_added());
    if earlier == Some(now) {
        return;
    }
    debug!("{:?} with room {:?}", client.standing(), client.code().filter(|_| is_inside).map(Code::to_string));
    match client.end() {
        Some(cause) if !is_inside => {
            if matches!(client.standing(), Standing::Closed(_)) {
                profile.seat.take_if(|seat| client.ticket().as_ref() == Some(seat));
            }
            commands.trigger(Notice::problem(cause).about("room"));
            commands.remove_resource::<Attendance>();
        }
        Some(_) => {
            commands.trigger(LoseMatch);
            commands.trigger(Show(Overlay::Room));
        }
        None if is_inside && earlier.is_none_or(|(_, was_inside)| !was_inside) => {
            // A host's seat ends with its game.
            profile.seat = client.ticket().filter(|_| attendance.hosting.is_none());
            commands.trigger(Show(Overlay::Room));
        }
        None => {}
    }
}

/// Tells the page, the main menu and Quit which room this is.
pub fn note_seat(
    mut commands: Commands,
    attendance: Option<Res<Attendance>>,
    mut noted: Local<(Option<Ticket>, bool)>,
) {
    let attendance = attendance.filter(|it| !matches!(it.client.standing(), Standing::Closed(_)));
    let now = (attendance.as_ref().and_then(|it| it.client.ticket()), attendance.is_some_and(|it| it.has_guests()));
    if now == *noted {
        return;
    }
    let (ticket, has_guests) = &now;
    system::note_seat(ticket.as_ref().map(json::write).as_deref());
    let text = ticket.as_ref().map_or(MORE.tip.to_owned(), |ticket| format!("You are in room {}", ticket.code));
    commands.trigger(Advice { label: MORE.label, text });
    if *has_guests {
        commands.insert_resource(HasGuests)
    } else {
        commands.remove_resource::<HasGuests>()
    }
    *noted = now;
}
