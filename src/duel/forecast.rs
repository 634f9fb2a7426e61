//! The AIs' foresight, put in terms that a person can use: what a shot will do, and which ships are a danger.

use super::{
    BOARD, Move, PerSide, Played, Position, Shot, Side,
    rollout::{Plan, SHOT_HORIZON, roll_out},
};
use crate::{
    life::{Area, Cell, Grid, Rule, Shape},
    pieces::Placement,
    random,
};

/// Reflex blocks have some chance in them, so a forecast is the summary of several futures.
const FUTURES: u64 = 6;
/// A collision that reaches more cells than this is an explosion. A clean stop reaches about half as many.
const EXPLOSION_CELLS: u64 = 90;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prospect {
    /// The shooter's own core falls, and would not have otherwise.
    Backfire,
    /// The shot cannot leave within the forecast's reach.
    HeldUp,
    Stopped,
    Explosion,
    CoreHit,
}

pub struct Forecast {
    pub prospect: Prospect,
    /// The share of the futures in which that happens.
    pub likelihood: f32,
    /// What the shot gains over holding fire, on the AIs' scale, where a core is worth about 600.
    pub gain: f32,
    /// The cells that the ship passes through before it meets anything.
    pub path: Grid,
    /// The cells that the collision reaches.
    pub blast: Grid,
    pub impact: Option<Cell>,
}

impl Forecast {
    /// `reflexes` says which sides block on contact.
    pub fn new(position: &Position, side: Side, shot: Shot, reflexes: PerSide<bool>) -> Self {
        let reload = position.supplies(side).ship_ready_at.saturating_sub(position.generation());
        let holding_fire = Plan { horizon: SHOT_HORIZON + reload.min(SHOT_HORIZON), ..plan_with(side, reflexes) };
        Self::summary_of((0..FUTURES).map(|index| Self::of_one_future(position, shot, holding_fire, index)).collect())
    }

    fn summary_of(mut futures: Vec<Forecast>) -> Self {
        let votes = |prospect| futures.iter().filter(|future| future.prospect == prospect).count();
        // A core is what matters, so a fair chance of one falling outranks a likelier dull result.
        let weight =
            |prospect| votes(prospect) * if matches!(prospect, Prospect::CoreHit | Prospect::Backfire) { 5 } else { 2 };
        let index = (0..futures.len()).max_by_key(|&index| weight(futures[index].prospect)).unwrap_or_default();
        let likelihood = votes(futures[index].prospect) as f32 / FUTURES as f32;
        let gain = futures.iter().map(|future| future.gain).sum::<f32>() / FUTURES as f32;
        Self { likelihood, gain, ..futures.swap_remove(index) }
    }

    /// Compares a future with the shot to the same future without it.
    fn of_one_future(position: &Position, shot: Shot, holding_fire: Plan, index: u64) -> Self {
        let (side, chance) = (holding_fire.side, random::stream(index, &[]));
        let mut calm = Calm(vec![position.board().clone()]);
        let without =
            roll_out(position, holding_fire, &mut chance.clone(), |next, _| calm.0.push(next.board().clone()));

        let mut flight = Flight::new(position, side, shot);
        let firing = Plan { opening: Some(Move::Fire(shot)), ..holding_fire };
        let with = roll_out(position, firing, &mut chance.clone(), |next, has_left| {
            if has_left {
                flight.follow(next.board(), calm.after(next.generation() - position.generation()));
            }
        });

        let loses_more = |side| with.cores_lost[side].ceil() > without.cores_lost[side].ceil();
        let prospect = if !flight.has_left {
            Prospect::HeldUp
        } else if loses_more(side) {
            Prospect::Backfire
        } else if loses_more(side.enemy()) {
            Prospect::CoreHit
        } else if flight.blast.population() > EXPLOSION_CELLS {
            Prospect::Explosion
        } else {
            Prospect::Stopped
        };
        let Flight { path, blast, impact, .. } = flight;
        Self { prospect, likelihood: 1.0, gain: with.score(side) - without.score(side), path, blast, impact }
    }
}

/// The boards of a future in which the shot is not fired.
struct Calm(Vec<Grid>);

impl Calm {
    /// A rollout stops once the board is quiet, and from then on its last two generations repeat.
    fn after(&self, generations: u32) -> &Grid {
        let (wanted, last) = (generations as usize, self.0.len() - 1);
        &self.0[wanted.min(last - (wanted + last) % 2)]
    }
}

/// Follows a ship through a future, by flying a twin of it on an empty board.
struct Flight {
    side: Side,
    twin: Grid,
    has_left: bool,
    path: Grid,
    impact: Option<Cell>,
    blast: Grid,
}

impl Flight {
    fn new(position: &Position, side: Side, shot: Shot) -> Self {
        let twin = alone_on_board(position, position.placement(side, Move::Fire(shot)));
        Self { side, has_left: false, path: twin.blank(), impact: None, blast: twin.blank(), twin }
    }

    /// `calm` is what the board would have been without the shot.
    fn follow(&mut self, board: &Grid, calm: &Grid) {
        self.has_left = true;
        if self.impact.is_none() {
            self.fly(board);
        } else {
            let mut caused = board.clone();
            caused.subtract(calm);
            self.blast.union_with(&caused);
        }
    }

