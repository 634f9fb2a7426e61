//! A person at the controls: the pointer, the keys and the cards move a hand.
//!
//! A lone person has the mouse and both sets of keys. Of two, the right one has the mouse.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    current::{Match, Phase},
    hand::{Grip, PlayerHand},
    handling::{
        Control::{self, *},
        Handling,
    },
    orders::Orders,
    players::Plays,
};
use crate::{
    duel::Side::{self, Right},
    game::{
        scenes::duel::DUEL,
        shell::{
            pointer::BoardInput,
            scene::{Cancel, SceneStatus},
            settings::Settings,
        },
    },
};

pub fn plugin(app: &mut App) {
    app.add_observer(follow_pointer.run_if(in_state(DUEL))).add_observer(follow_keys.run_if(in_state(DUEL)));
    app.add_observer(cancel_orders.run_if(in_state(DUEL)));
}

#[derive(Event)]
pub struct Pressed(pub Side, pub Control);

#[derive(SystemParam)]
pub struct People<'w, 's> {
    people: Query<'w, 's, (&'static Plays, &'static mut PlayerHand, &'static mut Orders)>,
    game: Res<'w, Match>,
    settings: Res<'w, Settings>,
}

impl People<'_, '_> {
    fn each(&mut self) -> impl Iterator<Item = Handling<'_>> {
        let (game, aids) = (&*self.game, self.game.aids(&self.settings));
        self.people.iter_mut().map(move |(&Plays(side), hand, orders)| Handling {
            hand: hand.into_inner(),
            orders: orders.into_inner(),
            game,
            side,
            aids,
        })
    }

    /// `owner` is whose device it is when two people play.
    fn at_device_of(&mut self, owner: Side) -> Option<Handling<'_>> {
        self.each().find(|person| person.side == owner || person.game.setup().is_only_person(person.side))
    }
}

fn follow_pointer(input: On<BoardInput>, mut people: People) {
    if let Some(mut person) = people.at_device_of(Right) {
        person.point(*input);
    }
}

fn follow_keys(pressed: On<Pressed>, mut people: People) {
    let Pressed(owner, control) = *pressed;
    if let Some(mut person) = people.at_device_of(owner) {
        person.press(control);
    }
}

fn cancel_orders(_: On<Cancel>, mut people: People) {
    for mut person in people.each() {
        person.orders.cancel();
        person.press(PutBack);
    }
}

/// Brings complaints and lets them run out, and tells the shell which keys are wanted.
pub fn update_status(mut status: ResMut<SceneStatus>, mut people: People, time: Res<Time>) {
    let (mut is_busy, mut is_aiming) = (false, false);
    for Handling { hand, orders, game, side, aids } in people.each() {
        if let Some((action, refusal)) = orders.dropped.take() {
            hand.complain(format!("cancelled: {refusal}"), game.position().placement(side, action).anchor);
        }
        hand.complaint.take_if(|complaint| complaint.timer.tick(time.delta()).is_finished());
        // With no hold to end, there is no reason for a hand to be empty.
        let at_rest = if aids.real_time { Grip::Ship } else { Grip::Empty };
        if hand.grip == Grip::Empty {
            hand.grip = at_rest;
        }
        is_aiming |= hand.grip != Grip::Empty && game.phase() == Phase::Live;
        is_busy |= !orders.is_empty() || hand.grip != at_rest;
    }
    status.is_aiming = is_aiming;
    status.can_cancel = people.game.downfall().is_some() || is_busy && people.game.phase() == Phase::Live;
    status.ignores_own_keys = !people.game.setup().has_person();
}
