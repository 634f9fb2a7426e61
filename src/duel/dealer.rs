//! Deals reloads and ships.

use rand::Rng;

use super::{Rules, Ships, Side, chance::Purpose};
use crate::pieces::Piece;

pub struct Deal {
    pub reload: u32,
    /// `None` where ships are bought.
    pub ship: Option<Piece>,
}

/// The first ship, or the one after a shot in generation `fired_at`.
///
/// Stored replays are checked against this, so it must never change. That is why it does its own sampling.
pub fn deal(rules: &Rules, seed: u64, side: Side, fired_at: Option<u32>) -> Deal {
    let (mut rng, [least, most]) = match fired_at {
        None => (Purpose::FirstDeal.stream(seed, side, 0), rules.first_reload),
        Some(generation) => (Purpose::Deal.stream(seed, side, generation), rules.reload),
    };
    let mut below = |limit: u32| (rng.next_u64() % u64::from(limit)) as u32;
    let reload = least + below(most - least + 1);
    let Ships::Dealt { mixed_from, odds } = &rules.ships else { return Deal { reload, ship: None } };
    let draw = below(odds.iter().map(|&(_, odds)| u32::from(odds)).sum());
    let is_mixed = fired_at.unwrap_or(0) >= *mixed_from;
    let mut odds_so_far = 0;
    let drawn = odds.iter().position(|&(_, odds)| {
        odds_so_far += u32::from(odds);
        draw < odds_so_far
    });
    Deal { reload, ship: Some(odds[drawn.filter(|_| is_mixed).unwrap_or(0)].0) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::duel::Arena;

    #[test]
    fn deals_follow_the_rules() {
        let deals = |fired_at| (0..4000).map(move |seed| deal(&Arena::standard().rules, seed, Side::Left, fired_at));
        let span =
            |fired_at| (deals(fired_at).map(|deal| deal.reload).min(), deals(fired_at).map(|deal| deal.reload).max());
        assert_eq!((span(None), span(Some(5))), ((Some(0), Some(70)), (Some(50), Some(120))));
        assert!(deals(Some(899)).all(|deal| deal.ship == Some(Piece::LIGHT)));
        for (ship, expected) in [("light", 3200), ("middle", 600), ("heavy", 200)] {
            assert!(deals(Some(900)).filter(|deal| deal.ship == Piece::named(ship)).count().abs_diff(expected) < 70);
        }
    }
}
