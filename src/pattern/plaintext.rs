//! Plaintext: a picture of the cells, with comments after `!`.

use super::{
    Fault, MAX_FILE_BYTES, Pattern, PatternError, Reading,
    lines::{Line, Lines},
    sink::{self, Sink},
};
use crate::life::{Area, Cell, RuleSpec, ShapeBuilder, Surface};

const ALIVE: [char; 4] = ['O', '*', 'o', 'X'];
/// This comment of our own places the top left cell on a bounded grid, where the place decides the pattern's future.
const POSITION: &str = "!Position:";

pub fn is_row(text: &str) -> bool {
    text.chars().all(|c| c == '.' || ALIVE.contains(&c))
}

/// Whether the text is so nearly a row that skipping it as prose would hide a mistake.
pub fn is_damaged_row(text: &str) -> bool {
    !is_row(text) && text.matches(['.', 'O', '*']).count() * 2 >= text.chars().count()
}

pub fn read_row(sink: &mut ShapeBuilder, line: Line, left: i64, y: i64) -> Result<(), PatternError> {
    for (c, x) in line.text.chars().zip(left..) {
        match c {
            '.' => Ok(()),
            _ if ALIVE.contains(&c) => sink.add_cells(x, y, 1),
            _ => Err(Fault::Character(c, "a row of cells")),
        }
        .map_err(|fault| line.error(fault))?;
    }
    Ok(())
}

pub fn read(lines: Lines) -> Reading {
    let content = lines.clone().filter(|line| line.is_content());
    let rows = content.clone().filter(|line| is_row(line.text));
    let (first, last) = (rows.clone().next()?, rows.clone().last()?);
    // Among prose, a line of dots or of stars alone is punctuation.
    let has = |symbols: &[char]| rows.clone().any(|row| row.text.contains(symbols));
    let is_picture = first.number != last.number && (has(&['O']) || has(&['.']) && has(&ALIVE));
    let is_whole_text = content.clone().all(|line| is_row(line.text) || is_damaged_row(line.text));
    (is_picture || is_whole_text).then(|| read_picture(lines, first.number, last.number))
}

fn read_picture(lines: Lines, first: usize, last: usize) -> Result<Pattern, PatternError> {
    lines.check_unreadable_bytes(is_row)?;
    let (mut pattern, mut sink, mut y) = (Pattern::default(), ShapeBuilder::default(), 0);
    let mut position = None;
    for line in lines {
        if let Some(name) = line.text.strip_prefix("!Name:") {
            pattern.notes.set_name(name);
        } else if let Some(rule) = line.text.strip_prefix("!Rule:") {
            pattern.set_rule(rule, line.number, "")?;
        } else if let Some(corner) = line.text.strip_prefix(POSITION).and_then(sink::position) {
            position = Some(corner.map_err(|fault| line.error(fault))?);
        } else if line.is_comment() {
            pattern.notes.comment(&line.text[1..]);
        } else if (first..=last).contains(&line.number)
            || (first - 1..=last + 1).contains(&line.number) && is_damaged_row(line.text)
        {
            read_row(&mut sink, line, 0, y)?;
            y += 1;
        }
    }
    let shape = match (pattern.spec.surface, position) {
        (Surface::Plane, _) => sink.build(),
        (_, Some((x, y))) => sink.build().shifted(x, y),
        (_, None) => sink.build().centred_on(Cell::default()),
    };
    Ok(Pattern { cells: shape.into(), ..pattern })
}

/// Whether a pattern with these bounds could be read again.
pub fn can_hold(bounds: Area) -> bool {
    bounds.size() <= MAX_FILE_BYTES as u64 / 2 && bounds.height <= 1_000_000
}

pub fn write(pattern: &Pattern) -> Result<String, PatternError> {
    if pattern.cells.highest_state() > 1 {
        return Err(Fault::StatesInPlaintext.into());
    }
    let bounds = pattern.cells.bounds().unwrap_or_default();
    if !can_hold(bounds) {
        return Err(Fault::TooLargeForPlaintext.into());
    }
    let mut rows = vec![vec![b'.'; bounds.width.max(1) as usize]; bounds.height.max(1) as usize];
    for cell in pattern.cells.to_shape().map_err(Fault::Plane)?.cells() {
        rows[(cell.y - bounds.y) as usize][(cell.x - bounds.x) as usize] = b'O';
    }
    let name = pattern.notes.name.iter().map(|name| format!("!Name: {name}\n"));
    let rule = (pattern.spec != RuleSpec::default()).then(|| format!("!Rule: {}\n", pattern.spec));
    let position = (pattern.spec.surface != Surface::Plane).then(|| format!("{POSITION} {},{}\n", bounds.x, bounds.y));
    let comments = pattern.notes.comments.iter().map(|comment| format!("! {comment}\n"));
    let picture = rows.iter().map(|row| String::from_utf8_lossy(row).into_owned() + "\n");
    Ok(name.chain(rule).chain(position).chain(comments).chain(picture).collect())
}
