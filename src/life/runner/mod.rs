//! Runs a universe for many generations, with whichever engine is faster.
//!
//! What stepping directly will cost can be foreseen, and what HashLife will cost cannot. So HashLife is lent a share
//! of the direct cost, and repays it with each step by what that would have cost directly. If it falls too far into
//! debt the direct engine takes over, until the stakes have doubled. All of this counts work, and never looks at a clock.

mod cycle;
#[cfg(test)]
mod tests;

use std::task::Poll;

use self::cycle::Cycle;
use super::{Board, PlaneFull, Rule, Tree, Universe, hashlife::HashLife, plane::MAX_TILES};

/// What HashLife may keep.
pub const DEFAULT_MEMORY_MB: usize = if cfg!(target_family = "wasm") { 48 } else { 500 };
pub const MAX_LEAP: u64 = 1 << 60;

/// HashLife is lent one part in so many of what the whole run would cost without it.
const PARTS: u64 = 8;
/// A shorter run cannot win back the cost of building a tree.
const SHORTEST_WORTH_A_TREE: u64 = 4096;
/// Turning a tree into tiles costs about as much as this many generations of them.
const UNPACKING_GENERATIONS: u64 = 64;
/// In the time that one word of cells takes to step.
const COST_OF_A_NODE: u64 = 100;
/// Enough to get from the tallest root down to new work.
const LEAST_FUEL: u64 = 50_000;
/// Where HashLife has run out of memory, the direct engine goes on if it needs no more than this: some hours.
const LONGEST_DIRECT_RUN: u64 = 10_000_000_000_000;
/// A grid that is cheaper to step than this, on a run longer than that, is checked for a repeat in every generation.
const SMALL_GRID: u64 = 8000;
const LONG_RUN: u64 = 100_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Engine {
    /// Whichever is faster, as the pattern changes
    #[default]
    Auto,
    /// Every generation in turn
    Direct,
    /// On the open plane only
    #[value(name = "hashlife")]
    HashLife,
}

/// What is carried from one leap to the next.
pub struct Runner {
    engine: Engine,
    budget: usize,
    memory: Option<Box<Memory>>,
    /// Generations so far. A run that has been long is likely to go on as long again.
    streak: u64,
    debt: u64,
    /// The least loan that is worth another try.
    price: u64,
}

struct Memory {
    hashlife: HashLife,
    rule: Rule,
    /// The cells that it holds, unless it has stepped since.
    holds: Option<Tree>,
}

impl Runner {
    pub fn new(engine: Engine, memory_mb: usize) -> Self {
        Self { engine, budget: memory_mb.saturating_mul(1 << 20), memory: None, streak: 0, debt: 0, price: 0 }
    }

    /// For another pattern. What HashLife has learned stays.
    pub fn afresh(self, engine: Engine) -> Self {
        Self { engine, streak: 0, debt: 0, price: 0, ..self }
    }

    pub fn leap(self, universe: Universe, generations: u64) -> Leap {
        let left = generations.min(u64::MAX - universe.generation);
        Leap {
            runner: self,
            universe,
            generations: left,
            left,
            runs_out_of_time: left < generations,
            longest_stride: u64::BITS - 1,
            hashing: None,
            has_outgrown_tiles: false,
            cycle: Cycle::default(),
        }
    }
}

impl Default for Runner {
    fn default() -> Self {
        Self::new(Engine::Auto, DEFAULT_MEMORY_MB)
    }
}

/// A run of so many generations, done a slice at a time.
pub struct Leap {
    runner: Runner,
    /// While HashLife has the cells, the board is out of date.
    universe: Universe,
    generations: u64,
    left: u64,
    hashing: Option<Hashing>,
    runs_out_of_time: bool,
    /// Lowered when a stride would carry the pattern past the plane's edge.
    longest_stride: u32,
    has_outgrown_tiles: bool,
    cycle: Cycle,
}

struct Hashing {
    memory: Box<Memory>,
    /// The step under way is 2^`stride` generations.
    stride: u32,
    stride_work: u64,
    /// Generations since the board was last up to date.
    ahead: u64,
}

