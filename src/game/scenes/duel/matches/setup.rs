//! The one value that describes a match.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    bot::BotCommand,
    campaign::{Mission, Occasion, PERSON, fair_seed},
    duel::{AnyAi, Arena, PerSide, Replay, Side, Strategy, Timeline, design::Design},
};

/// The speeds at which a match starts, in generations a second.
pub const WATCHING_SPEED: f64 = 30.0;
pub const PLAYING_SPEED: f64 = 15.0;

/// Who plays a side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayerKind {
    Person,
    /// A person in the lesson, who has the default aids whatever the settings say.
    Pupil,
    Ai(Strategy),
    /// A user's design. `player` is its name in a replay.
    Design {
        player: String,
        design: Arc<Design>,
    },
    /// A program that the user has typed the command for.
    Bot(BotCommand),
    /// The lesson's opponent, which fires only when told to.
    Trainer,
    /// Somebody in a room, whose moves come from its server. `player` is their name in a replay.
    Online {
        player: String,
        is_local: bool,
        /// It is known only if it is the user's own.
        design: Option<Arc<Design>>,
    },
    /// Nobody plays, because this is a replay. It holds what the replay gives.
    Recorded {
        player: String,
        design: Option<Arc<Design>>,
    },
}

impl From<AnyAi> for PlayerKind {
    fn from(ai: AnyAi) -> Self {
        match (ai.player_name(), ai) {
            (_, AnyAi::BuiltIn(strategy)) => PlayerKind::Ai(strategy),
            (player, AnyAi::Designed(design)) => PlayerKind::Design { player, design },
        }
    }
}

impl PlayerKind {
    /// The name that a replay stores.
    pub fn name(&self) -> &str {
        match self {
            PlayerKind::Person | PlayerKind::Pupil => Replay::PERSON,
            PlayerKind::Ai(strategy) => strategy.name(),
            PlayerKind::Bot(command) => command.name(),
            PlayerKind::Trainer => "trainer",
            PlayerKind::Design { player, .. }
            | PlayerKind::Online { player, .. }
            | PlayerKind::Recorded { player, .. } => player,
        }
    }

    pub fn design(&self) -> Option<&Arc<Design>> {
        match self {
            PlayerKind::Design { design, .. } => Some(design),
            PlayerKind::Online { design, .. } | PlayerKind::Recorded { design, .. } => design.as_ref(),
            _ => None,
        }
    }

    /// Whether it is a person at this keyboard, who has a hand, keys and forecasts.
    pub fn is_local(&self) -> bool {
        matches!(self, PlayerKind::Person | PlayerKind::Pupil | PlayerKind::Online { is_local: true, .. })
    }

