//! Numbered futures of one position, and what is noted of each.

use super::gliders::{GliderWatch, Sighting};
use crate::{
    duel::{
        Card, Move, PerSide, Position, Side, Verdict,
        reflex::{must_answer_contact, reflex_block},
        rollout::{Outcome, Plan, watch_roll_out},
    },
    random,
};

/// A move is followed for this many generations past the longest flight, to see a ship come back off the far wall.
const BOUNCE_TIME: u32 = 90;

pub struct Futures {
    pub start: Position,
    pub side: Side,
    reflexes: PerSide<bool>,
    horizon: u32,
}

pub struct Findings {
    pub was_played: bool,
    /// One bit for each core that is down.
    pub fallen: PerSide<u8>,
    /// The stock that each side paid for reflex blocks.
    pub spent_on_blocks: PerSide<u32>,
    /// Generations in which contact forbade firing.
    pub jammed_for: PerSide<u32>,
    /// The gliders that fly towards the side whose move it is.
    pub gliders: Vec<Sighting>,
    /// How the match ends and in which generation, if it does.
    pub verdict: Option<(Verdict, u32)>,
}

impl Futures {
    pub fn new(start: &Position, side: Side, reflexes: PerSide<bool>) -> Self {
        Self { start: start.clone(), side, reflexes, horizon: start.longest_flight() + BOUNCE_TIME }
    }

    /// Looks further ahead by the time that it takes to reload and to afford a piece.
    pub fn waiting_for(self, card: Card) -> Self {
        let (now, supplies) = (self.start.generation(), self.start.supplies(self.side));
        let ready_at = match card {
            Card::Ship(_) => supplies.ship_ready_at,
            Card::Block => supplies.block_ready_at,
            Card::Purge => supplies.purge_ready_at,
        };
        let (currency, price) = self.start.cost(self.side, card);
        let shortfall = supplies.stock(currency).map_or(0, |stock| price.saturating_sub(stock));
        let regain_time = self.start.rules(self.side).stock_of(currency).map_or(0, |rules| rules.regain_time(now));
        let wait = ready_at.saturating_sub(now).max(shortfall.saturating_mul(regain_time));
        Self { horizon: self.horizon + wait.min(self.horizon), ..self }
    }

    /// Plays future number `index`. `watch` is shown each generation, and told whether the move has been played by then.
    pub fn play(&self, opening: Option<Move>, index: usize, watch: impl FnMut(&Position, bool)) -> Outcome {
        // Each block has a stream of its own, so that a move changes nothing in a fight that it does not reach.
        let reflex = |position: &Position, side| {
            let chance = || random::stream(index as u64, &[side as u64, position.generation().into()]);
            let must_block = self.reflexes[side] && must_answer_contact(position, side);
            must_block.then(|| reflex_block(position, side, &mut chance()))?
        };
        watch_roll_out(
            &self.start,
            Plan { horizon: self.horizon, ..Plan::new(&self.start, self.side, opening) },
            reflex,
            watch,
        )
    }

    pub fn findings(&self, opening: Option<Move>, count: usize) -> Vec<Findings> {
        (0..count).map(|index| self.follow(opening, index)).collect()
    }

    fn follow(&self, opening: Option<Move>, index: usize) -> Findings {
        let mut gliders = GliderWatch::new(self.side);
        let (mut was_played, mut fallen, mut jammed_for, mut verdict) = Default::default();
        let outcome = self.play(opening, index, |position, is_played| {
            gliders.follow(position);
            was_played = is_played;
            fallen = PerSide::from_fn(|side| position.supplies(side).fallen);
            jammed_for = count_jams(position, jammed_for);
            verdict = position.verdict().map(|verdict| (verdict, position.generation()));
        });
        let (mut spent_on_blocks, gliders) = (outcome.spent_on_blocks, gliders.sightings);
        if was_played && matches!(opening, Some(Move::Block(_))) {
            spent_on_blocks[self.side] -= self.start.block_price(self.side);
        }
        Findings { was_played, fallen, spent_on_blocks, jammed_for, gliders, verdict }
    }
}

fn count_jams(position: &Position, so_far: PerSide<u32>) -> PerSide<u32> {
    PerSide::from_fn(|side| so_far[side] + u32::from(position.is_jammed(side)))
}

impl Findings {
    pub fn has_lost(&self, side: Side, core: usize) -> bool {
        self.fallen[side] >> core & 1 == 1
    }
}
