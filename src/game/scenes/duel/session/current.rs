//! The match on screen: its timeline, the generation on show, and who is playing.

use std::task::Poll;

use bevy::prelude::*;

use super::{
    aids::Aids,
    setup::{MatchSetup, Seat},
};
use crate::{
    duel::{
        Downfall, Duel, Incoming, MatchEvent, PerSide, Played, Player, Position, Replay, Side, Timeline, incoming,
        play_generation,
    },
    game::{platform::shelf::ShelfPlace, shell::settings::Settings},
    life::Area,
    text::capitalised,
};

/// Generations that Life runs on after the verdict, so that the core is seen to break.
const AFTERMATH: u32 = 24;
/// The kill is slowed down from this many generations before it.
const BUILD_UP: u32 = 8;
/// In generations a second.
const KILL_SPEED: f64 = 10.0;
const EXPLANATION_SPEED: f64 = 24.0;
const FASTEST_LESSON: f64 = 120.0;
/// Taking over a decided match goes back this many generations first.
const SECOND_CHANCE: u32 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Rewound: recorded moves play again.
    Past,
    Live,
    /// At the end of a replay that has no verdict.
    CutShort,
    Aftermath,
    Over,
}

/// The resource has been replaced, or its players have changed.
#[derive(Event)]
pub struct MatchBegan;

/// What a step reported. A seek reports nothing.
#[derive(Event)]
pub struct Happened {
    pub event: MatchEvent,
    /// False when the past plays again.
    pub is_new: bool,
}

/// One or more steps have been taken. A seek is not a step.
#[derive(Event)]
pub struct Advanced;

#[derive(Resource)]
pub struct Match {
    setup: MatchSetup,
    timeline: Timeline,
    shown: Duel,
    /// In a guided match, the generations in which its steps were passed.
    pub checkpoints: Vec<u32>,
    /// A win without the strip is marked.
    pub has_shown_strip: bool,
    /// Where it is kept while it is unfinished.
    pub place: ShelfPlace,
    /// Its length, its checkpoints and its use of the strip, when it was last kept there.
    pub kept_at: Option<(u32, usize, bool)>,
    downfall: Option<Downfall>,
    was_rewound: bool,
}

impl Match {
    pub fn new(setup: MatchSetup) -> Self {
        let timeline = Timeline::new(Duel::new(setup.arena.clone(), setup.seed));
        Self::at_end_of(timeline, setup)
    }

    pub fn at_end_of(timeline: Timeline, setup: MatchSetup) -> Self {
        let shown = timeline.latest().clone();
        Self {
            setup,
            timeline,
            shown,
            checkpoints: Vec::new(),
            has_shown_strip: false,
            place: default(),
            kept_at: None,
            downfall: None,
            was_rewound: false,
        }
    }

    pub fn replaying(Replay { players, timeline }: Replay) -> Self {
        let shown = timeline.at(0);
        let setup = MatchSetup {
            arena: shown.position().arena().clone(),
            seats: PerSide::from_fn(|side| Seat::Recorded(players[side].clone())),
            seed: shown.seed(),
            counts: false,
            is_kept: false,
        };
        Self { shown, ..Self::at_end_of(timeline, setup) }
    }

