//! Compiles a list of transitions, of which the first that fits decides, into a decision diagram.
//!
//! After some cells have been read, all that matters is what the transitions that still fit ask of the other cells.
//! Those *tails* are shared, so that many ways of starting lead to one node.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::life::automaton::{
    LocalRule,
    diagram::{Diagram, READING_ORDER},
    listed::Listed,
    transition::CENTRE,
};

const MAX_TRANSITIONS: usize = 1_000_000;
/// Compiling gives up after looking at about this many tails, which takes a few tenths of a second.
pub const MAX_WORK: usize = 100_000_000;
/// A list of tails may be kept, so making one is charged for its memory as well.
const WORK_A_LIST: usize = 16;
const WORK_A_KEPT_TAIL: usize = 4;

pub type SetId = u32;
type StateSet = [u64; 4];
type TailId = u32;
/// The set of all states.
const ANY: SetId = 0;

#[derive(Clone, Copy)]
struct Tail {
    /// What the next cell must be, and the tail after that.
    set: SetId,
    rest: TailId,
    outcome: u8,
    fits_anything: bool,
}

pub struct Transitions {
    states: usize,
    has_corners: bool,
    sets: Vec<StateSet>,
    set_ids: FxHashMap<StateSet, SetId>,
    /// The first tails ask nothing more, and each has its own index for an outcome.
    tails: Vec<Tail>,
    tail_ids: FxHashMap<(SetId, TailId), TailId>,
    whole: Vec<TailId>,
}

impl Transitions {
    pub fn new(states: usize, has_corners: bool) -> Self {
        let all: Vec<u8> = (0..=u8::MAX).take(states).collect();
        let end = |&outcome: &u8| Tail { set: ANY, rest: outcome.into(), outcome, fits_anything: true };
        let (tails, set_ids, tail_ids) = (all.iter().map(end).collect(), FxHashMap::default(), FxHashMap::default());
        let mut transitions =
            Self { states, has_corners, sets: Vec::new(), set_ids, tails, tail_ids, whole: Vec::new() };
        transitions.set_of(&all);
        transitions
    }

    pub fn set_of(&mut self, states: &[u8]) -> SetId {
        let mut set = StateSet::default();
        states.iter().for_each(|&state| set[usize::from(state / 64)] |= 1 << (state % 64));
        *self.set_ids.entry(set).or_insert_with(|| {
            self.sets.push(set);
            self.sets.len() as SetId - 1
        })
    }

    /// Each of `cells` is a place in the square and what may be there. Anything may be in the other places.
    pub fn add(&mut self, cells: impl Iterator<Item = (usize, SetId)>, outcome: u8) -> Result<(), &'static str> {
        if self.whole.len() >= MAX_TRANSITIONS {
            return Err("with its symmetries and variables, the table is over the limit of 1 million transitions");
        }
        let mut square = [ANY; 9];
        cells.for_each(|(place, set)| square[place] = set);
        let whole = self.reading_order().rev().fold(outcome.into(), |rest: TailId, place| {
            *self.tail_ids.entry((square[place], rest)).or_insert_with(|| {
                let fits_anything = square[place] == ANY && self.tails[rest as usize].fits_anything;
                self.tails.push(Tail { set: square[place], rest, outcome, fits_anything });
                self.tails.len() as TailId - 1
            })
        });
        self.whole.push(whole);
        Ok(())
    }

    /// For each cell in reading order, the lowest state that is in just the same sets there as each state.
    fn alike_states(&self) -> Vec<Vec<u8>> {
        let mut tails = self.whole.clone();
        let mut at_next_cell = || {
            let sets: FxHashSet<SetId> = tails.iter().map(|&id| self.tails[id as usize].set).collect();
            tails.iter_mut().for_each(|id| *id = self.tails[*id as usize].rest);
            let mut lowest = FxHashMap::default();
            let membership = |state: u8| Vec::from_iter(sets.iter().map(|&set| holds(&self.sets[set as usize], state)));
            (0..=u8::MAX).take(self.states).map(|state| *lowest.entry(membership(state)).or_insert(state)).collect()
        };
        self.reading_order().map(|_| at_next_cell()).collect()
    }

    /// Makes a diagram if that takes at most `max_work`, and otherwise keeps the list.
    pub fn into_rule(mut self, max_work: usize) -> Result<LocalRule, &'static str> {
        // A cell that no transition fits stays as it is.
        for state in (0..=u8::MAX).take(self.states) {
            let centre = self.set_of(&[state]);
            self.add([(CENTRE, centre)].into_iter(), state)?;
        }
        let compiled =
            self.diagram(max_work).map(|diagram| LocalRule::Table { diagram, has_corners: self.has_corners });
        let rule = compiled.or_else(|| self.listed().map(LocalRule::Listed));
        rule.ok_or("the table is too intricate to compile, and its transitions times its states are over the limit of 33 million")
    }

    fn reading_order(&self) -> impl DoubleEndedIterator<Item = usize> + use<> {
        [CENTRE].into_iter().chain(READING_ORDER.into_iter().skip(if self.has_corners { 0 } else { 4 }))
    }

    fn listed(&self) -> Option<Listed> {
        let square_of = |&whole: &TailId| {
            let tails =
                std::iter::successors(Some(self.tails[whole as usize]), |tail| Some(self.tails[tail.rest as usize]));
            let mut square = [ANY; 9];
            self.reading_order().zip(tails).for_each(|(place, tail)| square[place] = tail.set);
            square
        };
        let squares: Vec<[SetId; 9]> = self.whole.iter().map(square_of).collect();
        let outcomes = self.whole.iter().map(|&whole| self.tails[whole as usize].outcome).collect();
        Listed::new(self.states, outcomes, |index, place, state| {
            holds(&self.sets[squares[index][place] as usize], state)
        })
    }

    fn diagram(&self, max_work: usize) -> Option<Diagram> {
        let Self { sets, tails, .. } = self;
        let (mut work, mut last_listed_at) = (0, vec![0; tails.len()]);
        let outcome_of = |id: &TailId| tails[*id as usize].outcome;
        let read = |fitting: &Vec<TailId>, _: usize, state: u8| {
            work += fitting.len() + WORK_A_LIST;
            let mut next = Vec::new();
            for tail in fitting.iter().map(|&id| tails[id as usize]) {
                let fits = holds(&sets[tail.set as usize], state);
                if fits && std::mem::replace(&mut last_listed_at[tail.rest as usize], work) != work {
                    if tails[tail.rest as usize].fits_anything {
                        while next.pop_if(|last| outcome_of(last) == tail.outcome).is_some() {}
                        next.push(tail.rest);
                        break;
                    }
                    next.push(tail.rest);
                }
            }
            // Order does not matter among neighbours in the list that have one outcome.
            next.chunk_by_mut(|a, b| outcome_of(a) == outcome_of(b)).for_each(<[_]>::sort_unstable);
            work += WORK_A_KEPT_TAIL * next.len();
            (work <= max_work).then_some(next)
        };
        Diagram::tabulate(&self.alike_states(), self.whole.clone(), read, |fitting| outcome_of(&fitting[0]))
    }
}

fn holds(set: &StateSet, state: u8) -> bool {
    set[usize::from(state / 64)] >> (state % 64) & 1 == 1
}
