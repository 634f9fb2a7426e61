//! Everything that a player can see, and how it changes in one generation.

use std::{cell::LazyCell, sync::Arc};

use super::{
    Arena, Base, Card, Currency, Machine, Move, PerSide, Played, Shot, Side, SupplyRules, arena::Ending, dealer::deal,
    machine_health::MachineHealth, supplies::Supplies, tide,
};
use crate::{
    life::{Area, Board, Cell, Grid, Rule, Universe},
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

#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    arena: Arc<Arena>,
    board: Grid,
    generation: u32,
    supplies: PerSide<Supplies>,
    /// The shots that are recent enough for their ships to be still in flight, oldest first.
    launches: Arc<[Played]>,
    machines: MachineHealth,
    verdict: Option<Verdict>,
}

impl Position {
    pub(super) fn opening(arena: Arena, seed: u64) -> Self {
        let mut board = arena.neutral_cells();
        for core in Side::BOTH.into_iter().flat_map(|side| &arena.base(side).cores) {
            core.starting_cells().for_each(|cell| board.set(cell, true));
        }
        let supplies = PerSide::from_fn(|side| Supplies::opening(&arena, side, seed));
        let (launches, machines) = (Arc::default(), MachineHealth::default());
        Self { arena: Arc::new(arena), board, generation: 0, supplies, launches, machines, verdict: None }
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
        self.supplies[side].ships(self.base(side))
    }

    /// All that a side has to play, in the order of its cards.
    pub fn cards(&self, side: Side) -> impl Iterator<Item = Card> {
        let purge = self.rules(side).purges.map(|_| Card::Purge);
        self.ships(side).map(Card::Ship).chain([Card::Block]).chain(purge)
    }

    /// Returns what a card costs, and in what. A purge is free, since a side has only so many.
    pub fn cost(&self, side: Side, card: Card) -> (Currency, u32) {
        match card {
            Card::Ship(ship) => (Currency::Energy, self.price(side, ship)),
            Card::Block => (self.rules(side).block_currency(), self.block_price(side)),
            Card::Purge => (Currency::Energy, 0),
        }
    }

    pub fn block_price(&self, side: Side) -> u32 {
        self.rules(side).block_price_at(self.generation)
    }

    pub fn price(&self, side: Side, ship: Piece) -> u32 {
        self.base(side).offer(ship).map_or(0, |offer| offer.price)
    }

    pub fn energy(&self, side: Side) -> Option<u32> {
        self.supplies[side].stock(Currency::Energy)
    }

    /// The blocks that a side could pay for now. `None` is an endless supply.
    pub fn blocks(&self, side: Side) -> Option<u32> {
        Some(self.supplies[side].stock(self.rules(side).block_currency())? / self.block_price(side))
    }

    pub fn can_afford(&self, side: Side, card: Card) -> bool {
        let (currency, price) = self.cost(side, card);
        self.supplies[side].stock(currency).is_none_or(|stock| stock >= price)
    }

    pub fn can_afford_block(&self, side: Side) -> bool {
        self.can_afford(side, Card::Block)
    }

    /// Returns what a side has to block with, as a share of the most that it can hold. `None` is an endless supply.
    pub fn stock_share(&self, side: Side) -> Option<f32> {
        let currency = self.rules(side).block_currency();
        Some(self.supplies[side].stock(currency)? as f32 / self.rules(side).most(currency)?.max(1) as f32)
    }

    pub(super) fn launches(&self) -> &[Played] {
        &self.launches
    }

    /// The generations until the next tide, from 1, where there is a tide.
    pub fn time_to_tide(&self) -> Option<u32> {
        self.arena.spec().tide.map(|interval| interval - self.generation % interval)
    }

    /// The cells that a tide would wash away if it came now.
    pub fn ash(&self) -> Grid {
        let cores = Side::BOTH.into_iter().flat_map(|side| self.standing_cores(side));
        let machines = self.working_machines().flat_map(|machine| machine.cells.iter().copied());
        let terrain = self.arena.spared_cells().cells_in(self.board.area());
        // Where the terrain has been shot away, nothing is spared.
        tide::ash(&self.board, cores, machines.chain(terrain.filter(|&cell| self.board.get(cell))))
    }

    /// Each of the arena's machines, and whether it still works.
    pub fn machines(&self) -> impl Iterator<Item = (&Machine, bool)> {
        self.arena.machines().iter().enumerate().map(|(index, machine)| (machine, self.machines.works(index)))
    }

    pub fn working_machines(&self) -> impl Iterator<Item = &Machine> {
        self.machines().filter_map(|(machine, works)| works.then_some(machine))
    }

