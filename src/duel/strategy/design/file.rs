//! A design's file, and the limits that a design from anywhere must keep to.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::{Aim, Design, Reserve, Rule, ShipChoice, Tactic};
use crate::{
    duel::{Arena, Side},
    json::{self, JsonError, require},
    text::is_plain,
};

pub const LONGEST_NAME: usize = 16;
pub const MOST_RULES: usize = 12;
pub const MOST_CONDITIONS: usize = 3;
const MOST_LINES: usize = 2;
const LONGEST_ABOUT: usize = 120;

#[derive(Debug, thiserror::Error)]
pub enum DesignError {
    #[error("the design is damaged: {0}")]
    Damaged(#[from] JsonError),
    #[error("the design is damaged: {0}")]
    OverLimit(String),
    #[error("the design is version {0}, which this Beaconfall does not know; a newer release may open it")]
    Version(u64),
}

#[derive(Deserialize)]
struct DesignV1 {
    design: Design,
}

impl Design {
    pub fn from_json(text: &str) -> Result<Self, DesignError> {
        let DesignV1 { design } = match json::version_of(text)? {
            1 => json::read(text)?,
            other => return Err(DesignError::Version(other)),
        };
        design.check().map_err(DesignError::OverLimit).map(|()| design)
    }

    /// Puts each rule on a line of its own, so that people can read it.
    pub fn to_json(&self) -> String {
        let head = json::write(&Self { rules: Vec::new(), ..self.clone() });
        let rules: Vec<_> = self.rules.iter().map(|rule| format!("\n  {}", json::write(rule))).collect();
        format!("{{\"version\":1,\"design\":{}{}\n]}}}}\n", head.trim_end_matches("]}"), rules.join(","))
    }

    /// Names the first thing in it that is beyond a limit.
    pub fn check(&self) -> Result<(), String> {
        let fits = |text: &str, most| text.chars().count() <= most && is_plain(text);
        let is_name = fits(&self.name, LONGEST_NAME) && !self.name.trim().is_empty();
        require("name", is_name, format!("1 to {LONGEST_NAME} printable characters"))?;
        require("about", fits(&self.about, LONGEST_ABOUT), format!("at most {LONGEST_ABOUT} printable characters"))?;
        let (arena, fleet) = (Arena::fleet(), &self.fleet);
        let size = arena.fleet_of(Side::Left).len();
        let is_choice = |index| {
            arena.fleet_choices(Side::Left).any(|ship| ship == fleet[index]) && !fleet[..index].contains(&fleet[index])
        };
        let is_fleet = fleet.len() <= size && (0..fleet.len()).all(is_choice);
        require("fleet", is_fleet, format!("at most {size} different ships, other than the light one"))?;
        let depths = arena.base(Side::Left).spec.line_depths();
        let are_lines = self.lines.len() <= MOST_LINES
            && self.lines.is_sorted_by(|inner, outer| inner < outer)
            && self.lines.iter().all(|depth| depths.contains(depth));
        require(
            "lines",
            are_lines,
            format!("up to {MOST_LINES} rising depths from {} to {}", depths.start(), depths.end()),
        )?;
        require("rules", self.rules.len() <= MOST_RULES, format!("at most {MOST_RULES}"))?;
        let check_rule =
            |(rule, number): (&Rule, u32)| rule.check().map_err(|cause| format!("in rule {number}, {cause}"));
        self.rules.iter().zip(1..).try_for_each(check_rule)
    }
}

impl Rule {
    fn check(&self) -> Result<(), String> {
        require("when", self.when.len() <= MOST_CONDITIONS, format!("at most {MOST_CONDITIONS} conditions"))?;
        for mut condition in self.when.iter().copied() {
            let word = json::write(&condition);
            let word = word.split('"').nth(1).unwrap_or_default();
            condition.number().map_or(Ok(()), |(&mut number, range, _)| check_number(word, number, range))?;
        }
        match self.tactic {
            Tactic::Purge { within } => check_number("within", within, Tactic::PURGE_REACHES),
            Tactic::Fire(attack) => {
                check_number("volley", attack.volley, Tactic::VOLLEYS)?;
                if let Aim::ClearestOf(rows) = attack.aim {
                    check_number("clearest_of", rows, 1..=80)?;
                }
                if let ShipChoice::Named(ship) = attack.ship {
                    require("named", Arena::fleet().ships().contains(&ship), "a ship")?;
                }
                match attack.keep {
                    Reserve::Blocks(count) | Reserve::Energy(count) => check_number("keep", count, 0..=13),
                    Reserve::Meeting => Ok(()),
                }
            }
            _ => Ok(()),
        }
    }
}

impl Tactic {
    pub const PURGE_REACHES: RangeInclusive<u32> = 1..=12;
    pub const VOLLEYS: RangeInclusive<u32> = 1..=4;
}

fn check_number(field: &str, number: u32, range: RangeInclusive<u32>) -> Result<(), String> {
    require(field, range.contains(&number), format!("from {} to {}", range.start(), range.end()))
}
