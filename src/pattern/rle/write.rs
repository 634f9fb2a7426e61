//! Writes RLE that Golly reads back at the same position and generation.

use std::fmt::Write;

use crate::{
    life::{Area, Board, LiveCells, MAX_WORDS, PlaneFull, Rule, Shape},
    pattern::{Fault, Pattern, PatternError},
};

const LINE_LENGTH: usize = 70;

/// Refuses what could not be read again.
pub fn write(pattern: &Pattern) -> Result<String, PatternError> {
    let shape = pattern.cells.to_shape().map_err(Fault::Plane)?;
    // Only a tree can hold what would not fit on a board once it was listed.
    let is_tree = matches!(pattern.cells, LiveCells::Tree(_));
    if shape.words().len() > MAX_WORDS || is_tree && Board::with_shape(pattern.spec.surface, &shape).is_err() {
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

    Ok(with_cells(Runs { text: lines.join("\n"), column: 0, line_length: LINE_LENGTH }, &shape, bounds) + "\n")
}

/// Writes a header and one unbroken line, for programs. The top left cell is the area's, whether or not it is alive.
pub fn write_area(shape: &Shape, area: Area) -> String {
    let text = format!("x = {}, y = {}, rule = {}\n", area.width, area.height, Rule::LIFE);
    with_cells(Runs { text, column: 0, line_length: usize::MAX }, shape, area)
}

fn with_cells(mut runs: Runs, shape: &Shape, bounds: Area) -> String {
    let (mut x, mut y, mut live_run) = (bounds.x, bounds.y, 0);
    for cell in shape.cells() {
        if (cell.x, cell.y) != (x, y) {
            runs.push(std::mem::take(&mut live_run), 'o');
            runs.push(cell.y - y, '$');
            runs.push(cell.x - if cell.y == y { x } else { bounds.x }, 'b');
        }
        (x, y, live_run) = (cell.x + 1, cell.y, live_run + 1);
    }
    runs.push(live_run, 'o');
    runs.push(1, '!');
    runs.text
}

struct Runs {
    text: String,
    column: usize,
    line_length: usize,
}

impl Runs {
    fn push(&mut self, count: i64, symbol: char) {
        let length = match count {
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
        self.text.push(symbol);
        self.column += length;
    }
}
