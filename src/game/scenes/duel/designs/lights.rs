//! Which of a design's rules have just acted.
//!
//! A design depends only on the position and the seed. So it is simply asked again, which works in a replay too.

use std::collections::HashMap;

use bevy::prelude::*;

use crate::{
    duel::{Card, PerSide, Side},
    game::scenes::duel::matches::{BeforeGeneration, Match, MatchDataReadOnly, MatchSetup, Shown},
};

pub fn plugin(app: &mut App) {
    app.register_required_components::<MatchSetup, Lights>().add_observer(ask_designs);
}

/// The generations over which a light fades.
const FADING_TIME: u32 = 60;

#[derive(Component, Default)]
pub struct Lights {
    /// For each rule, the generation of its latest move, and what it played.
    moves: PerSide<HashMap<usize, (u32, Card)>>,
    /// The rule that is waiting or holding back, and the generation.
    waiting: PerSide<Option<(usize, u32)>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Light {
    Off,
    Waiting,
    /// Its brightness falls from 1.
    Acted(f32),
}

impl Lights {
    pub fn of_rule(&self, game: &Match, side: Side, rule: usize) -> Light {
        match self.age(game, side, rule) {
            Some(age @ ..FADING_TIME) => Light::Acted(1.0 - age as f32 / FADING_TIME as f32),
            _ if self.waiting[side].is_some_and(|(it, at)| it == rule && at.abs_diff(game.generation()) <= 1) => {
                Light::Waiting
            }
            _ => Light::Off,
        }
    }

    /// The rule that acted last, before the generation on show.
    pub fn latest(&self, game: &Match, side: Side) -> Option<usize> {
        self.moves[side]
            .keys()
            .filter_map(|&rule| Some((self.age(game, side, rule)?, rule)))
            .min()
            .map(|(_, rule)| rule)
    }

    /// A move counts only if the match has it, since a file may name a design that did not play.
    fn age(&self, game: &Match, side: Side, rule: usize) -> Option<u32> {
        let &(generation, card) = self.moves[side].get(&rule)?;
        let mut played = game.timeline().moves_between(generation..generation + 1).iter();
        game.generation()
            .checked_sub(generation + 1)
            .filter(|_| played.any(|it| it.side == side && it.action.card() == card))
    }
}

fn ask_designs(_: On<BeforeGeneration>, game: Shown<(MatchDataReadOnly, &mut Lights)>) {
    let (game, mut lights) = game.into_inner();
    for side in Side::BOTH {
        let Some(design) = game.setup().players[side].design() else { continue };
        let answer = design.answer(game.position(), side, &mut game.shown().player_stream(side));
        lights.waiting[side] = answer.rule.filter(|_| answer.action.is_none()).map(|rule| (rule, game.generation()));
        if let Some((rule, action)) = answer.rule.zip(answer.action) {
            lights.moves[side].insert(rule, (game.generation(), action.card()));
        }
    }
}
