//! Why a pattern could not be read or written.

use std::fmt;

use crate::life::{Automaton, PlaneFull, RuleError, RuleFileError};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("it is empty, or holds only comments")]
    Empty,
    #[error("\"{0}\" is not RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode")]
    NotAPattern(String),
    #[error("it is {0}, not a pattern")]
    OtherFile(&'static str),
    #[error("it is a Golly script, which only Golly can run; run it there, and save the result as RLE")]
    Script,
    #[error("in the rule that it carries, {0}")]
    CarriedRule(RuleFileError),
    #[error("it is not UTF-8 text; save it as UTF-8")]
    NotUtf8,
    #[error("the gzip data is damaged or cut short")]
    DamagedGzip,
    #[error("it is over the size limit of {} MB", .0 >> 20)]
    TooManyBytes(usize),
    #[error("it is over the size limit of 32 MB, and is not the unbroken RLE that may be larger")]
    NotPlainRle,
    #[error("it is over the limit of 2 million lines")]
    TooManyLines,
    #[error("the pattern is over the limit of 4.3 million runs of up to 64 cells")]
    TooManyCells,
    #[error("a run or a position goes past the limit of 2^60 cells from the origin")]
    TooFar,
    #[error("the generation is not a whole number within the limit of 18,446,744,073,709,551,615")]
    BadGeneration,
    #[error("{} does not belong in {}", name_of(*.0), .1)]
    Character(char, &'static str),
    #[error("it has more than two cell states, and its rule has only two")]
    ManyStates,
    #[error("it has a cell in state {state}, and the states of {rule} end at {last}")]
    NoSuchState { state: u8, rule: String, last: usize },
    #[error("it has a state past the limit of 255")]
    StateTooHigh,
    #[error("plaintext holds only two states; save it as RLE")]
    StatesInPlaintext,
    #[error("it has more than two cell states, and this board has only Life's two")]
    StatesOnLifeBoard,
    #[error("{0}")]
    Malformed(&'static str),
    #[error(
        "the pattern is over plaintext's limit of 16.7 million cells, live or dead, or 1 million rows; save it as RLE"
    )]
    TooLargeForPlaintext,
    #[error("the pattern is over a macrocell file's limit of 32 MB and 2 million lines; save it as RLE")]
    TooLargeForMacrocell,
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Plane(#[from] PlaneFull),
}

impl Fault {
    pub(super) fn no_such_state(state: u8, rule: &Automaton) -> Self {
        Fault::NoSuchState { state, rule: rule.to_string(), last: rule.states() - 1 }
    }
}

/// Names a character by its code point if it may be invisible or may upset a terminal.
fn name_of(character: char) -> String {
    match character {
        ' ' => "a space".to_owned(),
        '\t' => "a tab".to_owned(),
        char::REPLACEMENT_CHARACTER => "a character that is not UTF-8".to_owned(),
        '\'' => "an apostrophe".to_owned(),
        _ if character.is_ascii_graphic() || character.is_alphanumeric() => format!("'{character}'"),
        _ => format!("the character U+{:04X}", u32::from(character)),
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct PatternError {
    pub line: Option<usize>,
    pub fault: Fault,
}

impl From<Fault> for PatternError {
    fn from(fault: Fault) -> Self {
        Self { line: None, fault }
    }
}

impl fmt::Display for PatternError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.fault),
            None => write!(f, "{}", self.fault),
        }
    }
}
