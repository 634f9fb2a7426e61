//! What objects are called: the library's patterns, and common ash from `assets/names.json`.

use std::{collections::BTreeMap, sync::LazyLock};

use super::object::{apgcode, best_spelling, first_number, phases};
use crate::{
    life::{Behaviour, Rule, Shape, Surface},
    pattern::{
        apgcode::cells_of,
        library::{self, Entry, Kind},
    },
};

pub static OTHER_NAMES: LazyLock<BTreeMap<&str, &str>> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../assets/names.json")).expect("the names are tested"));

static LIBRARY_NAMES: LazyLock<BTreeMap<String, &str>> = LazyLock::new(|| {
    let coded = |entry: &'static Entry| {
        let behaviour = match entry.kind {
            Kind::StillLife => Behaviour::StillLife,
            Kind::Oscillator { period } => Behaviour::Oscillator { period },
            Kind::Spaceship { period, dx, dy } => Behaviour::Spaceship { period, dx, dy },
            Kind::Gun { .. } | Kind::Methuselah { .. } => return None,
        };
        Some((apgcode(&entry.shape, Surface::Plane, Rule::LIFE, behaviour)?, entry.name.as_str()))
    };
    library::objects().filter_map(coded).collect()
});

/// Under another rule, an object has its name only if it goes through just the phases that it has under Life.
pub fn of_code(code: &str, rule: Rule) -> Option<&'static str> {
    let name = *LIBRARY_NAMES.get(code).or_else(|| OTHER_NAMES.get(code))?;
    if rule == Rule::LIFE {
        return Some(name);
    }
    let (cells, period) = (cells_of(code)?, if code.starts_with("xs") { 1 } else { first_number(code)? });
    phases(&cells, rule, period + 1).eq(phases(&cells, Rule::LIFE, period + 1)).then_some(name)
}

/// Names a library methuselah in its first generation, or a library gun in its first period, in any orientation.
pub fn of_gun_or_methuselah(shape: &Shape, rule: Rule) -> Option<&'static str> {
    let size = |shape: &Shape| shape.bounds().map(|bounds| (bounds.size(), shape.population()));
    let is_it = |entry: &&Entry| {
        let count = match entry.kind {
            Kind::Gun { period } => period,
            Kind::Methuselah { .. } => 1,
            _ => 0,
        };
        phases(&entry.shape, rule, count)
            .any(|phase| size(&phase) == size(shape) && best_spelling(&phase) == best_spelling(shape))
    };
    library::objects().filter(|_| rule == Rule::LIFE).find(is_it).map(|entry| entry.name.as_str())
}
