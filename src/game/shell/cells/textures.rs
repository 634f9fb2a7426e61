//! The sprites' textures, computed at start-up. Glow is part of a texture, since bloom is too slow without a GPU.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

/// How many cells wide a glowing cell's sprite is.
pub const GLOW_SIZE: f32 = 2.4;
/// A hexagon is taller than it is wide, so its sprite is this many cells across.
pub const HEXAGON_SIZE: f32 = 1.2;
const RESOLUTION: u32 = 128;

/// The textures are all white, so that a sprite's colour tints them.
#[derive(Resource)]
pub struct Textures {
    pub glowing_cell: Handle<Image>,
    pub flat_cell: Handle<Image>,
    pub hexagon: Handle<Image>,
    /// A soft round light.
    pub halo: Handle<Image>,
    pub ring: Handle<Image>,
    /// An arrow that points up.
    pub arrow: Handle<Image>,
}

impl FromWorld for Textures {
    fn from_world(world: &mut World) -> Self {
        let mut images = world.resource_mut::<Assets<Image>>();
        let mut add = |opacity: fn(Vec2, f32) -> f32| images.add(draw(opacity));
        Self {
            glowing_cell: add(|point, texel| {
                let glow = 0.26 * fade(point.length()).powi(2);
                inside(rounded_square(point * GLOW_SIZE, 0.86), texel * GLOW_SIZE).max(glow)
            }),
            flat_cell: add(|point, texel| inside(rounded_square(point, 0.94), texel)),
            hexagon: add(|point, texel| {
                let Vec2 { x, y } = point.abs() * HEXAGON_SIZE;
                inside(x.max(0.5 * x + 0.866 * y) - 0.92, texel * HEXAGON_SIZE)
            }),
            halo: add(|point, _| fade(point.length()).powi(3)),
            ring: add(|point, texel| {
                let distance = (point.length() - 0.8).abs();
                inside(distance - 0.025, texel).max(0.25 * fade(distance * 5.0).powi(3))
            }),
            arrow: add(|point, texel| {
                let (flank, notch) =
                    (point.x.abs() * 0.91 - (point.y + 0.9) * 0.42, point.y - 0.4 - point.x.abs() * 0.55);
                inside(flank.max(notch), texel)
            }),
        }
    }
}

/// Draws a texture. `opacity` gets a point from -1 to 1 each way, and a texel's width. Each mip level is drawn afresh,
/// so that small cells stay even.
fn draw(opacity: fn(Vec2, f32) -> f32) -> Image {
    let levels = RESOLUTION.ilog2() + 1;
    let texels = (0..levels).map(|level| RESOLUTION >> level).flat_map(|side| {
        (0..side * side).flat_map(move |index| {
            let texel = 2.0 / side as f32;
            let point = (UVec2::new(index % side, index / side).as_vec2() + 0.5) * texel - 1.0;
            [255, 255, 255, (opacity(point, texel) * 255.0) as u8]
        })
    });
    let size = Extent3d { width: RESOLUTION, height: RESOLUTION, depth_or_array_layers: 1 };
    let mut image =
        Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD);
    image.data = Some(texels.collect());
    image.texture_descriptor.mip_level_count = levels;
    image
}

/// The signed distance to the edge of a square with round corners.
fn rounded_square(point: Vec2, half_side: f32) -> f32 {
    const RADIUS: f32 = 0.25;
    let corner = point.abs() - half_side + RADIUS;
    corner.max(Vec2::ZERO).length() + corner.max_element().min(0.0) - RADIUS
}

fn inside(distance: f32, texel: f32) -> f32 {
    (0.5 - distance / texel).clamp(0.0, 1.0)
}

fn fade(distance: f32) -> f32 {
    (1.0 - distance).max(0.0)
}
