//! What a scene paints its visible cells on, once a frame. Its cost follows the screen, never the board.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::{
    game::shell::view::{Lattice, View},
    life::{Area, Board, Cell},
};

/// One image is quicker than sprites for more cells than this, or for cells of fewer points than the next.
const MAX_SPRITES: usize = 4000;
const MIN_SPRITE_ZOOM: f64 = 2.5;
/// The image cannot show hexagons, so where they are large enough to see there may be more sprites.
const MAX_HEXAGONS: usize = 25_000;
const MIN_HEXAGON_ZOOM: f64 = 6.0;
/// The opacity, out of 255, of a texel that has a single live cell.
const LEAST_OPACITY: u32 = 70;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Glowing,
    Flat,
    /// A flat cell that is drawn over the other cells.
    Ghost,
}

#[derive(Clone, Copy)]
pub struct PaintedCell {
    pub cell: Cell,
    pub colour: [u8; 4],
    pub look: Look,
}

pub struct Texels {
    pub area: Area,
    pub size: UVec2,
    pub texels: Vec<[u8; 4]>,
}

#[derive(Resource, Default)]
pub struct Canvas {
    /// The part of the board that is painted. It is made of whole texels, each 2^`shrink` cells wide.
    area: Area,
    shrink: u32,
    sprite_limit: usize,
    sprite_cells: Vec<PaintedCell>,
    /// The image, which stays empty until there are too many cells for sprites.
    texels: Vec<[u8; 4]>,
}

impl Canvas {
    /// Starts a frame, and returns the part of the board that needs painting.
    pub fn begin(&mut self, view: &View, board: Area) -> Area {
        self.shrink = (1.0 / view.zoom()).log2().ceil().clamp(0.0, 56.0) as u32;
        self.sprite_limit = match view.zoom() {
            ..MIN_SPRITE_ZOOM => 0,
            MIN_HEXAGON_ZOOM.. if view.lattice() == Lattice::Hexagons => MAX_HEXAGONS,
            _ => MAX_SPRITES,
        };
        self.sprite_cells.clear();
        self.texels.clear();

        let visible = view.visible().intersection(board);
        let round_down = |value: i64| value >> self.shrink << self.shrink;
        let round_up = |value: i64| round_down(value + self.cells_per_texel() - 1);
        let (x, y) = (round_down(visible.x), round_down(visible.y));
        self.area = Area::new(x, y, round_up(visible.columns().end) - x, round_up(visible.rows().end) - y);
        self.area.intersection(board)
    }

    /// Returns how many cells a texel covers along each side.
    pub fn cells_per_texel(&self) -> i64 {
        1 << self.shrink
    }

    /// Paints one cell. `colour` must be opaque, and `opacity` is from 0 to 1.
    #[inline]
    pub fn paint(&mut self, cell: Cell, colour: Color32, opacity: f32, look: Look) {
        let painted = PaintedCell { cell, colour: [colour.r(), colour.g(), colour.b(), (opacity * 255.0) as u8], look };
        if !self.area.contains(cell) {
            return;
        }
        if self.texels.is_empty() {
            if self.sprite_cells.len() < self.sprite_limit {
                return self.sprite_cells.push(painted);
            }
            self.switch_to_texels();
        }
        let index = self.index(cell.x, cell.y);
        self.texels[index] = painted.colour;
    }

    /// Paints a board whose cells are smaller than a point. Each texel's opacity shows how full it is.
    pub fn shade(&mut self, board: &Board, colour: Color32) {
        let mut counts = vec![0_u32; self.size().element_product() as usize];
        board.tally(self.area, self.shrink).for_each(|(cell, cells)| {
            let count = &mut counts[self.index(cell.x, cell.y)];
            *count = count.saturating_add(cells);
        });
        // A texel that is two fifths full, like a fresh soup, shows at full strength.
        let per_cell = (255 - LEAST_OPACITY) as f32 * 2.5 / (self.cells_per_texel() as f32).powi(2);
        let opacity =
            |count: u32| (LEAST_OPACITY * count.min(1) + (count as f32 * per_cell).min(255.0) as u32).min(255) as u8;
        self.texels = counts.into_iter().map(|count| [colour.r(), colour.g(), colour.b(), opacity(count)]).collect();
    }

    pub(super) fn sprite_cells(&self) -> &[PaintedCell] {
        &self.sprite_cells
    }

    pub(super) fn take_texels(&mut self) -> Option<Texels> {
        let texels = std::mem::take(&mut self.texels);
        (!texels.is_empty()).then(|| Texels { area: self.area, size: self.size(), texels })
    }

    #[cold]
    fn switch_to_texels(&mut self) {
        self.texels = vec![[0; 4]; self.size().element_product() as usize];
        for painted in std::mem::take(&mut self.sprite_cells) {
            let index = self.index(painted.cell.x, painted.cell.y);
            self.texels[index] = painted.colour;
        }
    }

    fn size(&self) -> UVec2 {
        UVec2::new((self.area.width >> self.shrink) as u32, (self.area.height >> self.shrink) as u32)
    }

    fn index(&self, x: i64, y: i64) -> usize {
        (((y - self.area.y) >> self.shrink) * (self.area.width >> self.shrink) + ((x - self.area.x) >> self.shrink))
            as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        life::{Shape, Surface},
        random,
    };

    #[test]
    fn shading_lights_just_the_texels_with_live_cells_and_the_fuller_ones_more() {
        let shape = Shape::soup(Area::new(-200, -90, 410, 150), 0.05, &mut random::stream(1, &[]));
        for shrink in 1..=8 {
            let mut canvas = Canvas { area: Area::new(-256, -256, 512, 512), shrink, ..default() };
            canvas.shade(&Board::with_shape(Surface::Plane, &shape).unwrap(), Color32::WHITE);
            let mut counts = vec![0; canvas.texels.len()];
            shape.cells().for_each(|cell| counts[canvas.index(cell.x, cell.y)] += 1);
            let mut pairs: Vec<_> = counts.into_iter().zip(canvas.texels.iter().map(|texel| texel[3])).collect();
            pairs.sort();
            assert!(pairs.is_sorted_by_key(|&(_, opacity)| opacity));
            assert!(pairs.iter().all(|&(count, opacity)| (count == 0) == (opacity == 0)));
        }
    }
}
