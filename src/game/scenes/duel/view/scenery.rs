//! The entities under the cells, which are made afresh for each match that comes on show.

use bevy::{camera::visibility::NoFrustumCulling, prelude::*, sprite_render::AlphaMode2d};

use super::{
    ground::Ground,
    lines::DangerLine,
    markings::Markings,
    net::{Depths, Net},
    picture::PictureMaterial,
    traces::Traces,
};
use crate::{
    duel::Side,
    game::{
        scenes::duel::matches::{MatchSetup, OnShow},
        shell::{cells::layer, prelude::*, view::covering},
    },
};

pub fn plugin(app: &mut App) {
    app.add_observer(build_arena);
}

/// The parent of them all.
#[derive(Component)]
#[require(Transform, Visibility)]
struct Scenery;

fn build_arena(
    shown: On<Add, OnShow>,
    mut commands: Commands,
    (old, setups): (Query<Entity, With<Scenery>>, Query<&MatchSetup>),
    images: Res<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    (mut pictures, mut materials): (ResMut<Assets<PictureMaterial>>, ResMut<Assets<ColorMaterial>>),
    scene: Res<State<Scene>>,
) {
    old.iter().for_each(|scenery| commands.entity(scenery).despawn());
    let Ok(MatchSetup { arena, .. }) = setups.get(shown.entity) else { return };
    let (board, traces, picture) = (arena.board(), Traces::new(arena.board()), images.reserve_handle());
    let material = pictures.add(PictureMaterial { image: picture.clone() });
    let ground = (
        Ground::new(&traces, picture),
        Mesh2d(meshes.add(Rectangle::new(board.width as f32, board.height as f32))),
        MeshMaterial2d(material),
        covering(board, layer::GROUND),
    );
    let blended = materials.add(ColorMaterial { alpha_mode: AlphaMode2d::Blend, ..default() });
    let blank = |lift: f32| {
        let place = Transform::from_xyz(0.0, 0.0, layer::MARKINGS + lift);
        (Mesh2d(meshes.reserve_handle()), MeshMaterial2d(blended.clone()), NoFrustumCulling, place)
    };
    commands.spawn((Scenery, DespawnOnExit(*scene.get()))).with_children(|scenery| {
        scenery.spawn((ground, traces));
        scenery.spawn((Depths::default(), blank(0.0)));
        scenery.spawn((Net, blank(0.1)));
        scenery.spawn((Markings, blank(0.2)));
        for side in Side::BOTH {
            arena.base(side).danger_lines.iter().for_each(|&line| _ = scenery.spawn(DangerLine::new(side, line)));
        }
    });
}
