//! A person at the controls: the pointer and the keys become standing orders.
//!
//! A lone person has the mouse and both sets of keys. Of two, the right one has the mouse.

use bevy::prelude::*;

use super::{
    current::{Match, Phase},
    orders::{Control, Orders},
    players::{Person, Plays},
};
use crate::{
    duel::Side::{self, Left, Right},
    game::{
        scenes::duel::DUEL,
        shell::{
            action::{Action, Shortcut::Position},
            clock::Clock,
            pointer::BoardInput,
            scene::{Cancel, SceneStatus},
        },
    },
};

pub fn plugin(app: &mut App) {
    app.add_observer(follow_pointer.run_if(in_state(DUEL))).add_observer(follow_keys.run_if(in_state(DUEL)));
    app.add_observer(cancel_orders.run_if(in_state(DUEL)));
}

#[derive(Event)]
struct Pressed(Side, Control);

const UP: &str = "Aim up";
const DOWN: &str = "Aim down";
const FIRE: &str = "Fire, or cancel the shot";
const FLIP: &str = "Flip the ship";
const BLOCK: &str = "Block on the aimed row";

pub static PLAYERS_KEYS: [&Action; 10] = [
    &Action::new(UP, &[Position(KeyCode::KeyW, "W")], |world| world.trigger(Pressed(Left, Control::Up))).repeating(),
    &Action::new(DOWN, &[Position(KeyCode::KeyS, "S")], |world| world.trigger(Pressed(Left, Control::Down)))
        .repeating(),
    &Action::new(FIRE, &[Position(KeyCode::KeyD, "D")], |world| world.trigger(Pressed(Left, Control::Fire))),
    &Action::new(FLIP, &[Position(KeyCode::KeyA, "A")], |world| world.trigger(Pressed(Left, Control::Flip))),
    &Action::new(BLOCK, &[Position(KeyCode::KeyE, "E")], |world| world.trigger(Pressed(Left, Control::Block))),
    &Action::new(UP, &[Position(KeyCode::KeyI, "I")], |world| world.trigger(Pressed(Right, Control::Up))).repeating(),
    &Action::new(DOWN, &[Position(KeyCode::KeyK, "K")], |world| world.trigger(Pressed(Right, Control::Down)))
        .repeating(),
    &Action::new(FIRE, &[Position(KeyCode::KeyJ, "J")], |world| world.trigger(Pressed(Right, Control::Fire))),
    &Action::new(FLIP, &[Position(KeyCode::KeyL, "L")], |world| world.trigger(Pressed(Right, Control::Flip))),
    &Action::new(BLOCK, &[Position(KeyCode::KeyU, "U")], |world| world.trigger(Pressed(Right, Control::Block))),
];

type People<'w, 's> = Query<'w, 's, (&'static Plays, &'static mut Orders), With<Person>>;

fn follow_pointer(input: On<BoardInput>, people: People, game: Res<Match>, mut clock: ResMut<Clock>) {
    give_orders(Right, people, &game, &mut clock, |orders, side| orders.point(*input, &game, side));
}

fn follow_keys(pressed: On<Pressed>, people: People, game: Res<Match>, mut clock: ResMut<Clock>) {
    let Pressed(owner, control) = *pressed;
    give_orders(owner, people, &game, &mut clock, |orders, side| orders.press(control, &game, side));
}

/// `owner` is whose device it is when two people play.
fn give_orders(owner: Side, people: People, game: &Match, clock: &mut Clock, give: impl Fn(&mut Orders, Side)) {
    for (&Plays(side), mut orders) in people {
        if side == owner || game.setup().is_only_person(side) {
            give(&mut orders, side);
        }
        if orders.armed.is_some() && std::mem::take(&mut orders.holds_the_match) {
            clock.set_paused(DUEL, false);
        }
    }
}

fn cancel_orders(_: On<Cancel>, people: People) {
    for (_, mut orders) in people {
        (orders.armed, orders.block) = (None, None);
    }
}

/// Lets complaints run out, and tells the shell which keys are wanted.
pub fn update_status(mut status: ResMut<SceneStatus>, people: People, game: Res<Match>, time: Res<Time>) {
    let mut has_orders = false;
    for (_, mut orders) in people {
        orders.complaint.take_if(|complaint| complaint.timer.tick(time.delta()).is_finished());
        has_orders |= orders.armed.is_some() || orders.block.is_some();
    }
    status.can_cancel = game.ancestry().is_some() || has_orders && game.phase() == Phase::Live;
    status.ignores_own_keys = !game.setup().has_person();
}
