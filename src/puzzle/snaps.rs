//! The places in which a piece makes a clean reaction. They are too rare to find by feel.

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

/// How far a snap draws the pointer, in cells.
const PULL: i64 = 7;
/// A turn is chosen by pointing this many periods along the way that the glider should leave.
const LEAD: i64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Snap {
    pub place: Placement,
    pub card: &'static Card,
    /// Where to point for it.
    pub handle: Cell,
    /// The velocity of the glider that leaves, or of the piece itself. Otherwise zero.
    pub heading: Cell,
    /// The still life that takes part, if one does.
    site: Option<Area>,
}

/// The legal ones for a piece that joins those of a run.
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

/// The nearest snap of each different outcome within reach of the pointer, nearest first.
pub fn near(snaps: impl Iterator<Item = Snap>, pointer: Cell) -> Vec<Snap> {
    let distance = |snap: &Snap| (snap.handle - pointer).length_squared();
    let mut near: Vec<_> = snaps.filter(|snap| distance(snap) <= PULL.pow(2)).collect();
    near.sort_by_key(distance);
    let mut seen = HashSet::new();
    near.retain(|snap| seen.insert(snap.outcome()));
    near
}

fn in_flight_paths(run: &Run, piece: Piece) -> impl Iterator<Item = Snap> {
    let sightings = run.flights.iter().flat_map(|flight| flight.sightings());
    // A mover from the hand starts at generation 0, so it looks like its picture only every fourth.
    let in_phase = sightings.filter(move |(generation, _)| !piece.moves() || generation % 4 == 0);
    in_phase.flat_map(move |&(generation, mover)| {
        between(mover.piece, piece).map(move |reaction| {
            let place = mover.carry_piece(reaction.other).flown(-(generation as i64) / 4);
            let site = (!piece.moves()).then(|| place.bounds());
            let plain =
                Snap { place, card: reaction.card, handle: place.bounds().centre(), heading: place.velocity(), site };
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
                snaps.extend(places.map(|place| Snap { place, card, handle: place.bounds().centre(), heading, site }));
            }
        }
    }
    snaps
}

/// The mover moved to where it has this reaction with a target. `None` if the target faces the wrong way for it.
fn about_to_hit(target: Placement, reaction: &Reaction, mover: Placement) -> Option<Placement> {
    let hit = mover.carry_piece(reaction.other);
    let way = target.anchor - hit.anchor;
    (hit.shifted(way) == target).then(|| mover.shifted(way))
}

impl Snap {
    /// Something else may get there first.
    pub fn happens_in(&self, run: &Run) -> bool {
        run.encounters.iter().any(|met| met.card == self.card && self.site.is_none_or(|site| site == met.at))
    }

    pub fn is_beside_its_handle(&self) -> bool {
        !self.place.bounds().contains(self.handle)
    }

    pub fn does_the_same_as(&self, other: &Snap) -> bool {
        self.outcome() == other.outcome()
    }

    fn outcome(&self) -> (&'static str, Cell, Cell) {
        (self.card.id, self.heading, self.place.velocity())
    }

    /// Its handle moves onto the way of the glider that leaves, so that the player points where that should go.
    fn sending(self, glider: Placement) -> Self {
        let lead = if self.card.effect == Effect::Back { 0 } else { LEAD };
        Self { handle: glider.abreast_of(self.handle).flown(lead).anchor, heading: glider.velocity(), ..self }
    }
}
