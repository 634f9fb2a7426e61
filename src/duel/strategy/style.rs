//! The reactive players, classic among them. Each keeps to one habit, and never simulates the future.

use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom},
};

use crate::{
    duel::{Move, Position, Shot, Side, referee::pad_is_clear},
    life::Area,
    pieces::Piece,
    random::{self, Stream},
};

const CHANCE_OF_AIMING: f64 = 0.3;

/// Where ships are dealt, and so are free, only the aim tells one style from another.
#[derive(Clone, Copy)]
pub struct Style {
    /// The name of its favourite ship. With none, or where that is not on offer, it draws one after each shot.
    pub ship: Option<&'static str>,
    pub reserve: Reserve,
    /// How many ships it saves up for, and then fires in a row.
    pub volley: u32,
    pub aim: RowChoice,
}

/// What a style keeps back when it fires.
#[derive(Clone, Copy)]
pub enum Reserve {
    /// Enough for so many blocks, which takes more as they grow dearer.
    Blocks(u32),
    Energy(u32),
}

#[derive(Clone, Copy)]
pub enum RowChoice {
    /// The clearest lane among so many drawn rows.
    ClearestOf(usize),
    /// The row of the enemy's first standing core.
    FirstCore,
}

impl Reserve {
    fn energy(self, position: &Position, side: Side) -> u32 {
        match self {
            // Overtime has no blocks to save for.
            Reserve::Blocks(_) if position.is_overtime() => 0,
            Reserve::Blocks(blocks) => blocks * position.block_price(side),
            Reserve::Energy(energy) => energy,
        }
    }
}

impl Style {
    pub const CLASSIC: Style =
        Style { ship: None, reserve: Reserve::Blocks(2), volley: 1, aim: RowChoice::ClearestOf(24) };

    pub const fn firing(ship: &'static str, blocks_in_reserve: u32) -> Self {
        Self { ship: Some(ship), reserve: Reserve::Blocks(blocks_in_reserve), ..Self::CLASSIC }
    }

    pub fn shot(self, position: &Position, side: Side, rng: &mut Stream) -> Option<Move> {
        let ship = self.next_ship(position, side).filter(|&ship| self.can_spare(position, side, ship))?;
        let shot = match self.aim {
            RowChoice::ClearestOf(rows) => {
                let lane = |shot: &Shot| position.arena().lane(side, shot.row - 6..=shot.row + 6);
                draw_shots(position, side, ship, rows, rng).min_by_key(|shot| position.board().count_in(lane(shot)))
            }
            RowChoice::FirstCore => {
                let row = |core: Area| position.base(side).nearest_firing_row(core.y + 1);
                let at_core = |core| Shot { ship, row: row(core), flipped: false };
                position.standing_cores(side.enemy()).map(at_core).find(|&shot| pad_is_clear(position, side, shot))
            }
        };
        shot.map(Move::Fire)
    }

    fn next_ship(self, position: &Position, side: Side) -> Option<Piece> {
        let favourite = position.ships(side).find(|ship| Some(ship.name()) == self.ship);
        // The draw stays the same until the next shot. Drawing in each generation would favour the cheapest ship.
        let since_last_shot = || random::stream(position.supplies(side).ship_ready_at.into(), &[side as u64]);
        favourite.or_else(|| position.ships(side).choose(&mut since_last_shot()))
    }

    fn can_spare(self, position: &Position, side: Side, ship: Piece) -> bool {
        let supplies = position.supplies(side);
        let (price, most) = (position.price(side, ship), position.rules(side).most_stock());
        let is_mid_volley = position.generation() == supplies.ship_ready_at;
        let wanted = price * if is_mid_volley { 1 } else { self.volley } + self.reserve.energy(position, side);
        // A full pool gains nothing by waiting.
        let is_rich = supplies.stock >= Some(wanted) || supplies.stock == most;
        price == 0 || is_rich && position.can_pay(side, price)
    }
}

/// Draws some shots, a share of them aimed at a standing core, and keeps those with a clear pad.
pub fn draw_shots(
    position: &Position,
    side: Side,
    ship: Piece,
    count: usize,
    rng: &mut Stream,
) -> impl Iterator<Item = Shot> {
    let targets: Vec<_> = position.standing_cores(side.enemy()).collect();
    let draw = move || {
        let row = match targets.choose(rng).filter(|_| rng.random_bool(CHANCE_OF_AIMING)) {
            Some(core) => core.y + random::coordinate(rng, 1..=2) + random::coordinate(rng, -4..=4),
            None => random::coordinate(rng, position.base(side).firing_rows()),
        };
        Shot { ship, row: position.base(side).nearest_firing_row(row), flipped: rng.random() }
    };
    std::iter::repeat_with(draw).take(count).filter(move |&shot| pad_is_clear(position, side, shot))
}
