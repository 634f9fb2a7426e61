//! What a board cannot hold or run.

use super::COORDINATE_LIMIT;

/// The most words that a list of cells may have. It is enough for the largest grid, completely full.
pub const MAX_WORDS: usize = 4_300_000;

/// The most cells in a list that has states, which is again the largest grid.
pub const MAX_STATE_CELLS: usize = 1 << 28;

/// The farthest that a file may place a cell. A run stops just past the limit, and what is saved there must open again.
pub const FARTHEST: i64 = COORDINATE_LIMIT + 2 * 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlaneFull {
    #[error(
        "the pattern has reached the direct engine's limit of 100,000 tiles of 64x64 cells; HashLife can hold more"
    )]
    Memory,
    #[error("the pattern has reached the direct engine's limit of 270,000 tiles of 32x32 cells with states")]
    StateMemory,
    #[error("a Larger than Life rule runs only on the open plane, a torus or a grid with dead edges")]
    RangeOverJoins,
    #[error("this rule gives birth in empty space, so it runs only on a torus or a grid with dead edges")]
    BirthsEverywhere,
    #[error("the pattern has reached the open plane's limit of 2^60 cells from the origin")]
    Distance,
    #[error("the count of generations has reached its limit of 2^64 - 1")]
    LastGeneration,
    #[error("HashLife needs more than its memory limit of {0} MB")]
    HashLifeMemory(usize),
    #[error("the cells are scattered over more than the limit of 500,000 tiles of 64x64")]
    Scattered,
    #[error("the cells lie so far apart that the tree which holds them would be over the limit of 2 million nodes")]
    FarApart,
    #[error("the cells are over the limit of 4.3 million runs of up to 64, and only a macrocell file (.mc) holds more")]
    TooManyToList,
}
