//! The rules that the kernel can run: any of the 3x3 square with two states, in which empty space stays empty.

use crate::life::{Ring, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BitRule {
    /// It is the same in every direction.
    Isotropic(Rule),
    /// For a dead and for a live cell, a bit for each ring of neighbours that gives life.
    Map([[u64; 4]; 2]),
    /// This generation's rule and the next one's, which take turns.
    Alternating(Rule, Rule),
}

impl BitRule {
    pub fn deciding(lives: impl Fn(bool, Ring) -> bool) -> Self {
        let isotropic = Rule::deciding(&lives);
        if Ring::all()
            .all(|ring| [false, true].into_iter().all(|alive| isotropic.lives_next(alive, ring) == lives(alive, ring)))
        {
            return BitRule::Isotropic(isotropic);
        }
        let word = |alive: bool, word: usize| {
            (0..64).map(|bit| u64::from(lives(alive, Ring(64 * word as u8 + bit))) << bit).sum()
        };
        BitRule::Map([false, true].map(|alive| std::array::from_fn(|index| word(alive, index))))
    }

    pub fn lives_next(&self, alive: bool, ring: Ring) -> bool {
        match self {
            BitRule::Isotropic(rule) | BitRule::Alternating(rule, _) => rule.lives_next(alive, ring),
            BitRule::Map(rings) => rings[usize::from(alive)][usize::from(ring.0 / 64)] >> (ring.0 % 64) & 1 == 1,
        }
    }

    /// The rule for the next generation.
    pub fn following(self) -> Self {
        if let BitRule::Alternating(now, next) = self { BitRule::Alternating(next, now) } else { self }
    }

    pub fn is_alternating(self) -> bool {
        matches!(self, BitRule::Alternating(..))
    }
}

impl From<Rule> for BitRule {
    #[inline(always)]
    fn from(rule: Rule) -> Self {
        BitRule::Isotropic(rule)
    }
}
