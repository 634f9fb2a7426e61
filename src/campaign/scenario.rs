//! A board, two sides' forces and an opponent. All else is as in the `fleet` arena.
//!
//! An arena's file, version 1, is these structs under `"arena"`. So a field that is added needs a default.

use serde::{Deserialize, Serialize};

use super::idleness::Idler;
use crate::{
    duel::{Arena, BaseSpec, Ending, Ships, Side, Strategy, Terrain},
    json::{self, JsonError, require},
    pieces::Piece,
    text::excerpt,
};

pub mod limits {
    use std::ops::RangeInclusive;

    pub const WIDTHS: RangeInclusive<i64> = 120..=320;
    pub const HEIGHTS: RangeInclusive<i64> = 48..=180;
    pub const MOST_CORES: usize = 6;
    pub const MOST_BLOCKS: u32 = 8;
    pub const MOST_PURGES: u32 = 5;
    pub const MOST_PATTERNS: usize = 100;
    pub const MAX_BYTES: usize = 256 << 10;
}

/// In generations, which is three minutes at a person's speed.
pub const TIME_LIMIT: u32 = 2700;
/// Only the last core's fall wins, so that a lead cannot be sat on.
const ENDING: Ending = Ending { overtime_from: TIME_LIMIT, sudden_death: false, draw_at: TIME_LIMIT };
/// An arena is refused if its terrain alone ends the match within this many generations.
const SHORTEST_MATCH: u32 = 300;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub name: String,
    pub size: [i64; 2],
    pub opponent: Strategy,
    /// The time from one tide to the next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tide: Option<u32>,
    pub left: Forces,
    pub right: Forces,
    #[serde(default)]
    pub terrain: Vec<Terrain>,
}

/// What one side has. A field that is left out is as in `fleet`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Forces {
    /// The top row of each core.
    pub cores: Vec<i64>,
    /// What its fleet is made from, besides the light ship.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ships: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocks: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub purges: Option<u32>,
    /// The generations that a unit of energy takes to come back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub energy_time: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FileV1 {
    version: u64,
    arena: Scenario,
}

#[derive(Debug, thiserror::Error)]
pub enum ScenarioError {
    #[error("the arena is over the size limit of {} KB", limits::MAX_BYTES >> 10)]
    TooLarge,
    #[error("it is a damaged arena: {0}")]
    Damaged(#[from] JsonError),
    #[error("the arena cannot be played: {0}")]
    Unplayable(String),
}

impl Scenario {
    /// Returns the empty arena that the editor starts from.
    pub fn blank() -> Self {
        let (name, size) = ("My arena".to_owned(), [184, 100]);
        let [left, right] = Side::BOTH.map(|side| Forces::with_cores(3, side, size[1]));
        Self { name, size, opponent: Strategy::default(), tide: None, left, right, terrain: Vec::new() }
    }

    /// Reads an arena's file, and makes sure that it can be played.
    pub fn from_json(text: &str) -> Result<Self, ScenarioError> {
        let scenario = Self::draft_from_json(text)?;
        scenario.check().map(|()| scenario)
    }

    /// Reads an arena that can be laid out, though it may not be playable yet.
    pub fn draft_from_json(text: &str) -> Result<Self, ScenarioError> {
        if text.len() > limits::MAX_BYTES {
            return Err(ScenarioError::TooLarge);
        }
        let scenario = match json::version_of(text)? {
            1 => json::read::<FileV1>(text)?.arena,
            other => return Err(JsonError::Version(other).into()),
        };
        scenario.arena().map_err(ScenarioError::Unplayable)?;
        Ok(scenario)
    }

    pub fn to_json(&self) -> String {
        json::write(&FileV1 { version: 1, arena: self.clone() }) + "\n"
    }

    pub fn forces(&self, side: Side) -> &Forces {
        if side == Side::Left { &self.left } else { &self.right }
    }

    pub fn forces_mut(&mut self, side: Side) -> &mut Forces {
        if side == Side::Left { &mut self.left } else { &mut self.right }
    }

    /// Lays it out. An error names the field that is wrong.
    pub fn arena(&self) -> Result<Arena, String> {
        use limits::{HEIGHTS, MOST_PATTERNS, WIDTHS};
        let [width, height] = self.size;
        let sizes = format!("from [{}, {}] to [{}, {}]", WIDTHS.start(), HEIGHTS.start(), WIDTHS.end(), HEIGHTS.end());
        require("size", WIDTHS.contains(&width) && HEIGHTS.contains(&height), sizes)?;
        require("terrain", self.terrain.len() <= MOST_PATTERNS, format!("at most {MOST_PATTERNS} patterns"))?;
        let base = |side| self.base(side).map_err(|cause| format!("on the {side}, {cause}"));
        let mut spec = Arena::fleet().spec().clone();
        (spec.name, spec.size, spec.terrain) = (self.name.clone(), self.size, self.terrain.clone());
        (spec.left, spec.right, spec.staggered) = (base(Side::Left)?, Some(base(Side::Right)?), false);
        (spec.ending, spec.tide) = (ENDING, self.tide.or(spec.tide));
        Arena::new(spec, &[])
    }

