//! How fast the match on show runs, beside the speed that the user chose: slower for a kill, and faster through a lull.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    components::{Match, Phase},
    setup::PlayerKind,
};
use crate::{game::shell::prelude::*, knockout::Lulls};

/// The kill is slowed down from this many generations before it. In its instant replay that lasts as many after it.
const BUILD_UP: u32 = 8;
/// The top speeds of slow motion, in generations a second.
const KILL_SPEED: f64 = 10.0;
const EXPLANATION_SPEED: f64 = 24.0;
const FASTEST_LESSON: f64 = 120.0;
/// At a match's own speed, an instant replay takes this many seconds to reach the kill.
const REPLAY_TIME: f64 = 4.5;

/// A match in a room runs this much faster for each generation but one that it is behind. So it settles just far
/// enough behind the server to ride out the line's jitter.
const CATCHING_UP: f64 = 0.12;

/// On a match: the speed, in generations a second, that something is slowing it to.
#[derive(Component, Default, PartialEq)]
pub struct SpeedLimit(pub Option<f64>);

/// On a match that was played ahead of time, so that it can be hurried wherever nothing will happen.
#[derive(Component)]
pub struct KnownLulls(pub Lulls);

/// On a match in a room: how fast its server plays, in generations a second, and how far that has come.
#[derive(Component)]
pub struct ServerClock {
    pub speed: f64,
    pub generation: u32,
}

#[derive(QueryData)]
pub struct PaceData {
    limit: Option<&'static SpeedLimit>,
    lulls: Option<&'static KnownLulls>,
    server: Option<&'static ServerClock>,
}

pub struct Pace {
    slow_motion: Option<f64>,
    hurry: f64,
    imposed: Option<f64>,
}

impl Pace {
    pub fn of(game: &Match, PaceDataItem { limit, lulls, server }: PaceDataItem) -> Self {
        let hurry = match (game.instant_replay(), game.downfall(), lulls) {
            (Some(kill), ..) => {
                f64::from(kill.end - kill.attack_began()).max(90.0) / REPLAY_TIME / game.setup().speed()
            }
            (None, None, Some(KnownLulls(lulls))) => lulls.hurry(game.generation()),
            _ => 1.0,
        };
        let imposed = server.filter(|_| game.phase() == Phase::Live).map(|server| {
            server.speed * (1.0 + CATCHING_UP * f64::from(server.generation.saturating_sub(game.generation() + 1)))
        });
        let slow_motion = imposed.is_none().then(|| limit.and_then(|limit| limit.0).or(slow_motion(game))).flatten();
        Self { slow_motion, hurry, imposed }
    }

    pub fn apply(self, clock: &mut Clock) {
        clock.set_slow_motion(self.slow_motion);
        clock.set_hurry(self.hurry);
        clock.impose_rate(self.imposed);
    }
}

/// Returns the speed to slow down to, when something must not be missed.
fn slow_motion(game: &Match) -> Option<f64> {
    let is_near_the_end = game.generation().abs_diff(game.timeline().length()) <= BUILD_UP;
    let is_climax = match game.phase() {
        Phase::Past => game.timeline().verdict().is_some() && is_near_the_end,
        Phase::Live => game.position().left_alone(BUILD_UP).verdict().is_some(),
        Phase::Aftermath => game.instant_replay().is_none() || is_near_the_end,
        Phase::CutShort | Phase::Over => false,
    };
    let lesson = game.setup().has_player(&PlayerKind::Pupil).then_some(FASTEST_LESSON);
    is_climax.then_some(KILL_SPEED).or(game.downfall().map(|_| EXPLANATION_SPEED)).or(lesson)
}
