//! A flash for each launch, block and fallen core. A block is gone in 6 generations, and would be missed without one.

use bevy::prelude::*;

use crate::{
    duel::MatchEvent,
    game::{
        scenes::duel::session::current::Happened,
        shell::{
            cells::{layer, textures::Textures},
            clock::Clock,
            palette::tint,
            scene::Scene,
            settings::Settings,
            view::covering,
        },
    },
};

pub fn plugin(app: &mut App) {
    app.add_observer(start_flash);
}

/// Above this many generations a second, flashes for moves would come thick enough to strobe.
const FASTEST_WITH_FLASHES: f64 = 120.0;

/// How wide a flash grows, in cells, and how long it lasts, in seconds.
const LAUNCH: (f32, f32) = (16.0, 0.6);
const BLOCK: (f32, f32) = (11.0, 0.8);
const FALL: (f32, f32) = (60.0, 1.4);

#[derive(Component)]
pub struct Flash(Timer);

fn start_flash(
    happened: On<Happened>,
    mut commands: Commands,
    clock: Res<Clock>,
    scene: Res<State<Scene>>,
    textures: Res<Textures>,
    settings: Res<Settings>,
) {
    let palette = settings.colours();
    let (area, colour, (width, seconds)) = match happened.event {
        MatchEvent::CoreFell { side, core } => (core, palette.teams[side], FALL),
        _ if clock.rate() > FASTEST_WITH_FLASHES && !clock.is_paused() => return,
        MatchEvent::Fired(shot) => (shot.bounds(), palette.teams[shot.side], LAUNCH),
        MatchEvent::Blocked(block) => {
            (block.bounds(), palette.teams[block.side].lerp_to_gamma(palette.text, 0.6), BLOCK)
        }
        MatchEvent::Contact { .. } | MatchEvent::Decided(_) => return,
    };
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
            DespawnOnExit(**scene),
        ));
    }
}

pub fn fade_flashes(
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
