//! Deals reloads and ships.

use rand::Rng;

use super::{Base, arena::Ships, chance::ChanceUse};
use crate::pieces::Piece;

pub struct Deal {
    pub reload: u32,
    /// `None` where ships are bought.
    pub ship: Option<Piece>,
}

/// Deals a side's first reload and ship, or those that follow its shot in generation `fired_at`.
///
/// Stored replays are checked against this, so it must never change. That is why it does its own sampling.
pub fn deal(base: &Base, seed: u64, fired_at: Option<u32>) -> Deal {
    let (rules, side) = (&base.spec.supplies, base.side);
    let (mut rng, [least, most]) = match fired_at {
        None => (ChanceUse::FirstDeal.stream(seed, side, 0), rules.first_reload),
        Some(generation) => (ChanceUse::Deal.stream(seed, side, generation), rules.reload),
    };
    let mut below = |limit: u32| (rng.next_u64() % u64::from(limit)) as u32;
    let reload = least + below(most - least + 1);
    let Ships::Dealt { mixed_from, .. } = rules.ships else { return Deal { reload, ship: None } };
    let (draw, mut odds_so_far) = (below(base.offers.iter().map(|offer| offer.odds).sum()), 0);
    let drawn = base.offers.iter().find(|offer| {
        odds_so_far += offer.odds;
        draw < odds_so_far || fired_at.unwrap_or(0) < mixed_from
    });
    Deal { reload, ship: drawn.map(|offer| offer.ship) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::duel::{Arena, Side};

    #[test]
    fn deals_follow_the_rules() {
        let deals = |fired_at| (0..4000).map(move |seed| deal(Arena::standard().base(Side::Left), seed, fired_at));
        let span =
            |fired_at| (deals(fired_at).map(|deal| deal.reload).min(), deals(fired_at).map(|deal| deal.reload).max());
        assert_eq!((span(None), span(Some(5))), ((Some(0), Some(70)), (Some(50), Some(120))));
        assert!(deals(Some(899)).all(|deal| deal.ship == Some(Piece::light())));
        for (ship, expected) in [("light", 3200), ("middle", 600), ("heavy", 200)] {
            assert!(deals(Some(900)).filter(|deal| deal.ship == Piece::named(ship)).count().abs_diff(expected) < 70);
        }
    }
}