    /// The live cells that a purge would take.
    pub fn purged_cells(&self, side: Side, centre: Cell) -> impl Iterator<Item = Cell> {
        let cells = self.board.cells_in(self.base(side).purge_area(centre));
        cells.filter(move |&cell| self.standing_cores(side).all(|core| !core.contains(cell)))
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

    /// Gives the cells within `reach` of a side's standing cores that are neither still nor blinking, each with its
    /// core.
    fn dangers(&self, side: Side, reach: i64) -> impl Iterator<Item = (Cell, Area)> {
        let is_crowded = move |&core: &Area| self.board.count_in(core.grown(reach)) > self.board.count_in(core);
        let near = move |core: Area| self.board.cells_in(core.grown(reach)).map(move |cell| (cell, core));
        let later = LazyCell::new(|| self.board.clone().run(Rule::LIFE, 2).swap_remove(2));
        self.standing_cores(side).filter(is_crowded).flat_map(near).filter(move |&(cell, _)| !later.get(cell))
    }

    /// Finds a cell within `reach` of one of a side's standing cores that is neither still nor blinking.
    pub fn danger_to_cores(&self, side: Side, reach: i64) -> Option<Cell> {
        self.dangers(side, reach).next().map(|(cell, _)| cell)
    }

    /// Finds the cell of [`Self::danger_to_cores`] that is nearest to a core.
    pub fn nearest_danger(&self, side: Side, reach: i64) -> Option<Cell> {
        let gaps = self.dangers(side, reach).map(|(cell, core)| (cell, core.nearest(cell) - cell));
        gaps.min_by_key(|(_, gap)| gap.x.abs().max(gap.y.abs())).map(|(cell, _)| cell)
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
    pub fn regain_progress(&self, side: Side, currency: Currency) -> f32 {
        let time = self.rules(side).stock_of(currency).map_or(1, |rules| rules.regain_time(self.generation));
        self.supplies[side].regaining(currency) as f32 / time as f32
    }

    /// What a move would add to the board now. A purge adds nothing.
    pub fn placement(&self, side: Side, action: Move) -> Option<Placement> {
        match action {
            Move::Fire(shot) => Some(self.base(side).launch(shot)),
            Move::Block(corner) => Some(Piece::block().at(corner)),
            Move::Purge(_) => None,
        }
    }

    /// The box of what a move would add, or the square that it would empty.
    pub fn bounds(&self, side: Side, action: Move) -> Area {
        match action {
            Move::Fire(shot) => self.base(side).launch(shot).bounds(),
            Move::Block(corner) => Area::new(corner.x, corner.y, 2, 2),
            Move::Purge(centre) => self.base(side).purge_area(centre),
        }
    }

    /// The record of a move, if it were made now.
    pub(super) fn played(&self, side: Side, action: Move) -> Played {
        let (placement, bounds) = (self.placement(side, action), self.bounds(side, action));
        Played { generation: self.generation, side, action, placement, bounds }
    }

    /// The board as plain Life.
    pub fn to_universe(&self) -> Universe {
        Universe { board: Board::Grid(self.board.clone()), rule: Rule::LIFE.into(), generation: self.generation.into() }
    }

    /// Makes both sides' moves, which must be legal, and then steps. Reloads are dealt from `seed`. With none, as when
    /// a player imagines the future, a side that fires never reloads.
    pub(super) fn advance(&mut self, moves: PerSide<Option<Move>>, seed: Option<u64>) {
        self.make_moves(moves, seed);
        self.step();
    }

    pub(super) fn make_moves(&mut self, moves: PerSide<Option<Move>>, seed: Option<u64>) {
        for side in Side::BOTH {
            if let Some(action) = moves[side] {
                self.make_move(self.played(side, action), seed);
            }
        }
    }

    fn make_move(&mut self, played @ Played { side, action, generation: now, .. }: Played, seed: Option<u64>) {
        played.cells().for_each(|cell| self.board.set(cell, true));
        let ((currency, price), base) = (self.cost(side, action.card()), self.arena.base(side));
        self.supplies[side].pay(currency, price);
        match action {
            Move::Block(_) => self.supplies[side].block_ready_at = now + base.spec.supplies.block_gap,
            Move::Fire(shot) => {
                self.supplies[side].reload(base, shot.ship, now, seed.map(|seed| deal(base, seed, Some(now))));
                let may_be_flying = |earlier: &Played| {
                    matches!(earlier.action, Move::Fire(Shot { ship, .. })
                        if earlier.generation + self.base(earlier.side).crossing_time(ship) >= now)
                };
                self.launches = self.launches.iter().copied().filter(may_be_flying).chain([played]).collect();
            }
            Move::Purge(centre) => {
                self.supplies[side].purges -= 1;
                self.supplies[side].purge_ready_at = now + base.spec.supplies.purges.unwrap_or_default().gap;
                Vec::from_iter(self.purged_cells(side, centre))
                    .into_iter()
                    .for_each(|cell| self.board.set(cell, false));
            }
        }
    }

    /// Ends the match against the sides that give up.
    pub(super) fn concede(&mut self, gives_up: PerSide<bool>) -> Verdict {
        *self.verdict.insert(Side::BOTH.into_iter().find(|&side| !gives_up[side]).map_or(Verdict::Draw, Verdict::Won))
    }

    /// Returns this position with a piece on the board, unpaid for, to see what it would do.
    pub(super) fn with(&self, piece: Placement) -> Self {
        Self { board: piece.alone_on(self.board.clone()), ..self.clone() }
    }

    /// Returns this position without the cells of an area, to see what difference they make.
    pub(super) fn without(&self, area: Area) -> Self {
        let mut position = self.clone();
        self.board.words_in(area).for_each(|word| position.board.set(word, false));
        position
    }

    /// Steps Life, then supplies, cores and machines, and then the tide. After the verdict only Life goes on.
    pub(super) fn step(&mut self) {
        self.board.step(Rule::LIFE);
        self.generation += 1;
        if self.verdict.is_some() {
            return;
        }
        for side in Side::BOTH {
            let (base, supplies) = (self.arena.base(side), &mut self.supplies[side]);
            supplies.regain(&base.spec.supplies, self.generation);
            for (index, core) in base.cores.iter().enumerate() {
                supplies.fallen |= u8::from(!core.is_healthy(&self.board, self.generation)) << index;
            }
        }
        self.machines.inspect(self.arena.machines(), &self.board, self.generation);
        if self.is_high_tide() {
            self.board.subtract(&self.ash());
            self.arena.regrow_terrain(&mut self.board);
        }
        self.verdict = self.judge_cores();
    }

    /// Whether a tide comes in this generation.
    pub(super) fn is_high_tide(&self) -> bool {
        self.arena.spec().tide.is_some_and(|interval| self.generation.is_multiple_of(interval))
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
}
