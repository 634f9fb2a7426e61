//! One name for an object in every phase and whichever way it is turned: Catagolue's apgcode.

use futures_lite::future::block_on;

use crate::{
    life::{Area, Behaviour, Board, Budget, Rule, Shape, Surface, Turn, Universe, repetition},
    pattern::apgcode::spell,
};

/// Catagolue calls an object with a longer code oversized.
const LONGEST_CODE: usize = 1280;
/// An object with more cells than this, live or dead and over all its phases, is called oversized unspelled.
const MOST_CELLS_SPELLED: u64 = 2_000_000;
/// The prefix of our own code for an object that repeats only because of a grid's edges. Catagolue has none.
pub const NEEDS_EDGES: &str = "edge_";
/// The most words that are stepped to test whether an object repeats on the open plane, where it may explode.
const PLANE_BUDGET: u64 = 200_000_000;

/// Returns the apgcode of a shape that has this behaviour on `surface`, or `None` if the behaviour does not repeat.
pub fn apgcode(shape: &Shape, surface: Surface, rule: Rule, behaviour: Behaviour) -> Option<String> {
    let (period, (letter, number)) = match behaviour {
        Behaviour::StillLife => (1, ('s', shape.population())),
        Behaviour::Oscillator { period } => (period, ('p', period)),
        Behaviour::Spaceship { period, .. } => (period, ('q', period)),
        _ => return None,
    };
    let on_plane = || block_on(repetition(shape, Surface::Plane, rule, period, &mut Budget::new(PLANE_BUDGET)));
    if surface != Surface::Plane && on_plane() != behaviour {
        return Some(format!("{NEEDS_EDGES}{letter}{number}"));
    }
    let is_small = shape.bounds()?.size().saturating_mul(period) <= MOST_CELLS_SPELLED;
    let cells = best(phases(shape, rule, if is_small { period } else { 0 }).map(|phase| best_spelling(&phase)));
    Some(match cells.filter(|cells| cells.len() <= LONGEST_CODE) {
        Some(cells) => format!("x{letter}{number}_{cells}"),
        None => format!("ov_{letter}{number}"),
    })
}

/// The first number in a code is a still life's population, and anything else's period.
pub fn first_number(apgcode: &str) -> Option<u64> {
    apgcode.split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse().ok())
}

/// Returns the first `count` generations of a shape that is alone on the plane.
pub fn phases(shape: &Shape, rule: Rule, count: u64) -> impl Iterator<Item = Shape> + use<> {
    let mut universe = Board::with_shape(Surface::Plane, shape).ok().map(|board| Universe::new(board, rule));
    (0..count).map_while(move |generation| {
        let universe = universe.as_mut()?;
        if generation > 0 {
            universe.step().ok()?;
        }
        universe.board.shape_in(Area::EVERYWHERE).ok()
    })
}

/// Returns the best spelling among the shape's eight orientations.
pub fn best_spelling(shape: &Shape) -> String {
    let turned = shape.turned(Turn::Clockwise);
    let mirrored = [shape.turned(Turn::LeftRight), turned.turned(Turn::LeftRight), shape.clone(), turned];
    let spellings = mirrored.iter().flat_map(|shape| [spell(shape), spell(&shape.turned(Turn::TopBottom))]);
    best(spellings).unwrap_or_default()
}

/// Returns the shortest spelling. A tie goes to the first in the alphabet.
fn best(spellings: impl Iterator<Item = String>) -> Option<String> {
    spellings.min_by(|one, other| (one.len(), one).cmp(&(other.len(), other)))
}
