//! Reads versions 1 and 2 of the replay. They differ only in their rules, and their structs are frozen.

use serde::Deserialize;

use super::v3::{StoredMove, StoredReplay};
use crate::{
    duel::{
        PerSide, Side,
        arena::{ArenaSpec, BaseSpec, Ending, Reefs, Ships, SupplyRules, Terrain},
    },
    json::JsonError,
};

#[derive(Deserialize)]
pub struct Replay<R> {
    seed: u64,
    players: PerSide<String>,
    arena: Arena,
    rules: R,
    generations: u32,
    /// These versions give no winner after a forfeit.
    winner: Option<Side>,
    forfeit: Option<PerSide<Option<String>>>,
    moves: Vec<StoredMove>,
}

#[derive(Deserialize)]
struct Arena {
    name: String,
    core_rows: Vec<i64>,
    cores_to_lose: u32,
    danger_lines: Vec<i64>,
    reef_pairs: [u32; 2],
    /// Only an arena with no reefs may leave this out.
    neutral_cells: Option<Vec<[i64; 2]>>,
}

/// Ships are dealt.
#[derive(Deserialize)]
pub struct RulesV1 {
    #[serde(deserialize_with = "Option::deserialize")]
    block_stock: Option<u32>,
    block_gap: u32,
    regain_base: u32,
    regain_slowing: u32,
    first_reload: [u32; 2],
    reload: [u32; 2],
    mixed_ships_from: u32,
    ship_odds: [u32; 3],
    overtime_from: u32,
    draw_at: u32,
}

/// Ships are bought.
#[derive(Deserialize)]
pub struct RulesV2 {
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

impl RulesV1 {
    pub fn step_up(self) -> (SupplyRules, Ending) {
        let Self { block_gap, regain_base, first_reload, reload, overtime_from, draw_at, .. } = self;
        let odds = ["light", "middle", "heavy"].map(str::to_owned).into_iter().zip(self.ship_odds).collect();
        let supplies = SupplyRules {
            stock: self.block_stock.map(|stock| [stock, stock]),
            regain_base,
            regain_slowing: Some(self.regain_slowing),
            block_price: 1,
            block_inflation: None,
            block_gap,
            ships: Ships::Dealt { mixed_from: self.mixed_ships_from, odds },
            first_reload,
            reload,
            blocks: None,
            purges: None,
            surge_from: None,
        };
        (supplies, Ending { overtime_from, sudden_death: false, draw_at })
    }
}

impl RulesV2 {
    pub fn step_up(self) -> (SupplyRules, Ending) {
        let Self { regain_base, regain_slowing, block_price, block_inflation, block_gap, first_reload, reload, .. } =
            self;
        let supplies = SupplyRules {
            stock: Some(self.energy),
            regain_base,
            regain_slowing,
            block_price,
            block_inflation,
            block_gap,
            ships: Ships::Bought(self.ship_prices),
            first_reload,
            reload,
            blocks: None,
            purges: None,
            surge_from: None,
        };
        (supplies, Ending { overtime_from: self.overtime_from, sudden_death: self.sudden_death, draw_at: self.draw_at })
    }
}

impl<R> Replay<R> {
    pub fn step_up(self, step_up_rules: fn(R) -> (SupplyRules, Ending)) -> Result<StoredReplay, JsonError> {
        let Self { seed, players, arena, rules, generations, winner, forfeit, moves } = self;
        let has_forfeited = |side| forfeit.as_ref().is_some_and(|reasons| reasons[side].is_some());
        let winner =
            winner.or(Side::BOTH.into_iter().find(|&side| has_forfeited(side.enemy()) && !has_forfeited(side)));
        let arena = arena.step_up(step_up_rules(rules))?;
        Ok(StoredReplay { seed, players, designs: None, arena, ships: Vec::new(), generations, winner, forfeit, moves })
    }
}

impl Arena {
    /// These versions store no geometry, because every match had the numbers that are filled in here.
    fn step_up(self, (supplies, ending): (SupplyRules, Ending)) -> Result<ArenaSpec, JsonError> {
        let Self { name, core_rows, cores_to_lose, danger_lines, reef_pairs: pairs, neutral_cells } = self;
        let cells = neutral_cells.or((pairs[0] == 0).then(Vec::new));
        let cells = cells.ok_or_else(|| JsonError::Missing("arena.neutral_cells".to_owned()))?;
        let (terrain, reefs) = match pairs {
            [0, 0] => (
                cells
                    .into_iter()
                    .map(|at| Terrain { rle: "o!".to_owned(), at, spared: false, regrows: false, machine: None })
                    .collect(),
                None,
            ),
            _ => (Vec::new(), Some(Reefs { pairs, depths: [56, 77], cells })),
        };
        let left = BaseSpec {
            core_depth: 8,
            core_rows,
            cores_to_lose,
            danger_lines,
            zone_end: 41,
            launch_depth: 50,
            launch_by_tail: false,
            pad_depths: [42, 52],
            pad_reach: 5,
            firing_rows: [5, 84],
            supplies,
        };
        let (order, about, right) = (None, String::new(), None);
        Ok(ArenaSpec {
            name,
            order,
            about,
            size: [160, 90],
            terrain,
            reefs,
            tide: None,
            fleets: None,
            ending,
            left,
            right,
            staggered: false,
        })
    }
}
