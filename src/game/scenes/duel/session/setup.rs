//! The one value that describes a match.

use crate::{
    bot::BotCommand,
    duel::{Arena, PerSide, Side, Strategy},
};

/// In generations a second.
pub const WATCHING_SPEED: f64 = 30.0;
const PLAYING_SPEED: f64 = 15.0;

/// Who plays a side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seat {
    Person,
    /// A person in the lesson, who has every aid whatever the settings say.
    Pupil,
    Ai(Strategy),
    /// A program that the user has typed the command for.
    Bot(BotCommand),
    /// The lesson's opponent, which fires only when told to.
    Trainer,
    /// Nobody: this is a replay, and here is the name that it gives.
    Recorded(String),
}

impl Seat {
    /// As a replay has it.
    pub fn name(&self) -> &str {
        match self {
            Seat::Person | Seat::Pupil => "person",
            Seat::Ai(strategy) => strategy.name(),
            Seat::Bot(command) => command.name(),
            Seat::Trainer => "trainer",
            Seat::Recorded(name) => name,
        }
    }

    pub fn is_person(&self) -> bool {
        matches!(self, Seat::Person | Seat::Pupil)
    }

    /// Somebody to play on for a recorded player. Classic stands in for a bot, or an AI that this release lacks.
    pub fn filled(&self) -> Seat {
        match self {
            Seat::Recorded(name) if name == Seat::Person.name() => Seat::Person,
            Seat::Recorded(name) => Seat::Ai(Strategy::named(name).unwrap_or_default()),
            taken => taken.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchSetup {
    /// With its reefs placed.
    pub arena: Arena,
    pub seats: PerSide<Seat>,
    pub seed: u64,
    /// Towards the score and the record.
    pub counts: bool,
    /// Among the recent matches, finished or not.
    pub is_kept: bool,
}

impl MatchSetup {
    pub fn new(arena: &Arena, seats: PerSide<Seat>, seed: u64) -> Self {
        Self::on_dealt_arena(arena.dealt(seed), seats, seed)
    }

    pub fn watching(arena: &Arena, seed: u64) -> Self {
        Self::new(arena, PerSide::from_fn(|_| Seat::Ai(Strategy::default())), seed)
    }

    pub fn against(opponent: Strategy, seed: u64) -> Self {
        Self::new(Arena::arsenal(), PerSide { left: Seat::Person, right: Seat::Ai(opponent) }, seed)
    }

    /// The same match from its start.
    pub fn rematch(&self) -> Self {
        Self::on_dealt_arena(self.arena.clone(), PerSide::from_fn(|side| self.seats[side].filled()), self.seed)
    }

    /// The match to follow this one. After the lesson comes the gentlest AI.
    pub fn sequel(&self, seed: u64) -> Self {
        if self.has_seat(&Seat::Pupil) {
            return Self::against(Strategy::Rookie, seed);
        }
        Self::new(&self.arena, PerSide::from_fn(|side| self.seats[side].filled()), seed)
    }

    /// A lone person's side, and the AI opposite.
    pub fn person_and_ai(&self) -> Option<(Side, Strategy)> {
        self.people().find_map(|side| if let Seat::Ai(ai) = self.seats[side.enemy()] { Some((side, ai)) } else { None })
    }

    pub fn people(&self) -> impl Iterator<Item = Side> {
        Side::BOTH.into_iter().filter(|&side| self.seats[side].is_person())
    }

    pub fn has_person(&self) -> bool {
        self.people().next().is_some()
    }

    pub fn has_bot(&self) -> bool {
        Side::BOTH.iter().any(|&side| matches!(self.seats[side], Seat::Bot(_)))
    }

    pub fn is_only_person(&self, side: Side) -> bool {
        self.people().eq([side])
    }

    pub fn is_replay(&self) -> bool {
        matches!(self.seats.left, Seat::Recorded(_))
    }

    /// In generations a second.
    pub fn speed(&self) -> f64 {
        if self.has_seat(&Seat::Person) { PLAYING_SPEED } else { WATCHING_SPEED }
    }

    pub fn has_seat(&self, seat: &Seat) -> bool {
        Side::BOTH.iter().any(|&side| self.seats[side] == *seat)
    }

    /// A match counts unless it is practice, or its arena came edited from a replay.
    fn on_dealt_arena(arena: Arena, seats: PerSide<Seat>, seed: u64) -> Self {
        let is_built_in = Arena::named(arena.name()).is_some_and(|own| own.dealt(seed) == arena);
        let counts = is_built_in && seats.right != Seat::Trainer;
        Self { arena, seats, seed, counts, is_kept: true }
    }
}