    /// Refuses it if a side could never fire, or if the terrain would leave no time to play.
    pub fn check(&self) -> Result<(), ScenarioError> {
        let arena = self.arena().and_then(|arena| arena.check_playable().map(|()| arena));
        let idler = Idler { has_reflex: true };
        let left_alone = idler.play(&arena.map_err(ScenarioError::Unplayable)?, &mut { idler }, 0, SHORTEST_MATCH);
        let cause = format!("its terrain ends the match by itself, in generation {}", left_alone.length());
        left_alone.verdict().map_or(Ok(()), |_| Err(ScenarioError::Unplayable(cause)))
    }

    fn base(&self, side: Side) -> Result<BaseSpec, String> {
        let (forces, fleet, [width, height]) = (self.forces(side), Arena::fleet(), self.size);
        forces.check(height)?;
        let mut base = fleet.spec().left.clone();
        // On a narrower board the whole front moves back, and the cores half as far.
        let squeeze = (fleet.board().width - width + 1).max(0) / 2;
        let front = [&mut base.zone_end, &mut base.launch_depth].into_iter();
        front.chain(&mut base.danger_lines).chain(&mut base.pad_depths).for_each(|depth| *depth -= squeeze);
        base.core_depth -= squeeze / 2;
        (base.core_rows, base.cores_to_lose) = (forces.cores.clone(), forces.cores.len() as u32);
        base.firing_rows = [base.pad_reach, height - 1 - base.pad_reach];
        let rules = &mut base.supplies;
        rules.regain_base = forces.energy_time.unwrap_or(rules.regain_base);
        rules.blocks.iter_mut().zip(forces.blocks).for_each(|(blocks, count)| blocks.stock = [count; 2]);
        rules.purges.iter_mut().zip(forces.purges).for_each(|(purges, count)| purges.count = count);
        if let Some(names) = &forces.ships {
            rules.ships = only(names, &rules.ships)?;
        }
        Ok(base)
    }
}

impl Forces {
    /// Spreads some cores evenly down a board. The two sides' are staggered, or attacks on them would collide head on.
    pub fn with_cores(count: usize, side: Side, height: i64) -> Self {
        let count = count as i64;
        let top = |index| height * (4 * index + if side == Side::Left { 1 } else { 3 }) / (4 * count) - 2;
        Self { cores: (0..count).map(|index| top(index).clamp(0, height - 4)).collect(), ..Self::default() }
    }

    /// Checks what has another name in an [`Arena`], so that an error names the field as this file has it.
    fn check(&self, height: i64) -> Result<(), String> {
        use limits::{MOST_BLOCKS, MOST_CORES, MOST_PURGES};
        let last = height - 4;
        let are_apart = (1..=MOST_CORES).contains(&self.cores.len())
            && self.cores.iter().all(|row| (0..=last).contains(row))
            && self.cores.is_sorted_by(|above, below| above + 6 <= *below);
        require("cores", are_apart, format!("1 to {MOST_CORES} rows from 0 to {last}, rising by at least 6"))?;
        require("blocks", self.blocks <= Some(MOST_BLOCKS), format!("at most {MOST_BLOCKS}"))?;
        require("purges", self.purges <= Some(MOST_PURGES), format!("at most {MOST_PURGES}"))?;
        require("energy_time", self.energy_time.is_none_or(|time| (4..=200).contains(&time)), "from 4 to 200")
    }
}

/// Narrows the ships of `fleet` to some of them, in its order and at its prices.
fn only(names: &[String], all: &Ships) -> Result<Ships, String> {
    let Ships::Fleet { size, hand, prices } = all else { unreachable!("the fleet arena has fleets") };
    if let Some(name) = names.iter().find(|&name| prices.iter().all(|(listed, _)| listed != name)) {
        return Err(format!("\"ships\" names \"{}\", which is not in the fleet arena", excerpt(name)));
    }
    let is_kept = |(name, _): &&(String, u32)| name == Piece::light().name() || names.contains(name);
    let prices: Vec<_> = prices.iter().filter(is_kept).cloned().collect();
    Ok(match prices.len() - 1 {
        0 => Ships::Bought(prices),
        others => Ships::Fleet { size: others.min(*size), hand: others.min(*hand), prices },
    })
}
