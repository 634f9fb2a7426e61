//! Why a replay is refused.

use crate::{duel::Refusal, json::JsonError};

pub const MAX_BYTES: usize = 8 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("the replay is over the size limit of {} MB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("it is damaged, or is not a replay: {0}")]
    Damaged(#[from] JsonError),
    #[error("the replay is version {0}, which this Beaconfall does not know; a newer release may open it")]
    Version(u64),
    #[error("the replay's arena is damaged: {0}")]
    Arena(String),
    #[error("a design in the replay is damaged: {0}")]
    Design(String),
    #[error("move {number} of the replay is illegal: {reason}")]
    Illegal { number: usize, reason: IllegalMove },
    #[error("the replay is damaged: its moves do not lead to the result that it states")]
    WrongResult,
}

#[derive(Debug, thiserror::Error)]
pub enum IllegalMove {
    #[error("it is out of order, or a second move in one generation")]
    OutOfOrder,
    #[error("its cells are not a block, what a purge takes, or one of its side's ships on the pad")]
    WrongPiece,
    #[error(transparent)]
    Refused(Refusal),
}
