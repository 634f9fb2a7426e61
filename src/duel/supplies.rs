//! What one side holds: its stocks, its ships and its purges.

use super::{
    Arena, Base, Currency, Side, SupplyRules,
    arena::{LARGEST_FLEET, Ships, StockRules},
    dealer::{Deal, deal},
};
use crate::pieces::Piece;

/// Times are generations of the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Supplies {
    /// One for each [`Currency`].
    stocks: [Stock; 2],
    hand: Hand,
    pub block_ready_at: u32,
    /// The ship that it has been dealt. `None` where ships are bought.
    pub next_ship: Option<Piece>,
    pub ship_ready_at: u32,
    pub(super) reload_began_at: u32,
    pub purges: u32,
    pub purge_ready_at: u32,
    /// One bit for each core that has fallen.
    pub(super) fallen: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stock {
    /// `None` never runs out.
    held: Option<u32>,
    /// Generations spent so far on regaining the next unit.
    regaining: u32,
}

/// The ships that a side can buy, as indexes of its offers. The first `open` are in hand, and the rest wait their turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Hand {
    offers: [u8; 1 + LARGEST_FLEET],
    open: usize,
    count: usize,
}

impl Supplies {
    pub(super) fn opening(arena: &Arena, side: Side, seed: u64) -> Self {
        let (rules, first) = (&arena.base(side).spec.supplies, deal(arena.base(side), seed, None));
        let stock = |currency| Stock { held: rules.stock_of(currency).map(|rules| rules.stock[0]), regaining: 0 };
        Self {
            stocks: Currency::BOTH.map(stock),
            hand: Hand::opening(arena, side),
            block_ready_at: 0,
            next_ship: first.ship,
            ship_ready_at: first.reload,
            reload_began_at: 0,
            purges: rules.purges.unwrap_or_default().count,
            purge_ready_at: 0,
            fallen: 0,
        }
    }

    /// Returns `None` for a stock that is endless, or that nothing is paid from.
    pub fn stock(&self, currency: Currency) -> Option<u32> {
        self.stocks[currency as usize].held
    }

    pub(super) fn regaining(&self, currency: Currency) -> u32 {
        self.stocks[currency as usize].regaining
    }

    pub(super) fn ships<'a>(&'a self, base: &'a Base) -> impl Iterator<Item = Piece> + Clone {
        let for_sale = self.hand.offers[..self.hand.open].iter().map(|&offer| base.offers[usize::from(offer)].ship);
        self.next_ship.into_iter().chain(for_sale)
    }

    /// The ship that takes the place of the next to be fired from the fleet.
    pub fn waiting_ship(&self, base: &Base) -> Option<Piece> {
        self.hand.offers[self.hand.open..self.hand.count].first().map(|&offer| base.offers[usize::from(offer)].ship)
    }

    pub(super) fn pay(&mut self, currency: Currency, price: u32) {
        let held = &mut self.stocks[currency as usize].held;
        *held = held.map(|held| held - price);
    }

    /// Replaces a ship that has been fired. With no deal, the side never reloads.
    pub(super) fn reload(&mut self, base: &Base, fired: Piece, now: u32, deal: Option<Deal>) {
        let Some(Deal { reload, ship }) = deal else { return self.ship_ready_at = u32::MAX };
        (self.next_ship, self.reload_began_at, self.ship_ready_at) = (ship, now, now + reload);
        let card = self.ships(base).position(|ship| ship == fired);
        if let Some(card @ 1..) = card.filter(|_| self.hand.count > self.hand.open) {
            // The other cards keep their places, and so their keys.
            self.hand.offers.swap(card, self.hand.open);
            self.hand.offers[self.hand.open..self.hand.count].rotate_left(1);
        }
    }

    pub(super) fn regain(&mut self, rules: &SupplyRules, generation: u32) {
        let is_surging = rules.is_surging(generation);
        for (stock, currency) in self.stocks.iter_mut().zip(Currency::BOTH) {
            if let (Some(held), Some(rules @ StockRules { stock: [_, most], .. })) =
                (stock.held, rules.stock_of(currency))
                && held < most
            {
                stock.regaining += if is_surging && currency == Currency::Energy { 2 } else { 1 };
                if stock.regaining >= rules.regain_time(generation) {
                    *stock = Stock { held: Some(held + 1), regaining: 0 };
                }
            }
        }
    }
}

impl Hand {
    fn opening(arena: &Arena, side: Side) -> Self {
        let base = arena.base(side);
        let index = |ship| base.offers.iter().position(|offer| offer.ship == ship);
        let (offers, open): (Vec<_>, _) = match base.spec.supplies.ships {
            Ships::Dealt { .. } => return Self::default(),
            Ships::Bought(_) => ((0..base.offers.len()).collect(), base.offers.len()),
            Ships::Fleet { hand, .. } => {
                ([0].into_iter().chain(arena.fleet_of(side).into_iter().filter_map(index)).collect(), 1 + hand)
            }
        };
        let offer = |place: usize| offers.get(place).map_or(0, |&offer| offer as u8);
        Self { offers: std::array::from_fn(offer), open, count: offers.len() }
    }
}
