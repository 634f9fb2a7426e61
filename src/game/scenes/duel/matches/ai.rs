//! An AI or a design in a seat.

use std::{sync::Arc, task::Poll};

use bevy::prelude::*;

use crate::{
    duel::{Decision, Move, Player, PlayerTurn, Strategy, design::Design},
    game::platform::system::threads::Task,
};

/// An AI searches off the frame, so a long search holds up the match and not the window.
#[derive(Component)]
pub struct Ai {
    strategy: Strategy,
    thinking: Option<Task<Decision>>,
    /// The latest answer that needed a search, and its generation.
    searched: Option<(u32, Option<Move>)>,
    /// The latest decision that weighed shots, and its generation.
    pub last_weighed: Option<(u32, Decision)>,
}

impl Ai {
    pub fn new(strategy: Strategy) -> Self {
        Self { strategy, thinking: None, searched: None, last_weighed: None }
    }
}

impl Player for Ai {
    fn answer(&mut self, turn: PlayerTurn) -> Poll<Option<Move>> {
        let (strategy, generation) = (self.strategy, turn.position.generation());
        if !strategy.will_search(turn.position, turn.side) {
            return self.strategy.answer(turn);
        } else if let Some((_, action)) = self.searched.filter(|&(searched, _)| searched == generation) {
            return Poll::Ready(action);
        }
        let task = self.thinking.get_or_insert_with(|| {
            let (position, side, mut chance) = (turn.position.clone(), turn.side, turn.chance);
            Task::spawn(async move { strategy.search(&position, side, &mut chance).await })
        });
        let Some(decision) = task.check() else { return Poll::Pending };
        let action = decision.action;
        (self.thinking, self.searched) = (None, Some((generation, action)));
        if !decision.weighed.is_empty() {
            self.last_weighed = Some((generation, decision));
        }
        Poll::Ready(action)
    }
}

#[derive(Component)]
pub struct SeatedDesign(pub Arc<Design>);

impl Player for SeatedDesign {
    fn answer(&mut self, PlayerTurn { position, side, mut chance }: PlayerTurn) -> Poll<Option<Move>> {
        Poll::Ready(self.0.answer(position, side, &mut chance).action)
    }
}
