//! Holds the match while a lone person has a piece that could be played, so that its forecast is true when it is.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    current::{Match, MatchBegan, Phase},
    hand::{Grip, Hand},
    players::Plays,
};
use crate::game::{
    scenes::duel::DUEL,
    shell::{clock::Clock, settings::Settings},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Hold>().add_observer(|_: On<MatchBegan>, mut hold: ResMut<Hold>| *hold = Hold::Free);
}

/// A hold pauses the clock.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hold {
    #[default]
    Free,
    Held {
        was_running: bool,
    },
}

#[derive(SystemParam)]
pub struct Holder<'w, 's> {
    hands: Query<'w, 's, (&'static Plays, &'static mut Hand)>,
    hold: ResMut<'w, Hold>,
    settings: Res<'w, Settings>,
}

impl Holder<'_, '_> {
    /// For each frame, and before each generation.
    pub fn settle(&mut self, game: &Match, clock: &mut Clock) {
        let is_real_time = game.aids(&self.settings).real_time;
        for (&Plays(side), mut hand) in &mut self.hands {
            // With no hold to end, there is no reason for a hand to be empty.
            if is_real_time && hand.grip == Grip::Empty {
                hand.grip = Grip::Ship;
            }
            match (*self.hold, !is_real_time && hand.is_ready(game, side)) {
                (Hold::Free, true) => {
                    *self.hold = Hold::Held { was_running: !clock.is_paused() };
                    clock.set_paused(DUEL, true);
                    debug!("held at generation {}", game.generation());
                }
                (Hold::Held { was_running }, false) => {
                    *self.hold = Hold::Free;
                    let has_played = hand.played_at == Some(game.generation());
                    if game.phase() == Phase::Live && (was_running || has_played) {
                        clock.set_paused(DUEL, false);
                    }
                }
                // The user has pressed Run.
                (Hold::Held { .. }, true) if !clock.is_paused() => (*self.hold, hand.grip) = (Hold::Free, Grip::Empty),
                _ => {}
            }
        }
    }
}

pub fn settle(mut holder: Holder, game: Res<Match>, mut clock: ResMut<Clock>) {
    holder.settle(&game, &mut clock);
}
