//! The one value that describes a match.

use bevy::prelude::*;

use crate::{
    bot::BotCommand,
    duel::{Arena, PerSide, Replay, Side, Strategy, Timeline},
};

/// The speeds at which a match starts, in generations a second.
pub const WATCHING_SPEED: f64 = 30.0;
const PLAYING_SPEED: f64 = 15.0;

/// Who plays a side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayerKind {
    Person,
    /// A person in the lesson, who has the default aids whatever the settings say.
    Pupil,
    Ai(Strategy),
    /// A program that the user has typed the command for.
    Bot(BotCommand),
    /// The lesson's opponent, which fires only when told to.
    Trainer,
    /// Nobody plays, because this is a replay. It holds the name that the replay gives.
    Recorded(String),
}

impl PlayerKind {
    /// The name that a replay stores.
    pub fn name(&self) -> &str {
        match self {
            PlayerKind::Person | PlayerKind::Pupil => "person",
            PlayerKind::Ai(strategy) => strategy.name(),
            PlayerKind::Bot(command) => command.name(),
            PlayerKind::Trainer => "trainer",
            PlayerKind::Recorded(name) => name,
        }
    }

    /// Whether it is a person at this keyboard, who has a hand, keys and forecasts.
    pub fn is_local(&self) -> bool {
        matches!(self, PlayerKind::Person | PlayerKind::Pupil)
    }

    /// Finds somebody to play on for a recorded player. Classic stands in for a bot, or an AI that this release lacks.
    fn live(&self) -> PlayerKind {
        match self {
            PlayerKind::Recorded(name) if name == PlayerKind::Person.name() => PlayerKind::Person,
            PlayerKind::Recorded(name) => PlayerKind::Ai(Strategy::named(name).unwrap_or_default()),
            taken => taken.clone(),
        }
    }
}

#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub struct MatchSetup {
    /// The arena as it was dealt, with its reefs and its fleets.
    pub arena: Arena,
    pub players: PerSide<PlayerKind>,
    pub seed: u64,
    /// Whether the result goes into the score and the record.
    pub counts: bool,
    /// Whether Pause, an open card or a piece in hand stops the match.
    pub can_pause: bool,
}

impl MatchSetup {
    pub fn new(arena: &Arena, players: PerSide<PlayerKind>, seed: u64) -> Self {
        Self::on_dealt_arena(arena.dealt(seed), players, seed)
    }

    pub fn watching(seed: u64) -> Self {
        Self::new(Arena::fleet(), PerSide::from_fn(|_| PlayerKind::Ai(Strategy::default())), seed)
    }

    pub fn against(opponent: Strategy, seed: u64) -> Self {
        Self::new(Arena::fleet(), PerSide { left: PlayerKind::Person, right: PlayerKind::Ai(opponent) }, seed)
    }

    /// Describes a replay, in which the players are only names.
    pub fn of_replay(Replay { players, timeline }: &Replay) -> Self {
        let (arena, seed) = (timeline.latest().position().arena().clone(), timeline.latest().seed());
        let players = PerSide::from_fn(|side| PlayerKind::Recorded(players[side].clone()));
        Self { arena, players, seed, counts: false, can_pause: true }
    }

    pub fn replay_of(&self, timeline: &Timeline) -> Replay {
        Replay { players: PerSide::from_fn(|side| self.players[side].name().to_owned()), timeline: timeline.clone() }
    }

    /// Returns the players, with somebody to play on in the place of each recorded one.
    pub fn live_players(&self) -> PerSide<PlayerKind> {
        PerSide::from_fn(|side| self.players[side].live())
    }

    /// Describes this match again, from its start.
    pub fn rematch(&self) -> Self {
        Self::on_dealt_arena(self.arena.clone(), self.live_players(), self.seed)
    }

    /// Describes the match to follow this one. After the lesson comes the gentlest AI.
    pub fn sequel(&self, seed: u64) -> Self {
        if self.has_player(&PlayerKind::Pupil) {
            return Self::against(Strategy::Rookie, seed);
        }
        Self::new(&self.arena, self.live_players(), seed)
    }

    /// Returns the person's side and their opponent, if a person plays an AI.
    pub fn person_and_ai(&self) -> Option<(Side, Strategy)> {
        self.local_sides()
            .find_map(|side| if let PlayerKind::Ai(ai) = self.players[side.enemy()] { Some((side, ai)) } else { None })
    }

    pub fn local_sides(&self) -> impl Iterator<Item = Side> {
        Side::BOTH.into_iter().filter(|&side| self.players[side].is_local())
    }

    pub fn has_local_person(&self) -> bool {
        self.local_sides().next().is_some()
    }

    pub fn has_bot(&self) -> bool {
        Side::BOTH.iter().any(|&side| matches!(self.players[side], PlayerKind::Bot(_)))
    }

    pub fn is_only_local(&self, side: Side) -> bool {
        self.local_sides().eq([side])
    }

    pub fn is_replay(&self) -> bool {
        matches!(self.players.left, PlayerKind::Recorded(_))
    }

    pub fn speed(&self) -> f64 {
        if self.has_local_person() { PLAYING_SPEED } else { WATCHING_SPEED }
    }

    /// Gives the time that some generations take at the match's own speed, in minutes and seconds.
    pub fn clock_time(&self, generations: u32) -> String {
        let seconds = (f64::from(generations) / self.speed()).ceil() as u32;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }

    pub fn has_player(&self, kind: &PlayerKind) -> bool {
        Side::BOTH.iter().any(|&side| self.players[side] == *kind)
    }

    /// A match counts unless it is practice, or its arena came edited from a replay.
    fn on_dealt_arena(arena: Arena, players: PerSide<PlayerKind>, seed: u64) -> Self {
        let counts = arena.is_built_in(seed) && players.right != PlayerKind::Trainer;
        Self { arena, players, seed, counts, can_pause: true }
    }
}
