//! Shows what a scene painted on the [`Canvas`]: as pooled sprites, or as one image when there are too many.

pub mod canvas;
pub mod flashes;
pub mod grid_lines;
pub mod textures;

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use self::{
    canvas::{Canvas, Look},
    textures::Textures,
};
use super::{
    scene::Scene,
    view::{Lattice, View},
};
use crate::{game::schedule::Frame, life::Area};

pub fn plugin(app: &mut App) {
    app.init_resource::<Canvas>().init_resource::<Textures>().add_observer(flashes::start_flash);
    app.add_systems(Startup, spawn_raster);
    app.add_systems(Update, (show_sprites, show_raster, flashes::fade_flashes).chain().in_set(Frame::Present));
}

/// The z coordinates of sprites, from the bottom up.
pub mod layer {
    pub const GROUND: f32 = 0.0;
    pub const MARKINGS: f32 = 0.5;
    pub const FLAT_CELLS: f32 = 1.0;
    pub const GLOWING_CELLS: f32 = 2.0;
    pub const EFFECTS: f32 = 3.0;
}

#[derive(Component)]
pub struct CellSprite;

#[derive(Component)]
struct Raster;

/// The raster's parent, which places it.
#[derive(Component)]
struct RasterFrame;

type SpriteParts = (&'static mut Sprite, &'static mut Transform, &'static mut Visibility);

fn spawn_raster(mut commands: Commands, images: Res<Assets<Image>>) {
    let raster = (Raster, Sprite::from_image(images.reserve_handle()), Visibility::Hidden);
    commands.spawn((RasterFrame, Transform::default(), Visibility::default(), children![raster]));
}

fn show_sprites(
    mut commands: Commands,
    mut pool: Query<SpriteParts, With<CellSprite>>,
    canvas: Res<Canvas>,
    textures: Res<Textures>,
    view: Res<View>,
    scene: Res<State<Scene>>,
) {
    let mut pool = pool.iter_mut();
    for painted in canvas.sprite_cells() {
        let (image, size, layer) = match painted.look {
            Look::Glowing => (&textures.glowing_cell, textures::GLOW_SIZE, layer::GLOWING_CELLS),
            Look::Flat => (&textures.flat_cell, 1.0, layer::FLAT_CELLS),
            Look::Ghost => (&textures.flat_cell, 1.0, layer::EFFECTS),
        };
        let is_hexagon = view.lattice() == Lattice::Hexagons;
        let (image, size) = if is_hexagon { (&textures.hexagon, textures::HEXAGON_SIZE) } else { (image, size) };
        let place = view.in_world(Area::around(painted.cell, 0)).extend(layer);
        let [red, green, blue, alpha] = painted.colour;
        let color = Color::srgba_u8(red, green, blue, alpha);
        let wanted = Sprite { image: image.clone(), color, custom_size: Some(Vec2::splat(size)), ..default() };
        if let Some((mut sprite, mut transform, mut visibility)) = pool.next() {
            (*sprite, transform.translation) = (wanted, place);
            visibility.set_if_neq(Visibility::Inherited);
        } else {
            commands.spawn((CellSprite, wanted, Transform::from_translation(place), DespawnOnExit(*scene.get())));
        }
    }
    for (_, _, mut visibility) in pool {
        visibility.set_if_neq(Visibility::Hidden);
    }
}

fn show_raster(
    raster: Single<SpriteParts, With<Raster>>,
    mut frame: Single<&mut Transform, (With<RasterFrame>, Without<Raster>)>,
    mut canvas: ResMut<Canvas>,
    mut images: ResMut<Assets<Image>>,
    view: Res<View>,
) -> Result {
    let (mut sprite, mut transform, mut visibility) = raster.into_inner();
    let Some(picture) = canvas.take_texels() else {
        visibility.set_if_neq(Visibility::Hidden);
        return Ok(());
    };
    images.insert(&sprite.image, image_of(picture.size, picture.texels, ImageSampler::nearest()))?;
    sprite.custom_size = Some(view.size_in_world(picture.area));
    [**frame, *transform] = view.lattice().transforms();
    frame.translation = view.in_world(picture.area).extend(layer::FLAT_CELLS);
    visibility.set_if_neq(Visibility::Inherited);
    Ok(())
}

/// Makes an image from sRGB texels in reading order, to be drawn and not read back.
pub fn image_of(size: UVec2, texels: Vec<[u8; 4]>, sampler: ImageSampler) -> Image {
    let size = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    let (bytes, format) = (texels.into_flattened(), TextureFormat::Rgba8UnormSrgb);
    Image { sampler, ..Image::new(size, TextureDimension::D2, bytes, format, RenderAssetUsages::RENDER_WORLD) }
}
