//! Life 1.05, which places pictures with `#P`, and Life 1.06, which lists coordinates.

use super::{
    Fault, Pattern, PatternError, Reading,
    lines::{Line, Lines, is_space},
    plaintext::{is_damaged_row, is_row, read_row},
    sink::{self, Sink},
};
use crate::life::ShapeBuilder;

pub fn read_marked(lines: Lines) -> Reading {
    let starts_block = |line: Line, next: Option<Line>| {
        block_position(line.text).is_some() && next.is_some_and(|next| next.is_content() && is_row(next.text))
    };
    let mut ahead = lines.clone();
    while let Some(line) = ahead.next() {
        if is_mark(line.text, "1.06") {
            return Some(read_coordinates(ahead));
        } else if is_mark(line.text, "1.05") {
            return Some(read_blocks(ahead));
        } else if line.text.starts_with("#P") && starts_block(line, ahead.peek()) {
            return Some(read_blocks(lines));
        }
    }
    None
}

fn is_mark(text: &str, version: &str) -> bool {
    let Some((start, rest)) = text.split_at_checked("#Life".len()) else { return false };
    start.eq_ignore_ascii_case("#Life") && rest.trim_start_matches(is_space).starts_with(version)
}

pub fn read_bare(lines: Lines) -> Reading {
    let mut content = lines.clone().filter(|line| line.is_content()).peekable();
    (content.peek().is_some() && content.all(|line| sink::position(line.text).is_some()))
        .then(|| read_coordinates(lines))
}

fn block_position(text: &str) -> Option<Result<(i64, i64), Fault>> {
    match text.strip_prefix("#P")?.trim_end_matches(is_space) {
        "" => Some(Ok((0, 0))),
        numbers => sink::position(numbers),
    }
}

fn read_blocks(lines: Lines) -> Result<Pattern, PatternError> {
    lines.check_unreadable_bytes(is_row)?;
    let (mut pattern, mut sink, (mut x, mut y)) = (Pattern::default(), ShapeBuilder::default(), (0, 0));
    let last_row = lines.clone().filter(|line| line.is_content() && is_row(line.text)).last().map(|row| row.number);
    let mut in_block = false;
    for line in lines {
        if line.text.starts_with("#P ") || block_position(line.text).is_some() {
            let position = block_position(line.text).unwrap_or(Err(Fault::Malformed("#P needs two whole numbers")));
            (x, y) = position.map_err(|fault| line.error(fault))?;
            in_block = true;
        } else if line.is_comment() {
            read_comment(line, &mut pattern)?;
        } else if line.is_content()
            && (is_row(line.text)
                || is_damaged_row(line.text)
                || in_block && last_row.is_none_or(|last| line.number < last))
        {
            read_row(&mut sink, line, x, y)?;
            (y, in_block) = (y + 1, true);
        }
    }
    Ok(Pattern { cells: sink.build().into(), ..pattern })
}

fn read_coordinates(lines: Lines) -> Result<Pattern, PatternError> {
    lines.check_unreadable_bytes(|text| sink::position(text).is_some())?;
    let (mut pattern, mut sink) = (Pattern::default(), ShapeBuilder::default());
    let is_numeric = |line: &Line| line.text.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    let last_cell = lines.clone().filter(is_numeric).last().map(|line| line.number);
    for line in lines {
        if line.is_comment() {
            read_comment(line, &mut pattern)?;
        } else if line.is_content() && last_cell.is_none_or(|last| line.number <= last) {
            let position = sink::position(line.text).unwrap_or(Err(Fault::Malformed("a cell is two whole numbers")));
            position.and_then(|(x, y)| sink.add_cells(x, y, 1)).map_err(|fault| line.error(fault))?;
        }
    }
    Ok(Pattern { cells: sink.build().into(), ..pattern })
}

/// Reads a comment line of Life 1.05, Life 1.06 or macrocell.
pub fn read_comment(line: Line, pattern: &mut Pattern) -> Result<(), PatternError> {
    let (tag, rest) = split_tag(line.text);
    match tag {
        "#R" => pattern.set_rule(rest, line.number, "")?,
        "#G" => pattern.set_generation(rest.trim_matches(is_space)).map_err(|fault| line.error(fault))?,
        "#N" => pattern.notes.set_name(rest),
        "#C" | "#D" | "#O" => pattern.notes.comment(&line.text[tag.len()..]),
        _ => pattern.notes.comment(&line.text[1..]),
    }
    Ok(())
}

/// Some programs write `#R23/3`, with no space after the tag.
pub fn split_tag(text: &str) -> (&str, &str) {
    match text.strip_prefix("#R") {
        Some(rule) if starts_with_counts(rule) => ("#R", rule),
        _ => text.split_once(is_space).unwrap_or((text, "")),
    }
}

pub fn starts_with_counts(text: &str) -> bool {
    let first_word = text.split(is_space).next().unwrap_or_default();
    let counts = first_word.trim_start_matches(['B', 'b', 'S', 's']);
    counts.starts_with(|c: char| c.is_ascii_digit() || c == '/') && counts.contains(['/', 'S', 's'])
}
