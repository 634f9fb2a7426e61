//! An arena as its file in `assets/arenas` gives it. Replays store the same structs, so a new field needs a default.
//!
//! Times are in generations. A *depth* counts columns from a side's own edge, and a pair is the least and the most.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::base::CORE_SIZE;
use crate::duel::{PerSide, Side};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArenaSpec {
    pub name: String,
    /// Its place in lists. An arena with none comes last.
    #[serde(default, skip_serializing)]
    pub order: Option<u32>,
    #[serde(default, skip_serializing)]
    pub about: String,
    /// The width and the height.
    pub size: [i64; 2],
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub terrain: Vec<Terrain>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reefs: Option<Reefs>,
    /// The time from one tide to the next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tide: Option<u32>,
    /// The fleets of one match, once they are chosen or drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fleets: Option<PerSide<Fleet>>,
    pub ending: Ending,
    pub left: BaseSpec,
    /// Left out, the right side mirrors the left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<BaseSpec>,
    /// Whether the right side's `core_rows` count from the bottom, so that its cores face the gaps between the left's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub staggered: bool,
}

/// A pattern that every match starts with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    pub rle: String,
    /// The column and the row of its top left corner.
    pub at: [i64; 2],
    /// Whether the tide leaves it alone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub spared: bool,
    /// Whether each tide brings it back, if its place is clear.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub regrows: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub machine: Option<MachineSpec>,
}

/// Makes a pattern one side's machine, which the tide spares until it is broken.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MachineSpec {
    pub name: String,
    pub side: Side,
    /// While it works, its first cells are all alive again after each period.
    pub period: u32,
}

/// Mirrored pairs of neutral still lifes, which each match's seed places afresh.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reefs {
    pub pairs: [u32; 2],
    pub depths: [i64; 2],
    /// The reefs of one match, once they are placed.
    #[serde(default)]
    pub cells: Vec<[i64; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fleet {
    /// In the order in which they come to hand.
    pub ships: Vec<String>,
    /// A chosen fleet is only shuffled for the next match. Any other is drawn afresh.
    pub chosen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    /// From this generation nobody may block, and contact no longer forbids firing.
    pub overtime_from: u32,
    /// Whether, in overtime, the side that has lost fewer cores has won.
    pub sudden_death: bool,
    pub draw_at: u32,
}

/// All that belongs to one side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BaseSpec {
    /// The depth of each core's nearer column.
    pub core_depth: i64,
    /// The top row of each core.
    pub core_rows: Vec<i64>,
    pub cores_to_lose: u32,
    /// Their depths, innermost first.
    pub danger_lines: Vec<i64>,
    /// The last depth that a block may cover.
    pub zone_end: i64,
    /// The depth of a new ship's nose, or of its tail if `launch_by_tail` is set.
    pub launch_depth: i64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub launch_by_tail: bool,
    /// The pad must be empty for a launch. It is made larger for a ship that needs more room.
    pub pad_depths: [i64; 2],
    /// The rows of the pad above and below the aimed one.
    pub pad_reach: i64,
    /// A wide ship has fewer, since it must keep clear of the walls.
    pub firing_rows: [i64; 2],
    pub supplies: SupplyRules,
}

/// A side's *stock* pays for what it plays. Only the last three fields may be left out: for the others, what a
/// side lacks is asked for with `null`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SupplyRules {
    /// The stock at the start, and the most. `None` is an endless supply.
    #[serde(deserialize_with = "Option::deserialize")]
    pub stock: Option<[u32; 2]>,
    /// How long one unit of stock takes to come back at first.
    pub regain_base: u32,
    /// A unit takes one generation longer each time that this many have been played.
    #[serde(deserialize_with = "Option::deserialize")]
    pub regain_slowing: Option<u32>,
    pub block_price: u32,
    /// A block costs one more each time that this many generations have been played.
    #[serde(deserialize_with = "Option::deserialize")]
    pub block_inflation: Option<u32>,
    /// The least time from one block to the next.
    pub block_gap: u32,
    pub ships: Ships,
    pub first_reload: [u32; 2],
    pub reload: [u32; 2],
    /// A stock that pays for blocks alone, where ships cost energy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocks: Option<StockRules>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub purges: Option<PurgeRules>,
    /// From this generation energy comes back twice as fast.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub surge_from: Option<u32>,
}

/// The fields are those of [`SupplyRules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StockRules {
    pub stock: [u32; 2],
    pub regain_base: u32,
    #[serde(deserialize_with = "Option::deserialize")]
    pub regain_slowing: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PurgeRules {
    /// How many a side has for the whole match.
    pub count: u32,
    /// The least time from one to the next.
    pub gap: u32,
    /// How far the square reaches from its centre.
    pub reach: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Ships {
    /// They are free, and the seed draws each by its odds. Until `mixed_from`, only the first is dealt.
    Dealt { mixed_from: u32, odds: Vec<(String, u32)> },
    /// The player chooses one, and pays its price.
    Bought(Vec<(String, u32)>),
    /// They are bought from a hand. The first is always in it, with `hand` more out of a fleet of `size`.
    Fleet { size: usize, hand: usize, prices: Vec<(String, u32)> },
}

/// A side has a stock of one of these, or of both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Currency {
    Blocks,
    Energy,
}

impl BaseSpec {
    /// Where a danger line may stand. A reflex block goes just behind one, where it must not cover a core.
    pub fn line_depths(&self) -> RangeInclusive<i64> {
        self.core_depth + CORE_SIZE + 2..=self.zone_end
    }
}

impl SupplyRules {
    /// What `stock` counts.
    pub fn currency(&self) -> Currency {
        match self.ships {
            Ships::Dealt { .. } => Currency::Blocks,
            Ships::Bought(_) | Ships::Fleet { .. } => Currency::Energy,
        }
    }

    /// What a block is paid for with.
    pub fn block_currency(&self) -> Currency {
        if self.blocks.is_some() { Currency::Blocks } else { self.currency() }
    }

    /// Returns `None` for a stock that is endless, or that nothing is paid from.
    pub fn stock_of(&self, currency: Currency) -> Option<StockRules> {
        let Self { regain_base, regain_slowing, .. } = *self;
        match currency == self.currency() {
            true => self.stock.map(|stock| StockRules { stock, regain_base, regain_slowing }),
            false => self.blocks,
        }
    }

    pub fn most(&self, currency: Currency) -> Option<u32> {
        self.stock_of(currency).map(|rules| rules.stock[1])
    }

    pub fn is_surging(&self, generation: u32) -> bool {
        self.surge_from.is_some_and(|from| generation >= from)
    }

    pub fn block_price_at(&self, generation: u32) -> u32 {
        self.block_price + self.block_inflation.map_or(0, |every| generation / every)
    }

    /// Returns how many ships a fleet has, where a side has one.
    pub fn fleet_size(&self) -> Option<usize> {
        if let Ships::Fleet { size, .. } = self.ships { Some(size) } else { None }
    }
}

impl StockRules {
    pub fn regain_time(self, generation: u32) -> u32 {
        self.regain_base + self.regain_slowing.map_or(0, |every| generation / every)
    }
}

impl Currency {
    pub const BOTH: [Currency; 2] = [Currency::Blocks, Currency::Energy];
}
