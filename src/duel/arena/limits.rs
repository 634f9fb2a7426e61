//! The numbers that an arena must keep to, since it may come from anyone's file or replay.

use std::ops::RangeInclusive;

use super::{
    Arena,
    base::CORE_SIZE,
    spec::{ArenaSpec, BaseSpec, Currency, PurgeRules, Ships, StockRules, SupplyRules},
};
use crate::{duel::Side, json::require, pieces::check_name};

/// No timing may exceed this many generations.
pub const LONGEST_MATCH: u32 = 100_000;
const MOST_BLOCKS: u32 = 8;
const MOST_ENERGY: u32 = 24;
/// Each ship that is for sale has a card and a key.
pub const MOST_CARDS: usize = 4;
pub const LARGEST_FLEET: usize = 8;
const MOST_PURGES: u32 = 5;
pub const MOST_SHIPS: usize = 32;

/// Names the first number that no match could be played with, and its limits.
pub fn check(spec: &ArenaSpec) -> Result<(), String> {
    let [width, height] = spec.size;
    check_name(&spec.name)?;
    require("size", (64..=400).contains(&width) && (24..=240).contains(&height), "from [64, 24] to [400, 240]")?;
    if let Some(reefs) = &spec.reefs {
        check_pair("reefs.pairs", reefs.pairs, 0..=8)?;
        check_pair("reefs.depths", reefs.depths, 0..=width / 2 - 3)?;
    }
    spec.tide.map_or(Ok(()), |tide| check_number("tide", tide, 10..=LONGEST_MATCH))?;
    check_number("draw_at", spec.ending.draw_at, 1..=LONGEST_MATCH)
}

/// Checks one side, on a board whose size has passed [`check`].
pub fn check_base(base: &BaseSpec, [width, height]: [i64; 2]) -> Result<(), String> {
    let deepest = width / 2 - 1;
    check_number("core_depth", base.core_depth, 0..=deepest - CORE_SIZE - 8)?;
    check_list("core_rows", &base.core_rows, 0..=height - CORE_SIZE, CORE_SIZE + 2)?;
    check_number("cores_to_lose", base.cores_to_lose, 1..=base.core_rows.len() as u32)?;
    check_number("zone_end", base.zone_end, *base.line_depths().start()..=deepest - 4)?;
    check_list("danger_lines", &base.danger_lines, base.line_depths(), 1)?;
    check_number("launch_depth", base.launch_depth, base.zone_end + 1..=deepest - 2)?;
    check_pair("pad_depths", base.pad_depths, base.zone_end + 1..=deepest)?;
    check_number("pad_reach", base.pad_reach, 0..=height)?;
    check_pair("firing_rows", base.firing_rows, 0..=height - 1)?;
    check_supplies(&base.supplies)
}

fn check_supplies(rules: &SupplyRules) -> Result<(), String> {
    let (ships, most_ships, most_stock) = match &rules.ships {
        Ships::Dealt { odds, .. } => {
            odds.iter().try_for_each(|&(_, odds)| check_number("odds", odds, 0..=u16::MAX.into()))?;
            require("odds", odds.iter().any(|&(_, odds)| odds > 0), "above 0 for some ship")?;
            (&odds[..], MOST_SHIPS, MOST_BLOCKS)
        }
        Ships::Bought(prices) => (check_prices(rules, prices)?, MOST_CARDS, MOST_ENERGY),
        Ships::Fleet { size, hand, prices } => {
            check_number("hand", *hand, 1..=MOST_CARDS - 1)?;
            check_number("fleet.size", *size, *hand..=LARGEST_FLEET)?;
            require("prices", prices.len() > *size, format!("at least {}: a fleet, and the first ship", size + 1))?;
            (check_prices(rules, prices)?, MOST_SHIPS, MOST_ENERGY)
        }
    };
    if let Some(StockRules { stock, regain_base, regain_slowing }) = rules.blocks {
        require("blocks", rules.currency() == Currency::Energy, "left out where ships are dealt")?;
        check_pair("blocks.stock", stock, 0..=MOST_BLOCKS)?;
        check_number("blocks.regain_base", regain_base, 1..=LONGEST_MATCH)?;
        require("blocks.regain_slowing", regain_slowing != Some(0), "at least 1")?;
    }
    let PurgeRules { count, gap, reach } = rules.purges.unwrap_or_default();
    check_number("purges.count", count, 0..=MOST_PURGES)?;
    check_number("purges.gap", gap, 0..=LONGEST_MATCH)?;
    check_number("purges.reach", reach, 0..=32)?;
    let is_new = |index: usize| ships[..index].iter().all(|(other, _)| *other != ships[index].0);
    let are_distinct = (1..=most_ships).contains(&ships.len()) && (0..ships.len()).all(is_new);
    require("ships", are_distinct, format!("1 to {most_ships} different ships"))?;
    check_pair("stock", rules.stock.unwrap_or_default(), 0..=most_stock)?;
    check_number("block_price", rules.block_price, 1..=MOST_ENERGY)?;
    require("block_inflation", rules.block_inflation != Some(0), "at least 1")?;
    check_number("block_gap", rules.block_gap, 0..=LONGEST_MATCH)?;
    check_number("regain_base", rules.regain_base, 1..=LONGEST_MATCH)?;
    require("regain_slowing", rules.regain_slowing != Some(0), "at least 1")?;
    check_pair("first_reload", rules.first_reload, 0..=LONGEST_MATCH)?;
    check_pair("reload", rules.reload, 0..=LONGEST_MATCH)
}

