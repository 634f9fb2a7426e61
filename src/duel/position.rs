//! Everything that a player can see, and how it changes in one generation.

use std::sync::Arc;

use super::{
    Arena, BOARD, Field, Move, PerSide, Rules, Side,
    arena::beacon_rows,
    dealer::{Deal, deal},
};
use crate::{
    life::{Area, Board, Cell, Edges, Grid, Rule, Universe, Word},
    pieces::{Piece, Placement},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won(Side),
    Draw,
}

impl Verdict {
    /// 1 for a win, and a half for a draw.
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
    /// Blocks, or energy. `None` is an endless supply.
    pub stock: Option<u32>,
    pub block_ready_at: u32,
    /// `None` where ships are bought.
    pub next_ship: Option<Piece>,
    pub ship_ready_at: u32,
    reload_began_at: u32,
    /// Generations spent so far on regaining the next unit of stock.
    regaining: u32,
    /// One bit for each core.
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
    pub(super) fn opening(arena: Arena, deals: PerSide<Deal>) -> Self {
        let mut board = Grid::new(BOARD.width, BOARD.height, Edges::Dead);
        for side in Side::BOTH {
            arena.core_boxes(side).flat_map(|core| beacon(core, side, 0)).for_each(|word| board.set(word, true));
        }
        arena.layout.neutral_cells.iter().for_each(|&cell| board.set(cell, true));
        let supplies = PerSide::from_fn(|side| Supplies {
            stock: arena.rules.stock.map(|[first, _]| first),
            block_ready_at: 0,
            next_ship: deals[side].ship,
            ship_ready_at: deals[side].reload,
            reload_began_at: 0,
            regaining: 0,
            fallen: 0,
        });
        Self { arena: Arc::new(arena), board, generation: 0, supplies, verdict: None }
    }

    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    pub fn field(&self) -> &Field {
        &self.arena.field
    }

    pub fn rules(&self) -> &Rules {
        &self.arena.rules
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
        self.supplies[side].next_ship.into_iter().chain(self.rules().ships_for_sale().iter().map(|&(ship, _)| ship))
    }

    pub fn price(&self, piece: Piece) -> u32 {
        self.rules().price(piece, self.generation)
    }

    pub fn can_afford(&self, side: Side, piece: Piece) -> bool {
        self.supplies[side].stock.is_none_or(|stock| stock >= self.price(piece))
    }

    pub fn is_overtime(&self) -> bool {
        self.generation >= self.arena.rules.overtime_from
    }

    pub fn has_contact(&self, side: Side) -> bool {
        self.arena.danger_lines(side).any(|line| self.board.any_in(line))
    }

    /// Until overtime, contact forbids firing.
    pub fn is_jammed(&self, side: Side) -> bool {
        !self.is_overtime() && self.has_contact(side)
    }

    /// Each of a side's cores, and whether it still stands.
    pub fn cores(&self, side: Side) -> impl Iterator<Item = (Area, bool)> {
        self.arena
            .core_boxes(side)
            .enumerate()
            .map(move |(index, core)| (core, self.supplies[side].fallen >> index & 1 == 0))
    }

    pub fn standing_cores(&self, side: Side) -> impl Iterator<Item = Area> {
        self.cores(side).filter_map(|(core, stands)| stands.then_some(core))
    }

    pub fn fallen_cores(&self, side: Side) -> u32 {
        self.supplies[side].fallen.count_ones()
    }

    pub fn is_beaten(&self, side: Side) -> bool {
        self.fallen_cores(side) >= self.arena.layout.cores_to_lose
    }

    /// The cells of a core's box that are not as a healthy beacon has them.
    pub fn damage(&self, side: Side, core: Area) -> impl Iterator<Item = Cell> {
        let differences = beacon(core, side, self.generation)
            .map(move |word| Word { bits: word.bits ^ (self.board.word_at(word.x, word.y) & 0b1111), ..word });
        differences.flat_map(Word::cells)
    }

    /// As it would be after some generations if nobody moved.
    pub fn left_alone(&self, generations: u32) -> Self {
        let mut future = self.clone();
        (0..generations).for_each(|_| future.step());
        future
    }

    /// From 0 to 1.
    pub fn reload_progress(&self, side: Side) -> f32 {
        let Supplies { reload_began_at, ship_ready_at, .. } = self.supplies[side];
        ((self.generation - reload_began_at + 1) as f32 / (ship_ready_at - reload_began_at + 1) as f32).min(1.0)
    }

