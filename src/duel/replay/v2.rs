//! The rules of a version 2 replay, in which ships are bought. This struct is frozen.

use serde::{Deserialize, Serialize};

use crate::{
    duel::{self, Ships},
    pieces::Piece,
};

/// No field may be left out: what an arena lacks is asked for with `null`.
#[derive(Serialize, Deserialize)]
pub struct Rules {
    /// The first and the most.
    energy: [u32; 2],
    regain_base: u32,
    #[serde(deserialize_with = "Option::deserialize")]
    regain_slowing: Option<u32>,
    block_price: u32,
    #[serde(deserialize_with = "Option::deserialize")]
    block_inflation: Option<u32>,
    block_gap: u32,
    ship_prices: Vec<(String, u32)>,
    first_reload: [u32; 2],
    reload: [u32; 2],
    overtime_from: u32,
    sudden_death: bool,
    draw_at: u32,
}

impl Rules {
    pub fn step_up(self) -> duel::Rules {
        // An unknown name leaves no ships at all, which the arena's check then names.
        let prices = self.ship_prices.iter().map(|(name, price)| Some((Piece::named(name)?, *price)));
        duel::Rules {
            stock: Some(self.energy),
            regain_base: self.regain_base,
            regain_slowing: self.regain_slowing,
            block_price: self.block_price,
            block_inflation: self.block_inflation,
            block_gap: self.block_gap,
            ships: Ships::Bought(prices.collect::<Option<_>>().unwrap_or_default()),
            first_reload: self.first_reload,
            reload: self.reload,
            overtime_from: self.overtime_from,
            sudden_death: self.sudden_death,
            draw_at: self.draw_at,
        }
    }

    pub fn of(rules: &duel::Rules) -> Self {
        Self {
            energy: rules.stock.unwrap_or_default(),
            regain_base: rules.regain_base,
            regain_slowing: rules.regain_slowing,
            block_price: rules.block_price,
            block_inflation: rules.block_inflation,
            block_gap: rules.block_gap,
            ship_prices: rules.ships_for_sale().iter().map(|&(ship, price)| (ship.name().to_owned(), price)).collect(),
            first_reload: rules.first_reload,
            reload: rules.reload,
            overtime_from: rules.overtime_from,
            sudden_death: rules.sudden_death,
            draw_at: rules.draw_at,
        }
    }
}
