//! Holds or slows the match while a lone person has a piece in hand, so that there is time to aim it.
//!
//! A piece that cannot be played yet does neither. The match runs on until it can.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    aids::Aids,
    hand::{Grip, PlayerHand},
};
use crate::game::{
    scenes::duel::{
        DUEL,
        matches::{BeforeGeneration, MatchBegan, MatchDataReadOnly, Phase, Seat, Shown, SpeedLimit},
    },
    shell::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_observer(|began: On<MatchBegan>, mut commands: Commands| {
        _ = commands.entity(began.0).insert((Hold::Free, SpeedLimit(None)))
    });
    app.add_observer(|_: On<HoldNow>, mut hold: Shown<&mut Hold>, mut clock: ResMut<Clock>| hold.begin(&mut clock));
    app.add_observer((|_: On<BeforeGeneration>, holder: Holder| update_hold(holder)).run_if(in_state(DUEL)));
}

/// The speed of a slowed match, in generations a second.
const AIMING_SPEED: f64 = 2.0;

/// Holds the match for the piece in hand, even if that cannot be played yet.
#[derive(Event)]
pub struct HoldNow;

/// Whether a match has been slowed or paused for the piece in hand.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    Free,
    Slowed,
    Held { was_running: bool },
}

impl Hold {
    fn begin(&mut self, clock: &mut Clock) {
        debug!("holding the match");
        *self = Hold::Held { was_running: !clock.is_paused() };
        clock.set_paused(DUEL, true);
    }
}

#[derive(SystemParam)]
pub struct Holder<'w, 's> {
    game: Shown<'w, 's, (MatchDataReadOnly, &'static mut Hold, &'static mut SpeedLimit)>,
    hands: Query<'w, 's, (&'static Seat, &'static mut PlayerHand)>,
    clock: ResMut<'w, Clock>,
    settings: Res<'w, Settings>,
}

/// Begins or ends the hold. This runs in each frame, and also before each generation, so that none is overshot.
pub fn update_hold(Holder { game, hands, mut clock, settings }: Holder) {
    let (game, mut hold, mut limit) = game.into_inner();
    let aids = Aids::new(game.setup(), &settings);
    let may_hold = game.phase() == Phase::Live && !aids.real_time;
    for (&Seat(side), mut hand) in hands {
        let (is_ready, has_played) = (hand.is_ready(&game, side), hand.played_at == Some(game.generation()));
        match *hold {
            Hold::Free if may_hold && is_ready && aids.only_slows => {
                debug!("slowing the match");
                *hold = Hold::Slowed;
            }
            Hold::Slowed if !(may_hold && is_ready && aids.only_slows) => *hold = Hold::Free,
            Hold::Free if may_hold && is_ready => hold.begin(&mut clock),
            Hold::Free if may_hold && has_played && clock.is_paused() => clock.set_paused(DUEL, false),
            Hold::Held { was_running } if !may_hold || has_played || hand.grip == Grip::Empty => {
                *hold = Hold::Free;
                if game.phase() == Phase::Live && (was_running || has_played) {
                    clock.set_paused(DUEL, false);
                }
            }
            // The user has pressed Run. That puts the piece back, unless it cannot be played yet.
            Hold::Held { .. } if !clock.is_paused() => {
                *hold = Hold::Free;
                hand.grip = if is_ready { Grip::Empty } else { hand.grip };
            }
            _ => {}
        }
    }
    limit.set_if_neq(SpeedLimit((*hold == Hold::Slowed).then_some(AIMING_SPEED)));
}
