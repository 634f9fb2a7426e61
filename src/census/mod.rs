//! A census: the still lifes, oscillators and spaceships on a board, by kind.

mod ash;
mod cell_set;
mod finder;
mod footprint;
mod islands;
mod isolated;
mod names;
mod object;
mod separate;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use self::finder::{Object, ObjectFinder};
pub use self::{
    ash::{AshCounter, Course, Unsettled},
    finder::ObjectKind,
    isolated::in_one_piece,
    object::phases,
};
use crate::{
    life::{Area, Behaviour, PlaneFull, Rule, Shape, Surface, Universe, speed},
    text::counted,
};

const MAX_CELLS: u128 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CensusError {
    #[error("a census takes at most 1,000,000 live cells")]
    TooManyCells,
    #[error("a census needs a Life-like rule, on the open plane, a torus or a grid with dead edges")]
    NotLifeLike,
    #[error("a census cannot be taken while there are boundary cells")]
    Boundaries,
    #[error("a census runs the board ahead, and {0}")]
    CannotRun(#[from] PlaneFull),
}

#[derive(Debug, Default)]
pub struct Census {
    /// The kinds of object that were found, commonest first.
    pub kinds: Vec<CountedKind>,
    /// Where each spaceship is, and which way it flies.
    pub spaceships: Vec<(Area, Behaviour)>,
    /// The bounds of each region whose cells belong to no repeating object.
    pub changing: Vec<Area>,
    pub changing_cells: u64,
}

#[derive(Debug)]
pub struct CountedKind {
    pub label: Label,
    /// The behaviour and the picture are those of the first object of this kind that was found.
    pub behaviour: Behaviour,
    pub picture: Shape,
    pub places: Vec<Area>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    pub name: Option<&'static str>,
    /// `None` for a pattern that does not repeat.
    pub apgcode: Option<String>,
}

impl CountedKind {
    pub fn apgcode(&self) -> &str {
        self.label.apgcode.as_deref().unwrap_or_default()
    }

    /// Returns the object's name, or a description if it has none.
    pub fn title(&self) -> String {
        title(self.label.name, self.apgcode(), self.behaviour)
    }
}

/// Returns the name of the object with this apgcode, or a description if it has none.
pub fn title_of(apgcode: &str, rule: Rule, behaviour: Behaviour) -> String {
    title(names::of_code(apgcode, rule), apgcode, behaviour)
}

fn title(name: Option<&str>, apgcode: &str, behaviour: Behaviour) -> String {
    let title = match (name, behaviour) {
        (Some(name), _) => name.to_owned(),
        (None, Behaviour::Oscillator { period }) => format!("Period {period} oscillator"),
        (None, Behaviour::Spaceship { period, dx, dy }) => format!("{} spaceship", speed(period, dx, dy)),
        (None, _) => format!("Still life of {}", counted(object::first_number(apgcode).unwrap_or_default(), "cell")),
    };
    if apgcode.starts_with(object::NEEDS_EDGES) { title + ", held by the edges" } else { title }
}

impl Label {
    /// Labels a shape. `behaviour` is what the shape does on `surface` from generation 0, if that is known.
    pub fn of(shape: &Shape, surface: Surface, rule: Rule, behaviour: Option<Behaviour>) -> Self {
        let apgcode = behaviour.and_then(|behaviour| object::apgcode(shape, surface, rule, behaviour));
        let name = match &apgcode {
            Some(code) => names::of_code(code, rule),
            None => names::of_gun_or_methuselah(shape, rule),
        };
        Self { name, apgcode }
    }
}

impl Census {
    pub async fn take(universe: &Universe) -> Result<Self, CensusError> {
        if universe.population() > MAX_CELLS {
            return Err(CensusError::TooManyCells);
        }
        let universe = universe.unmarked();
        let has_boundaries = universe.rule.has_marks() && universe.rule.live_rule().is_some();
        let rule = universe.life_like().ok_or(if has_boundaries {
            CensusError::Boundaries
        } else {
            CensusError::NotLifeLike
        })?;
        Ok(Self::of(ObjectFinder::of(&universe, rule).await?))
    }

    /// Returns the bounds of everything but the spaceships, or of the spaceships if there is nothing else.
    pub fn bounds_without_spaceships(&self) -> Option<Area> {
        let places = |with_ships: bool| {
            let kinds = self.kinds.iter().filter(move |kind| with_ships || !kind.behaviour.is_spaceship());
            kinds.flat_map(|kind| &kind.places).chain(&self.changing).copied().reduce(Area::union)
        };
        places(false).or_else(|| places(true))
    }

    fn of(ObjectFinder { mut objects, changing, .. }: ObjectFinder) -> Self {
        objects.sort_by_key(|object| (object.bounds.y, object.bounds.x));
        let mut kinds = BTreeMap::new();
        for Object { kind, bounds } in &objects {
            let (label, behaviour) = (&kind.label, kind.behaviour);
            let first =
                || CountedKind { label: label.clone(), behaviour, picture: kind.shape.clone(), places: Vec::new() };
            kinds.entry(&label.apgcode).or_insert_with(first).places.push(*bounds);
        }
        let mut kinds: Vec<CountedKind> = kinds.into_values().collect();
        kinds.sort_by_key(|kind| std::cmp::Reverse(kind.places.len()));
        let spaceships = objects.iter().filter(|object| object.kind.behaviour.is_spaceship());
        Self {
            kinds,
            spaceships: spaceships.map(|object| (object.bounds, object.kind.behaviour)).collect(),
            changing_cells: changing.iter().map(|cells| cells.len() as u64).sum(),
            changing: changing.into_iter().map(Area::round).collect(),
        }
    }
}
