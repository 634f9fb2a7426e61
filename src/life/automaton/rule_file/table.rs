//! The `@TABLE` section: variables, and transitions that stand for all their turns and mirror images.

use std::collections::BTreeMap;

use super::{
    Definition, Line, RuleFileError, number_of_states,
    transitions::{SetId, Transitions},
};
use crate::{life::automaton::transition::CENTRE, text::excerpt};

/// The places in a square of the neighbours that a transition lists, which go clockwise.
const NEIGHBOURHOODS: [(&str, &[usize]); 4] = [
    ("vonNeumann", &[1, 5, 7, 3]),
    ("Moore", &[1, 2, 5, 8, 7, 6, 3, 0]),
    ("hexagonal", &[1, 5, 8, 7, 3, 0]),
    ("oneDimensional", &[3, 5]),
];

#[derive(Clone, Copy)]
enum Symmetry {
    Turns { turns: usize, is_mirrored: bool },
    AnyOrder,
}

impl Symmetry {
    fn named(name: &str, neighbours: usize) -> Option<Self> {
        let (turns, is_mirrored) = match name {
            "permute" => return Some(Symmetry::AnyOrder),
            "none" => (1, false),
            "reflect" if neighbours == 2 => (2, false),
            "reflect_horizontal" if neighbours.is_multiple_of(4) => (1, true),
            _ => {
                let rest = name.strip_prefix("rotate")?;
                (rest.strip_suffix("reflect").unwrap_or(rest).parse().ok()?, rest.ends_with("reflect"))
            }
        };
        neighbours.is_multiple_of(turns).then_some(Symmetry::Turns { turns, is_mirrored })
    }

    /// Every order of the neighbours that a transition stands for.
    fn orders(self, mut ring: Vec<SetId>) -> Vec<Vec<SetId>> {
        let Symmetry::Turns { turns, is_mirrored } = self else {
            ring.sort_unstable();
            return std::iter::successors(Some(ring), |ring| next_permutation(ring)).collect();
        };
        let length = ring.len();
        let order = |(turn, is_mirrored): (usize, bool)| {
            let from = |place: usize| if is_mirrored { length - place } else { place } + turn * length / turns;
            (0..length).map(|place| ring[from(place) % length]).collect()
        };
        (0..turns).flat_map(|turn| [(turn, false), (turn, is_mirrored)]).map(order).collect()
    }
}

/// The next order in a dictionary's sense, so that equal items are never swapped.
fn next_permutation(items: &[SetId]) -> Option<Vec<SetId>> {
    let pivot = items.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let mut next = items.to_vec();
    next.swap(pivot, items.iter().rposition(|&item| item > items[pivot])?);
    next[pivot + 1..].reverse();
    Some(next)
}

struct Table<'a> {
    states: usize,
    places: &'static [usize],
    symmetry: Symmetry,
    variables: BTreeMap<&'a str, Vec<u8>>,
    transitions: Transitions,
}

pub fn read(lines: &[Line], max_work: usize) -> Result<Definition, RuleFileError> {
    let field = |name: &str| {
        let found = lines.iter().find_map(|&line| Some((line, setting(line).filter(|(key, _)| *key == name)?.1)));
        found.ok_or_else(|| RuleFileError::from(format!("the @TABLE has no line for {name}").as_str()))
    };
    let states = field("n_states").and_then(|(line, value)| number_of_states(line, value))?;
    let (line, name) = field("neighborhood")?;
    let &(name, places) = NEIGHBOURHOODS
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name))
        .ok_or_else(|| line.error("the neighborhood is vonNeumann, Moore, hexagonal or oneDimensional"))?;
    let transitions = Transitions::new(states, places.len() > 4);
    let symmetry = Symmetry::Turns { turns: 1, is_mirrored: false };
    let mut table = Table { states, places, symmetry, variables: BTreeMap::new(), transitions };
    field("symmetries")?;
    for &line in lines {
        table.read_line(line).map_err(|reason| line.error(reason))?;
    }
    Ok(Definition { states, rule: table.transitions.into_rule(max_work)?, is_hexagonal: name == "hexagonal" })
}

