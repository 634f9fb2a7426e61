//! One side's part of an arena, laid out on the board: its cores, danger lines, zone, launch pads and ships.

use std::{
    ops::RangeInclusive,
    sync::{Arc, OnceLock},
};

use super::{
    limits::check_base,
    spec::{BaseSpec, Ships},
};
use crate::{
    duel::{Move, Shot, Side},
    json::require,
    life::{Area, Cell, Edges, Grid, Rule},
    pieces::{Core, Piece, Placement, Role},
    text::excerpt,
};

pub const CORE_SIZE: i64 = 4;
/// A beacon is two blocks that touch at a corner. These are their offsets in depth and in rows.
const BEACON_BLOCKS: [i64; 2] = [0, 2];
/// A shield must be down before a ship's nose comes this close to the zone.
const SHIELD_CLEARANCE: i64 = 3;
/// A shield is watched for this many generations more than its ship would take to cross the board.
const SHIELD_AFTERMATH: u32 = 100;
/// Cells that are further than this from a new ship cannot disturb it.
const SHIP_MARGIN: i64 = 2;

#[derive(Clone, Debug)]
pub struct Base {
    pub side: Side,
    pub spec: BaseSpec,
    pub cores: Vec<Core>,
    /// Innermost first.
    pub danger_lines: Vec<Area>,
    /// Copies of an arena share them, so that each shield is found only once.
    pub offers: Arc<[Offer]>,
    board: Area,
}

/// A ship that a side can come by. Where ships are dealt the price is 0, and where they are bought the odds are.
#[derive(Clone, Debug)]
pub struct Offer {
    pub ship: Piece,
    pub price: u32,
    pub odds: u32,
    /// The depth of its nose at launch.
    nose: i64,
    /// The first and the last row that it can fly on.
    rows: [i64; 2],
    /// The launch pad for row 0, which is the same either way up.
    pad: Area,
    /// The depth and the top row of the block that stops the ship, for row 0 and not flipped. It is found at first use.
    shield: OnceLock<Option<(i64, i64)>>,
}

impl Base {
    /// A ship's name is looked up in `ships` first, and then in the catalogue.
    pub(super) fn new(side: Side, spec: &BaseSpec, board: Area, ships: &[Piece]) -> Result<Self, String> {
        check_base(spec, [board.width, board.height])?;
        let mut base =
            Self { side, spec: spec.clone(), cores: vec![], danger_lines: vec![], offers: Arc::new([]), board };
        base.cores = spec.core_rows.iter().map(|&top| base.core_at(top)).collect();
        base.danger_lines = spec.danger_lines.iter().map(|&depth| base.band(depth..=depth)).collect();
        let listed: Vec<_> = match &spec.supplies.ships {
            Ships::Dealt { odds, .. } => odds.iter().map(|(name, odds)| (name, 0, *odds)).collect(),
            Ships::Bought(prices) | Ships::Fleet { prices, .. } => {
                prices.iter().map(|(name, price)| (name, *price, 0)).collect()
            }
        };
        let offer = |(name, price, odds): (&String, u32, u32)| {
            let found = ships.iter().copied().find(|ship| ship.name() == name).or_else(|| Piece::named(name));
            let ship = found.filter(|piece| piece.spec().role == Role::Ship);
            let ship = ship.ok_or_else(|| format!("\"ships\" names \"{}\", which is no ship", excerpt(name)))?;
            base.lay_out_offer(ship, price, odds)
        };
        base.offers = listed.into_iter().map(offer).collect::<Result<_, _>>()?;
        Ok(base)
    }

    fn core_at(&self, top: i64) -> Core {
        let (depth, mut beacon) = (self.spec.core_depth, self.blank_board());
        for offset in BEACON_BLOCKS {
            let block = self.area(depth + offset..=depth + offset + 1, top + offset..=top + offset + 1);
            block.cells().for_each(|cell| beacon.set(cell, true));
        }
        Core::new(&beacon, self.area(depth..=depth + CORE_SIZE - 1, top..=top + CORE_SIZE - 1), 2)
    }

    /// Works out where a ship starts, if it has room to be launched at all.
    fn lay_out_offer(&self, ship: Piece, price: u32, odds: u32) -> Result<Offer, String> {
        let BaseSpec { pad_depths: [near, far], pad_reach, firing_rows: [top, bottom], zone_end, .. } = self.spec;
        let (upright, name) = (ship.at(Cell::default()).bounds(), ship.name());
        let (length, reach) = (upright.width, (-upright.y).max(upright.rows().end - 1));
        let ahead = if self.spec.launch_by_tail { length - 1 } else { 0 };
        let (least, most) = (zone_end + length + SHIP_MARGIN - ahead, self.board.width / 2 - 3 - ahead);
        require("launch_depth", self.spec.launch_depth >= least, format!("{least} or more for {name}"))?;
        require("launch_depth", self.spec.launch_depth <= most, format!("{most} or less for {name}"))?;
        let (first, last) = (reach + SHIP_MARGIN, self.board.height - 1 - reach - SHIP_MARGIN);
        let (nose, rows) = (self.spec.launch_depth + ahead, [top.max(first), bottom.min(last)]);
        require("firing_rows", rows[0] <= rows[1], format!("partly within [{first}, {last}] for {name}"))?;
        let hull = self.area(nose + 1 - length..=nose, -reach..=reach);
        let pad = self.area(near..=far, -pad_reach..=pad_reach).union(hull.grown(SHIP_MARGIN));
        Ok(Offer { ship, price, odds, nose, rows, pad, shield: OnceLock::new() })
    }

    pub fn blank_board(&self) -> Grid {
        Grid::new(self.board.width, self.board.height, Edges::Dead)
    }

