//! A flash for each launch, block and fallen core. A block is gone in 6 generations, and would be missed without one.

use bevy::prelude::*;

use super::bout::{Bout, BoutBegan, DuelOnShow};
use crate::{
    duel::{PerSide, Side},
    game::{
        Frame,
        cells::{Textures, layer},
        clock::Clock,
        palette::tint,
        scene::Scene,
        settings::Settings,
        view::covering,
    },
    life::Area,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Seen>().add_observer(|_: On<BoutBegan>, mut seen: ResMut<Seen>| seen.0 = None);
    app.add_systems(Update, (start_flashes.run_if(in_state(DuelOnShow)), fade_flashes).chain().in_set(Frame::Paint));
}

/// Above this many generations a second, flashes for moves would come thick enough to strobe.
const FASTEST_WITH_FLASHES: f64 = 120.0;
/// A longer jump, in generations, is a seek and not play.
const LONGEST_STEP: u32 = 30;

/// How wide a flash grows, in cells, and how long it lasts, in seconds.
const LAUNCH: (f32, f32) = (16.0, 0.6);
const BLOCK: (f32, f32) = (11.0, 0.8);
const FALL: (f32, f32) = (60.0, 1.4);

/// The last frame's generation, and its standing cores.
#[derive(Resource, Default)]
struct Seen(Option<(u32, PerSide<Vec<Area>>)>);

#[derive(Component)]
struct Flash(Timer);

fn start_flashes(
    mut commands: Commands,
    mut seen: ResMut<Seen>,
    (bout, clock, scene): (Res<Bout>, Res<Clock>, Res<State<Scene>>),
    (textures, settings): (Res<Textures>, Res<Settings>),
) {
    let standing = PerSide::from_fn(|side| bout.shown().position().standing_cores(side).collect::<Vec<_>>());
    let Some((then, stood)) = seen.0.replace((bout.generation(), standing.clone())) else { return };
    let Some(elapsed @ ..=LONGEST_STEP) = bout.generation().checked_sub(then) else { return };
    let palette = settings.colours();
    let mut flash = |area, colour, (width, seconds): (f32, f32)| {
        for image in [&textures.halo, &textures.ring] {
            commands.spawn((
                Flash(Timer::from_seconds(seconds, TimerMode::Once)),
                Sprite {
                    image: image.clone(),
                    color: tint(colour, 0.0),
                    custom_size: Some(Vec2::splat(width)),
                    ..default()
                },
                covering(area, layer::EFFECTS),
                DespawnOnExit(*scene.get()),
            ));
        }
    };
    for played in
        bout.recent_moves(elapsed).iter().filter(|_| clock.rate() <= FASTEST_WITH_FLASHES || clock.is_paused())
    {
        let team = palette.teams[played.side];
        let (colour, size) =
            if played.is_shot() { (team, LAUNCH) } else { (team.lerp_to_gamma(palette.text, 0.6), BLOCK) };
        flash(played.bounds(), colour, size);
    }
    for side in Side::BOTH {
        stood[side]
            .iter()
            .filter(|core| !standing[side].contains(core))
            .for_each(|&core| flash(core, palette.teams[side], FALL));
    }
}

fn fade_flashes(
    mut commands: Commands,
    flashes: Query<(Entity, &mut Flash, &mut Sprite, &mut Transform)>,
    settings: Res<Settings>,
    time: Res<Time>,
) {
    for (entity, mut flash, mut sprite, mut transform) in flashes {
        if flash.0.tick(time.delta()).is_finished() {
            commands.entity(entity).despawn();
        }
        let growth =
            if settings.reduced_motion { 0.5 } else { EaseFunction::CubicOut.sample_clamped(flash.0.fraction()) };
        transform.scale = Vec3::splat(0.3 + 0.7 * growth);
        sprite.color.set_alpha(0.8 * flash.0.fraction_remaining().powi(2));
    }
}
