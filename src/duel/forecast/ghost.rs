//! One future of a move, generation by generation, for playing it forward on the board.

use super::{Forecast, Prospect, future::Futures};
use crate::{
    duel::{Base, Move},
    life::{Cell, Grid, Rule},
};

pub struct Ghost {
    /// One for each generation, from the move until what it causes has settled.
    pub frames: Vec<GhostFrame>,
    /// The cells that a ship passes through before it meets anything.
    pub path: Grid,
    /// Where the ship first meets something.
    pub impact: Option<Cell>,
    /// How many frames the ship takes to its impact.
    pub flight: usize,
    /// Every other cell that the move brings to life.
    pub blast: Grid,
}

pub struct GhostFrame {
    /// The cells that live only because of the move.
    pub caused: Grid,
    /// Cells that would live anyway but are not alive yet, such as those of the ship that it meets.
    pub bystanders: Grid,
}

impl Ghost {
    pub(super) fn new(futures: &Futures, action: Move, forecast: &Forecast) -> Self {
        let (start, side, index) = (&futures.start, futures.side, forecast.example);
        let mut without = BoardsWithoutMove(vec![start.board().clone()]);
        futures.play(None, index, |next, _| without.0.push(next.board().clone()));

        let blank = start.board().blank();
        let mut ghost = Self { frames: Vec::new(), path: blank.clone(), impact: None, flight: 0, blast: blank.clone() };
        if forecast.prospect == Prospect::Unplayable {
            return ghost;
        }
        // A ship is followed by flying a twin of it on an empty board.
        let mut twin = matches!(action, Move::Fire(_)).then(|| start.placement(side, action).alone_on(blank));
        futures.play(Some(action), index, |next, is_played| {
            if is_played {
                let frame =
                    GhostFrame::of(next.board(), without.after(next.generation() - start.generation()), start.board());
                match twin.as_mut().filter(|_| ghost.impact.is_none()) {
                    Some(twin) => ghost.fly(twin, next.board(), start.base(side)),
                    None => ghost.blast.union_with(&frame.caused),
                }
                ghost.frames.push(frame);
            }
        });
        let last_change = ghost.frames.windows(3).rposition(|frames| frames[0].caused != frames[2].caused);
        ghost.frames.truncate(last_change.map_or(1, |index| index + 3));
        ghost
    }

    /// The flight ends when the ship loses a cell that its twin has, or reaches the far wall.
    fn fly(&mut self, twin: &mut Grid, board: &Grid, base: &Base) {
        self.flight += 1;
        twin.step(Rule::LIFE);
        self.path.union_with(twin);
        let is_whole = twin.count_with(board, board.area(), |twin, board| twin & !board) == 0;
        let depth = |cell: &Cell| base.column(cell.x);
        let nose = twin.cells_in(board.area()).max_by_key(depth);
        self.impact = nose.filter(|nose| !is_whole || depth(nose) == board.area().width - 1);
    }
}

impl GhostFrame {
    fn of(board: &Grid, without_the_move: &Grid, present: &Grid) -> Self {
        let (mut caused, mut bystanders) = (board.clone(), board.clone());
        caused.subtract(without_the_move);
        bystanders.subtract(&caused);
        bystanders.subtract(present);
        Self { caused, bystanders }
    }
}

/// The boards of the future in which the move is not played.
struct BoardsWithoutMove(Vec<Grid>);

impl BoardsWithoutMove {
    /// A rollout stops once the board is quiet, and from then on its last two generations repeat.
    fn after(&self, generations: u32) -> &Grid {
        let (wanted, last) = (generations as usize, self.0.len() - 1);
        &self.0[wanted.min(last - (wanted + last) % 2)]
    }
}
