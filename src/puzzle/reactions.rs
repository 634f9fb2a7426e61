//! The clean reactions between two pieces, found by trying every way in which they can meet.

use std::sync::LazyLock;

use super::guide::{CARDS, Card};
use crate::{
    life::{Cell, Edges, Grid, Rule},
    pieces::{Piece, Placement, Spotter},
};

/// The two pieces start `RUN_UP` periods apart, and up to `LANES` lanes to either side.
const RUN_UP: i64 = 12;
const LANES: i64 = 12;
/// Every clean reaction finishes within `GENERATIONS`, and in that time nothing leaves a board of this `SIDE`.
const GENERATIONS: i64 = 128;
const SIDE: i64 = 128;

pub static REACTIONS: LazyLock<Vec<Reaction>> = LazyLock::new(|| CARDS.iter().flat_map(of_card).collect());

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    /// Both pieces vanish.
    Vanish,
    /// The mover vanishes, and the other piece stays.
    Eat,
    /// Both pieces vanish, and a glider leaves to one side.
    Turn,
    /// Both pieces vanish, and a glider goes back the way that the mover came.
    Back,
}

/// The placements assume that the mover is unturned and on the origin, in its last period before the pieces touch.
#[derive(Clone, Copy, Debug)]
pub struct Reaction {
    pub card: &'static Card,
    pub other: Placement,
    /// The glider that comes out, somewhere along its way.
    pub leaving: Option<Placement>,
}

pub fn between(mover: Piece, other: Piece) -> impl Iterator<Item = &'static Reaction> {
    REACTIONS.iter().filter(move |reaction| (reaction.card.mover, reaction.other.piece) == (mover, other))
}

fn of_card(card: &'static Card) -> impl Iterator<Item = Reaction> {
    let mover = card.mover.at(Cell::new(SIDE / 3, SIDE / 3));
    let others = card.meets.iter().flat_map(|piece| piece.facings()).flat_map(move |&facing| {
        let closing = mover.velocity() - facing.velocity();
        let across = if closing.x == 0 { Cell::new(1, 0) } else { Cell::new(0, 1) };
        (-LANES..=LANES).map(move |lane| facing.shifted(mover.anchor + closing * RUN_UP + across * lane))
    });
    others.filter(move |other| other.velocity() != mover.velocity()).filter_map(move |other| {
        let periods = (first_touch(mover, other)? - 2) / 4;
        let (effect, leaving) = outcome(mover, other)?;
        let to_origin = Cell::default() - mover.flown(periods).anchor;
        let (other, leaving) =
            (other.flown(periods).shifted(to_origin), leaving.map(|glider| glider.shifted(to_origin)));
        (effect == card.effect).then_some(Reaction { card, other, leaving })
    })
}

fn board_with(pieces: &[Placement]) -> Grid {
    pieces.iter().fold(Grid::new(SIDE, SIDE, Edges::Dead), |board, piece| piece.alone_on(board))
}

/// Returns the last generation in which neither piece has affected the other, or `None` if they miss.
fn first_touch(mover: Placement, other: Placement) -> Option<i64> {
    let mut boards = [board_with(&[mover]), board_with(&[other]), board_with(&[mover, other])];
    (0..GENERATIONS).find(|_| {
        boards.iter_mut().for_each(|board| board.step(Rule::LIFE));
        let [mover, other, both] = &boards;
        let mut apart = mover.clone();
        apart.union_with(other);
        apart != *both
    })
}

/// Returns the effect of a collision and the glider that leaves it, or `None` if the reaction is not clean.
fn outcome(mover: Placement, other: Placement) -> Option<(Effect, Option<Placement>)> {
    let mut board = board_with(&[mover, other]);
    (0..GENERATIONS).for_each(|_| board.step(Rule::LIFE));
    match board.population() {
        0 => Some((Effect::Vanish, None)),
        _ if board == board_with(&[other]) => Some((Effect::Eat, None)),
        5 => {
            let glider = lone_glider(board).filter(|glider| glider.velocity() != mover.velocity())?;
            let is_back = glider.velocity() == mover.velocity() * -1;
            Some((if is_back { Effect::Back } else { Effect::Turn }, Some(glider)))
        }
        _ => None,
    }
}

fn lone_glider(mut board: Grid) -> Option<Placement> {
    let spotter = Spotter::new(&[Piece::glider()]);
    (0..2).find_map(|_| {
        board.step(Rule::LIFE);
        spotter.find(&board).next()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// These counts come from an independent search.
    #[test]
    fn the_known_reactions_are_found() {
        for (mover, other, expected) in [
            (Piece::glider(), Piece::block(), 6),
            (Piece::glider(), Piece::built_in("boat"), 2),
            (Piece::glider(), Piece::built_in("long boat"), 4),
            (Piece::glider(), Piece::built_in("eater"), 2),
            (Piece::light(), Piece::block(), 3),
            (Piece::light(), Piece::built_in("boat"), 1),
            (Piece::light(), Piece::built_in("eater"), 1),
        ] {
            assert_eq!(between(mover, other).count(), expected, "{mover:?} and {other:?}");
        }
    }
}
