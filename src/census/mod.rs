//! A census: the still lifes, oscillators and spaceships on a board, by kind.

mod clusters;
mod names;
mod object;
mod separate;
mod survey;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use self::clusters::in_one_piece;
use self::survey::{Group, Object};
use crate::{
    life::{Area, Behaviour, Rule, Shape, Universe, speed},
    pause::pause,
    text::counted,
};

const MAX_CELLS: u128 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a census takes at most 1,000,000 live cells")]
pub struct TooManyCells;

#[derive(Debug, Default)]
pub struct Census {
    /// The commonest first.
    pub kinds: Vec<Kind>,
    /// The cells that are part of nothing that repeats.
    pub changing: Vec<Area>,
    pub changing_cells: u64,
}

#[derive(Debug)]
pub struct Kind {
    pub label: Label,
    /// Of the first that was found, as is the picture.
    pub behaviour: Behaviour,
    pub picture: Shape,
    pub places: Vec<Area>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    pub name: Option<&'static str>,
    /// Only what repeats has one.
    pub apgcode: Option<String>,
}

impl Kind {
    pub fn apgcode(&self) -> &str {
        self.label.apgcode.as_deref().unwrap_or_default()
    }

    /// Its name, or else what it is.
    pub fn title(&self) -> String {
        match (self.label.name, self.behaviour) {
            (Some(name), _) => name.to_owned(),
            (None, Behaviour::Oscillator { period }) => format!("Period {period} oscillator"),
            (None, Behaviour::Spaceship { period, dx, dy }) => format!("{} spaceship", speed(period, dx, dy)),
            (None, _) => format!("Still life of {}", counted(self.picture.population(), "cell")),
        }
    }
}

impl Label {
    /// Of a shape that behaves so from the start, if it repeats.
    pub fn of(shape: &Shape, rule: Rule, behaviour: Option<Behaviour>) -> Self {
        let apgcode = behaviour.and_then(|behaviour| object::apgcode(shape, rule, behaviour));
        Self {
            name: apgcode.as_ref().map_or_else(|| names::of_seed(shape, rule), |code| names::of_code(code, rule)),
            apgcode,
        }
    }
}

impl Census {
    pub async fn take(universe: &Universe) -> Result<Self, TooManyCells> {
        let board = &universe.board;
        let shape = (board.population() <= MAX_CELLS).then(|| board.shape_in(Area::EVERYWHERE).ok()).flatten();
        let clusters = clusters::clusters(&shape.ok_or(TooManyCells)?, board).await;
        Ok(Self::of(survey::groups(clusters, universe.rule).await).await)
    }

    /// Round everything but the spaceships, unless there is nothing else.
    pub fn bounds_without_spaceships(&self) -> Option<Area> {
        let places = |with_ships: bool| {
            let kinds = self.kinds.iter().filter(move |kind| with_ships || !kind.behaviour.is_spaceship());
            kinds.flat_map(|kind| &kind.places).chain(&self.changing).copied().reduce(Area::union)
        };
        places(false).or_else(|| places(true))
    }

    async fn of(groups: Vec<Group>) -> Self {
        let (mut census, mut kinds) = (Self::default(), BTreeMap::new());
        for Group { cells, corner, objects } in groups {
            if objects.is_empty() {
                census.changing.push(Area::round(cells.iter().copied()));
                census.changing_cells += cells.len() as u64;
            }
            for Object { label, behaviour, shape, bounds } in &*objects {
                let first =
                    || Kind { label: label.clone(), behaviour: *behaviour, picture: shape.clone(), places: Vec::new() };
                kinds
                    .entry(label.apgcode.clone())
                    .or_insert_with(first)
                    .places
                    .push(bounds.shifted(corner.x, corner.y));
            }
            pause().await;
        }
        census.kinds = kinds.into_values().collect();
        census.kinds.sort_by_key(|kind| std::cmp::Reverse(kind.places.len()));
        census
    }
}
