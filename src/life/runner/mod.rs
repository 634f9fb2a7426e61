//! Runs a universe for many generations, with whichever engine is faster.
//!
//! The cost of stepping directly can be foreseen, and HashLife's cannot. So HashLife gets an *allowance*: a share of
//! the direct cost. Its *excess* is its work so far, less what its finished steps would have cost directly.
//! If the excess passes the allowance, the direct engine takes over until the allowance has doubled. No clock is read.

mod cycle;
#[cfg(test)]
mod tests;

use std::task::Poll;

use self::cycle::CycleFinder;
use super::{
    Automaton, Board, PlaneFull, Surface, Tree, Universe,
    hashlife::{self, HashLife},
    tiles::MAX_TILES,
};

/// The default limit on HashLife's memory.
pub const DEFAULT_MEMORY_MB: usize = if cfg!(target_family = "wasm") { 48 } else { 500 };
pub const MAX_LEAP: u64 = 1 << 60;

/// HashLife's allowance is one part in this many of what the whole run would cost without it.
const ALLOWANCE_DIVISOR: u64 = 8;
/// A shorter run cannot win back the cost of building a tree.
const SHORTEST_WORTH_A_TREE: u64 = 4096;
/// Many tiles with few cells each are slow to step, and quick to hash. HashLife gets sooner and more on such a board.
const SCATTERED_TILES: u64 = 500;
const SCATTERED_CELLS_A_TILE: u128 = 24;
const SHORTEST_IF_SCATTERED: u64 = 256;
const ALLOWANCE_FACTOR_IF_SCATTERED: u64 = 6;
/// Rule tables are mostly for machines, whose first steps are slow to hash and whose later ones are quick.
const ALLOWANCE_FACTOR_FOR_TABLES: u64 = 3;
const SHORTEST_FOR_TABLES: u64 = 200;
/// Turning a tree into tiles costs about as much as this many generations of them.
const UNPACKING_GENERATIONS: u64 = 64;
/// This cost is in units of the time that one word of cells takes to step.
const COST_OF_A_NODE: u64 = 100;
/// A slice needs this much work to get from the tallest root down to anything new.
const MIN_WORK_LIMIT: u64 = 50_000;
/// If HashLife runs out of memory, the direct engine goes on, provided that it needs at most this work (some hours).
const LONGEST_DIRECT_RUN: u64 = 10_000_000_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Engine {
    /// Whichever is faster, as the pattern changes
    #[default]
    Auto,
    /// Every generation in turn
    Direct,
    /// On the open plane only, and not for Larger than Life or a flashing B0 rule
    #[value(name = "hashlife")]
    HashLife,
}

/// What is carried from one leap to the next.
pub struct Runner {
    engine: Engine,
    max_bytes: usize,
    cache: Option<Box<HashLifeCache>>,
    /// A run that has been long is likely to go on as long again, so earlier leaps add to the allowance.
    generations_run: u64,
    excess: u64,
    /// HashLife is tried again only when its allowance is over this.
    retry_above: u64,
    /// What the last step of a board with states cost. A tree's size says little of that, since most cells may be idle.
    measured_cost: Option<u64>,
}

struct HashLifeCache {
    hashlife: Box<dyn HashLife>,
    rule: Automaton,
    /// The tree that HashLife holds, or `None` if it has stepped since.
    loaded: Option<Tree>,
}

impl Runner {
    pub fn new(engine: Engine, memory_mb: usize) -> Self {
        Self {
            engine,
            max_bytes: memory_mb.saturating_mul(1 << 20),
            cache: None,
            generations_run: 0,
            excess: 0,
            retry_above: 0,
            measured_cost: None,
        }
    }

    /// Starts the choice of engine again, for another pattern. HashLife keeps the results that it knows.
    pub fn afresh(self, engine: Engine) -> Self {
        Self { engine, generations_run: 0, excess: 0, retry_above: 0, measured_cost: None, ..self }
    }

