//! Questions and menus in the terminal. A bad answer is explained and asked again.

use std::{
    fmt::Display,
    io::{self, BufRead, Read, Write},
    ops::RangeInclusive,
};

use crate::text::{excerpt, grouped, whole_number};

/// The most bytes of an answer that are read. The rest of a longer line is dropped.
const MAX_ANSWER_BYTES: u64 = 4096;

/// Every question fails with [`io::ErrorKind::UnexpectedEof`] once the input has ended.
pub struct Prompt<R, W> {
    pub input: R,
    pub output: W,
}

impl<R: BufRead, W: Write> Prompt<R, W> {
    /// Shows numbered choices, and returns the value of the one picked.
    pub fn menu<T: Copy>(&mut self, choices: &[(&str, T)]) -> io::Result<T> {
        for ((label, _), number) in choices.iter().zip(1..) {
            writeln!(self.output, "{number}. {label}")?;
        }
        Ok(choices[self.number("Your choice", 1..=choices.len() as u64)? as usize - 1].1)
    }

    pub fn number(&mut self, question: &str, range: RangeInclusive<u64>) -> io::Result<u64> {
        let question = format!("{question} ({} to {})", grouped(*range.start()), grouped(*range.end()));
        self.ask(&question, |answer| whole_number(answer, range.clone()))
    }

    pub fn yes_or_no(&mut self, question: &str) -> io::Result<bool> {
        self.ask(&format!("{question} (y/n)"), |answer| match answer.to_lowercase().as_str() {
            "y" | "yes" => Ok(true),
            "n" | "no" => Ok(false),
            _ => Err(format!("\"{}\" is neither yes nor no. Enter y or n.", excerpt(answer))),
        })
    }

    fn ask<T, E: Display>(&mut self, question: &str, parse: impl Fn(&str) -> Result<T, E>) -> io::Result<T> {
        loop {
            write!(self.output, "{question}: ")?;
            self.output.flush()?;
            let mut line = Vec::new();
            if self.input.by_ref().take(MAX_ANSWER_BYTES).read_until(b'\n', &mut line)? == 0 {
                writeln!(self.output)?;
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            if !line.ends_with(b"\n") {
                self.input.skip_until(b'\n')?;
            }
            match parse(encoding_rs::UTF_8.decode(&line).0.trim()) {
                Ok(value) => return Ok(value),
                Err(problem) => writeln!(self.output, "{problem}")?,
            }
        }
    }
}
