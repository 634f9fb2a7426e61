//! One future of a move, generation by generation, for playing it forward on the board.

use super::{Forecast, Prospect, future::Futures};
use crate::{
    duel::{Base, Move, PerSide, Position, Shot, Side},
    life::{Area, Cell, Grid},
    pieces::Placement,
};

/// A ship's own ghost goes on for this many generations after it first meets something.
const COLLISION_TIME: usize = 40;
/// It shows other cells only this near to itself. Further off, reflexes that it knows nothing of will change them.
const SURROUNDINGS: i64 = 14;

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

        let mut ghost = Self::empty(start);
        if forecast.prospect == Prospect::Unplayable {
            return ghost;
        }
        let ship = start.placement(side, action).filter(|_| action.is_shot());
        futures.play(Some(action), index, |next, is_played| {
            if is_played {
                let frame =
                    GhostFrame::of(next.board(), without.after(next.generation() - start.generation()), start.board());
                match ship.filter(|_| ghost.impact.is_none()) {
                    Some(ship) => ghost.fly(ship, next.board(), start.base(side)),
                    None => ghost.blast.union_with(&frame.caused),
                }
                ghost.frames.push(frame);
            }
        });
        let last_change = ghost.frames.windows(3).rposition(|frames| frames[0].caused != frames[2].caused);
        ghost.frames.truncate(last_change.map_or(1, |index| index + 3));
        ghost
    }

    /// Flies a ship while nobody else moves, up to and through its first collision. If the enemy has a block for it, the
    /// flight ends at their line, since where that block will land is a matter of chance.
    pub fn of_flight(start: &Position, side: Side, shot: Shot) -> Self {
        let (base, enemy) = (start.base(side), start.base(side.enemy()));
        let mut ghost = Self::empty(start);
        let (mut with, mut without) = (start.with(base.launch(shot)), start.clone());
        let will_block = start.can_afford_block(side.enemy()) && !start.is_overtime();
        while ghost.frames.len() < ghost.flight + COLLISION_TIME
            && ghost.flight <= base.crossing_time(shot.ship) as usize
        {
            [&mut with, &mut without].into_iter().for_each(|future| future.advance(PerSide::default(), None));
            let mut frame = GhostFrame::of(with.board(), without.board(), start.board());
            frame
                .keep_bystanders_in(Area::round(base.launch(shot).body_after(ghost.flight as u32)).grown(SURROUNDINGS));
            let is_blocked = will_block && enemy.danger_lines.iter().any(|&line| frame.caused.any_in(line));
            match ghost.impact {
                None => ghost.fly(base.launch(shot), with.board(), base),
                Some(_) => ghost.blast.union_with(&frame.caused),
            }
            ghost.frames.push(frame);
            if is_blocked {
                break;
            }
        }
        ghost
    }

    fn empty(start: &Position) -> Self {
        let blank = start.board().blank();
        Self { frames: Vec::new(), path: blank.clone(), impact: None, flight: 0, blast: blank }
    }

    /// The flight ends when the ship loses one of its cells, or reaches the far wall.
    fn fly(&mut self, launch: Placement, board: &Grid, base: &Base) {
        self.flight += 1;
        let body = launch.body_after(self.flight as u32);
        body.clone().for_each(|cell| self.path.set(cell, true));
        let is_whole = body.clone().all(|cell| board.get(cell));
        let depth = |cell: &Cell| base.column(cell.x);
        let nose = body.max_by_key(depth);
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

    fn keep_bystanders_in(&mut self, area: Area) {
        let mut kept = self.bystanders.blank();
        self.bystanders.words_in(area).for_each(|word| kept.set(word, true));
        self.bystanders = kept;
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
