//! A match with its whole past: every move, and a snapshot now and then so that seeking is quick.

use std::ops::Range;

use super::{DuelState, MatchEvent, Move, PerSide, Played, Position, Refusal, Side, Verdict};
use crate::life::{Area, Grid};

const SNAPSHOT_INTERVAL: u32 = 256;

#[derive(Clone, Debug)]
pub struct Timeline {
    snapshots: Vec<DuelState>,
    moves: Vec<Played>,
    falls: Vec<Fall>,
    latest: DuelState,
    /// Why each side gave up in the last generation, if it did.
    forfeits: PerSide<Option<String>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Fall {
    /// The first generation in which the core is broken.
    pub generation: u32,
    pub side: Side,
    pub core: Area,
}

impl Timeline {
    pub fn new(opening: DuelState) -> Self {
        Self {
            snapshots: vec![opening.clone()],
            moves: Vec::new(),
            falls: Vec::new(),
            latest: opening,
            forfeits: PerSide::default(),
        }
    }

    pub fn latest(&self) -> &DuelState {
        &self.latest
    }

    /// The generations played so far.
    pub fn length(&self) -> u32 {
        self.latest.position().generation()
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.latest.position().verdict()
    }

    pub fn moves(&self) -> &[Played] {
        &self.moves
    }

    pub fn falls(&self) -> &[Fall] {
        &self.falls
    }

    pub fn forfeits(&self) -> &PerSide<Option<String>> {
        &self.forfeits
    }

    pub fn is_forfeited(&self) -> bool {
        self.forfeits != PerSide::default()
    }

    pub fn moves_between(&self, generations: Range<u32>) -> &[Played] {
        let index = |generation| self.moves.partition_point(|played| played.generation < generation);
        &self.moves[index(generations.start)..index(generations.end)]
    }

    /// Counts a side's shots and its blocks.
    pub fn totals(&self, side: Side) -> (usize, usize) {
        let own = || self.moves.iter().filter(|played| played.side == side);
        (own().filter(|played| played.is_shot()).count(), own().filter(|played| played.is_block()).count())
    }

    /// The generation from which the winner had more cores to spare until the end, unless only the last fall made it
    /// so.
    pub fn ahead_from(&self) -> Option<u32> {
        let winner = self.verdict()?.winner().filter(|_| !self.is_forfeited())?;
        let spare = |side| self.latest.position().base(side).spec.cores_to_lose as i32;
        let lead_after = |generation| {
            let falls = self.falls.iter().filter(|fall| fall.generation <= generation);
            spare(winner) - spare(winner.enemy())
                + falls.map(|fall| if fall.side == winner { -1 } else { 1 }).sum::<i32>()
        };
        let falls = self.falls.iter().rev().map(|fall| fall.generation);
        falls.take_while(|&generation| lead_after(generation) > 0).last().filter(|&from| from < self.length())
    }

    /// Adds one generation to the end.
    pub fn play(&mut self, moves: PerSide<Option<Move>>) -> Result<Vec<MatchEvent>, (Side, Refusal)> {
        let events = self.latest.play(moves)?;
        self.moves.extend(events.iter().filter_map(MatchEvent::played));
        for event in &events {
            if let MatchEvent::CoreFell { side, core } = *event {
                self.falls.push(Fall { generation: self.length(), side, core });
            }
        }
        if self.length().is_multiple_of(SNAPSHOT_INTERVAL) {
            self.snapshots.push(self.latest.clone());
        }
        Ok(events)
    }

    /// Ends the match against each side that gives a reason to forfeit. Nothing happens if it is already over.
    pub fn forfeit(&mut self, reasons: PerSide<Option<String>>) -> Option<MatchEvent> {
        if self.verdict().is_some() || reasons == PerSide::default() {
            return None;
        }
        let event = self.latest.concede(PerSide::from_fn(|side| reasons[side].is_some()));
        if self.length().is_multiple_of(SNAPSHOT_INTERVAL) {
            self.snapshots.pop();
            self.snapshots.push(self.latest.clone());
        }
        self.forfeits = reasons;
        Some(event)
    }

    /// Takes a state from this timeline one generation on, with the recorded moves. Past the end, nobody moves.
    pub fn retrace(&self, duel: &mut DuelState) -> Vec<MatchEvent> {
        let generation = duel.position().generation();
        let mut moves = PerSide::default();
        for played in self.moves_between(generation..generation + 1) {
            moves[played.side] = Some(played.action);
        }
        let mut events = duel.play(moves).expect("the referee allowed these moves before");
        if generation + 1 == self.length() && self.is_forfeited() {
            events.push(duel.concede(PerSide::from_fn(|side| self.forfeits[side].is_some())));
        }
        events
    }

    /// The match at a generation, before that generation's moves.
    pub fn at(&self, generation: u32) -> DuelState {
        let mut duel = self.snapshots[(generation.min(self.length()) / SNAPSHOT_INTERVAL) as usize].clone();
        while duel.position().generation() < generation {
            self.retrace(&mut duel);
        }
        duel
    }

    /// Gives the position of every `interval`th generation, from the first.
    pub fn every(&self, interval: u32) -> impl Iterator<Item = Position> {
        let mut duel = self.at(0);
        (0..=self.length()).step_by(interval as usize).map(move |generation| {
            while duel.position().generation() < generation {
                self.retrace(&mut duel);
            }
            duel.position().clone()
        })
    }

    /// Gives each generation before `end` with its board, latest first. Only a stretch of them is in memory at once.
    pub fn boards_backwards(&self, end: u32) -> impl Iterator<Item = (u32, Grid)> {
        (0..end).step_by(SNAPSHOT_INTERVAL as usize).rev().flat_map(move |first| {
            let mut duel = self.at(first);
            let next = |generation| {
                let board = duel.position().board().clone();
                self.retrace(&mut duel);
                (generation, board)
            };
            Vec::from_iter((first..end.min(first + SNAPSHOT_INTERVAL)).map(next)).into_iter().rev()
        })
    }

    /// Forgets what happened from a generation on, so that it can go differently.
    pub fn cut_at(&mut self, generation: u32) {
        let generation = generation.min(self.length());
        self.latest = self.at(generation);
        if self.verdict().is_none() {
            self.forfeits = PerSide::default();
        }
        self.snapshots.truncate((generation / SNAPSHOT_INTERVAL) as usize + 1);
        self.moves.retain(|played| played.generation < generation);
        self.falls.retain(|fall| fall.generation <= generation);
    }
}
