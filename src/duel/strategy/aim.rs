//! How a player that does not simulate chooses a row.

use rand::{RngExt, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use crate::{
    duel::{Position, Shot, Side, referee::pad_is_clear},
    life::Area,
    pieces::Piece,
    random::{self, Stream},
};

/// The share of drawn rows that are near a core.
const CHANCE_OF_AIMING: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    Anywhere,
    /// The clearest lane among so many drawn rows.
    ClearestOf(u32),
    /// The row of the enemy's first standing core.
    FirstCore,
    /// The row of the standing core that has the clearest lane.
    ClearestCore,
    /// The row of its own latest ship that is still whole, or else of the clearest core.
    BehindMyShip,
    /// The row of the standing core that is furthest from that ship, or else of the clearest core.
    OtherCore,
}

impl Aim {
    pub const CLEAR_LANE: Self = Self::ClearestOf(24);

    pub fn shot(self, position: &Position, side: Side, ship: Piece, rng: &mut Stream) -> Option<Shot> {
        let litter = |shot: &Shot| position.board().count_in(position.arena().lane(side, shot.row - 6..=shot.row + 6));
        let (base, at_cores) = (position.base(side), || shots_at_cores(position, side, ship));
        let along = |row, flipped| Some(Shot { ship, row, flipped }).filter(|&shot| pad_is_clear(position, side, shot));
        let last_row = || position.incoming(side.enemy()).next_back().map(|flight| flight.shot.row);
        match self {
            Aim::Anywhere => along(random::coordinate(rng, base.firing_rows(ship)), rng.random()),
            Aim::ClearestOf(rows) => draw_shots(position, side, ship, rows as usize, rng).min_by_key(litter),
            Aim::FirstCore => at_cores().next(),
            Aim::BehindMyShip if let Some(row) = last_row() => along(base.nearest_firing_row(ship, row), false),
            Aim::OtherCore if let Some(row) = last_row() => at_cores().max_by_key(|shot| shot.row.abs_diff(row)),
            Aim::ClearestCore | Aim::BehindMyShip | Aim::OtherCore => at_cores().min_by_key(litter),
        }
    }
}

/// A shot along the row of each standing core of the enemy's, where the pad is clear.
pub fn shots_at_cores(position: &Position, side: Side, ship: Piece) -> impl Iterator<Item = Shot> {
    let at_core =
        move |core: Area| Shot { ship, row: position.base(side).nearest_firing_row(ship, core.y + 1), flipped: false };
    position.standing_cores(side.enemy()).map(at_core).filter(move |&shot| pad_is_clear(position, side, shot))
}

/// Draws some shots, a share of them aimed at a standing core, and keeps those with a clear pad.
pub fn draw_shots(
    position: &Position,
    side: Side,
    ship: Piece,
    count: usize,
    rng: &mut Stream,
) -> impl Iterator<Item = Shot> {
    let (base, targets) = (position.base(side), Vec::from_iter(position.standing_cores(side.enemy())));
    let draw = move || {
        let row = match targets.choose(rng).filter(|_| rng.random_bool(CHANCE_OF_AIMING)) {
            Some(core) => core.y + random::coordinate(rng, 1..=2) + random::coordinate(rng, -4..=4),
            None => random::coordinate(rng, base.firing_rows(ship)),
        };
        Shot { ship, row: base.nearest_firing_row(ship, row), flipped: rng.random() }
    };
    std::iter::repeat_with(draw).take(count).filter(move |&shot| pad_is_clear(position, side, shot))
}
