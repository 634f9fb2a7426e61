//! The ant itself. Only its own methods change where it is and which way it faces.

use crate::life::Cell;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum EdgeBehaviour {
    /// Come back in at the opposite edge
    #[default]
    Wrap,
    /// Turn about in place
    Reverse,
    /// Stay put, and turn again in the next step
    Turn,
}

/// Rows and columns count from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ant {
    row: i32,
    column: i32,
    /// The change of row and of column in a step forward.
    forward: (i32, i32),
}

impl Ant {
    pub(super) fn facing_up(row: i32, column: i32) -> Self {
        Self { row, column, forward: (-1, 0) }
    }

    pub fn row(self) -> i32 {
        self.row
    }

    pub fn column(self) -> i32 {
        self.column
    }

    pub fn cell(self) -> Cell {
        Cell::new(self.column.into(), self.row.into())
    }

    pub fn forward(self) -> (i32, i32) {
        self.forward
    }

    pub(super) fn turn(&mut self, left: bool) {
        let (down, right) = self.forward;
        // The turns are as good as random, so a branch would be guessed wrong half the time.
        self.forward = std::hint::select_unpredictable(left, (-right, down), (right, -down));
    }

    /// Moves the ant one cell forward. Returns false if an edge kept it on its cell.
    pub(super) fn advance(&mut self, rows: i32, columns: i32, edges: EdgeBehaviour) -> bool {
        let (down, right) = self.forward;
        let (row, column) = (self.row + down, self.column + right);
        if (0..rows).contains(&row) && (0..columns).contains(&column) {
            (self.row, self.column) = (row, column);
            return true;
        }
        match edges {
            EdgeBehaviour::Wrap => (self.row, self.column) = (row.rem_euclid(rows), column.rem_euclid(columns)),
            EdgeBehaviour::Reverse => self.turn_about(),
            EdgeBehaviour::Turn => {}
        }
        edges == EdgeBehaviour::Wrap
    }

    /// Undoes an `advance`. It must not be called for a move that was skipped at an edge.
    pub(super) fn retreat(&mut self, rows: i32, columns: i32, edges: EdgeBehaviour) {
        self.turn_about();
        self.advance(rows, columns, edges);
        self.turn_about();
    }

    fn turn_about(&mut self) {
        self.forward = (-self.forward.0, -self.forward.1);
    }
}
