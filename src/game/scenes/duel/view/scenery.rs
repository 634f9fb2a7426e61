//! The arena's fixtures as entities: danger lines that light up, and cores that pulse.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::{
    duel::Side,
    game::{
        scenes::duel::matches::{MatchSetup, OnShow, Shown},
        shell::{
            cells::{layer, textures::Textures},
            palette::tint,
            prelude::*,
            view::covering,
        },
    },
    life::Area,
};

pub fn plugin(app: &mut App) {
    app.add_observer(build_arena);
}

/// How quickly lights follow the board, as a share a second. They go out slowly, so that nothing strobes.
const BRIGHTENING: f32 = 18.0;
const DIMMING: f32 = 3.0;
const LAMP_ROWS: i64 = 3;
/// The seconds from one pulse of a core to the next.
const PULSE_PERIOD: f32 = 2.4;

/// The parent of all the fixtures.
#[derive(Component)]
#[require(Transform, Visibility)]
struct Scenery;

#[derive(Component)]
pub struct Fixture {
    side: Side,
    area: Area,
}

/// A whole danger line, or the lamp for a few of its rows, with its opacity when clear and when touched.
#[derive(Component)]
pub struct LineLight {
    clear: f32,
    touched: f32,
    /// How far it has lit up, from 0 to 1.
    level: f32,
}

#[derive(Component)]
pub struct CoreMark {
    opacity: f32,
}

fn build_arena(
    shown: On<Add, OnShow>,
    mut commands: Commands,
    old: Query<Entity, With<Scenery>>,
    setups: Query<&MatchSetup>,
    textures: Res<Textures>,
    scene: Res<State<Scene>>,
) {
    old.iter().for_each(|scenery| commands.entity(scenery).despawn());
    let Ok(MatchSetup { arena, .. }) = setups.get(shown.entity) else { return };
    commands.spawn((Scenery, DespawnOnExit(*scene.get()))).with_children(|scenery| {
        for side in Side::BOTH {
            let fixture = |area, image: &Handle<Image>, size| {
                let sprite = Sprite { image: image.clone(), color: Color::NONE, custom_size: Some(size), ..default() };
                (Fixture { side, area }, sprite, covering(area, layer::GROUND))
            };
            for &line in &arena.base(side).danger_lines {
                scenery.spawn((
                    LineLight { clear: 0.22, touched: 0.7, level: 0.0 },
                    fixture(line, &textures.beam, Vec2::new(4.0, line.height as f32)),
                ));
                for y in line.rows().step_by(LAMP_ROWS as usize) {
                    let lamp = fixture(Area { y, height: LAMP_ROWS, ..line }, &textures.halo, Vec2::new(9.0, 20.0));
                    scenery.spawn((LineLight { clear: 0.0, touched: 0.6, level: 0.0 }, lamp));
                }
            }
            for core in arena.base(side).cores.iter().map(|core| core.area) {
                scenery.spawn((CoreMark { opacity: 0.45 }, fixture(core, &textures.halo, Vec2::splat(19.0))));
                scenery.spawn((CoreMark { opacity: 0.9 }, fixture(core, &textures.ring, Vec2::splat(11.5))));
            }
        }
    });
}

pub fn light_lines(
    lights: Query<(&mut LineLight, &Fixture, &mut Sprite, &mut Transform, &mut Visibility)>,
    game: Shown,
    settings: Res<Settings>,
    time: Res<Time>,
) {
    let (position, palette) = (game.position(), settings.colours());
    for (mut light, line, mut sprite, mut transform, mut visibility) in lights {
        let is_touched = !position.is_overtime() && position.board().any_in(line.area);
        let (target, rate) = if is_touched { (1.0, BRIGHTENING) } else { (0.0, DIMMING) };
        light.level.smooth_nudge(&target, rate, time.delta_secs());
        let opacity = light.clear.lerp(light.touched, light.level) * if position.is_overtime() { 0.15 } else { 1.0 };
        sprite.color = tint(palette.teams[line.side], palette.opacity(opacity));
        // On a light ground nothing glows, so the line must be wider to be seen.
        transform.scale.x = if palette.is_dark { 1.0 } else { 2.2 };
        visibility.set_if_neq(if opacity > 0.005 { Visibility::Inherited } else { Visibility::Hidden });
    }
}

pub fn pulse_cores(
    marks: Query<(&CoreMark, &Fixture, &mut Sprite, &mut Transform)>,
    game: Shown,
    settings: Res<Settings>,
    clock: Res<Clock>,
    time: Res<Time>,
    mut phase: Local<f32>,
) {
    if !clock.is_paused() && !settings.reduced_motion {
        *phase = (*phase + time.delta_secs() / PULSE_PERIOD).fract();
    }
    let swell = (*phase * TAU).sin();
    for (mark, core, mut sprite, mut transform) in marks {
        let stands = game.position().standing_cores(core.side).any(|standing| standing == core.area);
        let strength = if stands { 0.8 + 0.2 * swell } else { 0.12 };
        let palette = settings.colours();
        sprite.color = tint(palette.of_owner(stands.then_some(core.side)), palette.opacity(mark.opacity * strength));
        transform.scale = Vec3::splat(if stands { 1.0 + 0.04 * swell } else { 1.0 });
    }
}
