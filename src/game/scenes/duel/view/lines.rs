//! Each danger line strains where something comes near, and weakens while its side cannot block.

use bevy::prelude::*;

use super::traces::{CellKind, Traces};
use crate::{duel::Side, game::scenes::duel::matches::Shown, life::Area};

/// A line feels cells that are within this many columns and rows of a place on it.
const REACH: Vec2 = Vec2::new(12.0, 9.0);
const GLOW_REACH: f32 = 7.0;
/// How quickly the strain follows the board, as a share a second. It eases slowly, so that nothing strobes.
const TIGHTENING: f32 = 12.0;
const EASING: f32 = 3.0;

#[derive(Component)]
pub struct DangerLine {
    pub side: Side,
    pub area: Area,
    /// For the edge of each row, from 0 to 1.
    pub strain: Vec<f32>,
    /// From 0 while the side can block to 1 while it cannot.
    pub weakness: f32,
}

impl DangerLine {
    pub fn new(side: Side, area: Area) -> Self {
        Self { side, area, strain: vec![0.0; area.height as usize + 1], weakness: 0.0 }
    }

    /// Returns how much light the line throws on a board position, from 0 to 1.
    pub fn glow_at(&self, point: Vec2) -> f32 {
        let nearness = 1.0 - (point.x - self.area.x as f32 - 0.5).abs() / GLOW_REACH;
        let strain = || self.strain.get((point.y as i64 - self.area.y) as usize).copied().unwrap_or(0.0);
        if nearness > 0.0 { nearness * nearness * (0.3 * (1.0 - self.weakness)).max(strain()) } else { 0.0 }
    }
}

pub fn feel_board(lines: Query<&mut DangerLine>, traces: Single<&Traces>, game: Shown, time: Res<Time>) {
    let (position, seconds) = (game.position(), time.delta_secs());
    for mut line in lines {
        let DangerLine { side, area, strain, weakness } = &mut *line;
        let mut wanted = vec![0.0_f32; strain.len()];
        for &(cell, owner, kind) in &traces.cells {
            let nearness = 1.0 - (cell.x - area.x).abs() as f32 / REACH.x;
            let is_threat = kind == CellKind::Burning || kind == CellKind::Ship && owner != Some(*side);
            if cell.x == area.x || is_threat && nearness > 0.0 {
                for (row, wanted) in (area.y..).zip(&mut wanted) {
                    let along = (1.0 - ((row - cell.y) as f32 / REACH.y).powi(2)).max(0.0);
                    *wanted = wanted.max(nearness * along * along);
                }
            }
        }
        for (strain, wanted) in strain.iter_mut().zip(wanted) {
            strain.smooth_nudge(&wanted, if wanted > *strain { TIGHTENING } else { EASING }, seconds);
        }
        weakness.smooth_nudge(&f32::from(position.is_overtime() || !position.can_afford_block(*side)), EASING, seconds);
    }
}
