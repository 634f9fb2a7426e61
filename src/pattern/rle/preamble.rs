//! What comes before the cells in RLE: comments, and lines that give a rule, a position or a generation.

use super::header::rule_field;
use crate::pattern::{Fault, Notes, Pattern, PatternError, lines::Line, sink};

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
