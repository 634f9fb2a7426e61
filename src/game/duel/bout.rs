//! The match on screen: its timeline, the generation on show, and who is playing.

use bevy::prelude::*;

use crate::{
    duel::{Ancestry, Arena, Duel, Move, PerSide, Played, Refusal, Replay, Side, Strategy, Timeline},
    game::{scene::Scene, settings::Settings},
};

/// Generations that Life runs on after the verdict, so that the core is seen to break.
const AFTERMATH: u32 = 24;
/// The kill is slowed down from this many generations before it.
const BUILD_UP: u32 = 8;
/// In generations a second.
const KILL_SPEED: f64 = 10.0;
const EXPLANATION_SPEED: f64 = 15.0;

/// The scenes that have a [`Bout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DuelOnShow;

impl ComputedStates for DuelOnShow {
    type SourceStates = Scene;

    fn compute(scene: Scene) -> Option<Self> {
        matches!(scene, Scene::Title | Scene::Duel).then_some(Self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Person,
    Ai(Strategy),
    /// The lesson's opponent, which fires only when told to and never blocks.
    Trainer,
}

impl Player {
    pub fn name(self) -> &'static str {
        match self {
            Player::Person => "person",
            Player::Ai(strategy) => strategy.name(),
            Player::Trainer => "trainer",
        }
    }
}

/// All that is needed to start a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lineup {
    pub players: PerSide<Player>,
    pub arena: &'static Arena,
    pub seed: u64,
}

impl Lineup {
    pub fn watching(seed: u64) -> Self {
        Self { players: PerSide::from_fn(|_| Player::Ai(Strategy::default())), arena: Arena::standard(), seed }
    }

    pub fn against(opponent: Player, seed: u64) -> Self {
        Self { players: PerSide { left: Player::Person, right: opponent }, ..Self::watching(seed) }
    }

    /// The match to follow this one. After the lesson, that is against the gentlest AI.
    pub fn next(self) -> Self {
        let graduate = |player| if player == Player::Trainer { Player::Ai(Strategy::Rookie) } else { player };
        Self { players: PerSide::from_fn(|side| graduate(self.players[side])), seed: self.seed.wrapping_add(1), ..self }
    }

    pub fn people(&self) -> impl Iterator<Item = Side> + use<> {
        let players = self.players;
        Side::BOTH.into_iter().filter(move |&side| players[side] == Player::Person)
    }

    pub fn has_person(&self) -> bool {
        self.people().count() > 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// Behind the main menu.
    Demo,
    Match,
    Lesson,
    /// Opened from a file. Nobody plays on until a side is taken over.
    Replay,
    /// Played on from a rewind, so it does not count.
    Takeover,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Rewound: recorded moves play again.
    Past,
    Live,
    /// At the end of a replay that has no verdict.
    Unfinished,
    Aftermath,
    Over,
}

/// The resource has been replaced, or its players have changed.
#[derive(Event)]
pub struct BoutBegan;

/// The verdict has just been reached in play.
#[derive(Message)]
pub struct Decided;

#[derive(Resource)]
pub struct Bout {
    timeline: Timeline,
    shown: Duel,
    lineup: Lineup,
    /// A replay may name an AI that this release does not have.
    names: PerSide<String>,
    occasion: Occasion,
    ancestry: Option<Ancestry>,
    was_rewound: bool,
}

impl Bout {
    pub fn new(lineup: Lineup, occasion: Occasion) -> Self {
        let timeline = Timeline::new(Duel::new(lineup.arena.dealt(lineup.seed), lineup.seed));
        Self::with(timeline, lineup, PerSide::from_fn(|side| lineup.players[side].name().to_owned()), occasion)
    }

    pub fn replaying(Replay { players: names, timeline }: Replay) -> Self {
        let known = Strategy::ALL.map(Player::Ai).into_iter().chain([Player::Person]);
        let player = |name: &str| known.clone().find(|player| player.name() == name).unwrap_or(Player::Ai(default()));
        let lineup = Lineup {
            players: PerSide::from_fn(|side| player(&names[side])),
            arena: Arena::named(timeline.latest().position().arena().name()).unwrap_or(Arena::standard()),
            seed: timeline.latest().seed(),
        };
        Self::with(timeline, lineup, names, Occasion::Replay)
    }

