//! What comes before the cells in RLE: comments, Golly's `#CXRLE` line and the header.

use super::prose;
use crate::pattern::{Fault, Notes, Pattern, PatternError, lines::Line, sink};

/// `x = 3, y = 3, rule = B3/S23`
#[derive(Clone, Copy)]
pub struct Header<'a> {
    pub size: (i64, i64),
    pub rule: Option<&'a str>,
    /// Cells on the header's own line, where pasting has lost the line break.
    pub rest: &'a str,
}

impl<'a> Header<'a> {
    pub fn find(line: Line<'a>, anywhere: bool) -> Option<Self> {
        /// Enough for a sentence. It keeps the search short on a line of nothing but x.
        const MAX_TRIES: usize = 20;
        if !anywhere || line.is_comment() {
            return Self::parse(line.text);
        }
        line.text.match_indices('x').take(MAX_TRIES).find_map(|(offset, _)| Self::parse(&line.text[offset..]))
    }

    fn parse(text: &'a str) -> Option<Self> {
        let (width, text) = number(field(text, "x")?)?;
        let (height, text) = number(field(text, "y")?)?;
        let (rule, rest) = match rule_field(text) {
            Some(text) => {
                let is_cells = |word: &&str| word.contains(['$', '!']);
                let mut spaces = text.match_indices(char::is_whitespace).map(|(offset, _)| offset);
                let cells =
                    spaces.by_ref().take(4).find(|&at| text[at..].split_whitespace().next().filter(is_cells).is_some());
                let (rule, rest) = text.split_at(cells.unwrap_or(text.len()));
                (Some(rule.trim_end_matches([',', ';'])).filter(|rule| !rule.is_empty()), rest)
            }
            None if prose::is_bare(text) => (None, text),
            None => return None,
        };
        Some(Self { size: (width, height), rule, rest })
    }
}

/// What follows `name =`.
fn field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(name.len())?;
    start.eq_ignore_ascii_case(name).then_some(rest.trim_start().strip_prefix('=')?.trim_start())
}

pub fn rule_field(text: &str) -> Option<&str> {
    field(text, "rule").or_else(|| field(text, "rules"))
}

/// The number that starts the text, and what follows its separator. A size is only a hint, so it saturates.
fn number(text: &str) -> Option<(i64, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
    let digits = &text[..text.len() - rest.len()];
    let rest = rest.trim_start_matches(|c: char| c == ',' || c == ';' || c.is_whitespace());
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(i64::MAX), rest))
}

#[derive(Default)]
pub struct Preamble {
    pub pattern: Pattern,
    pub has_history: bool,
    position: Option<(i64, i64)>,
}

impl Preamble {
    pub fn read(&mut self, line: Line) -> Result<(), PatternError> {
        self.read_text(line.text).map_err(|fault| line.error(fault))
    }

    fn read_text(&mut self, text: &str) -> Result<(), Fault> {
        if let Some(fields) = text.strip_prefix("#CXRLE") {
            for (key, value) in fields.split_whitespace().filter_map(|field| field.split_once('=')) {
                match key {
                    "Pos" => {
                        self.position = Some(sink::position(value).ok_or(Fault::Malformed("Pos needs two numbers"))??)
                    }
                    "Gen" => self.pattern.generation = sink::generation(value)?,
                    _ => {}
                }
            }
        } else if let Some(rule) = text.strip_prefix("#r ").or_else(|| rule_field(text)) {
            self.set_rule(rule)?;
        } else if text.strip_prefix(['x', 'X']).is_some_and(|rest| rest.trim_start().starts_with('=')) {
            // Going on without it could run the cells under the wrong rule.
            return Err(Fault::Malformed("the header should read like x = 3, y = 3, rule = B3/S23"));
        } else {
            read_comment(text, &mut self.pattern.notes);
        }
        Ok(())
    }

    pub fn set_rule(&mut self, rule: &str) -> Result<(), Fault> {
        let rule = rule.get(..200).unwrap_or(rule);
        self.pattern.spec = rule.parse()?;
        self.has_history = rule.to_lowercase().contains("history");
        Ok(())
    }

    /// Where the top left cell goes. On a bounded grid Golly centres the stated size, if that fits.
    pub fn origin(&self, size: Option<(i64, i64)>) -> (i64, i64) {
        let Some(grid) = self.pattern.spec.surface.area() else { return self.position.unwrap_or_default() };
        let fits = |&(width, height): &(i64, i64)| {
            (1..=grid.width.into()).contains(&width) && (1..=grid.height.into()).contains(&height)
        };
        let centred = size.filter(fits).map(|(width, height)| (-(width / 2), -(height / 2)));
        self.position.or(centred).unwrap_or((grid.x.into(), grid.y.into()))
    }
}

pub fn read_comment(text: &str, notes: &mut Notes) {
    let Some(comment) = text.strip_prefix('#') else { return };
    match comment.split_at_checked(1) {
        Some(("N", name)) if name.starts_with(char::is_whitespace) => notes.set_name(name),
        Some(("C" | "c" | "D" | "O", rest)) if rest.is_empty() || rest.starts_with(char::is_whitespace) => {
            notes.comment(rest)
        }
        _ => notes.comment(comment),
    }
}
