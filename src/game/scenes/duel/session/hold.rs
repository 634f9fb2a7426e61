//! Holds the match while a lone person has a piece in hand, so that its forecast is true when it is played.
//!
//! A piece that cannot be played yet begins no hold. The match runs on, and is held once it can.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    current::{Match, MatchBegan, Phase},
    hand::{Grip, PlayerHand},
    players::Plays,
};
use crate::game::{
    scenes::duel::DUEL,
    shell::{clock::Clock, settings::Settings},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Hold>().add_observer(|_: On<MatchBegan>, mut hold: ResMut<Hold>| *hold = Hold::Free);
    app.add_observer(|_: On<HoldNow>, mut hold: ResMut<Hold>, mut clock: ResMut<Clock>| hold.begin(&mut clock));
}

/// Holds the match for the piece in hand, even if that cannot be played yet.
#[derive(Event)]
pub struct HoldNow;

/// A hold pauses the clock.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hold {
    #[default]
    Free,
    Held {
        was_running: bool,
    },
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
    hands: Query<'w, 's, (&'static Plays, &'static mut PlayerHand)>,
    hold: ResMut<'w, Hold>,
    settings: Res<'w, Settings>,
}

impl Holder<'_, '_> {
    /// For each frame, and before each generation.
    pub fn settle(&mut self, game: &Match, clock: &mut Clock) {
        let may_hold = game.phase() == Phase::Live && !game.aids(&self.settings).real_time;
        for (&Plays(side), mut hand) in &mut self.hands {
            let (is_ready, has_played) = (hand.is_ready(game, side), hand.played_at == Some(game.generation()));
            match *self.hold {
                Hold::Free if may_hold && is_ready => self.hold.begin(clock),
                Hold::Free if may_hold && has_played && clock.is_paused() => clock.set_paused(DUEL, false),
                Hold::Held { was_running } if !may_hold || has_played || hand.grip == Grip::Empty => {
                    *self.hold = Hold::Free;
                    if game.phase() == Phase::Live && (was_running || has_played) {
                        clock.set_paused(DUEL, false);
                    }
                }
                // Run puts the piece back, or waits for it if it cannot be played yet.
                Hold::Held { .. } if !clock.is_paused() => {
                    *self.hold = Hold::Free;
                    hand.grip = if is_ready { Grip::Empty } else { hand.grip };
                }
                _ => {}
            }
        }
    }
}

pub fn settle(mut holder: Holder, game: Res<Match>, mut clock: ResMut<Clock>) {
    holder.settle(&game, &mut clock);
}
