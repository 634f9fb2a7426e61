//! Why a subcommand stopped short.

use std::io;

use crate::{files::FileError, life::PlaneFull};

#[derive(Debug, thiserror::Error)]
pub enum CliError {
    /// The flags make no sense together.
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Refused(String),
    #[error("interrupted")]
    Interrupted,
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Plane(#[from] PlaneFull),
    #[error("cannot use the terminal: {0}")]
    Terminal(#[from] io::Error),
}