impl Leap {
    /// Does about as much work as stepping `effort` words of cells. At a limit it stays at the last generation that fit.
    pub fn advance(&mut self, effort: u64) -> Poll<Result<(), PlaneFull>> {
        let mut work = 0;
        while self.left > 0 && work < effort {
            work += match self.go_on(effort - work) {
                Err(PlaneFull::Budget(_)) if self.do_without_hashlife() => 0,
                done => done?,
            };
        }
        match self.left {
            0 if self.runs_out_of_time => Poll::Ready(Err(PlaneFull::LastGeneration)),
            0 => Poll::Ready(Ok(())),
            _ => Poll::Pending,
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        let under_way =
            |hashing: &Hashing| f64::from(hashing.memory.hashlife.progress()) * (1_u64 << hashing.stride) as f64;
        ((self.generations - self.left) as f64 + self.hashing.as_ref().map_or(0.0, under_way))
            / self.generations.max(1) as f64
    }

    /// The universe as far as it got.
    pub fn finish(mut self) -> (Universe, Runner) {
        self.catch_up();
        self.put_hashlife_away();
        self.runner.streak = self.runner.streak.saturating_add(self.generations - self.left);
        (self.universe, self.runner)
    }

    /// Returns the work done, as the two that it calls do.
    fn go_on(&mut self, effort: u64) -> Result<u64, PlaneFull> {
        if self.hashing.is_none() && self.is_hashlife_worth_trying() {
            self.start_hashing()?;
        }
        if self.hashing.is_some() { self.hash(effort) } else { self.step_directly(effort) }
    }

    /// Returns whether the direct engine has taken over, for good.
    fn do_without_hashlife(&mut self) -> bool {
        self.catch_up();
        (self.hashing, self.runner.price) = (None, u64::MAX);
        let is_in_reach = self.universe.board.step_cost().saturating_mul(self.left) <= LONGEST_DIRECT_RUN;
        self.runner.engine == Engine::Auto
            && !self.has_outgrown_tiles
            && is_in_reach
            && self.universe.board.unpack().is_ok()
    }

    fn is_hashlife_worth_trying(&self) -> bool {
        match (&self.universe.board, self.runner.engine) {
            (Board::Bounded(_), _) | (_, Engine::Direct) => false,
            (_, Engine::HashLife) | (Board::Tree(_), _) => true,
            (Board::Open(_), Engine::Auto) => {
                self.left.saturating_add(self.runner.streak) >= SHORTEST_WORTH_A_TREE && self.loan() > self.runner.price
            }
        }
    }

    fn loan(&self) -> u64 {
        match &self.universe.board {
            _ if self.runner.engine == Engine::HashLife || self.has_outgrown_tiles => u64::MAX,
            // Stepping adds tiles round those with cells.
            Board::Tree(tree) if tree.tiles() > MAX_TILES as u64 / 4 => u64::MAX,
            board => board
                .step_cost()
                .saturating_mul(self.generations.saturating_add(self.runner.streak) / PARTS + UNPACKING_GENERATIONS),
        }
    }

    fn step_directly(&mut self, effort: u64) -> Result<u64, PlaneFull> {
        let cost = self.universe.board.step_cost();
        if let Board::Bounded(grid) = &mut self.universe.board {
            let is_watched = cost < SMALL_GRID && self.left > LONG_RUN;
            let generations = if is_watched { 1 } else { (effort / cost).clamp(1, self.left) };
            grid.advance(self.universe.rule, generations);
            let skipped = self.cycle.skip(grid, self.left - generations);
            self.count(generations + skipped);
            return Ok(generations * cost);
        }
        match self.universe.step() {
            Err(PlaneFull::Memory) if self.runner.engine == Engine::Auto => {
                self.universe.board.pack()?;
                self.has_outgrown_tiles = true;
            }
            stepped => self.left -= stepped.map(|()| 1)?,
        }
        Ok(cost)
    }

    fn start_hashing(&mut self) -> Result<(), PlaneFull> {
        let is_on_trial = matches!(self.universe.board, Board::Open(_)) || self.runner.memory.is_none();
        self.universe.board.pack()?;
        let Board::Tree(tree) = &self.universe.board else { return Ok(()) };
        let (rule, budget) = (self.universe.rule, self.runner.budget);
        let kept = self.runner.memory.take().filter(|memory| memory.rule == rule);
        let mut memory =
            kept.unwrap_or_else(|| Box::new(Memory { hashlife: HashLife::new(rule, budget), rule, holds: None }));
        if memory.holds.as_ref() != Some(tree) {
            memory.hashlife.load(tree)?;
            memory.holds = Some(tree.clone());
        }
        // A first step that is too long for the loan would be lost whole.
        let longest = if is_on_trial && self.loan() < u64::MAX { (self.left / (4 * PARTS)).max(1) } else { self.left };
        self.hashing =
            Some(Hashing { memory, ahead: 0, stride_work: 0, stride: self.left.trailing_zeros().min(longest.ilog2()) });
        Ok(())
    }

    fn hash(&mut self, effort: u64) -> Result<u64, PlaneFull> {
        let (loan, direct_cost) = (self.loan(), self.universe.board.step_cost());
        let Some(Hashing { memory, stride, stride_work, ahead }) = &mut self.hashing else { return Ok(0) };
        let before = memory.hashlife.work();
        let fuel = effort.min(loan.saturating_sub(self.runner.debt)).max(LEAST_FUEL);
        let is_done = match memory.hashlife.step(*stride, fuel) {
            Err(PlaneFull::Distance) if *stride > 0 => {
                *stride -= 1;
                self.longest_stride = *stride;
                false
            }
            stepped => stepped?.is_ready(),
        };
        let work = memory.hashlife.work() - before;
        self.runner.debt += work;
        *stride_work += work;
        if is_done {
            let generations = 1 << *stride;
            // The short strides go first, so that the longest profits from all that they learned.
            // One that took much of the loan is not doubled, as it might then be lost whole.
            let doublings = (loan / 2 / std::mem::take(stride_work).max(1)).max(1).ilog2();
            (memory.holds, *stride) =
                (None, (self.left - generations).trailing_zeros().min(*stride + doublings).min(self.longest_stride));
            *ahead += generations;
            self.runner.debt = self.runner.debt.saturating_sub(repayment(direct_cost, generations));
            self.count(generations);
        }
        if self.runner.debt > loan && self.left > 0 {
            self.call_in_loan();
        }
        Ok(work + COST_OF_A_NODE)
    }

    /// Goes back to the direct engine, unless the pattern has grown and that has become dearer too.
    fn call_in_loan(&mut self) {
        self.catch_up();
        let loan = self.loan();
        if self.runner.debt <= loan / 2 {
            return;
        }
        self.has_outgrown_tiles = self.universe.board.unpack().is_err();
        if !self.has_outgrown_tiles {
            self.put_hashlife_away();
            (self.runner.debt, self.runner.price) = (0, loan.max(self.loan()).saturating_mul(2));
        }
    }

    fn put_hashlife_away(&mut self) {
        if let Some(hashing) = self.hashing.take() {
            self.runner.memory = Some(hashing.memory);
        }
    }

    /// Brings the board up to date with HashLife.
    fn catch_up(&mut self) {
        let Some(Hashing { memory, ahead: ahead @ 1.., .. }) = &mut self.hashing else { return };
        let (tree, cost_before) = (memory.hashlife.to_tree(), self.universe.board.step_cost());
        self.runner.debt += COST_OF_A_NODE * (tree.size().leaves + tree.size().branches) as u64;
        self.universe.board = Board::Tree(memory.holds.insert(tree).clone());
        // Its steps were repaid at the old size.
        let growth = self.universe.board.step_cost().saturating_sub(cost_before);
        self.runner.debt = self.runner.debt.saturating_sub(repayment(growth / 2, std::mem::take(ahead)));
    }

    fn count(&mut self, generations: u64) {
        self.left -= generations;
        self.universe.generation += generations;
    }
}

/// A third more than the direct cost, because HashLife tends to get faster as a run goes on.
fn repayment(step_cost: u64, generations: u64) -> u64 {
    (step_cost / 3).saturating_mul(4).saturating_mul(generations)
}