    /// Finds somebody to play on for a recorded player. Classic stands in for a bot, or an AI that this release lacks.
    fn live(&self) -> PlayerKind {
        match self {
            _ if let Some(design) = self.design() => AnyAi::Designed(design.clone()).into(),
            PlayerKind::Online { player, .. } | PlayerKind::Recorded { player, .. } => {
                match Replay::is_person(player) {
                    true => PlayerKind::Person,
                    false => PlayerKind::Ai(Strategy::named(player).unwrap_or_default()),
                }
            }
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
    pub occasion: Option<Occasion>,
    /// Somebody else's score from this very start.
    pub score_to_beat: Option<u32>,
    /// Whether the result goes into the score and the record, or wins what its occasion has to give.
    pub counts: bool,
}

impl MatchSetup {
    /// A design brings its own fleet and lines to the arena.
    pub fn new(arena: &Arena, players: PerSide<PlayerKind>, seed: u64) -> Self {
        let arena = Design::seat_all(PerSide::from_fn(|side| players[side].design().map(|it| &**it)), arena);
        Self::on_dealt_arena(arena.dealt(seed), players, seed)
    }

    pub fn between(PerSide { left, right }: PerSide<AnyAi>, arena: &Arena, seed: u64) -> Self {
        Self::new(arena, PerSide { left: left.into(), right: right.into() }, seed)
    }

    pub fn watching(seed: u64) -> Self {
        Self::new(Arena::fleet(), PerSide::from_fn(|_| PlayerKind::Ai(Strategy::default())), seed)
    }

    pub fn against(opponent: Strategy, arena: &Arena, seed: u64) -> Self {
        Self::new(arena, PerSide::facing(PERSON, PlayerKind::Person, PlayerKind::Ai(opponent)), seed)
    }

    /// Describes a replay, in which the players are only names.
    pub fn of_replay(Replay { players, designs, timeline }: &Replay) -> Self {
        let (arena, seed) = (timeline.latest().position().arena().clone(), timeline.latest().seed());
        let players = PerSide::from_fn(|side| PlayerKind::Recorded {
            player: players[side].clone(),
            design: designs[side].clone(),
        });
        Self { counts: false, ..Self::on_dealt_arena(arena, players, seed) }
    }

    /// Describes a match in a room, which has come so far. `own` is the side that is played here.
    pub fn in_room(timeline: &Timeline, players: &PerSide<String>, own: Option<Side>) -> Self {
        let (arena, seed) = (timeline.latest().position().arena().clone(), timeline.latest().seed());
        let seat =
            |side| PlayerKind::Online { player: players[side].clone(), is_local: own == Some(side), design: None };
        Self { arena, players: PerSide::from_fn(seat), seed, occasion: None, score_to_beat: None, counts: false }
    }

    pub fn replay_of(&self, timeline: &Timeline) -> Replay {
        let players = PerSide::from_fn(|side| self.players[side].name().to_owned());
        Replay {
            players,
            designs: PerSide::from_fn(|side| self.players[side].design().cloned()),
            timeline: timeline.clone(),
        }
    }

    /// Returns the players, with somebody to play on in the place of each recorded one.
    pub fn live_players(&self) -> PerSide<PlayerKind> {
        PerSide::from_fn(|side| self.players[side].live())
    }

    /// Describes this match again, from its start.
    pub fn rematch(&self) -> Self {
        let score_to_beat = self.score_to_beat;
        Self { score_to_beat, ..Self::on_dealt_arena(self.arena.clone(), self.live_players(), self.seed) }
    }

    /// Describes the match to follow this one. A daily duel and a challenge have only one start.
    pub fn sequel(&self, seed: u64) -> Self {
        match self.occasion {
            _ if self.score_to_beat.is_some() => self.rematch(),
            Some(Occasion::Daily(_)) => self.rematch(),
            Some(Occasion::Mission(mission)) => Self::of_mission(mission, &self.arena, seed),
            None => Self::new(&self.arena, self.live_players(), seed),
        }
    }

    /// Describes a mission in one of its arenas, with the first fair seed from `seed` on.
    pub fn of_mission(mission: &Mission, arena: &Arena, seed: u64) -> Self {
        let opponent = mission.scenario.opponent;
        Self::against(opponent, arena, fair_seed(arena, opponent, seed))
    }

    pub fn mission(&self) -> Option<&'static Mission> {
        if let Some(Occasion::Mission(mission)) = self.occasion { Some(mission) } else { None }
    }

    /// Returns the person's side and their opponent, if a person plays an AI.
    pub fn person_and_ai(&self) -> Option<(Side, Strategy)> {
        self.local_sides()
            .find_map(|side| if let PlayerKind::Ai(ai) = self.players[side.enemy()] { Some((side, ai)) } else { None })
    }

    pub fn local_sides(&self) -> impl Iterator<Item = Side> {
        Side::BOTH.into_iter().filter(|&side| self.players[side].is_local())
    }

    /// The people who have more ships to choose from than a fleet holds.
    pub fn choosers(&self) -> impl Iterator<Item = Side> {
        self.local_sides().filter(|&side| self.arena.fleet_choices(side).count() > self.arena.fleet_of(side).len())
    }

    /// The side that is at the foot of an upright screen.
    pub fn near_side(&self) -> Side {
        self.local_sides().next().unwrap_or(Side::Left)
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
        matches!(self.players.left, PlayerKind::Recorded { .. })
    }

    /// Whether a server runs the match. Pause, an open card or a piece in hand then does not stop it.
    pub fn is_online(&self) -> bool {
        matches!(self.players.left, PlayerKind::Online { .. })
    }

    /// A replay has the speed of its match, so that its clock tells the same time.
    pub fn speed(&self) -> f64 {
        if self.is_online() || Side::BOTH.iter().any(|&side| Replay::is_person(self.players[side].name())) {
            PLAYING_SPEED
        } else {
            WATCHING_SPEED
        }
    }

    /// Gives the time that some generations take at the match's own speed.
    pub fn clock_time(&self, generations: u32) -> String {
        clock_time(generations, self.speed())
    }

    pub fn has_player(&self, kind: &PlayerKind) -> bool {
        Side::BOTH.iter().any(|&side| self.players[side] == *kind)
    }

    /// A match counts unless it is practice, or its arena is not one of the game's own.
    fn on_dealt_arena(arena: Arena, players: PerSide<PlayerKind>, seed: u64) -> Self {
        let opponent = match &players[PERSON.enemy()] {
            PlayerKind::Bot(_) => None,
            other => Strategy::named(other.name()).filter(|_| players[PERSON].name() == Replay::PERSON),
        };
        let occasion = opponent.and_then(|opponent| Occasion::of(&arena, seed, opponent));
        let counts = occasion.is_some() || arena.is_built_in(seed) && players.right != PlayerKind::Trainer;
        Self { arena, players, seed, occasion, score_to_beat: None, counts }
    }
}

/// Gives the time that some generations take at a speed, in minutes and seconds.
pub fn clock_time(generations: u32, speed: f64) -> String {
    let seconds = (f64::from(generations) / speed).ceil() as u32;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
