//! Paints the ant's board, and keeps an arrow on each ant.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::{ANT, run::AntRun};
use crate::{
    game::shell::{
        cells::{layer, textures::Textures},
        palette::{opaque, tint},
        prelude::*,
        view::covering,
    },
    life::{Area, Cell},
    look::colours::{self, ANT_CELLS},
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(ANT), spawn_background);
    app.add_systems(Update, (size_background, paint_cells, place_arrows).chain().in_set(ANT).in_set(Frame::Paint));
}

/// However small the cells are, an ant is drawn at least this large, in points.
const SMALLEST_ANT: f32 = 16.0;

/// One sprite under the whole board, which stands for all the white cells.
#[derive(Component)]
struct Background;

/// The arrow that shows the ant with this index.
#[derive(Component)]
struct Arrow(usize);

fn colour(index: u8) -> Color32 {
    opaque(ANT_CELLS[usize::from(index)])
}

fn spawn_background(mut commands: Commands) {
    commands.spawn((Background, Sprite::from_color(tint(colour(0), 1.0), Vec2::ONE), DespawnOnExit(ANT)));
}

fn size_background(mut background: Single<&mut Transform, With<Background>>, run: Res<AntRun>) {
    let area = run.area();
    **background = covering(area, layer::GROUND).with_scale(Vec3::new(area.width as f32, area.height as f32, 1.0));
}

fn paint_cells(mut canvas: ResMut<Canvas>, run: Res<AntRun>, view: Res<View>) {
    let area = canvas.begin(&view, run.area());
    let every = canvas.cells_per_texel() as usize;
    for y in area.rows().step_by(every) {
        for x in area.columns().step_by(every) {
            if let Some(index @ 1..) = run.colony().colour(y as i32, x as i32) {
                canvas.paint(Cell::new(x, y), colour(index), 1.0, Look::Flat);
            }
        }
    }
}

fn place_arrows(
    mut commands: Commands,
    arrows: Query<(Entity, &Arrow, &mut Transform)>,
    run: Res<AntRun>,
    view: Res<View>,
    textures: Res<Textures>,
) {
    let ants = run.colony().ants();
    let pose = |index: usize| {
        let (ant, size) = (ants.get(index)?, (SMALLEST_ANT / view.zoom() as f32).max(1.0));
        let (down, right) = ant.forward();
        let heading = Quat::from_rotation_z(Vec2::Y.angle_to(Vec2::new(right as f32, -down as f32)));
        let cell = Area::around(ant.cell(), 0);
        Some(covering(cell, layer::EFFECTS).with_rotation(heading).with_scale(Vec3::splat(size)))
    };
    for (index, pose) in (arrows.iter().len()..).map_while(|index| Some((index, pose(index)?))) {
        let sprite = Sprite {
            image: textures.arrow.clone(),
            color: tint(opaque(colours::ANT), 1.0),
            custom_size: Some(Vec2::ONE),
            ..default()
        };
        commands.spawn((Arrow(index), sprite, pose, DespawnOnExit(ANT)));
    }
    for (entity, &Arrow(index), mut transform) in arrows {
        match pose(index) {
            Some(pose) => *transform = pose,
            None => commands.entity(entity).despawn(),
        }
    }
}