    fn with(timeline: Timeline, lineup: Lineup, names: PerSide<String>, occasion: Occasion) -> Self {
        Self { shown: timeline.at(0), timeline, lineup, names, occasion, ancestry: None, was_rewound: false }
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn shown(&self) -> &Duel {
        &self.shown
    }

    pub fn generation(&self) -> u32 {
        self.shown.position().generation()
    }

    pub fn lineup(&self) -> Lineup {
        self.lineup
    }

    pub fn occasion(&self) -> Occasion {
        self.occasion
    }

    pub fn was_rewound(&self) -> bool {
        self.was_rewound
    }

    /// While the kill is being explained.
    pub fn ancestry(&self) -> Option<&Ancestry> {
        self.ancestry.as_ref()
    }

    /// As the interface shows it.
    pub fn name(&self, side: Side) -> String {
        let is_only_person = self.lineup.people().eq([side]) && self.occasion != Occasion::Replay;
        if is_only_person { "You".to_owned() } else { crate::text::capitalised(&self.names[side]) }
    }

    /// Which sides block on contact. A person's does if they have asked for that, and always in the lesson.
    pub fn reflexes(&self, settings: &Settings) -> PerSide<bool> {
        PerSide::from_fn(|side| match self.lineup.players[side] {
            Player::Person => settings.automatic_blocks || self.occasion == Occasion::Lesson,
            Player::Ai(_) => true,
            Player::Trainer => false,
        })
    }

    pub fn to_replay(&self) -> Replay {
        Replay { players: self.names.clone(), timeline: self.timeline.clone() }
    }

    /// The moves of the last `span` generations before the one on show.
    pub fn recent_moves(&self, span: u32) -> &[Played] {
        self.timeline.moves_between(self.generation().saturating_sub(span)..self.generation())
    }

    pub fn phase(&self) -> Phase {
        match (self.generation().checked_sub(self.timeline.length()), self.timeline.verdict()) {
            (None, _) => Phase::Past,
            (_, None) if self.occasion == Occasion::Replay => Phase::Unfinished,
            (_, None) => Phase::Live,
            (Some(..AFTERMATH), _) if self.ancestry.is_none() => Phase::Aftermath,
            _ => Phase::Over,
        }
    }

    /// The speed to slow down to, when something must not be missed.
    pub fn slow_motion(&self) -> Option<f64> {
        let is_climax = match self.phase() {
            Phase::Past => self.timeline.verdict().is_some() && self.generation() + BUILD_UP >= self.timeline.length(),
            Phase::Live => self.shown.position().is_decided_within(BUILD_UP),
            Phase::Aftermath => true,
            Phase::Unfinished | Phase::Over => false,
        };
        is_climax.then_some(KILL_SPEED).or(self.ancestry.as_ref().map(|_| EXPLANATION_SPEED))
    }

    /// Plays a new generation, in the live phase.
    pub fn play(&mut self, moves: PerSide<Option<Move>>) -> Result<(), (Side, Refusal)> {
        self.timeline.play(moves)?;
        self.retrace();
        Ok(())
    }

    /// Shows the next generation of what has already happened.
    pub fn retrace(&mut self) {
        self.timeline.retrace(&mut self.shown);
    }

    pub fn seek(&mut self, generation: u32) {
        self.shown = self.timeline.at(generation.min(self.timeline.length()));
        self.was_rewound = true;
    }

    /// Forgets what came after the generation on show, and seats a person. A decided match goes back a little first.
    pub fn take_over(&mut self, side: Side) {
        const SECOND_CHANCE: u32 = 300;
        let is_decided = self.shown.position().verdict().is_some();
        self.seek(if is_decided { self.timeline.length().saturating_sub(SECOND_CHANCE) } else { self.generation() });
        self.timeline.cut_at(self.generation());
        self.lineup.players[side] = Player::Person;
        self.names = PerSide::from_fn(|side| self.lineup.players[side].name().to_owned());
        (self.occasion, self.ancestry) = (Occasion::Takeover, None);
    }

    /// Goes back to the last stretch, with the fatal cells' ancestors marked.
    pub fn explain(&mut self) {
        self.ancestry = Ancestry::trace(&self.timeline);
        if let Some(ancestry) = &self.ancestry {
            self.seek(ancestry.start);
        }
    }

    pub fn stop_explaining(&mut self) {
        self.ancestry = None;
    }
}