    pub fn leap(self, universe: Universe, generations: u64) -> Leap {
        let left = generations.min(u64::MAX - universe.generation);
        let tiles = universe.board.step_cost() / 64;
        Leap {
            is_scattered: tiles >= SCATTERED_TILES
                && matches!(universe.board, Board::Tiles(_))
                && universe.board.population() < SCATTERED_CELLS_A_TILE * u128::from(tiles),
            runner: self,
            universe,
            generations: left,
            left,
            passes_last_generation: left < generations,
            max_exponent: u64::BITS - 1,
            hashing: None,
            has_outgrown_tiles: false,
            cycle: CycleFinder::default(),
        }
    }
}

impl Default for Runner {
    fn default() -> Self {
        Self::new(Engine::Auto, DEFAULT_MEMORY_MB)
    }
}

/// A run of a given number of generations, done a slice at a time.
pub struct Leap {
    runner: Runner,
    /// While HashLife has the cells, the board is out of date.
    universe: Universe,
    generations: u64,
    left: u64,
    hashing: Option<HashLifeRun>,
    passes_last_generation: bool,
    is_scattered: bool,
    /// This is lowered when a step would carry the pattern past the plane's edge.
    max_exponent: u32,
    has_outgrown_tiles: bool,
    cycle: CycleFinder,
}

struct HashLifeRun {
    cache: Box<HashLifeCache>,
    /// The step under way is 2^`exponent` generations.
    exponent: u32,
    step_work: u64,
    /// The number of generations by which HashLife is ahead of the board.
    ahead: u64,
}

impl Leap {
    /// Does about as much work as stepping `effort` words. At a limit it stays at the last generation that fit.
    pub fn advance(&mut self, effort: u64) -> Poll<Result<(), PlaneFull>> {
        let mut work = 0;
        while self.left > 0 && work < effort {
            work += match self.run_slice(effort - work) {
                Err(PlaneFull::HashLifeMemory(_)) if self.do_without_hashlife() => 0,
                done => done?,
            };
        }
        match self.left {
            0 if self.passes_last_generation => Poll::Ready(Err(PlaneFull::LastGeneration)),
            0 => Poll::Ready(Ok(())),
            _ => Poll::Pending,
        }
    }

