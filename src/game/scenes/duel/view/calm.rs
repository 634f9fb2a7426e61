//! When the board does without the effects that move.

use crate::game::shell::prelude::*;

/// Above this many generations a second, effects would come thick enough to strobe.
const FASTEST_WITH_EFFECTS: f64 = 120.0;

pub fn is_too_fast(clock: &Clock) -> bool {
    clock.rate() > FASTEST_WITH_EFFECTS && !clock.is_paused()
}

pub fn is_calm(clock: &Clock, settings: &Settings) -> bool {
    settings.reduced_motion || is_too_fast(clock)
}
