//! All that happens in a level with some pieces: every generation, what flies where, and what reacts.

use super::{
    guide::{CARDS, Card},
    level::{Aim, Goal, Level},
    reactions::REACTIONS,
    trial::{Failure, Trial},
};
use crate::{
    life::{Area, Cell, Grid, Rule},
    pieces::{Piece, Placement, Spotter},
};

/// A glider counts as a ship's rebound off a wall if it appears within this many cells and generations of the ship.
const BANK_REACH: i64 = 12;
const BANK_TIME: u32 = 40;
/// A reaction is announced this many generations after the sighting of the mover that starts it.
const ANNOUNCE_DELAY: u32 = 4;
/// A hit that comes within this many generations after the end counts as late, and not as a miss.
const LATE_HIT_TIME: u32 = 300;

pub struct Run {
    pub level: Level,
    pub pieces: Vec<Placement>,
    /// Every cell that is ever alive.
    pub footprint: Grid,
    pub flights: Vec<Flight>,
    pub encounters: Vec<Encounter>,
    /// The cores and targets that are hit, with the generation.
    pub hits: Vec<(Goal, u32)>,
    pub verdict: Result<(), Failure>,
    /// Whether a target that still stands would have been hit, given more time.
    pub is_late: bool,
    boards: Vec<Grid>,
}

/// One straight stretch of a mover's route: each generation in which it was seen, with its place then.
pub struct Flight(Vec<(u32, Placement)>);

/// A reaction from the field guide that happens in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encounter {
    pub card: &'static Card,
    pub generation: u32,
    pub at: Area,
}

impl Run {
    pub fn new(level: &Level, pieces: &[Placement]) -> Self {
        let boards = level.start(pieces).run(Rule::LIFE, level.generations);
        let mut footprint = boards[0].blank();
        boards.iter().for_each(|board| footprint.union_with(board));
        let (trial, flights) = (Trial::new(level), flights(&boards));
        let ending = |flight| reaction_ending(flight, &boards).or_else(|| bank_ending(flight, &flights, level.board));
        let encounters = flights.iter().filter_map(ending).collect();
        let (hits, verdict) = (trial.hits(&boards), trial.run(pieces));
        let is_late =
            verdict.is_err_and(|Failure { goal, .. }| goal.aim == Aim::Destroy && is_hit_later(level, pieces, goal));
        let (level, pieces) = (level.clone(), pieces.to_vec());
        Self { level, pieces, footprint, flights, encounters, hits, verdict, is_late, boards }
    }

    pub fn board(&self, generation: u32) -> &Grid {
        &self.boards[generation.min(self.level.generations) as usize]
    }

    /// Returns the generation in which the verdict is known.
    pub fn end(&self) -> u32 {
        self.verdict.err().map_or(self.level.generations, |failure| failure.generation.max(1))
    }

    pub fn is_hit(&self, goal: Goal, generation: u32) -> bool {
        self.hits.iter().any(|&(hit, when)| hit == goal && when <= generation)
    }

    /// Whether a goal would be met if the run ended in this generation.
    pub fn is_met(&self, goal: Goal, generation: u32) -> bool {
        match goal.aim {
            Aim::Protect => !self.is_hit(goal, generation),
            Aim::Destroy => self.is_hit(goal, generation),
            Aim::Clear => !self.board(generation).any_in(goal.area),
        }
    }

    /// Returns the cards of the reactions that happen in the run, in the guide's order.
    pub fn cards(&self) -> impl Iterator<Item = &'static Card> {
        CARDS.iter().filter(|card| self.encounters.iter().any(|encounter| encounter.card == *card))
    }
}

impl Flight {
    pub fn sightings(&self) -> &[(u32, Placement)] {
        &self.0
    }

    pub fn first(&self) -> (u32, Placement) {
        self.0[0]
    }

    pub fn last(&self) -> (u32, Placement) {
        self.0[self.0.len() - 1]
    }

    /// Whether a sighting continues this flight. A gap is allowed, as a mover is not seen while something is close by.
    fn leads_to(&self, generation: u32, mover: Placement) -> bool {
        let (when, last) = self.last();
        let expected = last.flown((generation - when) as i64 / 4).anchor;
        (1..=8).contains(&(generation - when))
            && last.velocity() == mover.velocity()
            && Area::around(expected, 1).contains(mover.anchor)
    }
}

fn is_hit_later(level: &Level, pieces: &[Placement], goal: Goal) -> bool {
    Trial::new(&Level { generations: level.generations + LATE_HIT_TIME, goals: vec![goal], ..level.clone() })
        .run(pieces)
        .is_ok()
}

fn flights(boards: &[Grid]) -> Vec<Flight> {
    let (spotter, mut flights) = (Spotter::new(&[Piece::glider(), Piece::light()]), Vec::<Flight>::new());
    for (generation, board) in (0..).zip(boards) {
        for mover in spotter.find(board) {
            match flights.iter_mut().rfind(|flight| flight.leads_to(generation, mover)) {
                Some(flight) => flight.0.push((generation, mover)),
                None => flights.push(Flight(vec![(generation, mover)])),
            }
        }
    }
    // An explosion can look like a glider for a moment.
    flights.retain(|flight| flight.0.len() > 2);
    flights
}

fn reaction_ending(flight: &Flight, boards: &[Grid]) -> Option<Encounter> {
    flight.0.iter().rev().take(4).find_map(|&(generation, mover)| {
        let mut reactions = REACTIONS.iter().filter(|reaction| reaction.card.mover == mover.piece);
        reactions.find_map(|reaction| {
            let other = mover.carry_piece(reaction.other);
            let encounter =
                Encounter { card: reaction.card, generation: generation + ANNOUNCE_DELAY, at: other.bounds() };
            let board = &boards[generation as usize];
            let belongs = |cell| other.cells().chain(mover.cells()).any(|own| own == cell);
            let is_alone = || board.cells_in(other.bounds().grown(1)).all(belongs);
            (other.is_on(board) && is_alone()).then_some(encounter)
        })
    })
}

fn bank_ending(flight: &Flight, flights: &[Flight], board: Area) -> Option<Encounter> {
    let (generation, ship) = flight.last();
    let is_rebound = |(when, glider): (u32, Placement)| {
        let Cell { x, y } = glider.anchor - ship.anchor;
        glider.piece == Piece::glider()
            && (generation..generation + BANK_TIME).contains(&when)
            && x.abs().max(y.abs()) <= BANK_REACH
    };
    let is_at_wall = ship.piece == Piece::light() && !board.encloses(ship.flown(2).bounds());
    let card = CARDS.iter().find(|card| card.meets.is_none())?;
    (is_at_wall && flights.iter().map(Flight::first).any(is_rebound)).then_some(Encounter {
        card,
        generation,
        at: ship.bounds(),
    })
}
