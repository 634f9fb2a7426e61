//! The tide on the board: a wave that comes down it in the last generations before the ash goes.

use bevy::prelude::*;

use super::calm::is_calm;
use crate::{
    duel::Position,
    game::{scenes::duel::matches::Match, shell::prelude::*},
};

/// The generations for which a tide is seen coming.
const WARNING: u32 = 30;
/// The length of the water behind the crest, in cells.
const WASH_LENGTH: f32 = 26.0;

/// Returns how near the tide is, from 0 to 1, once it is near.
pub fn tide_rise(position: &Position) -> Option<f32> {
    let time = position.time_to_tide().filter(|&time| time <= WARNING && position.verdict().is_none())?;
    Some(1.0 - (time - 1) as f32 / WARNING as f32)
}

#[derive(Clone, Copy)]
pub struct Wave {
    /// The row that the crest has reached.
    row: f32,
}

impl Wave {
    pub fn of(game: &Match, clock: &Clock, settings: &Settings) -> Option<Self> {
        let rise = tide_rise(game.position()).filter(|_| !is_calm(clock, settings) && game.downfall().is_none())?;
        // It runs a whole wash past the foot of the board, so that it does not vanish there all at once.
        let way = game.position().arena().board().height as f32 + WASH_LENGTH;
        Some(Self { row: way * (rise + (clock.progress() - 1.0) / WARNING as f32) })
    }

    /// Returns the row of the crest in a column.
    pub fn crest(self, x: f32) -> f32 {
        self.row + 2.2 * (x / 11.0 + self.row / 9.0).sin() + 1.1 * (x / 4.3 - self.row / 6.0).sin()
    }

    /// Returns how deep the water is at a board position, from 0 to 1.
    pub fn wash(self, point: Vec2) -> f32 {
        let behind = self.crest(point.x) - point.y;
        (behind / 2.0).clamp(0.0, 1.0) * (1.0 - behind / WASH_LENGTH).clamp(0.0, 1.0).powi(2)
    }
}
