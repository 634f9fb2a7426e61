//! The built-in patterns, from `assets/patterns.json`.

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer};

use super::{Notes, Pattern};
use crate::{life::Shape, text::grouped};

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../assets/patterns.json")).expect("the built-in patterns are tested")
});

#[derive(Debug, Deserialize, PartialEq)]
pub struct Entry {
    pub name: String,
    pub about: String,
    pub kind: Kind,
    /// Whether it is several objects, set out to be looked at.
    #[serde(default)]
    pub arrangement: bool,
    #[serde(rename = "rle", deserialize_with = "shape_from_rle")]
    pub shape: Shape,
}

impl Entry {
    pub fn notes(&self) -> Notes {
        Notes { name: Some(self.name.clone()), comments: vec![self.about.clone()] }
    }
}

/// What a pattern does under B3/S23. The tests run each one to check it.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    StillLife,
    Oscillator { period: u64 },
    Spaceship { period: u64, dx: i64, dy: i64 },
    Gun { period: u64 },
    Methuselah { lifespan: u64 },
}

impl Kind {
    pub fn group(self) -> &'static str {
        match self {
            Kind::StillLife => "Still lifes",
            Kind::Oscillator { .. } => "Oscillators",
            Kind::Spaceship { .. } => "Spaceships",
            Kind::Gun { .. } => "Guns",
            Kind::Methuselah { .. } => "Methuselahs",
        }
    }

    pub fn summary(self) -> String {
        match self {
            Kind::StillLife => "still".to_owned(),
            Kind::Oscillator { period } | Kind::Gun { period } => format!("period {period}"),
            Kind::Spaceship { period, dx, dy } => crate::life::speed(period, dx, dy),
            Kind::Methuselah { lifespan } => format!("{} gens", grouped(lifespan)),
        }
    }

    /// Whether it throws off gliders that need the open plane.
    pub fn spreads(self) -> bool {
        matches!(self, Kind::Gun { .. } | Kind::Methuselah { .. })
    }
}

/// Returns the entries in order of kind.
pub fn entries() -> &'static [Entry] {
    &ENTRIES
}

/// Returns the entries that are one object each.
pub fn objects() -> impl Iterator<Item = &'static Entry> {
    entries().iter().filter(|entry| !entry.arrangement)
}

pub fn find(name: &str) -> Option<&'static Entry> {
    entries().iter().find(|entry| entry.name == name)
}

/// The entries that every word of a query is found in. The description counts only where no name or kind matches.
pub fn search(query: &str) -> impl Iterator<Item = &'static Entry> {
    let query = query.to_lowercase();
    let matches = move |entry: &Entry, about: &str| {
        let text = format!("{} {} {} {about} ", entry.name, entry.kind.group(), entry.kind.summary()).to_lowercase();
        let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        query
            .split_whitespace()
            .all(|word| if is_number(word) { text.contains(&format!(" {word} ")) } else { text.contains(word) })
    };
    let is_named = entries().iter().any(|entry| matches(entry, ""));
    entries().iter().filter(move |entry| matches(entry, if is_named { "" } else { &entry.about }))
}

/// Panics if there is no such entry, so it is only for names that are written in the source.
pub fn named(name: &str) -> &'static Entry {
    find(name).expect("the name is in the library")
}

fn shape_from_rle<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Shape, D::Error> {
    let pattern = Pattern::parse(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)?;
    Ok(pattern.into_shape().map_err(serde::de::Error::custom)?.centred_on(Default::default()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Behaviour, Board, Rule, Surface, Universe, identify};

    fn universe(name: &str) -> Universe {
        Universe::new(Board::with_shape(Surface::Plane, &named(name).shape).unwrap(), Rule::LIFE)
    }

    fn populations(name: &str, generations: u64) -> Vec<u64> {
        let mut universe = universe(name);
        let mut next = || (universe.board.population() as u64, universe.step().unwrap()).0;
        (0..=generations).map(|_| next()).collect()
    }

    #[test]
    fn every_pattern_does_what_it_states() {
        assert!(entries().len() >= 40);
        for Entry { name, kind, .. } in entries() {
            let behaviour = || identify(universe(name), 1 << 22);
            match *kind {
                Kind::StillLife => assert_eq!(behaviour(), Behaviour::StillLife, "{name}"),
                Kind::Oscillator { period } => assert_eq!(behaviour(), Behaviour::Oscillator { period }, "{name}"),
                Kind::Spaceship { period, dx, dy } => {
                    assert_eq!(behaviour(), Behaviour::Spaceship { period, dx, dy }, "{name}")
                }
                Kind::Gun { period } => {
                    let counts = populations(name, 6 * period).split_off(3 * period as usize);
                    let gains_gliders = |every: usize| {
                        let gain = counts[every].wrapping_sub(counts[0]);
                        [5, 10].contains(&gain) && counts.iter().zip(&counts[every..]).all(|(a, b)| a + gain == *b)
                    };
                    assert_eq!(
                        (1..=period as usize).find(|&every| gains_gliders(every)),
                        Some(period as usize),
                        "{name}"
                    );
                }
                Kind::Methuselah { lifespan } => {
                    // Once only debris and gliders are left, 12 generations change neither of these counts.
                    let (mut now, mut later) = (universe(name), universe(name));
                    (0..12).for_each(|_| later.step().unwrap());
                    let mut census = || {
                        let staying = now.board.shape().cells().filter(|&cell| later.board.get(cell)).count();
                        let counts = (now.board.population(), staying);
                        now.step().and(later.step()).unwrap();
                        counts
                    };
                    let counts: Vec<_> = (0..lifespan + 200).map(|_| census()).collect();
                    let last_change = counts.iter().zip(&counts[12..]).rposition(|(a, b)| a != b).unwrap();
                    assert_eq!(last_change as u64 + 1, lifespan, "{name}");
                }
            }
        }
    }

    #[test]
    fn a_search_goes_by_name_and_kind_and_then_by_description() {
        let names = |query| search(query).map(|entry| entry.name.as_str()).collect::<Vec<_>>();
        assert_eq!(names("GLIDER"), ["Glider", "Gosper glider gun", "Simkin glider gun"]);
        assert_eq!((names("period 3"), names("bread"), names("zebra")), (vec!["Pulsar"], vec!["Loaf"], vec![]));
        assert_eq!(names("").len(), entries().len());
    }

    #[test]
    fn methuselahs_reach_their_published_populations() {
        for (name, generation, population) in
            [("R-pentomino", 1103, 116), ("Acorn", 5206, 633), ("Rabbits", 17_331, 1744)]
        {
            assert_eq!(populations(name, generation).pop(), Some(population), "{name}");
        }
        assert_eq!(populations("Diehard", 200).iter().position(|&count| count == 0), Some(130));
    }
}
