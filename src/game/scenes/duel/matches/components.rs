//! The components that every match has, and the queries that read them together.
//!
//! Other modules add components for their own jobs, such as the lesson's progress or the match's place in the store.

use std::sync::Arc;

use bevy::{ecs::query::QueryData, prelude::*};

use super::setup::{MatchSetup, PlayerKind};
use crate::{
    campaign::PERSON,
    duel::{Downfall, DuelState, Played, Position, Replay, Side, Timeline},
    life::Area,
};

/// Generations that Life runs on after the verdict, so that the core is seen to break.
const AFTERMATH: u32 = 24;
/// Taking over a decided match goes back this many generations first.
const SECOND_CHANCE: u32 = 300;

/// Marks the one match that is drawn and stepped now.
#[derive(Component)]
pub struct OnShow;

/// Asks for some data of the match on show. A system that has this is skipped while there is none.
pub type Shown<'w, 's, D = MatchDataReadOnly> = Single<'w, 's, D, With<OnShow>>;

/// Everything that has been played so far.
#[derive(Component, Deref, DerefMut)]
pub struct MatchTimeline(pub Timeline);

/// The generation that is on show, which is behind the timeline's end after a rewind.
#[derive(Component)]
pub struct Cursor {
    pub state: DuelState,
    pub was_rewound: bool,
}

/// Present while the fall of the last core is being explained.
#[derive(Component)]
pub struct Explanation(pub Arc<Downfall>);

/// Present from a kill until it has been shown again.
#[derive(Component)]
pub enum InstantReplay {
    Due,
    Playing(Arc<Downfall>),
}

/// Keeps a match from its first step while its players are introduced.
#[derive(Component)]
pub struct Introduction;

/// A match has started, or has gone back to an earlier generation to be played differently from there.
#[derive(EntityEvent)]
pub struct MatchBegan(pub Entity);

#[derive(Bundle)]
pub struct MatchBundle {
    pub setup: MatchSetup,
    pub timeline: MatchTimeline,
    cursor: Cursor,
}

impl MatchBundle {
    pub fn new(setup: MatchSetup) -> Self {
        Self::at_end_of(Timeline::new(DuelState::new(setup.arena.clone(), setup.seed)), setup)
    }

    pub fn at_end_of(timeline: Timeline, setup: MatchSetup) -> Self {
        let cursor = Cursor { state: timeline.latest().clone(), was_rewound: false };
        Self { setup, timeline: MatchTimeline(timeline), cursor }
    }

    /// Seat a replay from its start, with nobody in its seats.
    pub fn replaying(replay: Replay) -> Self {
        let cursor = Cursor { state: replay.timeline.at(0), was_rewound: false };
        Self { setup: MatchSetup::of_replay(&replay), timeline: MatchTimeline(replay.timeline), cursor }
    }

    /// Goes on from the end of a replay, with its players seated again.
    pub fn going_on_from(replay: Replay) -> Self {
        let setup = MatchSetup::of_replay(&replay);
        Self::at_end_of(replay.timeline, MatchSetup { players: setup.live_players(), ..setup })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The match has been rewound, and its recorded moves play again.
    Past,
    Live,
    /// A replay that has no verdict has come to its end.
    CutShort,
    Aftermath,
    Over,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct MatchData {
    pub entity: Entity,
    setup: &'static mut MatchSetup,
    timeline: &'static mut MatchTimeline,
    cursor: &'static mut Cursor,
    explanation: Option<&'static Explanation>,
    replay: Option<&'static InstantReplay>,
}

/// A match, for reading.
pub type Match<'w, 's> = MatchDataReadOnlyItem<'w, 's>;

impl<'w> Match<'w, '_> {
    pub fn setup(&self) -> &'w MatchSetup {
        self.setup
    }

