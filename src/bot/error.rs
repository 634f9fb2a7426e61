//! Why a bot forfeits, in words for its author.

use std::time::Duration;

use super::{FORECASTS_A_TURN, pipes::LONGEST_LINE};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BotError {
    #[error("there is no program called \"{0}\"")]
    Missing(String),
    #[error("\"{0}\" is a file here, but no program; put what runs it in front, as in \"python3 {0}\"")]
    NotAProgram(String),
    #[error("\"{program}\" could not be started: {cause}")]
    Unstartable { program: String, cause: String },
    #[error("it {0} without answering")]
    Ended(String),
    #[error("it did not answer within {} s; each answer must end its line and be flushed", .0.as_secs())]
    NoAnswer(Duration),
    #[error("it flooded its output with a line of over {LONGEST_LINE} bytes")]
    LongLine,
    #[error("it flooded its output with lines that nobody asked for; it must read one line for each that it writes")]
    ManyLines,
    #[error("it flooded its standard error")]
    ManyErrors,
    #[error("it answers without reading what it is sent")]
    NotReading,
    #[error("line {number} of its output, `{line}`, {problem}")]
    BadReply { number: u64, line: String, problem: String },
    #[error("it asked for more than {FORECASTS_A_TURN} forecasts in one turn")]
    TooManyForecasts,
}
