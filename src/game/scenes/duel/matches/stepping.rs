//! The fixed step, in which the match on show plays new generations or shows old ones again.

use std::task::Poll;

use bevy::prelude::*;

use super::{
    components::{Cursor, Introduction, MatchDataReadOnly, MatchTimeline, OnShow, Phase},
    pacing::{Pace, PaceData},
    seats::{AnsweredBy, Seat},
};
use crate::{
    duel::{MatchEvent, PerSide, play_generation},
    game::{scenes::duel::DUEL, shell::prelude::*},
};

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, play_generations.in_set(DUEL).in_set(Stepping));
}

/// The match on show may be about to take a step. An observer can prevent that by pausing the clock.
#[derive(Event)]
pub struct BeforeGeneration;

/// A step has reported something. A seek reports nothing.
#[derive(EntityEvent)]
pub struct Happened {
    pub entity: Entity,
    pub event: MatchEvent,
    /// False when the past plays again.
    pub is_new: bool,
}

/// The match on show has taken one or more steps. A seek is not a step.
#[derive(Event)]
pub struct Advanced;

/// One tick may play thousands of generations, and observers must see each as it is. So this has the whole world.
fn play_generations(world: &mut World, on_show: &mut QueryState<(MatchDataReadOnly, PaceData), With<OnShow>>) {
    let mut has_advanced = false;
    loop {
        world.trigger(BeforeGeneration);
        let Ok((game, pace)) = on_show.single(world) else { break };
        let (entity, phase, pace) = (game.entity, game.phase(), Pace::of(&game, pace));
        let is_waiting = world.entity(entity).contains::<Introduction>();
        let mut clock = world.resource_mut::<Clock>();
        pace.apply(&mut clock);
        if is_waiting || matches!(phase, Phase::CutShort | Phase::Over) {
            break clock.stepped(u64::MAX);
        } else if clock.due(1) == 0 {
            break;
        }
        let Some(events) = step(world, entity, phase) else { break };
        world.resource_mut::<Clock>().stepped(1);
        events.into_iter().for_each(|event| world.trigger(Happened { entity, event, is_new: phase == Phase::Live }));
        world.flush();
        has_advanced = true;
    }
    if has_advanced {
        world.trigger(Advanced);
    }
}

/// Moves a match's cursor on by one generation, which is played first if it is new. `None` if a player is not ready.
fn step(world: &mut World, entity: Entity, phase: Phase) -> Option<Vec<MatchEvent>> {
    if phase == Phase::Live {
        let seats = world.get::<Children>(entity)?;
        let seat = |side| seats.iter().find(|&seat| world.get::<Seat>(seat).is_some_and(|seat| seat.0 == side));
        let PerSide { left, right } = PerSide::from_fn(seat);
        let [mut game, left, right] = world.entity_mut([entity, left?, right?]);
        let [left, right] = [left, right].map(|seat| seat.get::<AnsweredBy>()?.0(seat));
        let players = PerSide { left: left?, right: right? };
        let Poll::Ready(_) = play_generation(&mut game.get_mut::<MatchTimeline>()?.0, players) else { return None };
    }
    let mut game = world.entity_mut(entity);
    let (timeline, mut cursor) = game.get_components_mut::<(&MatchTimeline, &mut Cursor)>().ok()?;
    Some(timeline.retrace(&mut cursor.state))
}
