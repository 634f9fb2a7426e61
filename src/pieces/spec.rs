//! A piece as its file in `assets/pieces` gives it, and the check that it behaves as the file says.

use serde::{Deserialize, Serialize};

use crate::{
    json::require,
    life::{Area, Cell, Edges, Grid, Rule},
    pattern::Pattern,
    text::is_plain,
};

const LONGEST_SIDE: i64 = 64;
const LONGEST_PERIOD: u32 = 64;

/// Replays store this too, so a new field needs a default.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PieceSpec {
    /// The id by which arenas, levels, replays and bots refer to the piece.
    pub name: String,
    pub role: Role,
    /// The tip on its card in a duel.
    #[serde(default, skip_serializing)]
    pub about: String,
    /// A ship is drawn flying to the right, and the glider down to the right.
    pub rle: String,
    /// The cell that it is placed by. For a ship, that is its nose, on the row that is aimed.
    pub anchor: [i64; 2],
    pub period: u32,
    /// How far it moves in one period.
    pub velocity: [i64; 2],
    #[serde(default)]
    pub weight: Weight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// What a side defends itself with in a duel.
    Block,
    /// An arena can offer it to be fired.
    Ship,
    Glider,
    Still,
}

/// How dangerous a ship is. It sets the sound of a launch, and the commentary remarks on a heavy one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Weight {
    #[default]
    Light,
    Middle,
    Heavy,
}

impl PieceSpec {
    /// Returns the cells as offsets from the anchor, or else names the field that is wrong.
    pub fn checked_cells(&self) -> Result<Vec<Cell>, String> {
        check_name(&self.name)?;
        let cells = cells_of(&self.rle, Area::new(0, 0, LONGEST_SIDE, LONGEST_SIDE))?;
        let (bounds, anchor, [dx, dy]) = (Area::round(cells.iter().copied()), Cell::from(self.anchor), self.velocity);
        require("anchor", bounds.contains(anchor), "inside the piece's box, which starts at [0, 0]")?;
        require("period", (1..=LONGEST_PERIOD).contains(&self.period), format!("from 1 to {LONGEST_PERIOD}"))?;
        if self.role == Role::Ship {
            require("anchor", anchor.x == bounds.x + bounds.width - 1, "in a ship's rightmost column")?;
            require("velocity", dx > 0 && dy == 0, "straight to the right for a ship, as [2, 0] is")?;
        }
        let limits = "how far the cells have moved when they come back after \"period\" generations";
        require("velocity", self.comes_back(&cells), limits)?;
        Ok(cells.into_iter().map(|cell| cell - anchor).collect())
    }

    /// Whether every cell is alive again after one period, moved by the velocity. A puffer may leave more behind.
    fn comes_back(&self, cells: &[Cell]) -> bool {
        let margin = i64::from(self.period) + 1;
        let mut board = Grid::new(LONGEST_SIDE + 2 * margin, LONGEST_SIDE + 2 * margin, Edges::Dead);
        let start = cells.iter().map(|&cell| cell + Cell::new(margin, margin));
        start.clone().for_each(|cell| board.set(cell, true));
        (0..self.period).for_each(|_| board.step(Rule::LIFE));
        let is_possible = self.velocity.iter().all(|distance| (-margin..margin).contains(distance));
        is_possible && start.into_iter().all(|cell| board.get(cell + self.velocity.into()))
    }
}

/// A name goes on cards and into terminals, so it must be short and printable.
pub fn check_name(name: &str) -> Result<(), String> {
    require("name", (1..=24).contains(&name.chars().count()) && is_plain(name), "1 to 24 printable characters")
}

/// Reads the `rle` field of a data file, whose cells must all be in `room`.
pub fn cells_of(rle: &str, room: Area) -> Result<Vec<Cell>, String> {
    let not_rle = |cause: &dyn std::error::Error| format!("\"rle\" cannot be read: {cause}");
    let shape = Pattern::parse(rle).map_err(|it| not_rle(&it))?.into_shape().map_err(|it| not_rle(&it))?;
    let limits = format!("a pattern that fits in {} x {} cells", room.width, room.height);
    require("rle", shape.bounds().is_some_and(|bounds| room.encloses(bounds)), limits)?;
    Ok(shape.cells().collect())
}
