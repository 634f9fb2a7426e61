mod challenges;
mod dailies;
mod machines;
mod missions;
mod scenarios;

use std::task::Poll;

use super::*;
use crate::{
    duel::{
        Arena, Card, DuelState, Move, PerSide, Player, PlayerTurn, Replay, Shot, Strategy, Timeline, Verdict, judge,
        play_from, reflex_block,
    },
    pieces::Piece,
    random,
};

/// An AI in the person's seat, which keeps to a goal. Each attempt has chance of its own.
#[derive(Clone, Copy)]
pub struct StandIn {
    pub strategy: Strategy,
    pub goal: Goal,
    pub attempt: u64,
}

impl Player for StandIn {
    fn answer(&mut self, PlayerTurn { position, side, .. }: PlayerTurn) -> Poll<Option<Move>> {
        let mut chance = random::stream(self.attempt, &[position.generation().into()]);
        let targets: Vec<_> = position.working_machines().filter(|_| self.goal == Goal::BreakMachines).collect();
        let at_machine = rand::seq::IndexedRandom::choose(&targets[..], &mut chance).map(|machine| {
            Move::Fire(Shot::light(random::coordinate(&mut chance, machine.area.y..=machine.area.rows().end)))
        });
        let at_machine =
            at_machine.filter(|&shot| position.generation() % 64 < 8 && judge(position, side, shot).is_ok());
        let is_allowed = |action: &Move| match (self.goal, action.card()) {
            (Goal::NoPurge, Card::Purge) => false,
            (Goal::SlowShips, Card::Ship(ship)) => ship.is_slow() || ship == Piece::light(),
            _ => true,
        };
        let wish = at_machine.or_else(|| self.strategy.decide(position, side, &mut chance).action);
        Poll::Ready(wish.filter(is_allowed).or_else(|| reflex_block(position, side, &mut chance)))
    }
}

impl StandIn {
    /// Tries reactive AIs first, since they are quick.
    pub fn for_attempt(attempt: u64, goal: Goal) -> Self {
        let reactive = [Strategy::Admiral, Strategy::Cruiser, Strategy::Hoarder, Strategy::Warden];
        let strategy = if attempt < 200 { reactive[attempt as usize % reactive.len()] } else { Strategy::Tactician };
        Self { strategy, goal, attempt }
    }

    pub fn play(mut self, arena: &Arena, mut opponent: Strategy, seed: u64) -> Replay {
        let opening = DuelState::new(arena.dealt(seed), seed);
        let timeline = play_from(opening, PerSide { left: &mut self, right: &mut opponent }, u32::MAX);
        Replay::new(PerSide { left: "person".to_owned(), right: opponent.name().to_owned() }, timeline)
    }
}

/// Finds a person's win from one start.
pub fn win(arena: &Arena, opponent: Strategy, seed: u64) -> Option<Replay> {
    let mut tries = (0..240).map(|attempt| StandIn::for_attempt(attempt, Goal::Win).play(arena, opponent, seed));
    tries.find(|replay| replay.timeline.verdict() == Some(Verdict::Won(PERSON)))
}

/// The ships of somebody who has come straight to a mission, by the first way at each fork.
pub fn ships_on_the_way_to(mission: &Mission) -> Vec<Piece> {
    let way = std::iter::successors(mission.earlier().next(), |earlier| earlier.earlier().next());
    first_ships().into_iter().chain(way.filter_map(|earlier| earlier.prize)).collect()
}

fn checked(replay: Replay) -> Result<Challenge, ChallengeError> {
    let mut check = ChallengeCheck::new(replay)?;
    while check.advance().is_some() {}
    check.finish()
}
