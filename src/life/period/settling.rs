//! Tells, cheaply enough to be asked again and again, whether a board will go on as it is for ever.

use super::{Behaviour, Budget, budget::stored_words, identify, repeat::first_return};
use crate::life::{Board, Edges, Shape, Surface, Universe};

/// This much work takes some tens of milliseconds.
const BUDGET: u64 = 16_000_000;
/// From this many words on, the budget pays for few generations of a bounded board.
const LARGE_BOARD: u64 = 50_000;
/// The most words with live cells that are worth moving off a large board.
const SMALL_PATTERN: usize = 20_000;
/// Nothing moves faster than a cell a generation, so a pattern this far from the edges can be run for as long.
const MARGIN: i64 = 256;

/// Returns the board's behaviour if it is sure to last, and `None` if it is not or finding out would take too long.
pub async fn settled(universe: Universe) -> Option<Behaviour> {
    let has_dead_edges = universe.board.surface().edges() == Some(Edges::Dead);
    let behaviour = match moved_to_plane(&universe.board) {
        Some(board) => first_return(Universe { board, ..universe }, MARGIN as u64, &mut Budget::new(BUDGET)).await,
        // The budget is too small to recognise even a still life on this board.
        None if stored_words(&universe.board) > BUDGET / 4 => return None,
        None => identify(universe, BUDGET).await,
    };
    let will_crash = has_dead_edges && behaviour.is_spaceship();
    (behaviour.has_settled() && !will_crash).then_some(behaviour)
}

/// A small pattern far from a large board's edges does the same on the plane, where empty space costs nothing.
fn moved_to_plane(board: &Board) -> Option<Board> {
    let area = board.surface().area().filter(|_| stored_words(board) >= LARGE_BOARD)?;
    let words: Vec<_> = board.words_in(area).take(SMALL_PATTERN + 1).collect();
    if words.len() > SMALL_PATTERN || !words.iter().all(|word| area.encloses(word.bounds().grown(MARGIN))) {
        return None;
    }
    Board::with_shape(Surface::Plane, &Shape::from_iter(words)).ok()
}
