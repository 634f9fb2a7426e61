//! What happens if a person does nothing. Now and then an AI's own ships and blocks wreck all its cores.

use std::task::Poll;

use super::PERSON;
use crate::duel::{
    Arena, DuelState, Move, PerSide, Player, PlayerTurn, Strategy, Timeline, Verdict, play_from, reflex_block,
};

/// A player who makes no move of their own.
#[derive(Clone, Copy)]
pub struct Idler {
    pub has_reflex: bool,
}

impl Player for Idler {
    fn answer(&mut self, PlayerTurn { position, side, mut chance }: PlayerTurn) -> Poll<Option<Move>> {
        Poll::Ready(reflex_block(position, side, &mut chance).filter(|_| self.has_reflex))
    }
}

impl Idler {
    /// Plays the person's side until the verdict, or for at most some generations.
    pub fn play(mut self, arena: &Arena, opponent: &mut dyn Player, seed: u64, generations: u32) -> Timeline {
        play_from(DuelState::new(arena.dealt(seed), seed), PerSide::facing(PERSON, &mut self, opponent), generations)
    }
}

/// Returns the first seed from `first` on with which doing nothing does not win, with the reflex on or off.
pub fn fair_seed(arena: &Arena, mut opponent: Strategy, first: u64) -> u64 {
    let mut wins = |seed, has_reflex| {
        Idler { has_reflex }.play(arena, &mut opponent, seed, u32::MAX).verdict() == Some(Verdict::Won(PERSON))
    };
    let mut seeds = (0..).map(|tries| first.wrapping_add(tries));
    seeds.find(|&seed| !wins(seed, true) && !wins(seed, false)).expect("the seeds never end")
}
