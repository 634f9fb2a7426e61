//! How a room's clock runs.

use std::time::Duration;

/// Timers are not precise enough to tick more often than this.
const MOST_TICKS_A_SECOND: u32 = 500;

#[derive(Clone, Copy)]
pub struct Pace {
    /// In generations a second.
    pub speed: u32,
}

impl Pace {
    pub fn generations_in_a_tick(self) -> u32 {
        self.speed.div_ceil(MOST_TICKS_A_SECOND)
    }

    pub fn tick(self) -> Duration {
        Duration::from_secs(self.generations_in_a_tick().into()) / self.speed
    }

    pub fn generations_in(self, time: Duration) -> u32 {
        (time.as_secs_f64() * f64::from(self.speed)) as u32
    }

    /// Takes one tick off a timer. Returns whether it was still running.
    pub fn run_down(self, timer: &mut Duration) -> bool {
        !std::mem::replace(timer, timer.saturating_sub(self.tick())).is_zero()
    }
}
