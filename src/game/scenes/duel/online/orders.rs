//! What this person wants, on its way to the server. An order shows at once, and stands until the server has played it
//! or dropped it.

use bevy::prelude::*;

use super::{
    Ask, Attendance, OnlineMatch,
    attendance::{Dropped, Welcomed},
};
use crate::{
    duel::{Arena, Move, Played, Shot, Side},
    game::{
        scenes::duel::{
            matches::{Happened, Orders, Relayed, Seat, Shown},
            person::PlayerHand,
            progress::OwnFleet,
        },
        shell::prelude::*,
    },
    room::{Order, Request},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<ToldChoices>().register_required_components::<Relayed, ToldOrders>();
    app.add_observer(withdraw_played).add_observer(withdraw_dropped).add_observer(call_time_out);
    app.add_observer(|_: On<Welcomed>, mut told: ResMut<ToldChoices>| *told = default());
}

/// The standing orders that the server was last sent.
#[derive(Component, Default)]
pub struct ToldOrders {
    armed: Option<Shot>,
    placing: Option<Move>,
}

#[derive(Resource, Default)]
pub struct ToldChoices {
    fleet: Option<Vec<String>>,
    reflexes: Option<bool>,
}

pub fn send_orders(
    mut attendance: If<ResMut<Attendance>>,
    seat: Single<(&mut Orders, &mut ToldOrders, &mut PlayerHand)>,
    game: Single<&OnlineMatch>,
) {
    let ((mut orders, mut told, mut hand), client) = (seat.into_inner(), &mut attendance.client);
    if !client.is_connected() || client.feed().is_none_or(|feed| feed.id != game.0) {
        // The server drops a side's orders when its line closes. What became of one that it had is seen in the match.
        if !orders.is_empty() && (orders.armed, orders.placing) != (told.armed, told.placing) {
            let aim = hand.aim;
            hand.complain("not sent: the line is down", aim);
        }
        orders.cancel();
        return *told = default();
    }
    if std::mem::replace(&mut told.placing, orders.placing) != orders.placing {
        client.order(Order::Place(orders.placing));
    }
    if std::mem::replace(&mut told.armed, orders.armed) != orders.armed {
        client.order(Order::Arm(orders.armed));
    }
}

/// Until a fleet has been chosen, the suggested one is brought.
pub fn send_choices(
    mut attendance: If<ResMut<Attendance>>,
    mut told: ResMut<ToldChoices>,
    fleet: Res<OwnFleet>,
    settings: Res<Settings>,
) {
    if !attendance.client.is_connected() {
        return;
    }
    if told.fleet.as_ref() != Some(&fleet.0) {
        let ships = fleet.ships_in(Arena::fleet(), Side::Left);
        attendance.client.ask(Request::Fleet(ships.iter().map(|ship| ship.name().to_owned()).collect()));
        told.fleet = Some(fleet.0.clone());
    }
    if told.reflexes.replace(settings.automatic_blocks) != Some(settings.automatic_blocks) {
        attendance.client.ask(Request::Reflexes(settings.automatic_blocks));
    }
}

fn withdraw_played(happened: On<Happened>, seat: Single<(&Seat, &ChildOf, &mut Orders), With<Relayed>>) {
    let (&Seat(side), game, mut orders) = seat.into_inner();
    let is_own = |played: &Played| played.side == side && happened.is_new && happened.entity == game.parent();
    happened.event.played().filter(is_own).map(|played| orders.withdraw(played.action));
}

fn withdraw_dropped(dropped: On<Dropped>, seat: Single<(&mut Orders, &mut PlayerHand), With<Relayed>>) {
    let ((mut orders, mut hand), Dropped(action, reason)) = (seat.into_inner(), &*dropped);
    if orders.withdraw(*action) {
        let aim = hand.aim;
        hand.complain(format!("cancelled: {reason}"), aim);
    }
}

/// Pause asks for a time-out, since the clock is the server's.
fn call_time_out(command: On<ClockCommand>, mut commands: Commands, game: Shown) {
    match *command {
        _ if game.can_pause() => {}
        ClockCommand::RunOrStop if game.setup().has_local_person() => commands.trigger(Ask(Request::TimeOut)),
        _ => commands.trigger(Notice::news("This match runs on the server's clock.")),
    }
}
