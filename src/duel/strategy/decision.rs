//! What an AI answers with.

use crate::duel::{Move, Shot};

#[derive(Clone, Debug, Default)]
pub struct Decision {
    pub action: Option<Move>,
    /// The shots that were simulated, with their scores.
    pub weighed: Vec<(Shot, f32)>,
}

impl From<Option<Move>> for Decision {
    fn from(action: Option<Move>) -> Self {
        Self { action, weighed: Vec::new() }
    }
}
