//! The limits that a level is checked against, since its file may come from anyone.

use std::{ops::RangeInclusive, sync::LazyLock};

use super::{Level, LevelError};
use crate::{
    life::Area,
    pieces::Piece,
    text::{grouped, is_plain},
};

pub const SIDES: RangeInclusive<u64> = 8..=128;
pub const GENERATIONS: RangeInclusive<u64> = 1..=1000;
/// The most zones, the most goals, and the most pieces in the hand.
pub const MOST_OF_EACH: usize = 12;
/// The lengths of texts are counted in characters.
pub const LONGEST_TITLE: usize = 40;
pub const LONGEST_SENTENCE: usize = 120;
/// What a hand can hold.
pub static PIECES: LazyLock<[Piece; 6]> =
    LazyLock::new(|| ["block", "light", "glider", "boat", "long boat", "eater"].map(Piece::built_in));
pub const PIECE_NAMES: &str = "made of \"block\", \"light\", \"glider\", \"boat\", \"long boat\" and \"eater\"";
const GOALS: &str = "protect\", \"destroy\" and \"clear";

pub fn tray_order(piece: &Piece) -> Option<usize> {
    PIECES.iter().position(|other| other == piece)
}

pub fn check(level: &Level) -> Result<(), LevelError> {
    for (field, text, most) in [
        ("id", &level.id, LONGEST_TITLE),
        ("title", &level.title, LONGEST_TITLE),
        ("sentence", &level.sentence, LONGEST_SENTENCE),
        ("hint", &level.hint, LONGEST_SENTENCE),
    ] {
        require(field, text.chars().count() <= most && is_plain(text), format!("at most {most} printable characters"))?;
    }
    for (field, number, range) in [
        ("width", level.board.width as u64, SIDES),
        ("height", level.board.height as u64, SIDES),
        ("generations", level.generations.into(), GENERATIONS),
    ] {
        require(field, range.contains(&number), format!("from {} to {}", range.start(), grouped(*range.end())))?;
    }
    for (field, count) in [("zones", level.zones.len()), (GOALS, level.goals.len()), ("hand", level.hand.len())] {
        require(field, count <= MOST_OF_EACH, format!("at most {MOST_OF_EACH} in all"))?;
    }
    require("hand", level.hand.iter().all(|piece| PIECES.contains(piece)), PIECE_NAMES.to_owned())?;

    let on_board = || format!("on the board of {} x {}", level.board.width, level.board.height);
    let fits = |area: Area| !area.is_empty() && level.board.encloses(area);
    require("cells", level.cells.iter().all(|&cell| level.board.contains(cell)), on_board())?;
    require("zones", level.zones.iter().copied().all(fits), on_board())?;
    require(GOALS, level.goals.iter().all(|goal| fits(goal.area)), on_board())
}

fn require(field: &'static str, holds: bool, limits: String) -> Result<(), LevelError> {
    if holds { Ok(()) } else { Err(LevelError::OutOfLimits { field, limits }) }
}
