//! Which way the ant turns on each colour.

use std::{fmt, str::FromStr};

use crate::text::excerpt;

const MAX_COLOURS: usize = 16;

/// A letter for each colour, white first. The ant turns as the letter says, and the cell takes the next colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnRule {
    colours: u8,
    /// Bit n is set if the ant turns left on colour n.
    lefts: u16,
}

#[derive(Debug, thiserror::Error)]
#[error("\"{0}\" is not a turn rule. Enter 2 to {MAX_COLOURS} letters, each L or R, such as RL.")]
pub struct TurnRuleError(String);

impl TurnRule {
    pub const LANGTON: TurnRule = TurnRule { colours: 2, lefts: 0b10 };

    pub fn colours(self) -> u8 {
        self.colours
    }

    /// Describes the rule in words, for someone who has never seen it.
    pub fn explanation(self) -> String {
        let turn = |colour| if self.turns_left_on(colour) { "left" } else { "right" };
        if self.colours == 2 {
            return format!(
                "On an empty cell the ant turns {} and fills it. On a filled cell it turns {} and empties it. Then \
                 it steps forward.",
                turn(0),
                turn(1)
            );
        }
        format!(
            "A cell has one of {} colours, and {self} has a turn for each: L for left, R for right. The ant turns, gives \
             the cell the next colour, and steps forward.",
            self.colours
        )
    }

    pub fn turns_left_on(self, colour: u8) -> bool {
        self.lefts >> colour & 1 == 1
    }

    pub fn colour_after(self, colour: u8) -> u8 {
        std::hint::select_unpredictable(colour + 1 == self.colours, 0, colour + 1)
    }

    pub fn colour_before(self, colour: u8) -> u8 {
        colour.checked_sub(1).unwrap_or(self.colours - 1)
    }
}

impl FromStr for TurnRule {
    type Err = TurnRuleError;

    fn from_str(text: &str) -> Result<Self, TurnRuleError> {
        let letters = text.trim().to_ascii_uppercase();
        if !(2..=MAX_COLOURS).contains(&letters.len()) || letters.contains(|c| c != 'L' && c != 'R') {
            return Err(TurnRuleError(excerpt(text)));
        }
        let lefts = letters.bytes().rev().fold(0, |lefts, letter| lefts << 1 | u16::from(letter == b'L'));
        Ok(Self { colours: letters.len() as u8, lefts })
    }
}

impl fmt::Display for TurnRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (0..self.colours).try_for_each(|colour| f.write_str(if self.turns_left_on(colour) { "L" } else { "R" }))
    }
}
