//! The end of what a bot has written to standard error, and why its moves were refused.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use crate::lock::locked;
use crate::text::clipped;

const LINES_KEPT: usize = 200;
const LONGEST_LINE: usize = 300;

/// The latest lines, cleaned so that they are safe to show. Clones share the same lines.
#[derive(Clone, Default)]
pub struct Log {
    lines: Arc<Mutex<VecDeque<String>>>,
    echo: Option<Echo>,
}

type Echo = Arc<dyn Fn(&str) + Send + Sync>;

impl Log {
    /// Creates a log that also passes each line to `echo` as it arrives.
    pub fn echoing(echo: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { lines: Arc::default(), echo: Some(Arc::new(echo)) }
    }

    /// Returns the last `count` lines, oldest first.
    pub fn last(&self, count: usize) -> Vec<String> {
        let lines = locked(&self.lines);
        lines.iter().skip(lines.len().saturating_sub(count)).cloned().collect()
    }

    /// Returns the last line. If a traceback just before it says where the bot crashed, that place is put in front.
    pub(super) fn last_words(&self) -> Option<String> {
        const LINES_SEARCHED: usize = 5;
        let mut lines = self.last(LINES_SEARCHED);
        let last = lines.pop()?;
        let place = lines.iter().rfind(|line| line.contains(", line "));
        Some(place.map_or(last.clone(), |place| format!("{}: {last}", place.trim())))
    }

    pub(super) fn add(&self, line: &str) {
        let line = clipped(&line.trim_end().replace('\t', "    "), LONGEST_LINE);
        self.echo.iter().for_each(|echo| echo(&line));
        let mut lines = locked(&self.lines);
        if lines.len() == LINES_KEPT {
            lines.pop_front();
        }
        lines.push_back(line);
    }
}
