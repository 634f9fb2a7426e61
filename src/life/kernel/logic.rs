//! Rules as bitwise logic, which decides a whole vector of cells at once.

use fearless_simd::Simd;

use super::Rows;
use crate::life::{Ring, Rule};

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
    /// `ring` fetches the neighbours in the order of a [`Ring`]'s bits, which most rules have no need of.
    fn next<S: Simd, V: Rows<S>>(&self, alive: V, totals: Totals<V>, ring: impl FnOnce() -> [V; 8]) -> V;
}

/// The cheapest logic for a rule.
#[derive(Clone, Debug)]
pub enum Circuit {
    Conway(Conway),
    Totalistic(Table),
    Isotropic(Isotropic),
}

impl From<Rule> for Circuit {
    fn from(rule: Rule) -> Self {
        match rule {
            Rule::LIFE => Circuit::Conway(Conway),
            _ if rule.is_totalistic() => {
                Circuit::Totalistic(Table::new(|alive, count| rule.needs(alive).all_or_none(count) == Some(true)))
            }
            _ => Circuit::Isotropic(Isotropic::new(rule)),
        }
    }
}

/// Compiles an expression once for each kind of logic, and runs the one that a circuit holds.
macro_rules! with_logic {
    ($circuit:expr, $logic:ident => $work:expr) => {
        match $circuit {
            $crate::life::kernel::Circuit::Conway($logic) => $work,
            $crate::life::kernel::Circuit::Totalistic($logic) => $work,
            $crate::life::kernel::Circuit::Isotropic($logic) => $work,
        }
    };
}
pub(in crate::life) use with_logic;

/// B3/S23: the square holds 3, or holds 4 round a live centre.
#[derive(Clone, Debug)]
pub struct Conway;

impl Logic for Conway {
    #[inline(always)]
    fn next<S: Simd, V: Rows<S>>(&self, alive: V, totals: Totals<V>, _: impl FnOnce() -> [V; 8]) -> V {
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
    fn new(lives_next: impl Fn(bool, usize) -> bool) -> Self {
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
    fn next<S: Simd, V: Rows<S>>(&self, alive: V, totals: Totals<V>, _: impl FnOnce() -> [V; 8]) -> V {
        self.look_up(alive, totals.digits())
    }
}

/// A rule in which arrangement matters, as the outcome for most rings of each count and a list of exceptions.
#[derive(Clone, Debug)]
pub struct Isotropic {
    usual: Table,
    exceptions: Vec<Exception>,
}

/// The exceptional rings of one count, round either a live or a dead cell.
#[derive(Clone, Debug)]
struct Exception {
    /// XOR with these turns the total's four digits and the centre into all ones just where this case applies.
    flips: [u64; 5],
    /// Given its count, four neighbours identify a ring. Indices 0 to 7 mean a live neighbour, and 8 to 15 a dead one.
    rings: Vec<[u8; 4]>,
}

impl Isotropic {
    fn new(rule: Rule) -> Self {
        let rings_of = |count| Ring::all().filter(move |ring| ring.count() == count);
        let usually_lives = |alive, count| {
            2 * rings_of(count).filter(|&ring| rule.lives_next(alive, ring)).count() > rings_of(count).count()
        };
        let exception = |alive: bool, count: usize| {
            let (usual, total) = (usually_lives(alive, count), count + usize::from(alive));
            let flip = |digit: usize| mask(total >> digit & 1 == 0);
            let exceptional = rings_of(count).filter(|&ring| rule.lives_next(alive, ring) != usual);
            Exception {
                flips: [flip(0), flip(1), flip(2), flip(3), mask(!alive)],
                rings: exceptional.map(identifying_neighbours).collect(),
            }
        };
        let all = (1..8).flat_map(|count| [exception(false, count), exception(true, count)]);
        Self { usual: Table::new(usually_lives), exceptions: all.filter(|case| !case.rings.is_empty()).collect() }
    }
}

fn identifying_neighbours(ring: Ring) -> [u8; 4] {
    let (fewer, first) = if ring.count() <= 4 { (ring.0, 0) } else { (!ring.0, 8) };
    let mut places = (0..8).filter(|bit| fewer >> bit & 1 == 1).cycle();
    std::array::from_fn(|_| first + places.next().unwrap_or_default())
}

impl Logic for Isotropic {
    #[inline(always)]
    fn next<S: Simd, V: Rows<S>>(&self, alive: V, totals: Totals<V>, ring: impl FnOnce() -> [V; 8]) -> V {
        let (digits, [a, b, c, d, e, f, g, h]) = (totals.digits(), ring());
        let neighbours = [a, b, c, d, e, f, g, h, !a, !b, !c, !d, !e, !f, !g, !h];
        let mut next = self.usual.look_up(alive, digits);
        for Exception { flips, rings } in &self.exceptions {
            let mut is_exception = V::splat(alive.token(), 0);
            for places in rings {
                let [a, b, c, d] = places.map(|place| usize::from(place % 16));
                is_exception |= neighbours[a] & neighbours[b] & neighbours[c] & neighbours[d];
            }
            let low_digits = (digits[0] ^ flips[0]) & (digits[1] ^ flips[1]);
            next ^= is_exception & low_digits & (digits[2] ^ flips[2]) & (digits[3] ^ flips[3]) & (alive ^ flips[4]);
        }
        next
    }
}

fn mask(is_set: bool) -> u64 {
    if is_set { u64::MAX } else { 0 }
}

#[inline(always)]
fn select<S: Simd, V: Rows<S>>(condition: V, if_clear: V, if_set: V) -> V {
    if_clear ^ (condition & (if_clear ^ if_set))
}
