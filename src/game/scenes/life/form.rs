//! The grid size, the rule and the generation, as typed.

use bevy::prelude::*;

use super::start::GridChoice;
use crate::{
    life::{MAX_SIDE, Rule, RuleSpec, Surface},
    text::{NumberError, whole_number},
};

const MIN_SIDE: u64 = 5;

#[derive(Resource, Default)]
pub struct BoardForm {
    pub size: String,
    pub rule: String,
    /// The text in the generation field, which exists only while the user types there.
    pub generation: Option<String>,
    /// The values that the size and rule fields were last filled from.
    filled_from: Option<(GridChoice, Rule)>,
}

impl BoardForm {
    /// Ignores the size on the open plane, where it is neither shown nor used.
    pub fn is_valid(&self, surface: Surface) -> bool {
        let Some((grid, _)) = self.filled_from else { return true };
        (surface == Surface::Plane || parse_size(&self.size, grid).is_ok()) && self.rule.parse::<RuleSpec>().is_ok()
    }

    pub fn refill(&mut self, grid: GridChoice, rule: Rule) {
        let before = self.filled_from.replace((grid, rule));
        if before.is_none_or(|(old, _)| old != grid) {
            self.size = size_text(grid);
        }
        if before.is_none_or(|(_, old)| old != rule) {
            self.rule = rule.to_string();
        }
    }
}

fn size_text(grid: GridChoice) -> String {
    if grid.width == grid.height { grid.width.to_string() } else { format!("{} x {}", grid.width, grid.height) }
}

/// Reads `20` or `40 x 30`. The current size is always accepted, since a file may bring a grid below the minimum.
pub fn parse_size(text: &str, current: GridChoice) -> Result<(i64, i64), NumberError> {
    if text == size_text(current) {
        return Ok((current.width, current.height));
    }
    let side = |text| whole_number(text, MIN_SIDE..=MAX_SIDE as u64).map(|side| side as i64);
    let pair = text
        .split_once(['x', 'X', '×'])
        .filter(|(width, height)| !width.trim().is_empty() && !height.trim().is_empty());
    let (width, height) = pair.unwrap_or((text, text));
    Ok((side(width)?, side(height)?))
}
