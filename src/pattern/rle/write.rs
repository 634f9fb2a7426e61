//! Writes RLE that Golly reads back at the same position and generation.

use std::fmt::Write;

use crate::{
    life::{Area, Board, LiveCells, MAX_STATE_CELLS, MAX_WORDS, PlaneFull, Rule, Shape},
    pattern::{Fault, Pattern, PatternError},
};

const LINE_LENGTH: usize = 70;

/// Refuses what could not be read again. A rule from a file follows the cells, where Golly takes it for a comment.
pub fn write(pattern: &Pattern) -> Result<String, PatternError> {
    let shape = pattern.cells.to_shape().map_err(Fault::Plane)?;
    // Only a tree can hold what would not fit on a board once it was listed.
    let is_tree = matches!(pattern.cells, LiveCells::Tree(_));
    let has_too_many_states = pattern.spec.rule.states() > 2 && shape.population() > MAX_STATE_CELLS as u64;
    if shape.words().len() > MAX_WORDS
        || has_too_many_states
        || is_tree && Board::with_shape(pattern.spec.surface, &shape).is_err()
    {
        return Err(Fault::Plane(PlaneFull::TooManyToList).into());
    }
    let bounds = shape.bounds().unwrap_or_default();
    // Golly looks for this line only at the very top.
    let mut lines = vec![format!("#CXRLE Pos={},{}", bounds.x, bounds.y)];
    if pattern.generation > 0 {
        lines[0] += &format!(" Gen={}", pattern.generation);
    }
    lines.extend(pattern.notes.tagged_lines());
    lines.push(format!("x = {}, y = {}, rule = {}\n", bounds.width, bounds.height, pattern.spec));

    let has_states = pattern.spec.rule.states() > 2;
    let cells =
        with_cells(Runs { text: lines.join("\n"), column: 0, line_length: LINE_LENGTH, has_states }, &shape, bounds);
    Ok(cells + "\n" + pattern.spec.rule.source().unwrap_or_default())
}

/// Writes a header and one unbroken line, for programs. The top left cell is the area's, whether or not it is alive.
pub fn write_area(shape: &Shape, area: Area) -> String {
    let text = format!("x = {}, y = {}, rule = {}\n", area.width, area.height, Rule::LIFE);
    with_cells(Runs { text, column: 0, line_length: usize::MAX, has_states: false }, shape, area)
}

fn with_cells(mut runs: Runs, shape: &Shape, bounds: Area) -> String {
    let (mut x, mut y, mut run, mut run_state) = (bounds.x, bounds.y, 0, 1);
    for (cell, state) in shape.states() {
        if (cell.x, cell.y, state) != (x, y, run_state) {
            runs.push_cells(std::mem::take(&mut run), run_state);
            runs.push(cell.y - y, None, '$');
            runs.push_cells(cell.x - if cell.y == y { x } else { bounds.x }, 0);
        }
        (x, y, run, run_state) = (cell.x + 1, cell.y, run + 1, state);
    }
    runs.push_cells(run, run_state);
    runs.push(1, None, '!');
    runs.text
}

struct Runs {
    text: String,
    column: usize,
    line_length: usize,
    has_states: bool,
}

impl Runs {
    fn push_cells(&mut self, count: i64, state: u8) {
        match (state.checked_sub(1), self.has_states) {
            (None, false) => self.push(count, None, 'b'),
            (Some(_), false) => self.push(count, None, 'o'),
            (None, true) => self.push(count, None, '.'),
            (Some(index), true) => {
                self.push(count, (index >= 24).then(|| (b'o' + index / 24).into()), (b'A' + index % 24).into())
            }
        }
    }

    fn push(&mut self, count: i64, prefix: Option<char>, symbol: char) {
        let length = usize::from(prefix.is_some())
            + match count {
                ..=0 => return,
                1 => 1,
                _ => count.ilog10() as usize + 2,
            };
        if self.column + length > self.line_length {
            self.text.push('\n');
            self.column = 0;
        }
        if count > 1 {
            write!(self.text, "{count}").expect("a String accepts every write");
        }
        self.text.extend(prefix);
        self.text.push(symbol);
        self.column += length;
    }
}
