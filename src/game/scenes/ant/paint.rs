//! Paints the ant's board, and keeps an arrow on each ant.

use bevy::prelude::*;

use super::{ANT, run::AntRun};
use crate::{
    game::shell::{
        cells::{layer, textures::Textures},
        palette::{opaque, tint},
        prelude::*,
        view::covering,
    },
    life::{Area, Cell},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (paint_cells, place_arrows).chain().in_set(ANT).in_set(Frame::Paint));
}

/// However small the cells are, an ant is drawn at least this large, in points.
const SMALLEST_ANT: f32 = 16.0;

/// The arrow that shows the ant with this index.
#[derive(Component)]
struct Arrow(usize);

fn paint_cells(mut canvas: ResMut<Canvas>, run: Res<AntRun>, view: Res<View>, settings: Res<Settings>) {
    let colours = settings.colours().board.ant_cells(run.plan().board.rule.colours());
    let area = canvas.begin(&view, run.area());
    let every = canvas.cells_per_texel() as usize;
    for y in area.rows().step_by(every) {
        for x in area.columns().step_by(every) {
            if let Some(index @ 1..) = run.colony().colour(y as i32, x as i32) {
                canvas.paint(Cell::new(x, y), opaque(colours[usize::from(index)]), 1.0, Look::Flat);
            }
        }
    }
}

fn place_arrows(
    mut commands: Commands,
    arrows: Query<(Entity, &Arrow, &mut Transform, &mut Sprite)>,
    run: Res<AntRun>,
    view: Res<View>,
    textures: Res<Textures>,
    settings: Res<Settings>,
) {
    let (ants, color) = (run.colony().ants(), tint(settings.colours().text, 1.0));
    let pose = |index: usize| {
        let (ant, size) = (ants.get(index)?, (SMALLEST_ANT / view.zoom() as f32).max(1.0));
        let (down, right) = ant.forward();
        let heading = Quat::from_rotation_z(Vec2::Y.angle_to(Vec2::new(right as f32, -down as f32)));
        let cell = Area::around(ant.cell(), 0);
        Some(covering(cell, layer::EFFECTS).with_rotation(heading).with_scale(Vec3::splat(size)))
    };
    for (index, pose) in (arrows.iter().len()..).map_while(|index| Some((index, pose(index)?))) {
        let sprite = Sprite { image: textures.arrow.clone(), color, custom_size: Some(Vec2::ONE), ..default() };
        commands.spawn((Arrow(index), sprite, pose, DespawnOnExit(ANT)));
    }
    for (entity, &Arrow(index), mut transform, mut sprite) in arrows {
        match pose(index) {
            Some(pose) => (*transform, sprite.color) = (pose, color),
            None => commands.entity(entity).despawn(),
        }
    }
}