    /// Turns a depth into a column of the board, and equally a column into a depth.
    pub fn column(&self, depth: i64) -> i64 {
        match self.side {
            Side::Left => depth,
            Side::Right => self.board.width - 1 - depth,
        }
    }

    pub fn area(&self, depths: RangeInclusive<i64>, rows: RangeInclusive<i64>) -> Area {
        let x = self.column(*depths.start()).min(self.column(*depths.end()));
        Area::new(x, *rows.start(), depths.end() - depths.start() + 1, rows.end() - rows.start() + 1)
    }

    /// The board's full height between two depths.
    pub fn band(&self, depths: RangeInclusive<i64>) -> Area {
        self.area(depths, 0..=self.board.height - 1)
    }

    /// Where no terrain may lie: round the cores, and on the danger lines.
    pub fn closed_to_terrain(&self) -> impl Iterator<Item = Area> {
        self.cores.iter().map(|core| core.area.grown(2)).chain(self.danger_lines.iter().copied())
    }

    /// Where the side may place blocks.
    pub fn zone(&self) -> Area {
        self.band(0..=self.spec.zone_end)
    }

    /// The depth of the foremost block that fits in the zone.
    pub fn front_depth(&self) -> i64 {
        self.spec.zone_end - 1
    }

    /// A block on `depth` and the column beyond it, moved onto the board if it would stick out.
    pub fn block_at(&self, depth: i64, top: i64) -> Move {
        let top = top.clamp(0, self.board.height - 2);
        Move::Block(self.area(depth..=depth + 1, top..=top + 1).corner())
    }

    /// The square that a purge empties, as far as it is in the zone.
    pub fn purge_area(&self, centre: Cell) -> Area {
        Area::around(centre, self.spec.supplies.purges.unwrap_or_default().reach).intersection(self.zone())
    }

    pub fn firing_rows(&self, ship: Piece) -> RangeInclusive<i64> {
        let [first, last] = self.offer(ship).map_or(self.spec.firing_rows, |offer| offer.rows);
        first..=last
    }

    pub fn nearest_firing_row(&self, ship: Piece, row: i64) -> i64 {
        let rows = self.firing_rows(ship);
        row.clamp(*rows.start(), *rows.end())
    }

    pub fn shots(&self, ship: Piece) -> impl Iterator<Item = Shot> + use<> {
        self.firing_rows(ship).flat_map(move |row| [false, true].map(|flipped| Shot { ship, row, flipped }))
    }

    /// The depth of a ship's nose as it is launched.
    pub fn nose_depth(&self, ship: Piece) -> i64 {
        self.offer(ship).map_or(self.spec.launch_depth, |offer| offer.nose)
    }

    pub fn offer(&self, ship: Piece) -> Option<&Offer> {
        self.offers.iter().find(|offer| offer.ship == ship)
    }

    /// The area that must be empty for a launch. A ship that the side does not have has none.
    pub fn pad(&self, shot: Shot) -> Area {
        self.offer(shot.ship).map(|offer| offer.pad.shifted(0, shot.row)).unwrap_or_default()
    }

    /// Places a ship as it leaves the pad.
    pub fn launch(&self, shot: Shot) -> Placement {
        let nose = Cell::new(self.column(self.nose_depth(shot.ship)), shot.row);
        Placement { mirrored: self.side == Side::Right, flipped: shot.flipped, ..shot.ship.at(nose) }
    }

    /// The generations that a ship takes from its pad to the far wall.
    pub fn crossing_time(&self, ship: Piece) -> u32 {
        ship.time_to_fly(self.board.width - self.nose_depth(ship))
    }

    /// The standing block with which this side stops an enemy's shot cleanly, if the ship can be stopped that way.
    pub fn shield(&self, enemy: &Base, shot: Shot) -> Option<Move> {
        let (depth, row) = (*enemy.offer(shot.ship)?.shield.get_or_init(|| self.find_shield(enemy, shot.ship)))?;
        let top = if shot.flipped { shot.row - row - 1 } else { shot.row + row };
        (0..self.board.height - 1).contains(&top).then(|| self.block_at(depth, top))
    }

    /// Tries a block in each place at the front of the zone. Of those that keep the ship off the danger lines, the one
    /// that leaves the fewest cells is its shield.
    fn find_shield(&self, enemy: &Base, ship: Piece) -> Option<(i64, i64)> {
        let launch = enemy.launch(Shot { ship, row: self.board.height / 2, flipped: false });
        let cells_left = |(depth, top): (i64, i64)| {
            let block = self.area(depth..=depth + 1, top..=top + 1);
            let mut board = Piece::block().at(block.corner()).alone_on(launch.alone_on(self.blank_board()));
            let is_clean = (0..enemy.crossing_time(ship) + SHIELD_AFTERMATH).all(|_| {
                board.step(Rule::LIFE);
                !self.danger_lines.iter().any(|&line| board.any_in(line))
            });
            is_clean.then(|| (board.population(), (depth, top - launch.anchor.y)))
        };
        // A block that the ship only grazes is the likeliest, so the search spreads from one row clear of its underside.
        let mut tops: Vec<_> = launch.bounds().grown(SHIP_MARGIN + 2).rows().collect();
        tops.sort_by_key(|top| top.abs_diff(launch.bounds().rows().end + 1));
        let places = [0, 1].into_iter().flat_map(|back| tops.iter().map(move |&top| (self.front_depth() - back, top)));
        places.filter_map(cells_left).min_by_key(|&(cells, _)| cells).map(|(_, place)| place)
    }

    pub fn has_time_for_shield(&self, ship: Area) -> bool {
        !self.band(0..=self.spec.zone_end + SHIELD_CLEARANCE).overlaps(ship)
    }
}
