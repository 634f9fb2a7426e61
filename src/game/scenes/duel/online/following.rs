//! Which of the room's matches is on show, and keeping that up with the server.

use bevy::prelude::*;

use super::{Attendance, OnlineMatch};
use crate::{
    duel::Timeline,
    game::{
        scenes::duel::{
            DUEL,
            matches::{
                MainMatch, MatchBegan, MatchBundle, MatchData, MatchDataReadOnly, MatchSetup, Orders, Phase,
                PlayerKind, Relayed, Seat, ServerClock, Shown,
            },
        },
        shell::prelude::*,
    },
    room::{Feed, MatchId, MatchSummary},
};

pub fn plugin(app: &mut App) {
    app.add_observer(spectate).add_observer(lose_match).add_observer(let_go_if_taken_over);
}

/// The seconds for which a watcher of a tournament sees a result, before the next match.
const RESULT_TIME: f32 = 5.0;
/// The seconds for which a watcher sees a match, before a better one may take its place.
const SHORTEST_SHOWING: f32 = 20.0;
/// A match that is further behind the server than this many seconds skips ahead.
const MOST_LAG: f64 = 2.0;

/// Shows a match of the room: the user's own, or else one to watch.
#[derive(Event, Clone, Copy, PartialEq)]
pub enum Spectate {
    Best,
    Another,
}

/// The match can no longer be followed, so what there is of it becomes a replay.
#[derive(Event)]
pub struct LoseMatch;

pub fn choose_match(
    mut attendance: If<ResMut<Attendance>>,
    on_show: Option<Shown<(MatchDataReadOnly, &OnlineMatch)>>,
    overlay: Res<State<Overlay>>,
    time: Res<Time<Real>>,
    mut result_age: Local<f32>,
    mut match_age: Local<f32>,
) {
    let has_result =
        on_show.as_deref().is_some_and(|(game, _)| game.phase() == Phase::Over && game.downfall().is_none());
    *result_age = if has_result { *result_age + time.delta_secs() } else { 0.0 };
    let is_same = on_show.as_deref().is_some_and(|(_, online)| Some(online.0) == attendance.client.followed());
    *match_age = if is_same { *match_age + time.delta_secs() } else { 0.0 };
    let Some((room, you)) = attendance.client.room() else { return };
    let current = attendance.client.followed().and_then(|id| room.summary(id));
    // Nobody is taken from another card or scene for a match that is not their own, nor a player from the bracket.
    let is_in_lobby =
        **overlay == Overlay::Room && (!room.is_tournament || current.is_none() && !room.is_engaged(you.id));
    let is_looking = is_in_lobby || **overlay == Overlay::None && on_show.is_some();
    let is_done_with = |current: &MatchSummary| {
        let has_ended = current.outcome.is_some() && (*result_age > RESULT_TIME || !room.is_tournament);
        let is_stalled = current.awaits_a_player && room.best_match().is_some_and(|best| !best.awaits_a_player);
        let may_change = *match_age > SHORTEST_SHOWING && attendance.picked != Some(current.id);
        (has_ended || is_stalled || may_change && room.is_outdone(current))
            && (attendance.is_spectating || current.side_of(you.id).is_none() || !room.is_tournament)
    };
    let own =
        room.live_match_of(you.id).or(room.last_match_of(you.id).filter(|_| attendance.client.followed().is_none()));
    let other = room.match_to_watch().filter(|_| is_looking && current.is_none_or(is_done_with));
    if let Some(id) = own.or(other).map(|summary| summary.id) {
        let is_own = room.live_match_of(you.id).is_some();
        attendance.is_spectating &= !is_own;
        attendance.client.follow(id);
    }
}

