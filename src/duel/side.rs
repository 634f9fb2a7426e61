//! The two sides, and geometry by *depth*: the distance in cells from a side's own edge.

use std::{
    fmt,
    ops::{Index, IndexMut, RangeInclusive},
};

use serde::{Deserialize, Serialize};

use crate::life::Area;

pub const BOARD: Area = Area::new(0, 0, 160, 90);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Left, Side::Right];

    pub fn enemy(self) -> Side {
        match self {
            Side::Left => Side::Right,
            Side::Right => Side::Left,
        }
    }

    /// The board column at a depth, and equally the depth of a column.
    pub fn column(self, depth: i64) -> i64 {
        match self {
            Side::Left => depth,
            Side::Right => BOARD.width - 1 - depth,
        }
    }

    pub fn area(self, depths: RangeInclusive<i64>, rows: RangeInclusive<i64>) -> Area {
        let x = self.column(*depths.start()).min(self.column(*depths.end()));
        Area::new(x, *rows.start(), depths.end() - depths.start() + 1, rows.end() - rows.start() + 1)
    }

    /// The board's full height between two depths.
    pub fn band(self, depths: RangeInclusive<i64>) -> Area {
        self.area(depths, 0..=BOARD.height - 1)
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(PerSide { left: "left", right: "right" }[*self])
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PerSide<T> {
    pub left: T,
    pub right: T,
}

impl<T> PerSide<T> {
    pub fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        Self { left: value(Side::Left), right: value(Side::Right) }
    }

    /// `ours` on `side`, and `theirs` opposite.
    pub fn facing(side: Side, ours: T, theirs: T) -> Self {
        match side {
            Side::Left => Self { left: ours, right: theirs },
            Side::Right => Self { left: theirs, right: ours },
        }
    }
}

impl<T> Index<Side> for PerSide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Left => &self.left,
            Side::Right => &self.right,
        }
    }
}

impl<T> IndexMut<Side> for PerSide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Left => &mut self.left,
            Side::Right => &mut self.right,
        }
    }
}
