//! The rules of a version 1 replay, in which ships are dealt. This struct is frozen.

use serde::{Deserialize, Serialize};

use crate::{
    duel::{self, Ships},
    pieces::Piece,
};

/// In the order of `ship_odds`.
const SHIPS: [&str; 3] = ["light", "middle", "heavy"];

#[derive(Serialize, Deserialize)]
pub struct Rules {
    /// An endless supply must be asked for with `null`, and never comes of leaving this out.
    #[serde(deserialize_with = "Option::deserialize")]
    block_stock: Option<u32>,
    block_gap: u32,
    regain_base: u32,
    regain_slowing: u32,
    first_reload: [u32; 2],
    reload: [u32; 2],
    mixed_ships_from: u32,
    ship_odds: [u16; 3],
    overtime_from: u32,
    draw_at: u32,
}

impl Rules {
    pub fn step_up(self) -> duel::Rules {
        let odds = SHIPS.into_iter().filter_map(Piece::named).zip(self.ship_odds).collect();
        duel::Rules {
            stock: self.block_stock.map(|stock| [stock, stock]),
            regain_base: self.regain_base,
            regain_slowing: Some(self.regain_slowing),
            block_price: 1,
            block_inflation: None,
            block_gap: self.block_gap,
            ships: Ships::Dealt { mixed_from: self.mixed_ships_from, odds },
            first_reload: self.first_reload,
            reload: self.reload,
            overtime_from: self.overtime_from,
            sudden_death: false,
            draw_at: self.draw_at,
        }
    }

    /// `None` unless the ships are dealt.
    pub fn of(rules: &duel::Rules) -> Option<Self> {
        let Ships::Dealt { mixed_from, odds } = &rules.ships else { return None };
        let odds_of = |name| odds.iter().find(|(ship, _)| ship.name() == name).map_or(0, |&(_, odds)| odds);
        Some(Self {
            block_stock: rules.most_stock(),
            block_gap: rules.block_gap,
            regain_base: rules.regain_base,
            regain_slowing: rules.regain_slowing.unwrap_or(u32::MAX),
            first_reload: rules.first_reload,
            reload: rules.reload,
            mixed_ships_from: *mixed_from,
            ship_odds: SHIPS.map(odds_of),
            overtime_from: rules.overtime_from,
            draw_at: rules.draw_at,
        })
    }
}
