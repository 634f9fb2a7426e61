//! Where the readers put cells, and where their limits are enforced.

use super::{Fault, lines::is_space};
use crate::life::{FARTHEST, MAX_WORDS, Shape, ShapeBuilder, Word};

#[derive(Default)]
pub struct Sink {
    builder: ShapeBuilder,
}

impl Sink {
    /// Adds a horizontal run of live cells.
    #[inline]
    pub fn run(&mut self, mut x: i64, y: i64, mut length: i64) -> Result<(), Fault> {
        if length / 64 > MAX_WORDS as i64 {
            return Err(Fault::TooManyCells);
        }
        while length > 0 {
            self.bits(x, y, u64::MAX >> (64 - length.min(64)))?;
            (x, length) = (x + 64, length - 64);
        }
        Ok(())
    }

    /// Adds up to 64 cells, from `x` rightwards.
    #[inline]
    pub fn bits(&mut self, x: i64, y: i64, bits: u64) -> Result<(), Fault> {
        if x.unsigned_abs().max(y.unsigned_abs()) > FARTHEST as u64 {
            return Err(Fault::TooFar);
        }
        self.builder.add(Word { x, y, bits });
        if self.builder.word_count() > MAX_WORDS { Err(Fault::TooManyCells) } else { Ok(()) }
    }

    pub fn finish(self) -> Shape {
        self.builder.build()
    }
}

/// Two whole numbers, apart by a comma or white space. Numbers that are too long are a fault, not a mismatch.
pub fn position(text: &str) -> Option<Result<(i64, i64), Fault>> {
    let mut parts = text.split(|c: char| c == ',' || is_space(c)).filter(|part| !part.is_empty());
    let (Some(x), Some(y), None) = (parts.next(), parts.next(), parts.next()) else { return None };
    let number = |text: &str| {
        let digits = text.strip_prefix(['-', '+', '−']).unwrap_or(text);
        let sign = if text.starts_with(['-', '−']) { -1 } else { 1 };
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| digits.parse::<i64>().ok().filter(|&size| size <= FARTHEST).map(|size| sign * size))
    };
    Some(number(x)?.zip(number(y)?).ok_or(Fault::TooFar))
}