    /// For somebody else's match, which does not count.
    pub fn going_on_from(Replay { players, timeline }: Replay) -> Self {
        let (arena, seed) = (timeline.latest().position().arena().clone(), timeline.latest().seed());
        let seats = PerSide::from_fn(|side| Seat::Recorded(players[side].clone()).filled());
        Self::at_end_of(timeline, MatchSetup { arena, seats, seed, counts: false, is_kept: true })
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn shown(&self) -> &Duel {
        &self.shown
    }

    pub fn position(&self) -> &Position {
        self.shown.position()
    }

    pub fn generation(&self) -> u32 {
        self.position().generation()
    }

    pub fn setup(&self) -> &MatchSetup {
        &self.setup
    }

    /// Whether it has begun, and could be played on.
    pub fn is_under_way(&self) -> bool {
        self.timeline.length() > 0 && self.timeline.verdict().is_none() && !self.setup.is_replay()
    }

    pub fn was_rewound(&self) -> bool {
        self.was_rewound
    }

    /// The core whose fall decided it, if one did.
    pub fn last_fallen_core(&self) -> Option<Area> {
        self.timeline.falls().last().filter(|fall| fall.generation == self.timeline.length()).map(|fall| fall.core)
    }

    /// While the kill is being explained.
    pub fn downfall(&self) -> Option<&Downfall> {
        self.downfall.as_ref()
    }

    /// As the interface shows it.
    pub fn name(&self, side: Side) -> String {
        match &self.setup.seats[side] {
            _ if self.setup.is_only_person(side) => "You".to_owned(),
            seat if seat.is_person() => format!("Player {}", side as usize + 1),
            seat => capitalised(seat.name()),
        }
    }

    pub fn aids(&self, settings: &Settings) -> Aids {
        Aids::new(&self.setup, settings)
    }

    /// The enemy's ships in flight, oldest first.
    pub fn incoming(&self, defender: Side) -> Vec<Incoming> {
        incoming(self.position(), defender, self.recent_moves(Timeline::LONGEST_FLIGHT))
    }

    pub fn to_replay(&self) -> Replay {
        let players = PerSide::from_fn(|side| self.setup.seats[side].name().to_owned());
        Replay { players, timeline: self.timeline.clone() }
    }

    /// The moves of the last `span` generations before the one on show.
    pub fn recent_moves(&self, span: u32) -> &[Played] {
        self.timeline.moves_between(self.generation().saturating_sub(span)..self.generation())
    }

    pub fn phase(&self) -> Phase {
        match (self.generation().checked_sub(self.timeline.length()), self.timeline.verdict()) {
            _ if self.downfall.as_ref().is_some_and(|downfall| self.generation() >= downfall.end) => Phase::Over,
            (None, _) => Phase::Past,
            (_, None) if self.setup.is_replay() => Phase::CutShort,
            (_, None) => Phase::Live,
            (Some(..AFTERMATH), _) => Phase::Aftermath,
            _ => Phase::Over,
        }
    }

    /// The speed to slow down to, when something must not be missed.
    pub fn slow_motion(&self) -> Option<f64> {
        let is_climax = match self.phase() {
            Phase::Past => self.timeline.verdict().is_some() && self.generation() + BUILD_UP >= self.timeline.length(),
            Phase::Live => self.position().left_alone(BUILD_UP).verdict().is_some(),
            Phase::Aftermath => true,
            Phase::CutShort | Phase::Over => false,
        };
        let lesson = self.setup.has_seat(&Seat::Pupil).then_some(FASTEST_LESSON);
        is_climax.then_some(KILL_SPEED).or(self.downfall.as_ref().map(|_| EXPLANATION_SPEED)).or(lesson)
    }

    /// Plays a new generation, in the live phase.
    pub fn play(&mut self, players: PerSide<&mut dyn Player>) -> Poll<Vec<MatchEvent>> {
        play_generation(&mut self.timeline, players).map(|_| self.retrace())
    }

    /// Shows the next generation of what has already happened.
    pub fn retrace(&mut self) -> Vec<MatchEvent> {
        self.timeline.retrace(&mut self.shown)
    }

    pub fn seek(&mut self, generation: u32) {
        self.shown = self.timeline.at(generation.min(self.timeline.length()));
        self.was_rewound = true;
    }

    pub fn can_take_over(&self, side: Side) -> Result<(), &'static str> {
        match &self.setup.seats[side] {
            Seat::Trainer => Err("The trainer stays for the lesson. Skip the lesson to play either side"),
            seat if seat.is_person() && self.phase() == Phase::Live => Err("You are playing this side"),
            _ => Ok(()),
        }
    }

    /// Forgets what came after the generation on show, and seats a person. The match then no longer counts.
    pub fn take_over(&mut self, side: Side) {
        let is_decided = self.position().verdict().is_some();
        let generation =
            if is_decided { self.timeline.length().saturating_sub(SECOND_CHANCE) } else { self.generation() };
        if self.setup.has_person() {
            // The attempt that is given up stays among the recent matches, and still counts.
            self.place = default();
        }
        self.kept_at = None;
        self.go_back_to(generation);

        let mut seats = PerSide::from_fn(|side| self.setup.seats[side].filled());
        if !seats[side].is_person() {
            seats[side] = Seat::Person;
        }
        self.setup = MatchSetup { seats, counts: false, is_kept: true, ..self.setup.clone() };
    }

    /// Forgets what came after a generation.
    pub fn go_back_to(&mut self, generation: u32) {
        self.seek(generation);
        self.timeline.cut_at(generation);
        self.checkpoints.retain(|&passed| passed <= generation);
        self.downfall = None;
    }

    /// Goes back to the last stretch, with the fatal cells' ancestors marked.
    pub fn explain(&mut self) {
        self.downfall = Downfall::of(&self.timeline);
        if let Some(downfall) = &self.downfall {
            self.seek(downfall.start);
        }
    }

    pub fn stop_explaining(&mut self) {
        if self.phase() == Phase::Over && self.generation() < self.timeline.length() {
            self.seek(self.timeline.length());
        }
        self.downfall = None;
    }
}
