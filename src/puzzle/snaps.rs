//! The places in which a piece makes a clean reaction. They are too rare for a player to find by trial.

use std::collections::HashSet;

use super::{
    guide::Card,
    reactions::{Effect, Reaction, between},
    referee::judge,
    run::Run,
};
use crate::{
    life::{Area, Cell},
    pieces::{Piece, Placement, Spotter},
};

/// A snap is offered while the pointer is within this many cells of its dot.
const SNAP_RADIUS: i64 = 7;
/// The dot of a snap that turns a glider lies this many periods along the route of the glider that leaves.
const LEAD: i64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Snap {
    pub place: Placement,
    pub card: &'static Card,
    /// The cell of the dot that the player points at to choose this snap.
    pub dot: Cell,
    /// The velocity of the glider that leaves, or else of the piece itself, which is zero for a still life.
    pub heading: Cell,
    /// The bounds of the still life that takes part, if one does.
    site: Option<Area>,
}

/// Returns the legal snaps for a piece that is to be added to those of a run.
pub fn snaps(run: &Run, piece: Piece) -> Vec<Snap> {
    let mut snaps: Vec<_> = if piece.moves() {
        aimed_at_still_lifes(run, piece).into_iter().chain(in_flight_paths(run, piece)).collect()
    } else {
        in_flight_paths(run, piece).collect()
    };
    let mut seen = HashSet::new();
    snaps.retain(|snap| seen.insert(snap.place) && judge(&run.level, &run.pieces, snap.place).is_ok());
    snaps
}

/// Returns the nearest snap of each different outcome within reach of the pointer, nearest first.
pub fn near(snaps: impl Iterator<Item = Snap>, pointer: Cell) -> Vec<Snap> {
    let distance = |snap: &Snap| (snap.dot - pointer).length_squared();
    let mut near: Vec<_> = snaps.filter(|snap| distance(snap) <= SNAP_RADIUS.pow(2)).collect();
    near.sort_by_key(distance);
    let mut seen = HashSet::new();
    near.retain(|snap| seen.insert(snap.outcome()));
    near
}

fn in_flight_paths(run: &Run, piece: Piece) -> impl Iterator<Item = Snap> {
    let sightings = run.flights.iter().flat_map(|flight| flight.sightings());
    // A mover from the hand starts at generation 0, so it has the shape of its picture only every fourth generation.
    let in_phase = sightings.filter(move |(generation, _)| !piece.moves() || generation % 4 == 0);
    in_phase.flat_map(move |&(generation, mover)| {
        between(mover.piece, piece).map(move |reaction| {
            let place = mover.carry_piece(reaction.other).flown(-(generation as i64) / 4);
            let site = (!piece.moves()).then(|| place.bounds());
            let plain =
                Snap { place, card: reaction.card, dot: place.bounds().centre(), heading: place.velocity(), site };
            reaction.leaving.map_or(plain, |glider| plain.sending(mover.carry_piece(glider)))
        })
    })
}

fn aimed_at_still_lifes(run: &Run, piece: Piece) -> Vec<Snap> {
    let mut snaps = Vec::new();
    let (spotter, is_own_stopper) =
        (Spotter::new(&["block", "boat", "long boat", "eater"].map(Piece::built_in)), |target: &Placement| {
            [Piece::block(), Piece::built_in("eater")].contains(&target.piece)
                && run.pieces.iter().any(|own| own.bounds() == target.bounds())
        });
    for target in spotter.find(run.board(0)).filter(|target| !is_own_stopper(target)) {
        let site = Some(target.bounds());
        for reaction in between(piece, target.piece) {
            for mover in piece.facings().iter().filter_map(|&facing| about_to_hit(target, reaction, facing)) {
                let run_ups = (0..).map(|periods| mover.flown(-periods));
                let places = run_ups.take_while(|place| run.level.board.encloses(place.bounds()));
                let (card, heading) =
                    (reaction.card, reaction.leaving.map_or(mover, |glider| mover.carry_piece(glider)).velocity());
                snaps.extend(places.map(|place| Snap { place, card, dot: place.bounds().centre(), heading, site }));
            }
        }
    }
    snaps
}

/// Shifts the mover to where it has this reaction with the target. Returns `None` if the target faces the wrong way.
fn about_to_hit(target: Placement, reaction: &Reaction, mover: Placement) -> Option<Placement> {
    let hit = mover.carry_piece(reaction.other);
    let way = target.anchor - hit.anchor;
    (hit.shifted(way) == target).then(|| mover.shifted(way))
}

impl Snap {
    /// Whether the reaction really happens in a run. Something else may reach one of its pieces first.
    pub fn happens_in(&self, run: &Run) -> bool {
        run.encounters.iter().any(|met| met.card == self.card && self.site.is_none_or(|site| site == met.at))
    }

    pub fn is_beside_its_dot(&self) -> bool {
        !self.place.bounds().contains(self.dot)
    }

    pub fn does_the_same_as(&self, other: &Snap) -> bool {
        self.outcome() == other.outcome()
    }

    fn outcome(&self) -> (&'static str, Cell, Cell) {
        (self.card.id, self.heading, self.place.velocity())
    }

    /// Moves the dot onto the route of the glider that leaves, so that the player points where the glider should go.
    fn sending(self, glider: Placement) -> Self {
        let lead = if self.card.effect == Effect::Back { 0 } else { LEAD };
        Self { dot: glider.abreast_of(self.dot).flown(lead).anchor, heading: glider.velocity(), ..self }
    }
}
