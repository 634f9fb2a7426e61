//! JSON reports and progress bars.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub fn print_json(out: &mut impl Write, report: &impl serde::Serialize) -> io::Result<()> {
    writeln!(out, "{}", serde_json::to_string(report)?)
}

/// Creates a progress bar, which is drawn on standard error if that is a terminal.
pub fn progress_bar(length: u64, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_message(unit).with_finish(ProgressFinish::AndClear)
}