    /// From 0 to 1.
    pub fn regain_progress(&self, side: Side) -> f32 {
        self.supplies[side].regaining as f32 / self.rules().regain_time(self.generation) as f32
    }

    /// What a move would add to the board now.
    pub fn placement(&self, side: Side, action: Move) -> Placement {
        match action {
            Move::Fire(shot) => self.field().launch(side, shot),
            Move::Block(corner) => Piece::BLOCK.at(corner),
        }
    }

    /// The board as plain Life.
    pub fn to_universe(&self) -> Universe {
        Universe { board: Board::Bounded(self.board.clone()), rule: Rule::LIFE, generation: self.generation.into() }
    }

    /// Adds a move's cells and pays for it. After a shot the side cannot fire until its reload is dealt.
    pub(super) fn apply(&mut self, side: Side, action: Move) {
        self.placement(side, action).cells().for_each(|cell| self.board.set(cell, true));
        let price = self.price(action.piece());
        let supplies = &mut self.supplies[side];
        supplies.stock = supplies.stock.map(|stock| stock - price);
        match action {
            Move::Fire(_) => supplies.ship_ready_at = u32::MAX,
            Move::Block(_) => supplies.block_ready_at = self.generation + self.arena.rules.block_gap,
        }
    }

    /// Adds a move, and after a shot deals the reload from a seed.
    pub(super) fn play(&mut self, side: Side, action: Move, seed: u64) {
        self.apply(side, action);
        if action.is_shot() {
            self.load(side, deal(self.rules(), seed, side, Some(self.generation)));
        }
    }

    pub(super) fn load(&mut self, side: Side, deal: Deal) {
        let supplies = &mut self.supplies[side];
        (supplies.next_ship, supplies.reload_began_at, supplies.ship_ready_at) =
            (deal.ship, self.generation, self.generation + deal.reload);
    }

    /// Ends the match against the sides that give up.
    pub(super) fn concede(&mut self, gives_up: PerSide<bool>) -> Verdict {
        *self.verdict.insert(Side::BOTH.into_iter().find(|&side| !gives_up[side]).map_or(Verdict::Draw, Verdict::Won))
    }

    /// The same position without the cells of an area, for asking "what if".
    pub(super) fn without(&self, area: Area) -> Self {
        let mut position = self.clone();
        self.board.words_in(area).for_each(|word| position.board.set(word, false));
        position
    }

    /// Steps Life, then supplies and cores. After the verdict only Life goes on.
    pub(super) fn step(&mut self) {
        self.board.step(Rule::LIFE);
        self.generation += 1;
        if self.verdict.is_some() {
            return;
        }
        for side in Side::BOTH {
            self.regain(side);
            let cores = self.cores(side).enumerate();
            let broken = cores.filter(|&(_, (core, stands))| stands && !self.is_healthy(side, core));
            self.supplies[side].fallen |= broken.fold(0, |mask, (index, _)| mask | 1 << index);
        }
        self.verdict = self.judge_cores();
    }

    /// The same as having no `damage`, but quicker: every generation of every rollout asks this.
    fn is_healthy(&self, side: Side, core: Area) -> bool {
        let rows = [0, 1, 2, 3].map(|row| self.board.word_at(core.x, core.y + row) & 0b1111);
        rows == beacon_rows(side, self.generation)
    }

    fn judge_cores(&self) -> Option<Verdict> {
        let leader = Side::BOTH.into_iter().find(|&side| self.fallen_cores(side) < self.fallen_cores(side.enemy()));
        match (Side::BOTH.map(|side| self.is_beaten(side)), leader) {
            ([true, true], _) => Some(Verdict::Draw),
            ([true, false], _) => Some(Verdict::Won(Side::Right)),
            ([false, true], _) => Some(Verdict::Won(Side::Left)),
            (_, Some(leader)) if self.rules().sudden_death && self.is_overtime() => Some(Verdict::Won(leader)),
            _ => (self.generation >= self.rules().draw_at).then_some(Verdict::Draw),
        }
    }

    fn regain(&mut self, side: Side) {
        if self.supplies[side].stock < self.rules().most_stock() {
            let time = self.rules().regain_time(self.generation);
            let supplies = &mut self.supplies[side];
            supplies.regaining += 1;
            if supplies.regaining >= time {
                (supplies.stock, supplies.regaining) = (supplies.stock.map(|stock| stock + 1), 0);
            }
        }
    }
}

fn beacon(core: Area, side: Side, generation: u32) -> impl Iterator<Item = Word> {
    beacon_rows(side, generation).into_iter().zip(core.rows()).map(move |(bits, y)| Word { x: core.x, y, bits })
}
