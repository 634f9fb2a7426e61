//! Deals reloads and ships.

use rand::Rng;

use super::{Ship, Side, arena::Rules, chance::Purpose};

pub struct Deal {
    pub reload: u32,
    pub ship: Ship,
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
    let [light, middle, heavy] = rules.ship_odds.map(u32::from);
    let ship = match below(light + middle + heavy) {
        _ if fired_at.unwrap_or(0) < rules.mixed_ships_from => Ship::Light,
        draw if draw < light => Ship::Light,
        draw if draw < light + middle => Ship::Middle,
        _ => Ship::Heavy,
    };
    Deal { reload, ship }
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
        assert!(deals(Some(899)).all(|deal| deal.ship == Ship::Light));
        for (ship, expected) in [(Ship::Light, 3200), (Ship::Middle, 600), (Ship::Heavy, 200)] {
            assert!(deals(Some(900)).filter(|deal| deal.ship == ship).count().abs_diff(expected) < 70);
        }
    }
}