fn setting(line: Line<'_>) -> Option<(&str, &str)> {
    line.text
        .split_once(':')
        .map(|(key, value)| (if key.trim() == "neighbourhood" { "neighborhood" } else { key.trim() }, value.trim()))
}

impl<'a> Table<'a> {
    fn read_line(&mut self, line: Line<'a>) -> Result<(), String> {
        let words = |text: &'a str| {
            text.split(|c: char| c.is_whitespace() || ",={}".contains(c)).filter(|word| !word.is_empty())
        };
        match (setting(line), words(line.text).collect::<Vec<_>>().as_slice()) {
            (Some(("n_states" | "neighborhood", _)), _) => {}
            (Some(("symmetries", name)), _) => {
                let unknown = || format!("this neighborhood has no symmetry called \"{}\"", excerpt(name));
                self.symmetry = Symmetry::named(name, self.places.len()).ok_or_else(unknown)?;
            }
            (_, ["var", name, members @ ..]) if !members.is_empty() => {
                let mut states = Vec::new();
                for member in members {
                    let new: Vec<u8> =
                        self.values(member)?.into_iter().filter(|state| !states.contains(state)).collect();
                    states.extend(new);
                }
                self.variables.insert(name, states);
            }
            // With up to ten states and no variables, the commas may be left out.
            (_, [digits]) if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                self.add(&digits.split_inclusive(|_| true).collect::<Vec<_>>())?;
            }
            (_, words) => self.add(words)?,
        }
        Ok(())
    }

    fn values(&self, word: &str) -> Result<Vec<u8>, String> {
        let state =
            || word.parse().ok().filter(|&state: &u8| usize::from(state) < self.states).map(|state| vec![state]);
        let unknown =
            || format!("\"{}\" is neither a variable nor a state from 0 to {}", excerpt(word), self.states - 1);
        self.variables.get(word).cloned().or_else(state).ok_or_else(unknown)
    }

    /// Adds a transition, whose words are the centre, the neighbours and the outcome.
    fn add(&mut self, words: &[&str]) -> Result<(), String> {
        let length = self.places.len() + 2;
        // Golly ignores what follows the outcome, which is often a remark.
        let words = words
            .get(..length)
            .ok_or(format!("a transition needs {length} states or variables, and this has {}", words.len()))?;
        let values = words.iter().map(|word| self.values(word)).collect::<Result<Vec<_>, _>>()?;
        // A variable that comes twice has one value throughout. The first by name changes fastest, as in Golly.
        let is_bound = |word: &&str| words.iter().filter(|&other| other == word).count() > 1;
        let bound: BTreeMap<&str, usize> =
            words.iter().copied().zip(values.iter().map(Vec::len)).filter(|(word, _)| is_bound(word)).collect();
        if values[length - 1].len() > 1 && !is_bound(&words[length - 1]) {
            return Err("a variable can be the outcome only if it is also among the cells".to_owned());
        }
        let free_sets: Vec<SetId> = values.iter().map(|states| self.transitions.set_of(states)).collect();
        for choice in 0..bound.values().fold(1_usize, |choices, &count| choices.saturating_mul(count)) {
            let chosen = |index: usize| {
                let before: usize = bound.range(..words[index]).map(|(_, &count)| count).fold(1, usize::saturating_mul);
                values[index][choice / before % values[index].len()]
            };
            let mut set = |index: usize| match bound.contains_key(words[index]) {
                true => self.transitions.set_of(&[chosen(index)]),
                false => free_sets[index],
            };
            let (centre, ring) = (set(0), (1..length - 1).map(set).collect());
            for order in self.symmetry.orders(ring) {
                let cells = self.places.iter().copied().zip(order).chain([(CENTRE, centre)]);
                self.transitions.add(cells, chosen(length - 1))?;
            }
        }
        Ok(())
    }
}
