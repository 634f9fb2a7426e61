//! A pattern's name and comments, made safe to show.

use crate::text::{is_control_or_break, sets_direction};

/// What a file says about its pattern, as plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    pub name: Option<String>,
    pub comments: Vec<String>,
}

impl Notes {
    /// No published pattern has this many. The rest are dropped, so that comments cannot exhaust memory.
    const MAX_COMMENTS: usize = 20_000;

    pub(super) fn comment(&mut self, text: &str) {
        if self.comments.len() < Self::MAX_COMMENTS {
            self.comments.push(printable(text.strip_prefix(' ').unwrap_or(text)));
        }
    }

    /// Returns the notes as the `#N` and `#C` lines of RLE and macrocell files.
    pub(super) fn tagged_lines(&self) -> impl Iterator<Item = String> {
        let comments = self.comments.iter().map(|comment| format!("#C {comment}").trim_end().to_owned());
        self.name.iter().map(|name| format!("#N {name}")).chain(comments)
    }

    /// A second name becomes a comment.
    pub fn set_name(&mut self, text: &str) {
        let text = printable(text.trim());
        match (&self.name, text.trim()) {
            (_, "") => {}
            (None, name) => self.name = Some(name.to_owned()),
            (Some(_), other) => self.comment(other),
        }
    }
}

fn printable(text: &str) -> String {
    const MAX_LENGTH: usize = 2000;
    let kept = text.chars().take(MAX_LENGTH).filter(|&c| !sets_direction(c));
    kept.map(|c| if is_control_or_break(c) { ' ' } else { c }).collect()
}
