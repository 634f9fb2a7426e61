//! Builds a mesh out of lines that are bright along the middle and fade to both sides.

use std::f32::consts::TAU;

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use bevy_egui::egui::Color32;

use crate::game::shell::palette::{Palette, tint};

/// The least width of a stroke, in points. A narrower one would break up between pixels.
const NARROWEST: f32 = 2.4;
const FAINTEST: f32 = 0.01;

/// Positions and widths are in cells, on the board.
pub struct Strokes {
    palette: &'static Palette,
    narrowest: f32,
    positions: Vec<Vec3>,
    colours: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

impl Strokes {
    /// `zoom` is the size of a cell, in points.
    pub fn new(palette: &'static Palette, zoom: f32) -> Self {
        Self { palette, narrowest: NARROWEST / zoom, positions: Vec::new(), colours: Vec::new(), indices: Vec::new() }
    }

    /// Adds a line through some points, each of which has its own opacity.
    pub fn path(&mut self, colour: Color32, width: f32, points: impl IntoIterator<Item = (Vec2, f32)>) {
        let (points, colour): (Vec<_>, _) = (points.into_iter().collect(), tint(colour, 1.0).to_linear());
        for (index, &(point, opacity)) in points.iter().enumerate() {
            let (before, after) = (points[index.saturating_sub(1)].0, points[(index + 1).min(points.len() - 1)].0);
            let across = (after - before).normalize_or_zero().perp() * width.max(self.narrowest) / 2.0;
            let (first, opacity) = (self.positions.len() as u32, self.palette.opacity(opacity.clamp(0.0, 1.0)));
            for (place, opacity) in [(point - across, 0.0), (point, opacity), (point + across, 0.0)] {
                self.positions.push(Vec3::new(place.x, -place.y, 0.0));
                self.colours.push(colour.with_alpha(opacity).to_f32_array());
            }
            // What cannot be seen would still take time to draw.
            if index > 0 && points[index - 1].1.max(opacity) > FAINTEST {
                let quad = |corner: u32| [corner - 3, corner - 2, corner, corner, corner - 2, corner + 1];
                self.indices.extend([first, first + 1].into_iter().flat_map(quad));
            }
        }
    }

    pub fn into_mesh(self) -> Mesh {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
            .with_inserted_indices(Indices::U32(self.indices))
    }
}

/// Gives `steps + 1` numbers, evenly from 0 to 1.
pub fn shares(steps: u32) -> impl Iterator<Item = f32> + Clone {
    (0..=steps).map(move |step| step as f32 / steps as f32)
}

/// Gives the points of part of a circle, which begins at `start` and goes on for `length`. Both are in turns.
pub fn arc(
    centre: Vec2,
    radius: f32,
    start: f32,
    length: f32,
    opacity: f32,
) -> impl Iterator<Item = (Vec2, f32)> + Clone {
    let point = move |share| centre + radius * Vec2::from_angle(TAU * (start + share * length));
    shares((13.0 * radius.sqrt() * length).ceil() as u32).map(move |share| (point(share), opacity))
}
