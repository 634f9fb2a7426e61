//! Every limit that the server keeps to. `docs/network.md` states them.

use std::time::{Duration, Instant};

const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

pub const COUNTDOWN: Duration = seconds(3);
/// How long a side may be away in all, in one match.
pub const GRACE: Duration = seconds(60);
pub const TIME_OUTS: u8 = 2;
pub const TIME_OUT: Duration = seconds(20);
/// An order that has been on its way for longer than this is dropped.
pub const OLDEST_ORDER: Duration = seconds(2);
/// How long a tournament's match waits for its players to be ready.
pub const TIME_TO_GET_READY: Duration = seconds(20);
/// The least time between two reactions of one player, or of all who watch one match.
pub const PLAYERS_REACTION_GAP: Duration = seconds(2);
pub const WATCHERS_REACTION_GAP: Duration = seconds(5);

pub const BEAT_GAP: Duration = seconds(1);
/// A client whose echo is this late counts as away. Later still, its line is closed.
pub const LATE_ECHO: Duration = seconds(2);
pub const NO_ECHO: Duration = seconds(10);
/// How long a room keeps a member who is not connected, and how long it lasts with nobody connected.
pub const LONGEST_ABSENCE: Duration = seconds(600);
/// How long a room lasts once everybody has left it.
pub const EMPTY_TIME: Duration = seconds(60);
/// The least time between two messages about a room as a whole, which may be large.
pub const PUBLISHING_GAP: Duration = Duration::from_millis(100);

pub const MOST_MEMBERS: usize = 160;
pub const MOST_AIS: usize = 8;
pub const MOST_ROOMS: usize = 2000;
pub const MOST_CONNECTIONS: usize = 8000;
/// A whole class may share one address, and each browser opens several connections.
pub const ROOMS_OF_AN_ADDRESS: usize = 64;
pub const CONNECTIONS_OF_AN_ADDRESS: usize = 512;

pub const TIME_FOR_HEADERS: Duration = seconds(10);
pub const TIME_FOR_HELLO: Duration = seconds(5);
pub const TIME_TO_WRITE: Duration = seconds(10);
pub const TIME_FOR_DOWNLOADS: Duration = seconds(600);

/// A Follow may be answered with a whole match, so it counts as this many messages.
pub const COST_OF_FOLLOWING: u32 = 10;

/// A token bucket: it allows a burst, and after that a steady rate.
pub struct Allowance {
    gap: Duration,
    burst: u32,
    /// When the bucket will be full again.
    full_at: Instant,
}

impl Allowance {
    /// An order can be given in each generation, so a faster server allows more.
    pub fn for_messages(speed: u32) -> Self {
        let rate = 20 + 2 * speed;
        Self { gap: seconds(1) / rate, burst: 4 * rate, full_at: Instant::now() }
    }

    pub fn for_wrong_guesses() -> Self {
        Self { gap: seconds(6), burst: 30, full_at: Instant::now() }
    }

    pub fn is_spent(&self) -> bool {
        self.full_at.saturating_duration_since(Instant::now()) > self.gap * (self.burst - 1)
    }

    pub fn is_full(&self) -> bool {
        self.full_at <= Instant::now()
    }

    pub fn spend(&mut self, count: u32) {
        self.full_at = self.full_at.max(Instant::now()) + self.gap * count;
    }
}
