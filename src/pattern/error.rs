//! Why a pattern could not be read or written.

use std::fmt;

use crate::life::RuleError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("it is empty, or holds only comments")]
    Empty,
    #[error("\"{0}\" is not RLE, plaintext, Life 1.05 or 1.06, macrocell or an apgcode")]
    NotAPattern(String),
    #[error("it is {0}, not a pattern")]
    OtherFile(&'static str),
    #[error("the gzip data is damaged or cut short")]
    DamagedGzip,
    #[error("it is over the size limit of {} MB", .0 >> 20)]
    TooManyBytes(usize),
    #[error("it is over the limit of 2 million lines")]
    TooManyLines,
    #[error("the pattern has more cells than the limit allows")]
    TooManyCells,
    #[error("a run or a position goes past the limit of 500 million cells from the origin")]
    TooFar,
    #[error("the generation is not a whole number within the limit of 18 digits")]
    BadGeneration,
    #[error("{0:?} does not belong in {1}")]
    Character(char, &'static str),
    #[error("it has more than two cell states, and only two-state patterns can run")]
    ManyStates,
    #[error("{0}")]
    Malformed(&'static str),
    #[error("the pattern is too wide or tall for plaintext; save it as RLE")]
    TooLargeForPlaintext,
    #[error(transparent)]
    Rule(#[from] RuleError),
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
