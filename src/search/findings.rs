//! What a search has found so far.

use std::collections::BTreeMap;

use super::{
    Recipe,
    outcome::{LONGEST_PERIOD, Outcome},
};
use crate::{
    census,
    life::{Behaviour, Cell, Shape, speed},
    pattern::{Pattern, apgcode},
    table,
    text::{counted, grouped},
};

/// A rule is given up if at least `HOPELESS` of its first `TRIAL` soups do not settle.
const TRIAL: u64 = 20;
const HOPELESS: u64 = 18;
/// A search stops once its file is about this large, so that the file can always be stored and opened again.
const MOST_BYTES: usize = if cfg!(target_family = "wasm") { 1_500_000 } else { 16_000_000 };
/// What the file holds for each kind of object, besides its apgcode.
const BYTES_A_KIND: usize = 30;

#[derive(Clone, Debug, PartialEq)]
pub struct Findings {
    pub(super) recipe: Recipe,
    pub(super) soups: u64,
    /// By apgcode. A spaceship's behaviour is given as if it flew to the right and down.
    pub(super) objects: BTreeMap<String, (Behaviour, Tally)>,
    /// About how large the file is.
    bytes: usize,
    pub(super) kept_growing: Tally,
    pub(super) never_settled: Tally,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    pub count: u64,
    pub first_soup: u64,
}

/// One row of the findings.
#[derive(Clone, Debug, PartialEq)]
pub struct Find {
    subject: Subject,
    pub title: String,
    pub count: u64,
    pub first_soup: u64,
}

#[derive(Clone, Debug, PartialEq)]
enum Subject {
    Object {
        apgcode: String,
        behaviour: Behaviour,
    },
    /// Soups whose objects could not be counted.
    Soups,
}

impl Findings {
    pub fn new(recipe: Recipe) -> Self {
        Self {
            recipe,
            soups: 0,
            objects: BTreeMap::new(),
            bytes: 0,
            kept_growing: Tally::default(),
            never_settled: Tally::default(),
        }
    }

    pub fn recipe(&self) -> Recipe {
        self.recipe
    }

    pub fn soups(&self) -> u64 {
        self.soups
    }

    /// The number of each kind of object, by apgcode.
    pub fn census(&self) -> impl ExactSizeIterator<Item = (&str, u64)> {
        self.objects.iter().map(|(apgcode, (_, tally))| (apgcode.as_str(), tally.count))
    }

    pub fn object_count(&self) -> u64 {
        self.census().fold(0, |sum, (_, count)| sum.saturating_add(count))
    }

    pub fn kept_growing(&self) -> u64 {
        self.kept_growing.count
    }

    pub fn never_settled(&self) -> u64 {
        self.never_settled.count
    }

    pub fn summary(&self) -> String {
        let kinds = counted(self.objects.len() as u64, "kind");
        format!("{} left {} of {kinds}", counted(self.soups, "soup"), counted(self.object_count(), "object"))
    }

    /// Says why the search cannot go on, if it cannot.
    pub fn reason_to_stop(&self) -> Option<String> {
        let (growing, unsettled, rule) = (self.kept_growing(), self.never_settled(), self.recipe.rule);
        if self.bytes >= MOST_BYTES {
            Some(format!(
                "its {} fill the largest file that a search can have",
                counted(self.objects.len() as u64, "kind")
            ))
        } else if self.soups != TRIAL || growing + unsettled < HOPELESS {
            None
        } else if growing >= unsettled {
            Some(format!("{rule} explodes: {growing} of the first {TRIAL} soups kept growing"))
        } else {
            let period = grouped(LONGEST_PERIOD);
            Some(format!(
                "{rule} does not settle: {unsettled} of the first {TRIAL} soups never repeated with a period of up to {period}"
            ))
        }
    }

