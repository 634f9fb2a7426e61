//! MCell's format, in which every line has a tag, and the cells are RLE with letters of its own.

use super::{
    Pattern, PatternError, Reading,
    lines::{Line, Lines, is_space, without_markup},
    rle::{Alphabet, CellReader},
};
use crate::life::{Cell, RuleSpec};

pub fn read(lines: Lines) -> Reading {
    const MOST_LINES_OF_PROSE: usize = 200;
    let mut start = lines.clone().take(MOST_LINES_OF_PROSE);
    start.any(|line| line.text.starts_with("#MCell")).then(|| read_tags(lines))
}

fn read_tags(lines: Lines) -> Result<Pattern, PatternError> {
    let fields = lines.map(|line| {
        let (tag, value) = line.text.split_once(is_space).unwrap_or((line.text, ""));
        (tag, Line { text: value.trim(), ..line })
    });
    let first = |wanted: &[&str]| fields.clone().find(|(tag, _)| wanted.contains(tag)).map(|(_, value)| value);
    let mut pattern = Pattern::default();
    // A `#GOLLY` line names the rule where MCell's own notation is one that Golly does not read.
    if let Some(rule) = first(&["#GOLLY"]).or(first(&["#RULE"])) {
        pattern.set_rule(rule.text, rule.number, "")?;
    }
    if let Some(size) = first(&["#BOARD"]) {
        let letter = if first(&["#WRAP"]).is_some_and(|wrap| wrap.text == "1") { 'T' } else { 'P' };
        let suffix = format!(":{letter}{}", size.text.replace(['x', 'X'], ","));
        let spec = RuleSpec::split(&suffix).and_then(|(_, surface)| RuleSpec::new(pattern.spec.rule.clone(), surface));
        pattern.spec = spec.map_err(|error| size.error(error))?;
    }
    let mut cells = CellReader::at(Alphabet::MCell, (0, 0));
    for (tag, value) in fields {
        match tag {
            "#L" => cells.read(without_markup(value.text)).map_err(|fault| value.error(fault))?,
            "#N" => pattern.notes.set_name(value.text),
            "#D" => pattern.notes.comment(value.text),
            _ => {}
        }
    }
    Ok(Pattern { cells: cells.into_shape()?.centred_on(Cell::default()).into(), ..pattern })
}