    pub fn timeline(&self) -> &'w Timeline {
        self.timeline
    }

    pub fn shown(&self) -> &'w DuelState {
        &self.cursor.state
    }

    pub fn position(&self) -> &'w Position {
        self.shown().position()
    }

    pub fn generation(&self) -> u32 {
        self.position().generation()
    }

    pub fn was_rewound(&self) -> bool {
        self.cursor.was_rewound
    }

    /// The fall that is being explained, if one is.
    pub fn downfall(&self) -> Option<&'w Downfall> {
        self.explanation.map(|explanation| &*explanation.0)
    }

    /// The kill that is being shown again, if one is.
    pub fn instant_replay(&self) -> Option<&'w Downfall> {
        if let Some(InstantReplay::Playing(downfall)) = self.replay { Some(downfall) } else { None }
    }

    pub fn phase(&self) -> Phase {
        match (self.generation().checked_sub(self.timeline.length()), self.timeline.verdict()) {
            _ if self.downfall().is_some_and(|downfall| self.generation() >= downfall.end) => Phase::Over,
            (None, _) => Phase::Past,
            (_, None) if self.setup.is_replay() => Phase::CutShort,
            (_, None) => Phase::Live,
            (Some(..AFTERMATH), _) => Phase::Aftermath,
            _ => Phase::Over,
        }
    }

    /// Whether it has begun, and could be played on here.
    pub fn is_under_way(&self) -> bool {
        self.timeline.length() > 0
            && self.timeline.verdict().is_none()
            && !self.setup.is_replay()
            && !self.setup.is_online()
    }

    /// Whether it may be stopped or rewound now. Every match may be, once it is decided.
    pub fn can_pause(&self) -> bool {
        !self.setup.is_online() || self.timeline.verdict().is_some()
    }

    /// The core whose fall decided the match, if one did.
    pub fn last_fallen_core(&self) -> Option<Area> {
        self.timeline.falls().last().filter(|fall| fall.generation == self.timeline.length()).map(|fall| fall.core)
    }

    /// Returns what the interface calls a side's player.
    pub fn name(&self, side: Side) -> String {
        match &self.setup.players[side] {
            _ if self.setup.is_only_local(side) => "You".to_owned(),
            player if player.is_local() => format!("Player {}", side as usize + 1),
            player => Replay::display_name(player.name()),
        }
    }

    /// The moves of the last `span` generations before the one on show.
    pub fn recent_moves(&self, span: u32) -> &'w [Played] {
        self.timeline().moves_between(self.generation().saturating_sub(span)..self.generation())
    }

    pub fn to_replay(&self) -> Replay {
        self.setup.replay_of(self.timeline)
    }

    pub fn can_take_over(&self, side: Side) -> Result<(), &'static str> {
        match &self.setup.players[side] {
            _ if !self.can_pause() => Err("A match in a room cannot be taken over until it has ended"),
            PlayerKind::Trainer => Err("The trainer stays for the lesson. Skip the lesson to play either side"),
            player if player.is_local() && self.phase() == Phase::Live => Err("You are playing this side"),
            _ => Ok(()),
        }
    }
}

impl<'s> MatchDataItem<'_, 's> {
    pub fn read(&self) -> Match<'_, 's> {
        let Self { entity, setup, timeline, cursor, explanation, replay } = self;
        Match { entity: *entity, setup, timeline, cursor, explanation: *explanation, replay: *replay }
    }

    /// Shows another generation, or for the last one the result. A match that cannot be paused stays at its present
    /// until it is decided.
    pub fn seek(&mut self, generation: u32) {
        if self.read().can_pause() {
            let end = self.timeline.length() + if self.timeline.verdict().is_some() { AFTERMATH } else { 0 };
            let generation = if generation < self.timeline.length() { generation } else { end };
            *self.cursor = Cursor { state: self.timeline.at(generation), was_rewound: true };
        }
    }

    /// Shows another generation, without that counting as the user's rewinding.
    pub(super) fn show(&mut self, generation: u32) {
        self.cursor.state = self.timeline.at(generation);
    }

    /// Goes straight to the end of a longer timeline.
    pub fn skip_to(&mut self, timeline: Timeline) {
        (self.cursor.state, self.timeline.0) = (timeline.latest().clone(), timeline);
    }

    /// Turns a match that cannot go on into a replay of what there was of it.
    pub fn cut_short(&mut self, replay: Replay, commands: &mut Commands) {
        *self.setup = MatchSetup::of_replay(&replay);
        self.timeline.0 = replay.timeline;
        commands.entity(self.entity).despawn_children();
    }

    pub(super) fn show_result(&mut self) {
        self.show(self.timeline.length() + AFTERMATH);
    }

    /// Forgets what came after a generation, so that the match goes on from there.
    pub fn go_back_to(&mut self, generation: u32, commands: &mut Commands) {
        self.timeline.cut_at(generation);
        *self.cursor = Cursor { state: self.timeline.latest().clone(), was_rewound: true };
        commands.entity(self.entity).remove::<Explanation>().trigger(MatchBegan);
    }

    /// Seats a person, and goes on from the generation on show. The match then no longer counts.
    pub fn take_over(&mut self, side: Side, commands: &mut Commands) {
        let mut players = self.setup.live_players();
        if !players[side].is_local() {
            players[side] = PlayerKind::Person;
        }
        self.setup.occasion.take_if(|_| players[PERSON.enemy()].is_local());
        (self.setup.players, self.setup.counts, self.setup.score_to_beat) = (players, false, None);
        let (shown, second_chance) =
            (self.cursor.state.position(), self.timeline.length().saturating_sub(SECOND_CHANCE));
        self.go_back_to(if shown.verdict().is_some() { second_chance } else { shown.generation() }, commands);
    }
}