    /// The share of the generations that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let under_way =
            |hashing: &HashLifeRun| f64::from(hashing.cache.hashlife.progress()) * (1_u64 << hashing.exponent) as f64;
        ((self.generations - self.left) as f64 + self.hashing.as_ref().map_or(0.0, under_way))
            / self.generations.max(1) as f64
    }

    /// Returns the universe at the generation that the leap has reached.
    pub fn finish(mut self) -> (Universe, Runner) {
        self.catch_up();
        self.put_hashlife_away();
        self.runner.generations_run = self.runner.generations_run.saturating_add(self.generations - self.left);
        (self.universe, self.runner)
    }

    /// Runs one engine for a while and returns the work done, as `run_hashlife` and `step_directly` do.
    fn run_slice(&mut self, effort: u64) -> Result<u64, PlaneFull> {
        if self.hashing.is_none() && self.is_hashlife_worth_trying() {
            self.start_hashlife()?;
        }
        if self.hashing.is_some() { self.run_hashlife(effort) } else { self.step_directly(effort) }
    }

    /// Gives up HashLife for good, and returns whether the direct engine can take over.
    fn do_without_hashlife(&mut self) -> bool {
        self.catch_up();
        (self.hashing, self.runner.retry_above) = (None, u64::MAX);
        let is_in_reach = self.direct_cost().saturating_mul(self.left) <= LONGEST_DIRECT_RUN;
        self.runner.engine == Engine::Auto && !self.has_outgrown_tiles && is_in_reach && self.universe.unpack().is_ok()
    }

    fn is_hashlife_worth_trying(&self) -> bool {
        match (&self.universe.board, self.runner.engine) {
            (board, _) if board.surface() != Surface::Plane || !self.universe.rule.has_hashlife() => false,
            (_, Engine::Direct) => false,
            (_, Engine::HashLife) | (Board::Tree(_), _) => true,
            (Board::States(states), Engine::Auto) if !states.is_measured() => false,
            (_, Engine::Auto) if self.universe.in_bits().is_none() && !self.universe.board.has_states() => false,
            (_, Engine::Auto) => {
                let shortest = match self.is_table() {
                    true => SHORTEST_FOR_TABLES,
                    _ if self.is_scattered => SHORTEST_IF_SCATTERED,
                    _ => SHORTEST_WORTH_A_TREE,
                };
                self.left.saturating_add(self.runner.generations_run) >= shortest
                    && self.allowance() > self.runner.retry_above
            }
        }
    }

    fn is_table(&self) -> bool {
        self.universe.rule.states() > 2 && !self.universe.rule.has_fading()
    }

    fn direct_cost(&self) -> u64 {
        let measured = self.runner.measured_cost.filter(|_| matches!(self.universe.board, Board::Tree(_)));
        measured.unwrap_or_else(|| self.universe.board.step_cost())
    }

    fn allowance(&self) -> u64 {
        match &self.universe.board {
            _ if self.runner.engine == Engine::HashLife || self.has_outgrown_tiles => u64::MAX,
            // Stepping adds tiles round those with cells.
            Board::Tree(tree) if tree.tiles() > MAX_TILES as u64 / 4 => u64::MAX,
            _ => {
                let share = self.generations.saturating_add(self.runner.generations_run) / ALLOWANCE_DIVISOR;
                let factor = match self.is_table() {
                    true => ALLOWANCE_FACTOR_FOR_TABLES,
                    _ if self.is_scattered => ALLOWANCE_FACTOR_IF_SCATTERED,
                    _ => 1,
                };
                self.direct_cost().saturating_mul((share + UNPACKING_GENERATIONS).saturating_mul(factor))
            }
        }
    }

    fn step_directly(&mut self, effort: u64) -> Result<u64, PlaneFull> {
        let (cost, before) = (self.universe.board.step_cost(), self.universe.generation);
        let is_bounded = self.universe.board.surface() != Surface::Plane;
        let most = if is_bounded { CycleFinder::until_check(&self.universe, self.left) } else { self.left };
        match self.universe.advance((effort / cost).clamp(1, most)) {
            Err(PlaneFull::Memory | PlaneFull::StateMemory)
                if self.runner.engine == Engine::Auto && !is_bounded && self.universe.rule.has_hashlife() =>
            {
                self.universe.board.pack()?;
                self.has_outgrown_tiles = true;
            }
            stepped => stepped?,
        }
        let generations = self.universe.generation - before;
        self.left -= generations;
        if is_bounded {
            let skipped = self.cycle.skip(&self.universe, self.left);
            self.count(skipped);
        }
        Ok(generations.max(1) * cost)
    }

    fn start_hashlife(&mut self) -> Result<(), PlaneFull> {
        let is_on_trial = !matches!(self.universe.board, Board::Tree(_)) || self.runner.cache.is_none();
        if matches!(&self.universe.board, Board::States(states) if states.is_measured()) {
            self.runner.measured_cost = Some(self.direct_cost());
        }
        self.universe.board.pack()?;
        let Board::Tree(tree) = &self.universe.board else { return Ok(()) };
        let (rule, max_bytes) = (&self.universe.rule, self.runner.max_bytes);
        let kept = self.runner.cache.take().filter(|cache| cache.rule == *rule);
        let mut cache = kept.unwrap_or_else(|| {
            Box::new(HashLifeCache { hashlife: hashlife::for_rule(rule, max_bytes), rule: rule.clone(), loaded: None })
        });
        if cache.loaded.as_ref() != Some(tree) {
            cache.hashlife.load(tree)?;
            cache.loaded = Some(tree.clone());
        }
        // A first step that is too long for the allowance would be abandoned, and all its work lost.
        let longest = if is_on_trial && self.allowance() < u64::MAX {
            (self.left / (4 * ALLOWANCE_DIVISOR)).max(1)
        } else {
            self.left
        };
        self.hashing = Some(HashLifeRun {
            cache,
            ahead: 0,
            step_work: 0,
            exponent: self.left.trailing_zeros().min(longest.ilog2()),
        });
        Ok(())
    }

    fn run_hashlife(&mut self, effort: u64) -> Result<u64, PlaneFull> {
        let (allowance, direct_cost) = (self.allowance(), self.direct_cost());
        let Some(HashLifeRun { cache, exponent, step_work, ahead }) = &mut self.hashing else { return Ok(0) };
        let before = cache.hashlife.work();
        let work_limit = effort.min(allowance.saturating_sub(self.runner.excess)).max(MIN_WORK_LIMIT);
        let is_done = match cache.hashlife.step(*exponent, work_limit) {
            Err(PlaneFull::Distance) if *exponent > 0 => {
                *exponent -= 1;
                self.max_exponent = *exponent;
                false
            }
            stepped => stepped?.is_ready(),
        };
        let work = cache.hashlife.work() - before;
        self.runner.excess += work;
        *step_work += work;
        if is_done {
            let generations = 1 << *exponent;
            // The short steps go first, so that the longest profits from their results.
            // A step that took much of the allowance is not doubled, since the next might be abandoned unfinished.
            let doublings = (allowance / 2 / std::mem::take(step_work).max(1)).max(1).ilog2();
            (cache.loaded, *exponent) =
                (None, (self.left - generations).trailing_zeros().min(*exponent + doublings).min(self.max_exponent));
            *ahead += generations;
            self.runner.excess = self.runner.excess.saturating_sub(work_saved(direct_cost, generations));
            self.count(generations);
        }
        if self.runner.excess > allowance && self.left > 0 {
            self.fall_back_to_direct();
        }
        Ok(work + COST_OF_A_NODE)
    }

    /// Goes back to the direct engine, unless the pattern has grown so much that the allowance is now ample.
    fn fall_back_to_direct(&mut self) {
        self.catch_up();
        let allowance = self.allowance();
        if self.runner.excess <= allowance / 2 {
            return;
        }
        self.has_outgrown_tiles = self.universe.unpack().is_err();
        if !self.has_outgrown_tiles {
            self.put_hashlife_away();
            (self.runner.excess, self.runner.retry_above) = (0, allowance.max(self.allowance()).saturating_mul(2));
        }
    }

    fn put_hashlife_away(&mut self) {
        if let Some(hashing) = self.hashing.take() {
            self.runner.cache = Some(hashing.cache);
        }
    }

    /// Brings the board up to date with HashLife.
    fn catch_up(&mut self) {
        let cost_before = self.direct_cost();
        let Some(HashLifeRun { cache, ahead: ahead @ 1.., .. }) = &mut self.hashing else { return };
        let (tree, ahead) = (cache.hashlife.to_tree(), std::mem::take(ahead));
        self.runner.excess += COST_OF_A_NODE * (tree.size().leaves + tree.size().branches) as u64;
        self.universe.board = Board::Tree(cache.loaded.insert(tree).clone());
        // The work that these steps saved was reckoned at the board's old size, so add what its growth saved.
        let growth = self.direct_cost().saturating_sub(cost_before);
        self.runner.excess = self.runner.excess.saturating_sub(work_saved(growth / 2, ahead));
    }

    fn count(&mut self, generations: u64) {
        self.left -= generations;
        self.universe.generation += generations;
    }
}

/// Counts a third more than the direct cost as saved, because HashLife tends to get faster as a run goes on.
fn work_saved(step_cost: u64, generations: u64) -> u64 {
    (step_cost / 3).saturating_mul(4).saturating_mul(generations)
}
