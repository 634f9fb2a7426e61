//! The geometry of the field: where blocks may go, and where ships start. Depths count from a side's own edge.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::{Move, Shot, Side};
use crate::{
    life::{Area, Cell},
    pieces::{Piece, Placement},
};

/// A shield must be down before a ship's nose comes this close to the zone.
const SHIELD_CLEARANCE: i64 = 3;

/// A pair is the first and the last.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Field {
    /// Of a core's nearer column.
    pub core_depth: i64,
    /// The last depth that a block may cover.
    pub zone_end: i64,
    pub pad_depths: [i64; 2],
    /// Rows of the pad above and below the aimed one.
    pub pad_reach: i64,
    /// Where a new ship's nose is.
    pub launch_depth: i64,
    /// A lane runs from the launch to here, just short of the enemy's cores.
    pub lane_end: i64,
    pub firing_rows: [i64; 2],
    pub reef_depths: [i64; 2],
}

impl Field {
    pub fn firing_rows(&self) -> RangeInclusive<i64> {
        self.firing_rows[0]..=self.firing_rows[1]
    }

    pub fn nearest_firing_row(&self, row: i64) -> i64 {
        row.clamp(self.firing_rows[0], self.firing_rows[1])
    }

    pub fn shots(&self, ship: Piece) -> impl Iterator<Item = Shot> + use<> {
        self.firing_rows().flat_map(move |row| [false, true].map(|flipped| Shot { ship, row, flipped }))
    }

    /// Where a side may place blocks.
    pub fn zone(&self, side: Side) -> Area {
        side.band(0..=self.zone_end)
    }

    /// The depth of the foremost block that fits in the zone.
    pub fn front_depth(&self) -> i64 {
        self.zone_end - 1
    }

    /// The ground behind a side's foremost block.
    pub fn home(&self, side: Side) -> Area {
        side.band(0..=self.front_depth())
    }

    /// The area that must be empty for a launch.
    pub fn pad(&self, side: Side, shot: Shot) -> Area {
        side.area(self.pad_depths[0]..=self.pad_depths[1], shot.row - self.pad_reach..=shot.row + self.pad_reach)
    }

    /// What a side's ships cross on some rows.
    pub fn lane(&self, side: Side, rows: RangeInclusive<i64>) -> Area {
        side.area(self.launch_depth..=self.lane_end, rows)
    }

    /// A ship as it leaves the pad.
    pub fn launch(&self, side: Side, shot: Shot) -> Placement {
        let nose = Cell::new(side.column(self.launch_depth), shot.row);
        Placement { mirrored: side == Side::Right, flipped: shot.flipped, ..shot.ship.at(nose) }
    }

    /// The standing block with which `defender` stops a shot cleanly, before it touches a danger line.
    pub fn shield(&self, defender: Side, shot: Shot) -> Move {
        Move::block_at(defender, self.front_depth(), if shot.flipped { shot.row - 4 } else { shot.row + 3 })
    }

    pub fn has_time_for_shield(&self, defender: Side, ship: Area) -> bool {
        !defender.band(0..=self.zone_end + SHIELD_CLEARANCE).overlaps(ship)
    }
}