    /// The flight ends when the ship loses a cell that its twin has, or reaches the far wall.
    fn fly(&mut self, board: &Grid) {
        self.twin.step(Rule::LIFE);
        self.path.union_with(&self.twin);
        let is_whole = self.twin.count_with(board, BOARD, |twin, board| twin & !board) == 0;
        let depth = |cell: &Cell| self.side.column(cell.x);
        let nose = self.twin.cells_in(BOARD).max_by_key(depth);
        self.impact = nose.filter(|nose| !is_whole || depth(nose) == BOARD.width - 1);
    }
}

fn plan_with(side: Side, reflexes: PerSide<bool>) -> Plan {
    Plan { restraint: PerSide::from_fn(|side| if reflexes[side] { 0 } else { u32::MAX }), ..Plan::new(side, None) }
}

fn alone_on_board(position: &Position, placement: Placement) -> Grid {
    let mut grid = position.board().blank();
    placement.cells().for_each(|cell| grid.set(cell, true));
    grid
}

/// An enemy ship that will bring a core down unless it is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threat {
    pub ship: Area,
    /// Whether it is likely to do so even through the reflex blocks.
    pub breaks_through: bool,
    /// The standing block that would stop it, while there is time for one.
    pub shield: Option<Move>,
}

/// `recent` are the moves of the last few hundred generations.
pub fn threats(position: &Position, defender: Side, recent: &[Played], reflexes: PerSide<bool>) -> Vec<Threat> {
    let cores_lost = |position: &Position, blocks, index| {
        let plan = plan_with(defender, PerSide::facing(defender, blocks, reflexes[defender.enemy()]));
        roll_out(position, plan, &mut random::stream(index, &[]), |_, _| {}).cores_lost[defender]
    };
    let assess = |played: &Played| {
        let Move::Fire(shot) = played.action else { return None };
        let ship = still_flying(position, *played)?;
        let absent = position.without(ship);
        let is_to_blame = |blocks, index| cores_lost(position, blocks, index) > cores_lost(&absent, blocks, index);
        let breaks_through = (0..3).filter(|&index| is_to_blame(reflexes[defender], index)).count() >= 2;
        let is_far = position.field().has_time_for_shield(defender, ship);
        (breaks_through || is_to_blame(false, 0)).then(|| Threat {
            ship,
            breaks_through,
            shield: is_far.then(|| position.field().shield(defender, shot)),
        })
    };
    recent.iter().filter(|played| played.side != defender).filter_map(assess).collect()
}

/// Where a fired ship is now, if it is whole.
fn still_flying(position: &Position, played: Played) -> Option<Area> {
    let age = position.generation().checked_sub(played.generation)?;
    let mut ship = alone_on_board(position, played.placement);
    (0..age % 4).for_each(|_| ship.step(Rule::LIFE));
    let flown = (played.side.column(1) - played.side.column(0)) * 2 * (age / 4) as i32;
    let expected: Shape = ship.words_in(BOARD).map(|word| word.shifted(flown, 0)).collect();
    expected.bounds().filter(|_| expected.cells().all(|cell| position.board().get(cell)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::duel::{Arena, Duel, Timeline, Verdict};

    const BOTH: PerSide<bool> = PerSide { left: true, right: true };
    const AT_CORE: Shot = Shot { row: 44, flipped: false };

    fn opening(blocks: u32) -> Timeline {
        let mut arena = Arena::standard().clone();
        (arena.rules.block_stock, arena.rules.first_reload) = (Some(blocks), [0, 0]);
        Timeline::new(Duel::new(arena, 1))
    }

    #[test]
    fn a_lone_ship_is_stopped_at_the_outer_line() {
        let forecast = Forecast::new(opening(4).latest().position(), Side::Left, AT_CORE, BOTH);
        assert_eq!((forecast.prospect, forecast.likelihood), (Prospect::Stopped, 1.0));
        assert!(forecast.impact.unwrap().x.abs_diff(Side::Right.column(38)) <= 2);
        assert!(forecast.path.get(Cell::new(80, 44)) && !forecast.path.get(Cell::new(130, 44)));
    }

    #[test]
    fn a_forecast_core_hit_comes_true_and_the_defender_is_warned() {
        let mut timeline = opening(0);
        assert_eq!(Forecast::new(timeline.latest().position(), Side::Right, AT_CORE, BOTH).prospect, Prospect::CoreHit);
        let harmless = Move::Fire(Shot { row: 10, flipped: true });
        timeline.play(PerSide { left: Some(harmless), right: Some(Move::Fire(AT_CORE)) }).unwrap();
        (0..150).for_each(|_| {
            let warnings = |side| threats(timeline.latest().position(), side, timeline.moves(), BOTH);
            assert!(matches!(warnings(Side::Left)[..], [Threat { breaks_through: true, .. }]));
            assert_eq!(warnings(Side::Right), []);
            timeline.play(PerSide::default()).unwrap();
        });
        assert_eq!(timeline.at(SHOT_HORIZON).position().verdict(), Some(Verdict::Won(Side::Right)));
    }
}
