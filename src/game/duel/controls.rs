//! A person at the controls: the pointer and the keys become standing orders.

use bevy::prelude::*;

use super::{
    bout::{Bout, Occasion, Phase},
    players::{Controller, Seat},
};
use crate::{
    duel::Side,
    game::{Frame, action::Action, clock::Clock, keys::SceneKeys, pointer::BoardInput, scene::Scene},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (give_orders, declare_keys).chain().run_if(in_state(Scene::Duel)).in_set(Frame::Commands));
}

/// A lone person has the mouse and both sets of keys. Of two, the right one has the mouse.
fn give_orders(
    (mut actions, mut inputs): (MessageReader<Action>, MessageReader<BoardInput>),
    players: Query<(&Seat, &mut Controller)>,
    mut clock: ResMut<Clock>,
    bout: Res<Bout>,
    time: Res<Time>,
) {
    let (actions, inputs): (Vec<_>, Vec<_>) = (actions.read().collect(), inputs.read().collect());
    let is_alone = bout.lineup().people().count() == 1;
    for (&Seat(side), mut controller) in players {
        let Controller::Person(orders) = &mut *controller else { continue };
        orders.complaint.take_if(|complaint| {
            complaint.seconds_left -= time.delta_secs();
            complaint.seconds_left < 0.0
        });
        for &&input in inputs.iter().filter(|_| is_alone || side == Side::Right) {
            orders.point(input, &bout, side, &mut clock);
        }
        for &&action in &actions {
            match action {
                Action::Control(owner, control) if is_alone || owner == side => {
                    orders.press(control, &bout, side, &mut clock)
                }
                Action::Cancel => (orders.armed, orders.block) = (None, None),
                _ => {}
            }
        }
    }
}

fn declare_keys(mut keys: ResMut<SceneKeys>, players: Query<&Controller>, bout: Res<Bout>) {
    let has_orders =
        players.iter().filter_map(Controller::orders).any(|orders| orders.armed.is_some() || orders.block.is_some());
    keys.can_cancel = bout.ancestry().is_some() || has_orders && bout.phase() == Phase::Live;
    keys.person_is_playing = bout.lineup().has_person() && bout.occasion() != Occasion::Replay;
}
