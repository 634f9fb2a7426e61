//! The AIs' foresight, put in terms that a person can use: what a move will do, and which ships are a danger.
//!
//! Reflex blocks have chance in them, so a move is played out in several futures, and each is compared with the same
//! future without the move. In all of them nobody else fires.

mod consequence;
mod future;
mod ghost;
mod gliders;
#[cfg(test)]
mod tests;
mod threats;

pub use consequence::{Consequence, Prospect};
pub use ghost::Ghost;
pub use threats::{Threat, threats};

use std::sync::OnceLock;

use self::future::{Findings, Futures};
use super::{Card, Move, PerSide, Position, Side, judge, may_play};
use crate::life::Area;

const FUTURES: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    /// The most important comes first.
    pub consequences: Vec<Consequence>,
    pub prospect: Prospect,
    /// How much of that prospect there is, from 0 to 1.
    pub strength: f32,
    /// The number of a future in which the first consequence comes about.
    example: usize,
}

/// What happens if a side plays nothing, ready to be compared with each place for one piece.
pub struct Outlook {
    futures: Futures,
    /// The futures without any move. They are played at first use, so that making an outlook costs the frame nothing.
    without: OnceLock<Vec<Findings>>,
}

impl Outlook {
    /// `reflexes` says which sides block on contact.
    pub fn new(position: &Position, side: Side, card: Card, reflexes: PerSide<bool>) -> Self {
        let futures = Futures::new(position, side, reflexes).waiting_for(card);
        Self { futures, without: OnceLock::new() }
    }

    pub fn forecast(&self, action: Move) -> Forecast {
        let Futures { start, side, .. } = &self.futures;
        if may_play(start, *side, action.card()).is_ok() && judge(start, *side, action).is_err() {
            return Forecast {
                consequences: vec![Consequence::Unplayable],
                prospect: Prospect::Unplayable,
                strength: 0.0,
                example: 0,
            };
        }
        consequence::compare(&self.futures, &self.futures.findings(Some(action), FUTURES), self.without())
    }

    /// Each standing core that may fall even if nothing is played, with its chance.
    pub fn cores_at_risk(&self) -> Vec<(Area, f32)> {
        let mut at_risk = Vec::new();
        for side in Side::BOTH {
            for (index, (core, stands)) in self.futures.start.cores(side).enumerate() {
                let falls = self.without().iter().filter(|found| found.has_lost(side, index)).count();
                at_risk.extend((stands && falls > 0).then_some((core, falls as f32 / FUTURES as f32)));
            }
        }
        at_risk
    }

    pub fn ghost(&self, action: Move, forecast: &Forecast) -> Ghost {
        Ghost::new(&self.futures, action, forecast)
    }

    fn without(&self) -> &[Findings] {
        self.without.get_or_init(|| self.futures.findings(None, FUTURES))
    }
}
