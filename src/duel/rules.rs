//! An arena's numbers: what a side holds, what things cost, and how long they take.

use serde::Deserialize;

use crate::pieces::Piece;

/// Times are in generations, and a pair is the least and the most.
///
/// A side's *stock* pays for what it plays. Where ships are dealt, that is only blocks, and it is counted in blocks.
/// Where they are bought, it is called energy.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Rules {
    /// The first and the most. `None` is an endless supply.
    pub stock: Option<[u32; 2]>,
    /// How long one unit of stock takes to come back.
    pub regain_base: u32,
    /// That takes one generation longer for each this many played.
    pub regain_slowing: Option<u32>,
    pub block_price: u32,
    /// A block costs one more for each this many played.
    pub block_inflation: Option<u32>,
    pub block_gap: u32,
    pub ships: Ships,
    pub first_reload: [u32; 2],
    pub reload: [u32; 2],
    pub overtime_from: u32,
    /// Whether, in overtime, the side with more cores standing has won.
    pub sudden_death: bool,
    pub draw_at: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ships {
    /// Free, and chosen by the seed. Until `mixed_from`, only the first is dealt.
    Dealt { mixed_from: u32, odds: Vec<(Piece, u16)> },
    /// The player's choice, each with its price.
    Bought(Vec<(Piece, u32)>),
}

impl Rules {
    pub fn has_energy(&self) -> bool {
        matches!(self.ships, Ships::Bought(_))
    }

    pub fn most_stock(&self) -> Option<u32> {
        self.stock.map(|[_, most]| most)
    }

    /// Empty where ships are dealt.
    pub fn ships_for_sale(&self) -> &[(Piece, u32)] {
        match &self.ships {
            Ships::Dealt { .. } => &[],
            Ships::Bought(prices) => prices,
        }
    }

    pub fn price(&self, piece: Piece, generation: u32) -> u32 {
        if piece == Piece::BLOCK {
            self.block_price + self.block_inflation.map_or(0, |every| generation / every)
        } else {
            self.ships_for_sale().iter().find(|&&(ship, _)| ship == piece).map_or(0, |&(_, price)| price)
        }
    }

    pub fn regain_time(&self, generation: u32) -> u32 {
        self.regain_base + self.regain_slowing.map_or(0, |every| generation / every)
    }
}
