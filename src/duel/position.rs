//! Everything that a player can see, and how it changes in one generation.

use std::sync::Arc;

use super::{Arena, Base, Move, PerSide, Side, SupplyRules, arena::Ending, dealer::deal};
use crate::{
    life::{Area, Board, Grid, Rule, Universe},
    pieces::{Piece, Placement},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won(Side),
    Draw,
}

impl Verdict {
    /// Returns a side's score: 1 for a win, and a half for a draw.
    pub fn share(self, side: Side) -> f32 {
        self.winner().map_or(0.5, |winner| f32::from(winner == side))
    }

    pub fn winner(self) -> Option<Side> {
        match self {
            Verdict::Won(side) => Some(side),
            Verdict::Draw => None,
        }
    }
}

/// What one side has in hand, and what it has lost. Times are generations of the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Supplies {
    /// The blocks or the energy that it holds. `None` is an endless supply.
    pub stock: Option<u32>,
    pub block_ready_at: u32,
    /// The ship that it has been dealt. `None` where ships are bought.
    pub next_ship: Option<Piece>,
    pub ship_ready_at: u32,
    reload_began_at: u32,
    /// Generations spent so far on regaining the next unit of stock.
    regaining: u32,
    /// One bit for each core that has fallen.
    pub(super) fallen: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    arena: Arc<Arena>,
    board: Grid,
    generation: u32,
    supplies: PerSide<Supplies>,
    verdict: Option<Verdict>,
}

impl Position {
    pub(super) fn opening(arena: Arena, seed: u64) -> Self {
        let mut board = arena.neutral_cells();
        for core in Side::BOTH.into_iter().flat_map(|side| &arena.base(side).cores) {
            core.starting_cells().for_each(|cell| board.set(cell, true));
        }
        let supplies = PerSide::from_fn(|side| {
            let first = deal(arena.base(side), seed, None);
            Supplies {
                stock: arena.base(side).spec.supplies.stock.map(|[first, _]| first),
                block_ready_at: 0,
                next_ship: first.ship,
                ship_ready_at: first.reload,
                reload_began_at: 0,
                regaining: 0,
                fallen: 0,
            }
        });
        Self { arena: Arc::new(arena), board, generation: 0, supplies, verdict: None }
    }

    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    pub fn base(&self, side: Side) -> &Base {
        self.arena.base(side)
    }

    pub fn rules(&self, side: Side) -> &SupplyRules {
        &self.base(side).spec.supplies
    }

    pub fn ending(&self) -> Ending {
        self.arena.spec().ending
    }

    pub fn board(&self) -> &Grid {
        &self.board
    }

    pub fn generation(&self) -> u32 {
        self.generation
    }

