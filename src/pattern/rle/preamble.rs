//! What comes before the cells in RLE: comments, and lines that give a rule, a position or a generation.

use super::header::{Header, rule_field, without_remark};
use crate::{
    life::{Area, RuleSpec, Surface},
    pattern::{
        Fault, Notes, Pattern, PatternError, life_1_0x,
        lines::{Line, Lines, is_space},
        sink,
    },
};

#[derive(Default)]
pub struct Preamble {
    pub pattern: Pattern,
    position: Option<(i64, i64)>,
    header_has_rule: bool,
}

impl Preamble {
    /// Reads the lines up to `start`, which is the header's line if there is one.
    pub fn before(start: Line, header: Option<Header>, lines: &mut Lines) -> Result<Self, PatternError> {
        let rule = header.and_then(|header| header.rule);
        let mut preamble = Self { header_has_rule: rule.is_some(), ..Self::default() };
        while let Some(line) = lines.next().filter(|line| line.number < start.number) {
            preamble.read(line, "")?;
        }
        if let Some(rule) = rule {
            preamble.pattern.set_rule(rule, start.number, lines.rest())?;
        }
        Ok(preamble)
    }

    /// `rest` is the text that may carry a rule's file.
    pub fn read(&mut self, line: Line, rest: &str) -> Result<(), PatternError> {
        let in_comment = || rule_comment(line.text).filter(|_| !self.header_has_rule);
        match line.text.strip_prefix("#r ").or_else(|| rule_field(line.text)).or_else(in_comment) {
            Some(rule) => self.pattern.set_rule(rule, line.number, rest),
            None => self.read_text(line.text).map_err(|fault| line.error(fault)),
        }
    }

    fn read_text(&mut self, text: &str) -> Result<(), Fault> {
        if let Some(fields) = text.strip_prefix("#CXRLE") {
            for (key, value) in fields.split(is_space).filter_map(|field| field.split_once('=')) {
                match key {
                    "Pos" => {
                        self.position = Some(sink::position(value).ok_or(Fault::Malformed("Pos needs two numbers"))??)
                    }
                    "Gen" => self.pattern.set_generation(value)?,
                    _ => {}
                }
            }
        } else if text.strip_prefix(['x', 'X']).is_some_and(|rest| rest.trim_start_matches(is_space).starts_with('=')) {
            // Going on without it could run the cells under the wrong rule.
            return Err(Fault::Malformed("the header should read like x = 3, y = 3, rule = B3/S23"));
        } else {
            read_comment(text, &mut self.pattern.notes);
        }
        Ok(())
    }

    /// Where the top left cell goes. On a bounded grid Golly centres the stated size, if that fits.
    pub fn origin(&self, size: Option<(i64, i64)>) -> (i64, i64) {
        let (surface, (width, height)) = (self.pattern.spec.surface, size.unwrap_or_default());
        let grid = surface.extent();
        let fits = (1..=grid.width).contains(&width) && (1..=grid.height).contains(&height);
        let centred = (fits && surface != Surface::Plane).then_some((-(width / 2), -(height / 2)));
        // An endless side has no corner to start from.
        let start = |first: i64| if first == Area::EVERYWHERE.x { 0 } else { first };
        self.position.or(centred).unwrap_or((start(grid.x), start(grid.y)))
    }
}

/// `#R` gives a rule as in Life 1.05, but XLife puts a position there, and people put remarks.
fn rule_comment(text: &str) -> Option<&str> {
    let ("#R", rest) = life_1_0x::split_tag(text) else { return None };
    let rule = without_remark(rest.trim_matches(is_space));
    if rule.is_empty() || sink::position(rule).is_some() {
        return None;
    }
    let is_one_word = !rule.contains(char::is_whitespace);
    let is_rule = is_one_word || life_1_0x::starts_with_counts(rule) || rule.parse::<RuleSpec>().is_ok();
    is_rule.then_some(rule)
}

pub fn read_comment(text: &str, notes: &mut Notes) {
    let Some(comment) = text.strip_prefix('#') else { return };
    match comment.split_at_checked(1) {
        Some(("N", name)) if name.starts_with(is_space) => notes.set_name(name),
        Some(("C" | "c" | "D" | "O", rest)) if rest.is_empty() || rest.starts_with(is_space) => notes.comment(rest),
        _ => notes.comment(comment),
    }
}