fn spectate(
    wanted: On<Spectate>,
    mut commands: Commands,
    mut attendance: If<ResMut<Attendance>>,
    game: Option<Single<&OnlineMatch>>,
) {
    let Some((room, you)) = attendance.client.room() else { return };
    let current = attendance.client.followed().and_then(|id| room.summary(id)).filter(|it| it.outcome.is_none());
    let other = match (*wanted, current) {
        (Spectate::Another, Some(current)) => {
            room.live_matches().find(|it| it.id > current.id).or(room.live_matches().next())
        }
        _ => current.or(room.best_match()),
    };
    let chosen = room.live_match_of(you.id).or(other).map(|summary| summary.id);
    attendance.is_spectating = true;
    attendance.picked = chosen.filter(|_| *wanted == Spectate::Another);
    let Some(id) = chosen else { return };
    attendance.client.follow(id);
    match game.is_some_and(|game| game.0 == id) {
        true => commands.trigger(Go(DUEL)),
        false => attendance.shown = attendance.shown.filter(|&shown| shown != id),
    }
}

pub fn show_match(mut commands: Commands, mut attendance: If<ResMut<Attendance>>) {
    let client = &attendance.client;
    let Some(feed) = client.feed().filter(|feed| attendance.shown != Some(feed.id) && client.is_connected()) else {
        return;
    };
    let (id, mut setup) = (feed.id, MatchSetup::in_room(&feed.timeline, &feed.terms.players, client.side()));
    if let Some(PlayerKind::Online { design, is_local: false, .. }) =
        client.own_side().map(|side| &mut setup.players[side])
    {
        design.clone_from(&attendance.design);
    }
    let clock = ServerClock { speed: feed.terms.speed.into(), generation: feed.timeline.length() };
    commands.spawn((MainMatch, MatchBundle::at_end_of(all_but_last_step(feed), setup), OnlineMatch(id), clock));
    attendance.shown = Some(id);
}

/// The last generation is left to be played, so that a verdict in it is reported like any other.
fn all_but_last_step(feed: &Feed) -> Timeline {
    let mut timeline = feed.timeline.clone();
    timeline.cut_at(timeline.length().saturating_sub(1));
    timeline
}

pub fn relay(
    attendance: If<Res<Attendance>>,
    game: Single<(MatchData, &OnlineMatch, &mut ServerClock)>,
    seats: Query<(&Seat, &mut Relayed, Option<&mut Orders>)>,
) {
    let (mut game, &OnlineMatch(id), mut clock) = game.into_inner();
    let Some(feed) = feed_of(&attendance, id) else { return };
    clock.generation = feed.timeline.length();
    let lag = clock.generation.saturating_sub(game.read().timeline().length());
    let skips = f64::from(lag) > MOST_LAG * clock.speed;
    if skips {
        game.skip_to(all_but_last_step(feed));
    }
    for (&Seat(side), mut relayed, orders) in seats {
        relayed.learn(&feed.timeline, side);
        orders.into_iter().filter(|_| skips).for_each(|mut orders| orders.cancel());
    }
}

fn feed_of(attendance: &Attendance, id: MatchId) -> Option<&Feed> {
    attendance.client.feed().filter(|feed| feed.id == id)
}

fn lose_match(
    _: On<LoseMatch>,
    mut commands: Commands,
    mut attendance: If<ResMut<Attendance>>,
    game: Single<(MatchData, &OnlineMatch)>,
) {
    let (mut game, &OnlineMatch(id)) = game.into_inner();
    let replay = feed_of(&attendance, id).map_or_else(|| game.read().to_replay(), Feed::to_replay);
    game.cut_short(replay, &mut commands);
    commands.entity(game.entity).remove::<(OnlineMatch, ServerClock)>();
    attendance.shown = None;
}

fn let_go_if_taken_over(began: On<MatchBegan>, mut commands: Commands, setups: Query<&MatchSetup, With<OnlineMatch>>) {
    if setups.get(began.0).is_ok_and(|setup| !setup.is_online()) {
        commands.entity(began.0).remove::<(OnlineMatch, ServerClock)>();
    }
}
