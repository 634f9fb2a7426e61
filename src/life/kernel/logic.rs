//! Rules as bitwise logic, which decides a whole vector of cells at once.

use fearless_simd::Simd;

use super::BitRule;
use super::{Rows, lookup::Lookup};
use crate::life::Rule;

/// How many cells of each 3x3 square are alive, its centre included: ones + 2 (carry + twos) + 4 fours.
#[derive(Clone, Copy)]
pub struct Totals<V> {
    pub ones: V,
    pub carry: V,
    pub twos: V,
    pub fours: V,
}

impl<V> Totals<V> {
    /// The binary digits, lowest first.
    #[inline(always)]
    fn digits<S: Simd>(self) -> [V; 4]
    where
        V: Rows<S>,
    {
        let overflow = self.carry & self.twos;
        [self.ones, self.carry ^ self.twos, self.fours ^ overflow, self.fours & overflow]
    }
}

pub trait Logic: Sync {
    /// If not, `next` may be given any totals.
    const NEEDS_TOTALS: bool = true;

    /// `square` fetches three rows of west, middle and east, which a rule of counts has no need of.
    fn next<S: Simd, V: Rows<S>>(&self, alive: V, totals: Totals<V>, square: impl FnOnce() -> [[V; 3]; 3]) -> V;
}

/// The cheapest logic for a rule.
#[derive(Clone, Debug)]
pub enum Circuit {
    Conway(Conway),
    Totalistic(Box<Table>),
    Any(Box<Lookup>),
}

impl From<Rule> for Circuit {
    fn from(rule: Rule) -> Self {
        BitRule::from(rule).into()
    }
}

impl From<BitRule> for Circuit {
    #[inline]
    fn from(rule: BitRule) -> Self {
        match rule {
            BitRule::Isotropic(Rule::LIFE) => Circuit::Conway(Conway),
            BitRule::Isotropic(now) | BitRule::Alternating(now, _) if now.is_totalistic() => {
                Circuit::Totalistic(Box::new(Table::new(now)))
            }
            _ => Circuit::Any(Box::new(Lookup::new(rule))),
        }
    }
}

/// Compiles an expression once for each kind of logic, and runs the one that a circuit holds.
macro_rules! with_logic {
    ($circuit:expr, $logic:ident => $work:expr) => {
        match $circuit {
            $crate::life::kernel::Circuit::Conway($logic) => $work,
            $crate::life::kernel::Circuit::Totalistic(boxed) => {
                let $logic = &**boxed;
                $work
            }
            $crate::life::kernel::Circuit::Any(boxed) => {
                let $logic = &**boxed;
                $work
            }
        }
    };
}
pub(in crate::life) use with_logic;

/// B3/S23: the square holds 3, or holds 4 round a live centre.
#[derive(Clone, Debug)]
pub struct Conway;

impl Logic for Conway {
    #[inline(always)]
    fn next<S: Simd, V: Rows<S>>(&self, alive: V, totals: Totals<V>, _: impl FnOnce() -> [[V; 3]; 3]) -> V {
        let Totals { ones, carry, twos, fours } = totals;
        ((carry | twos) ^ fours) & !(ones ^ carry ^ twos) & (ones | alive)
    }
}

/// Any rule of counts, as a table of outcomes by total that a tree of selections looks up.
#[derive(Clone, Debug)]
pub struct Table {
    if_dead: [u64; 10],
    differs_if_alive: [u64; 10],
}

impl Table {
    fn new(rule: Rule) -> Self {
        let lives_next = |alive, count| rule.needs(alive).all_or_none(count) == Some(true);
        let if_dead = std::array::from_fn(|total| mask(total < 9 && lives_next(false, total)));
        let if_alive = |total: usize| mask(total > 0 && lives_next(true, total - 1));
        Self { if_dead, differs_if_alive: std::array::from_fn(|total| if_dead[total] ^ if_alive(total)) }
    }

    /// The outcome for the total `even`, or for the one after it where `ones` is set.
    #[inline(always)]
    fn pair<S: Simd, V: Rows<S>>(&self, even: usize, ones: V, alive: V) -> V {
        let low = (alive & self.differs_if_alive[even]) ^ self.if_dead[even];
        let high = (alive & self.differs_if_alive[even + 1]) ^ self.if_dead[even + 1];
        select(ones, low, high)
    }

    #[inline(always)]
    fn look_up<S: Simd, V: Rows<S>>(&self, alive: V, [ones, twos, fours, eights]: [V; 4]) -> V {
        let below_four = select(twos, self.pair(0, ones, alive), self.pair(2, ones, alive));
        let below_eight = select(twos, self.pair(4, ones, alive), self.pair(6, ones, alive));
        select(eights, select(fours, below_four, below_eight), self.pair(8, ones, alive))
    }
}

impl Logic for Table {
    #[inline(always)]
    fn next<S: Simd, V: Rows<S>>(&self, alive: V, totals: Totals<V>, _: impl FnOnce() -> [[V; 3]; 3]) -> V {
        self.look_up(alive, totals.digits())
    }
}

fn mask(is_set: bool) -> u64 {
    if is_set { u64::MAX } else { 0 }
}

#[inline(always)]
fn select<S: Simd, V: Rows<S>>(condition: V, if_clear: V, if_set: V) -> V {
    if_clear ^ (condition & (if_clear ^ if_set))
}