    pub fn supplies(&self, side: Side) -> &Supplies {
        &self.supplies[side]
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// The ships that a side may choose from, whether or not it can pay for them.
    pub fn ships(&self, side: Side) -> impl Iterator<Item = Piece> + Clone {
        let dealt = self.supplies[side].next_ship;
        let for_sale = if dealt.is_some() { &[][..] } else { &self.base(side).offers };
        dealt.into_iter().chain(for_sale.iter().map(|offer| offer.ship))
    }

    pub fn block_price(&self, side: Side) -> u32 {
        self.rules(side).block_price_at(self.generation)
    }

    pub fn price(&self, side: Side, piece: Piece) -> u32 {
        let offer = || self.base(side).offer(piece).map_or(0, |offer| offer.price);
        if piece.is_block() { self.block_price(side) } else { offer() }
    }

    pub fn can_pay(&self, side: Side, price: u32) -> bool {
        self.supplies[side].stock.is_none_or(|stock| stock >= price)
    }

    pub fn can_afford_block(&self, side: Side) -> bool {
        self.can_pay(side, self.block_price(side))
    }

    /// Returns a side's stock as a share of the most that it can hold. `None` is an endless supply.
    pub fn stock_share(&self, side: Side) -> Option<f32> {
        Some(self.supplies[side].stock? as f32 / self.rules(side).most_stock()?.max(1) as f32)
    }

    pub fn is_overtime(&self) -> bool {
        self.generation >= self.ending().overtime_from
    }

    pub fn has_contact(&self, side: Side) -> bool {
        self.base(side).danger_lines.iter().any(|&line| self.board.any_in(line))
    }

    /// Until overtime, contact forbids firing.
    pub fn is_jammed(&self, side: Side) -> bool {
        !self.is_overtime() && self.has_contact(side)
    }

    /// Each of a side's cores, and whether it still stands.
    pub fn cores(&self, side: Side) -> impl Iterator<Item = (Area, bool)> {
        let fallen = self.supplies[side].fallen;
        self.base(side).cores.iter().enumerate().map(move |(index, core)| (core.area, fallen >> index & 1 == 0))
    }

    pub fn standing_cores(&self, side: Side) -> impl Iterator<Item = Area> {
        self.cores(side).filter_map(|(core, stands)| stands.then_some(core))
    }

    pub fn fallen_cores(&self, side: Side) -> u32 {
        self.supplies[side].fallen.count_ones()
    }

    pub fn is_beaten(&self, side: Side) -> bool {
        self.fallen_cores(side) >= self.base(side).spec.cores_to_lose
    }

    /// Returns the position as it would be after some generations in which nobody moved.
    pub fn left_alone(&self, generations: u32) -> Self {
        let mut future = self.clone();
        (0..generations).for_each(|_| future.advance(PerSide::default(), None));
        future
    }

    /// Returns how far a side's reload has come, from 0 to 1.
    pub fn reload_progress(&self, side: Side) -> f32 {
        let Supplies { reload_began_at, ship_ready_at, .. } = self.supplies[side];
        ((self.generation - reload_began_at + 1) as f32 / (ship_ready_at - reload_began_at + 1) as f32).min(1.0)
    }

    /// Returns how much of its next unit of stock a side has regained, from 0 to 1.
    pub fn regain_progress(&self, side: Side) -> f32 {
        self.supplies[side].regaining as f32 / self.rules(side).regain_time(self.generation) as f32
    }

    /// What a move would add to the board now.
    pub fn placement(&self, side: Side, action: Move) -> Placement {
        match action {
            Move::Fire(shot) => self.base(side).launch(shot),
            Move::Block(corner) => Piece::block().at(corner),
        }
    }

    /// The board as plain Life.
    pub fn to_universe(&self) -> Universe {
        Universe { board: Board::Bounded(self.board.clone()), rule: Rule::LIFE, generation: self.generation.into() }
    }

    /// Makes both sides' moves, which must be legal, and then steps. Reloads are dealt from `seed`. With none, as when
    /// a player imagines the future, a side that fires never reloads.
    pub(super) fn advance(&mut self, moves: PerSide<Option<Move>>, seed: Option<u64>) {
        for side in Side::BOTH {
            if let Some(action) = moves[side] {
                self.make_move(side, action, seed);
            }
        }
        self.step();
    }

    fn make_move(&mut self, side: Side, action: Move, seed: Option<u64>) {
        let (placement, now) = (self.placement(side, action), self.generation);
        placement.cells().for_each(|cell| self.board.set(cell, true));
        let (price, base) = (self.price(side, placement.piece), self.arena.base(side));
        let supplies = &mut self.supplies[side];
        supplies.stock = supplies.stock.map(|stock| stock - price);
        match (action, seed) {
            (Move::Block(_), _) => supplies.block_ready_at = now + base.spec.supplies.block_gap,
            (Move::Fire(_), None) => supplies.ship_ready_at = u32::MAX,
            (Move::Fire(_), Some(seed)) => {
                let next = deal(base, seed, Some(now));
                (supplies.next_ship, supplies.reload_began_at, supplies.ship_ready_at) =
                    (next.ship, now, now + next.reload);
            }
        }
    }

    /// Ends the match against the sides that give up.
    pub(super) fn concede(&mut self, gives_up: PerSide<bool>) -> Verdict {
        *self.verdict.insert(Side::BOTH.into_iter().find(|&side| !gives_up[side]).map_or(Verdict::Draw, Verdict::Won))
    }

    /// Returns this position without the cells of an area, to see what difference they make.
    pub(super) fn without(&self, area: Area) -> Self {
        let mut position = self.clone();
        self.board.words_in(area).for_each(|word| position.board.set(word, false));
        position
    }

    /// Steps Life, then supplies and cores. After the verdict only Life goes on.
    fn step(&mut self) {
        self.board.step(Rule::LIFE);
        self.generation += 1;
        if self.verdict.is_some() {
            return;
        }
        for side in Side::BOTH {
            self.regain(side);
            for (index, core) in self.arena.base(side).cores.iter().enumerate() {
                self.supplies[side].fallen |= u8::from(!core.is_healthy(&self.board, self.generation)) << index;
            }
        }
        self.verdict = self.judge_cores();
    }

    fn judge_cores(&self) -> Option<Verdict> {
        let leader = Side::BOTH.into_iter().find(|&side| self.fallen_cores(side) < self.fallen_cores(side.enemy()));
        match (Side::BOTH.map(|side| self.is_beaten(side)), leader) {
            ([true, true], _) => Some(Verdict::Draw),
            ([true, false], _) => Some(Verdict::Won(Side::Right)),
            ([false, true], _) => Some(Verdict::Won(Side::Left)),
            (_, Some(leader)) if self.ending().sudden_death && self.is_overtime() => Some(Verdict::Won(leader)),
            _ => (self.generation >= self.ending().draw_at).then_some(Verdict::Draw),
        }
    }

    fn regain(&mut self, side: Side) {
        if self.supplies[side].stock < self.rules(side).most_stock() {
            let time = self.rules(side).regain_time(self.generation);
            let supplies = &mut self.supplies[side];
            supplies.regaining += 1;
            if supplies.regaining >= time {
                (supplies.stock, supplies.regaining) = (supplies.stock.map(|stock| stock + 1), 0);
            }
        }
    }
}
