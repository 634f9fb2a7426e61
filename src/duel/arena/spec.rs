//! An arena as its file in `assets/arenas` gives it. Replays store the same structs, so a new field needs a default.
//!
//! Times are in generations. A *depth* counts columns from a side's own edge, and a pair is the least and the most.

use serde::{Deserialize, Serialize};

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
    pub ending: Ending,
    pub left: BaseSpec,
    /// Left out, the right side mirrors the left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<BaseSpec>,
}

/// A neutral pattern that every match starts with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    pub rle: String,
    /// The column and the row of its top left corner.
    pub at: [i64; 2],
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
    /// The depth of a new ship's nose.
    pub launch_depth: i64,
    /// The pad must be empty for a launch. It is made larger for a ship that needs more room.
    pub pad_depths: [i64; 2],
    /// The rows of the pad above and below the aimed one.
    pub pad_reach: i64,
    pub firing_rows: [i64; 2],
    pub supplies: SupplyRules,
}

/// A side's *stock* pays for what it plays. No field may be left out: what a side lacks is asked for with `null`.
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
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Ships {
    /// They are free, and the seed draws each by its odds. Until `mixed_from`, only the first is dealt.
    Dealt { mixed_from: u32, odds: Vec<(String, u32)> },
    /// The player chooses one, and pays its price.
    Bought(Vec<(String, u32)>),
}

/// What the interface calls a side's stock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Currency {
    Blocks,
    Energy,
}

impl SupplyRules {
    pub fn currency(&self) -> Currency {
        match self.ships {
            Ships::Dealt { .. } => Currency::Blocks,
            Ships::Bought(_) => Currency::Energy,
        }
    }

    pub fn most_stock(&self) -> Option<u32> {
        self.stock.map(|[_, most]| most)
    }

    pub fn block_price_at(&self, generation: u32) -> u32 {
        self.block_price + self.block_inflation.map_or(0, |every| generation / every)
    }

    pub fn regain_time(&self, generation: u32) -> u32 {
        self.regain_base + self.regain_slowing.map_or(0, |every| generation / every)
    }
}
