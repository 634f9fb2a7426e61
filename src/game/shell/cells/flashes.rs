//! A ring of light that grows and fades, to draw the eye to a place on the board.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::{layer, textures::Textures};
use crate::{
    game::shell::{palette::tint, scene::Scene, settings::Settings, view::covering},
    life::Area,
};

#[derive(Event)]
pub struct StartFlash {
    pub area: Area,
    pub colour: Color32,
    /// The width that the ring grows to, in cells.
    pub width: f32,
    pub seconds: f32,
}

#[derive(Component)]
pub struct Flash(Timer);

pub fn start_flash(flash: On<StartFlash>, mut commands: Commands, scene: Res<State<Scene>>, textures: Res<Textures>) {
    let (color, custom_size) = (tint(flash.colour, 0.0), Some(Vec2::splat(flash.width)));
    for image in [&textures.halo, &textures.ring] {
        commands.spawn((
            Flash(Timer::from_seconds(flash.seconds, TimerMode::Once)),
            Sprite { image: image.clone(), color, custom_size, ..default() },
            covering(flash.area, layer::EFFECTS),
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