    /// Lists everything, rarest first. Among equals, longer periods come first, and then earlier finds.
    pub fn rarest_first(&self) -> Vec<Find> {
        let find = |subject, title, Tally { count, first_soup }| Find { subject, title, count, first_soup };
        let objects = self.objects.iter().map(|(apgcode, &(behaviour, tally))| {
            let title = census::title_of(apgcode, self.recipe.rule, behaviour);
            find(Subject::Object { apgcode: apgcode.clone(), behaviour }, title, tally)
        });
        let soups = [("Kept growing", self.kept_growing), ("Did not settle", self.never_settled)];
        let soups = soups.into_iter().map(|(title, tally)| find(Subject::Soups, title.to_owned(), tally));
        let mut finds: Vec<Find> = soups.filter(|find| find.count > 0).chain(objects).collect();
        finds.sort_by_key(|find| (find.count, std::cmp::Reverse(find.period().unwrap_or(u64::MAX)), find.first_soup));
        finds
    }

    pub fn to_csv(&self) -> Vec<u8> {
        let header = [
            "apgcode",
            "name",
            "count",
            "period",
            "speed",
            "first_soup",
            "rule",
            "size",
            "density",
            "symmetry",
            "seed",
        ];
        let Recipe { rule, size, soup } = self.recipe;
        let row = |find: Find| {
            let (apgcode, period) =
                (find.apgcode().unwrap_or_default().to_owned(), find.period().map(|it| it.to_string()));
            let (speed, symmetry) = (find.speed().unwrap_or_default(), <&str>::from(soup.symmetry).to_owned());
            let [count, first, size, density, seed] =
                [find.count, find.first_soup, size, soup.density, soup.seed].map(|it| it.to_string());
            [
                apgcode,
                find.title,
                count,
                period.unwrap_or_default(),
                speed,
                first,
                rule.to_string(),
                size,
                density,
                symmetry,
                seed,
            ]
        };
        table::to_csv([header.map(str::to_owned)].into_iter().chain(self.rarest_first().into_iter().map(row)))
    }

    pub(super) fn insert(&mut self, apgcode: String, behaviour: Behaviour, tally: Tally) {
        let bytes = apgcode.len() + BYTES_A_KIND;
        if self.objects.insert(apgcode, (behaviour, tally)).is_none() {
            self.bytes += bytes;
        }
    }

    pub(super) fn add(&mut self, outcome: Outcome) {
        self.soups += 1;
        let kinds = match outcome {
            Outcome::Settled(kinds) => kinds,
            Outcome::KeptGrowing => return self.kept_growing.add(self.soups),
            Outcome::NeverSettled => return self.never_settled.add(self.soups),
        };
        for kind in kinds {
            let apgcode = kind.label.apgcode.as_deref().unwrap_or_default();
            match self.objects.get_mut(apgcode) {
                Some((_, tally)) => tally.add(self.soups),
                None => {
                    let tally = Tally { count: 1, first_soup: self.soups };
                    self.insert(apgcode.to_owned(), in_any_direction(kind.behaviour), tally);
                }
            }
        }
    }
}

impl Tally {
    fn add(&mut self, soup: u64) {
        self.first_soup = if self.count == 0 { soup } else { self.first_soup };
        self.count = self.count.saturating_add(1);
    }
}

impl Find {
    pub fn apgcode(&self) -> Option<&str> {
        let Subject::Object { apgcode, .. } = &self.subject else { return None };
        Some(apgcode)
    }

    pub fn behaviour(&self) -> Option<Behaviour> {
        let Subject::Object { behaviour, .. } = self.subject else { return None };
        Some(behaviour)
    }

    pub fn period(&self) -> Option<u64> {
        Some(self.behaviour()?.cycle()?.0)
    }

    pub fn speed(&self) -> Option<String> {
        let Behaviour::Spaceship { period, dx, dy } = self.behaviour()? else { return None };
        Some(speed(period, dx, dy))
    }

    /// The object's cells, unless it is too large for its apgcode to spell them.
    pub fn cells(&self) -> Option<Shape> {
        apgcode::cells_of(self.apgcode()?)
    }

    pub fn as_pattern(&self, recipe: Recipe) -> Option<Pattern> {
        Some(recipe.pattern(self.cells()?.centred_on(Cell::default()), self.title.clone()))
    }
}

fn in_any_direction(behaviour: Behaviour) -> Behaviour {
    let Behaviour::Spaceship { period, dx, dy } = behaviour else { return behaviour };
    Behaviour::Spaceship { period, dx: dx.abs().max(dy.abs()), dy: dx.abs().min(dy.abs()) }
}
