//! The arena's fixtures as entities: danger lines that light up, and cores that pulse.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    DuelOnShow,
    bout::{Bout, BoutBegan},
};
use crate::{
    duel::Side,
    game::{
        Frame,
        cells::{Textures, layer},
        clock::Clock,
        scene::Scene,
        settings::Settings,
        ui::tint,
        view::covering,
    },
    life::Area,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(build_arena);
    app.add_systems(
        Update,
        (light_lines, light_contacts, pulse_cores).run_if(in_state(DuelOnShow)).in_set(Frame::Paint),
    );
}

/// How quickly lights follow the board, as a share a second. They go out slowly, so that nothing strobes.
const BRIGHTENING: f32 = 18.0;
const DIMMING: f32 = 3.0;
/// In seconds.
const PULSE_PERIOD: f32 = 2.4;

/// The parent of all the fixtures.
#[derive(Component)]
#[require(Transform, Visibility)]
struct Scenery;

#[derive(Component)]
struct Fixture {
    side: Side,
    area: Area,
    /// From 0 to 1.
    light: f32,
}

#[derive(Component)]
struct DangerLine;

/// The bright spot where a line is touched.
#[derive(Component)]
struct ContactLight;

#[derive(Component)]
struct CoreMark {
    opacity: f32,
}

impl Fixture {
    fn ease(&mut self, is_lit: bool, time: &Time) -> f32 {
        let (target, rate) = if is_lit { (1.0, BRIGHTENING) } else { (0.0, DIMMING) };
        self.light.smooth_nudge(&target, rate, time.delta_secs());
        self.light
    }
}

fn build_arena(
    _: On<BoutBegan>,
    mut commands: Commands,
    old: Query<Entity, With<Scenery>>,
    (bout, textures, scene): (Res<Bout>, Res<Textures>, Res<State<Scene>>),
) {
    old.iter().for_each(|scenery| commands.entity(scenery).despawn());
    let arena = bout.shown().position().arena();
    commands.spawn((Scenery, DespawnOnExit(*scene.get()))).with_children(|scenery| {
        for side in Side::BOTH {
            let fixture = |area, image: &Handle<Image>, size| {
                let sprite = Sprite { image: image.clone(), color: Color::NONE, custom_size: Some(size), ..default() };
                (Fixture { side, area, light: 0.0 }, sprite, covering(area, layer::GROUND))
            };
            for line in arena.danger_lines(side) {
                scenery.spawn((DangerLine, fixture(line, &textures.beam, Vec2::new(4.0, line.height as f32))));
                scenery.spawn((ContactLight, fixture(line, &textures.halo, Vec2::new(9.0, 22.0))));
            }
            for core in arena.core_boxes(side) {
                scenery.spawn((CoreMark { opacity: 0.45 }, fixture(core, &textures.halo, Vec2::splat(19.0))));
                scenery.spawn((CoreMark { opacity: 0.9 }, fixture(core, &textures.ring, Vec2::splat(11.5))));
            }
        }
    });
}

fn light_lines(
    lines: Query<(&mut Fixture, &mut Sprite), With<DangerLine>>,
    bout: Res<Bout>,
    settings: Res<Settings>,
    time: Res<Time>,
) {
    let (position, palette) = (bout.shown().position(), settings.colours());
    for (mut line, mut sprite) in lines {
        let is_touched = position.board().any_in(line.area);
        let opacity = if position.is_overtime() { 0.03 } else { 0.22 + 0.78 * line.ease(is_touched, &time) };
        sprite.color = tint(palette.teams[line.side], palette.veil(opacity));
    }
}

fn light_contacts(
    lights: Query<(&mut Fixture, &mut Sprite, &mut Transform), With<ContactLight>>,
    (bout, settings, time): (Res<Bout>, Res<Settings>, Res<Time>),
) {
    let position = bout.shown().position();
    for (mut line, mut sprite, mut transform) in lights {
        let contact = position.board().cells_in(line.area).map(|cell| Area::around(cell, 0)).reduce(Area::union);
        if let Some(contact) = contact {
            *transform =
                covering(contact, layer::GROUND).with_scale(Vec3::new(1.0, 1.0 + contact.height as f32 / 11.0, 1.0));
        }
        let light = line.ease(contact.is_some() && !position.is_overtime(), &time);
        sprite.color = tint(settings.colours().teams[line.side], 0.7 * light);
    }
}

fn pulse_cores(
    marks: Query<(&CoreMark, &Fixture, &mut Sprite, &mut Transform)>,
    (bout, settings): (Res<Bout>, Res<Settings>),
    (clock, time): (Res<Clock>, Res<Time>),
    mut phase: Local<f32>,
) {
    if !clock.is_paused() && !settings.reduced_motion {
        *phase = (*phase + time.delta_secs() / PULSE_PERIOD).fract();
    }
    let swell = (*phase * TAU).sin();
    for (mark, core, mut sprite, mut transform) in marks {
        let stands = bout.shown().position().standing_cores(core.side).any(|standing| standing == core.area);
        let strength = if stands { 0.8 + 0.2 * swell } else { 0.12 };
        sprite.color = tint(settings.colours().of_owner(stands.then_some(core.side)), mark.opacity * strength);
        transform.scale = Vec3::splat(if stands { 1.0 + 0.04 * swell } else { 1.0 });
    }
}
