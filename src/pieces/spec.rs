//! A piece as its file in `assets/pieces` gives it, and the check that it behaves as the file says.

use serde::{Deserialize, Serialize};

use super::free_flight::FreeFlight;
use crate::{
    json::require,
    life::{Area, Cell},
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
    /// Who discovered it, and when.
    #[serde(default, skip_serializing)]
    pub found: String,
    /// What the collection tells of it.
    #[serde(default, skip_serializing)]
    pub story: String,
    /// A ship is drawn flying to the right, and the glider down to the right.
    pub rle: String,
    /// The cell that it is placed by. For a ship, that is its nose, on the row that is aimed.
    pub anchor: [i64; 2],
    pub period: u32,
    /// How far it moves in one period.
    pub velocity: [i64; 2],
    /// Whether it leaves cells behind. Only its nose must then come back after a period.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub puffer: bool,
    #[serde(default)]
    pub duty: Duty,
    #[serde(default)]
    pub weight: Weight,
}

/// What a ship is good for. Its card says so, and the AIs go by it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Duty {
    /// It meets other ships. One reflex block stops it.
    #[default]
    Intercept,
    /// It blows up on a reflex block, and costs many more.
    Drain,
    /// It gets past a last block, and flies on to a core.
    Finish,
    /// It drains, leaves a trail, has no shield, and is hard to meet.
    Siege,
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

/// How dangerous a ship is. A heavier one leaves with a lower sound.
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
        let is_ship = self.role == Role::Ship;
        require("anchor", !is_ship || anchor.x == bounds.x + bounds.width - 1, "in a ship's rightmost column")?;
        let stated = (self.period, Cell::new(dx, dy));
        let must_recur = Vec::from_iter(cells.iter().copied().filter(|cell| !self.puffer || cell.x == anchor.x));
        let (period, Cell { x, y }) = match comes_back(&cells, &must_recur, stated) {
            true => stated,
            false => motion_of(&cells).ok_or("\"rle\" must be a pattern that comes back within 64 generations")?,
        };
        require("rle", !is_ship || x > 0 && y == 0, format!("drawn flying right, but it moves by [{x}, {y}]"))?;
        require("period\" and \"velocity", (period, Cell::new(x, y)) == stated, format!("{period} and [{x}, {y}]"))?;
        Ok(cells.into_iter().map(|cell| cell - anchor).collect())
    }
}

/// Whether each of `wanted` is alive after `cells` have run for a period, moved by a distance.
fn comes_back(cells: &[Cell], wanted: &[Cell], (period, distance): (u32, Cell)) -> bool {
    let mut flight = FreeFlight::new(cells, period);
    (0..period).for_each(|_| flight.step());
    let is_possible = Area::around(Cell::default(), period.into()).contains(distance);
    is_possible && wanted.iter().all(|&cell| flight.has(cell + distance))
}

/// Finds the true period and velocity, for the message about a file that states others.
fn motion_of(cells: &[Cell]) -> Option<(u32, Cell)> {
    let corner = |cells: &[Cell]| Area::round(cells.iter().copied()).corner();
    let generations = FreeFlight::generations(cells, LONGEST_PERIOD);
    let same_size = (0..).zip(generations).skip(1).filter(|(_, later)| later.len() == cells.len());
    let mut motions = same_size.map(|(period, later)| (period, corner(&later) - corner(cells)));
    motions.find(|&motion| comes_back(cells, cells, motion))
}

pub const LONGEST_NAME: usize = 24;

/// A name goes on cards and into terminals, so it must be short and printable.
pub fn check_name(name: &str) -> Result<(), String> {
    let is_fit = name.chars().count() <= LONGEST_NAME && is_plain(name);
    require("name", is_fit, format!("at most {LONGEST_NAME} printable characters"))
}

/// Reads the `rle` field of a data file, whose cells must all be in `room`.
pub fn cells_of(rle: &str, room: Area) -> Result<Vec<Cell>, String> {
    let not_rle = |cause: &dyn std::error::Error| format!("\"rle\" cannot be read: {cause}");
    let shape = Pattern::parse(rle).map_err(|it| not_rle(&it))?.into_live_shape().map_err(|it| not_rle(&it))?;
    let limits = format!("a pattern that fits in {} x {} cells", room.width, room.height);
    require("rle", shape.bounds().is_some_and(|bounds| room.encloses(bounds)), limits)?;
    Ok(shape.cells().collect())
}
