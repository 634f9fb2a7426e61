//! One name for an object in every phase and whichever way it is turned: Catagolue's apgcode.

use futures_lite::future::block_on;

use crate::{
    life::{Area, Behaviour, Board, Budget, Rule, Shape, Surface, Turn, Universe, repetition},
    pattern::apgcode::spell,
};

/// Catagolue calls an object with a longer code oversized.
const LONGEST_CODE: usize = 1280;
/// The most cells, live or dead, that are spelled out to find that out.
const MOST_CELLS_SPELLED: u64 = 2_000_000;
/// Catagolue has no code for what repeats only thanks to a grid's edges, so ours begins with this.
pub const NEEDS_EDGES: &str = "edge_";
/// In words stepped, to find that out. It stops a shape that explodes on the open plane.
const PLANE_BUDGET: u64 = 200_000_000;

/// `None` unless the behaviour, which is that on the surface, is one that repeats.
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
    let cells = best(phases(shape, rule, if is_small { period } else { 0 }).map(|phase| plainest(&phase)));
    Some(match cells.filter(|cells| cells.len() <= LONGEST_CODE) {
        Some(cells) => format!("x{letter}{number}_{cells}"),
        None => format!("ov_{letter}{number}"),
    })
}

/// The first so many generations of a shape that is alone on the plane.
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

/// The best spelling among the eight ways that a shape can lie.
pub fn plainest(shape: &Shape) -> String {
    let turned = shape.turned(Turn::Clockwise);
    let mirrored = [shape.turned(Turn::LeftRight), turned.turned(Turn::LeftRight), shape.clone(), turned];
    let spellings = mirrored.iter().flat_map(|shape| [spell(shape), spell(&shape.turned(Turn::TopBottom))]);
    best(spellings).unwrap_or_default()
}

/// The shortest, and of those the first in the alphabet.
fn best(spellings: impl Iterator<Item = String>) -> Option<String> {
    spellings.min_by(|one, other| (one.len(), one).cmp(&(other.len(), other)))
}