fn check_prices<'a>(rules: &SupplyRules, prices: &'a [(String, u32)]) -> Result<&'a [(String, u32)], String> {
    let are_priced = prices.iter().all(|(_, price)| (1..=MOST_ENERGY).contains(price));
    require("ships", are_priced, format!("priced from 1 to {MOST_ENERGY}"))?;
    require("stock", rules.stock.is_some(), "given where ships are bought").map(|()| prices)
}

pub fn check_playable(arena: &Arena) -> Result<(), String> {
    for base in Side::BOTH.map(|side| arena.base(side)) {
        let (rules, side) = (&base.spec.supplies, base.side);
        let limits = format!("two cells clear of the {side} cores, and off the danger lines");
        require("terrain", !base.closed_to_terrain().any(|area| arena.terrain.cells.any_in(area)), limits)?;
        let dearest_ship = base.offers.iter().map(|offer| offer.price).max().unwrap_or(0);
        for (currency, price) in [(Currency::Energy, dearest_ship), (rules.block_currency(), rules.block_price)] {
            let can_pay = rules.most(currency).is_none_or(|most| most == 0 || most >= price);
            require("stock", can_pay, format!("able to reach {price}, which is one of the {side} side's prices"))?;
        }
        for offer in base.offers.iter() {
            let has_pad = base.shots(offer.ship).any(|shot| !arena.terrain.cells.any_in(base.pad(shot)));
            require("terrain", has_pad, format!("clear of at least one of the {side} side's launch pads"))?;
        }
        let pad_end = base.spec.pad_depths[1].max(base.spec.launch_depth + 2);
        let is_clear = arena.spec.reefs.as_ref().is_none_or(|reefs| reefs.depths[0] > pad_end);
        require("reefs.depths", is_clear, format!("beyond the {side} pads, which end at {pad_end}"))?;
    }
    arena.terrain.check_machines()
}

fn check_number<T: Ord + ToString>(field: &str, number: T, range: RangeInclusive<T>) -> Result<(), String> {
    require(field, range.contains(&number), from_to(&range))
}

fn check_pair<T: Ord + ToString>(field: &str, [least, most]: [T; 2], range: RangeInclusive<T>) -> Result<(), String> {
    let holds = least <= most && range.contains(&least) && range.contains(&most);
    require(field, holds, format!("two numbers {}, the smaller first", from_to(&range)))
}

fn check_list(field: &str, list: &[i64], range: RangeInclusive<i64>, gap: i64) -> Result<(), String> {
    let holds = (1..=8).contains(&list.len())
        && list.iter().all(|item| range.contains(item))
        && list.is_sorted_by(|a, b| a + gap <= *b);
    require(field, holds, format!("1 to 8 numbers {}, rising by at least {gap}", from_to(&range)))
}

fn from_to(range: &RangeInclusive<impl ToString>) -> String {
    format!("from {} to {}", range.start().to_string(), range.end().to_string())
}
