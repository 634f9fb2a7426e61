//! A person at the controls: the pointer, the keys and the cards move a hand.
//!
//! A lone person has the mouse and both sets of keys. Of two, the right one has the mouse, and a touch screen goes
//! to whoever touched a card last.

mod handling;

use bevy::{ecs::system::SystemParam, prelude::*};

use self::handling::Handling;
use super::{
    DUEL,
    matches::{Introduction, Orders, Phase, Seat, Shown},
    person::{Aids, Control::PutBack, Grip, Hold, PlayerHand, PointerOwner, Pressed},
    progress::ShownLesson,
};
use crate::{duel::Side, game::shell::prelude::*};

pub fn plugin(app: &mut App) {
    app.add_observer(follow_pointer.run_if(in_state(DUEL))).add_observer(follow_keys.run_if(in_state(DUEL)));
    app.add_observer(cancel_orders.run_if(in_state(DUEL)));
}

#[derive(SystemParam)]
pub struct People<'w, 's> {
    people: Query<'w, 's, (&'static Seat, &'static mut PlayerHand, &'static mut Orders)>,
    game: Shown<'w, 's>,
    lesson: ShownLesson<'w, 's>,
    settings: Res<'w, Settings>,
}

impl<'w, 's> People<'w, 's> {
    fn each(&mut self) -> impl Iterator<Item = Handling<'_, 'w, 's>> {
        let (game, lesson, aids) =
            (&*self.game, self.lesson.of(&self.game), Aids::new(self.game.setup(), &self.settings));
        self.people.iter_mut().map(move |(&Seat(side), hand, orders)| Handling {
            hand: hand.into_inner(),
            orders: orders.into_inner(),
            game,
            lesson,
            side,
            aids,
        })
    }

    /// Finds who uses a side's keys or pointer. Somebody who plays alone uses both sides'.
    fn at_device_of(&mut self, owner: Side) -> Option<Handling<'_, 'w, 's>> {
        self.each().find(|person| person.side == owner || person.game.setup().is_only_local(person.side))
    }
}

fn follow_pointer(input: On<BoardInput>, mut people: People, owner: Res<PointerOwner>) {
    if let Some(mut person) = people.at_device_of(owner.0) {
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

/// Shows why an order was given up, clears old refusals, and tells the shell which keys are wanted.
pub fn update_status(
    mut status: ResMut<SceneStatus>,
    mut people: People,
    stops: Shown<(&Hold, Has<Introduction>)>,
    time: Res<Time>,
) {
    let (mut is_busy, mut is_aiming) = (false, false);
    for Handling { hand, orders, game, side, aids, .. } in people.each() {
        if let Some((action, refusal)) = orders.dropped.take() {
            hand.complain(format!("cancelled: {refusal}"), game.position().bounds(side, action).centre());
        }
        hand.complaint.take_if(|complaint| complaint.timer.tick(time.delta()).is_finished());
        // In real time a piece in hand stops nothing, so the hand always holds one.
        let at_rest = if aids.real_time { Grip::Ship } else { Grip::Empty };
        if hand.grip == Grip::Empty {
            hand.grip = at_rest;
        }
        is_aiming |= hand.grip != Grip::Empty && game.phase() == Phase::Live;
        is_busy |= !orders.is_empty() || hand.grip != at_rest;
    }
    (status.is_aiming, status.plays_on_lift) = (is_aiming, is_aiming && people.game.setup().arena.has_fleets());
    let is_replaying = people.game.downfall().or(people.game.instant_replay()).is_some();
    status.can_cancel = is_replaying || is_busy && people.game.phase() == Phase::Live;
    let (hold, is_introduction) = *stops;
    let is_lesson = people.lesson.of(&people.game).is_some();
    status.keeps_tools_down = matches!(hold, Hold::Held { .. }) || is_introduction || is_lesson;
    status.ignores_own_keys = !people.game.setup().has_local_person();
}
