//! The picture under the cells: a cloudy depth, each side's territory, wakes, every wide glow, and the tide's wash.
//!
//! It has one texel for each patch of ground, and is drawn smoothly. So it has no edge that could be taken for a cell.

use bevy::{image::ImageSampler, prelude::*};
use bevy_egui::egui::Color32;

use super::{
    lines::DangerLine,
    tide::Wave,
    traces::{Traces, middle_of, sign_of},
};
use crate::{
    duel::Side,
    game::{
        scenes::duel::matches::{Match, Shown},
        shell::{cells::image_of, prelude::*},
    },
    life::Area,
};

/// How far the ground goes towards each colour, at most.
const DEPTH: f32 = 0.4;
const TERRITORY: f32 = 0.15;
const LIGHT: f32 = 0.42;
const GLOW: f32 = 0.6;
const WASH: f32 = 0.2;
/// A core colours the ground within this many cells. Once it has fallen, its attacker takes the smaller round.
const CORE_REACH: (f32, f32) = (30.0, 19.0);
const HALO_REACH: f32 = 10.0;
const CONQUEST_TIME: f32 = 22.0;

#[derive(Component)]
pub struct Ground {
    picture: Handle<Image>,
    /// How cloudy each patch is, from 0 to 1.
    clouds: Vec<f32>,
}

impl Ground {
    pub fn new(traces: &Traces, picture: Handle<Image>) -> Self {
        let middle = middle_of(traces.board);
        let cloud = |point: Vec2| {
            let bent = point + 9.0 * Vec2::new((point.y / 13.0).sin(), (point.x / 17.0).cos());
            let billows = (bent.x / 19.0 + 1.0).sin() * (bent.y / 14.0).cos() + 0.5 * ((bent.x + bent.y) / 9.0).sin();
            let vignette = 1.0 - 0.45 * ((point - middle) / middle).length_squared();
            ((0.6 + 0.22 * billows) * vignette).clamp(0.0, 1.0)
        };
        Self { picture, clouds: traces.patches().map(cloud).collect() }
    }
}

/// The territory and the light round a core. Each is below 0 for the left side.
struct Holding {
    centre: Vec2,
    reach: f32,
    hold: f32,
    halo: f32,
}

fn holdings(game: &Match) -> Vec<Holding> {
    let cores = Side::BOTH.into_iter().flat_map(|side| game.position().cores(side).map(move |core| (side, core)));
    let holding = |(side, (core, stands)): (Side, (Area, bool))| {
        let fall = game.timeline().falls().iter().find(|fall| !stands && fall.core == core);
        let taken = fall.map_or(0.0, |fall| ((game.generation() - fall.generation) as f32 / CONQUEST_TIME).min(1.0));
        let (reach, hold) = (CORE_REACH.0.lerp(CORE_REACH.1, taken), sign_of(side) * 0.9.lerp(-7.0, taken * taken));
        Holding { centre: middle_of(core), reach, hold, halo: sign_of(side) * f32::from(stands) }
    };
    cores.map(holding).collect()
}

pub fn paint(
    ground: Single<(&Ground, &Traces)>,
    lines: Query<&DangerLine>,
    mut images: ResMut<Assets<Image>>,
    game: Shown,
    clock: Res<Clock>,
    settings: Res<Settings>,
) -> Result {
    let ((ground, traces), lines, palette) = (*ground, Vec::from_iter(lines), settings.colours());
    let channels = |colour: Color32| Vec3::new(colour.r().into(), colour.g().into(), colour.b().into());
    let [base, deep, tide] = [palette.ground, palette.raised, palette.tide].map(channels);
    let [[left, right], [left_heat, right_heat]] =
        [palette.teams, palette.heat].map(|it| [it.left, it.right].map(channels));
    let team = |value: f32| if value < 0.0 { left } else { right };
    let (holdings, wave, width) = (holdings(&game), Wave::of(&game, &clock, &settings), traces.board.width as f32);
    let wake_strength = if settings.reduced_motion { 0.0 } else { 0.6 };
    let texel = |(patch, point): (usize, Vec2)| {
        let (mut territory, mut light) = (0.35 * (2.0 * point.x / width - 1.0) + traces.stain.at(patch), 0.0);
        for Holding { centre, reach, hold, halo } in &holdings {
            let within = |reach: f32| (1.0 - point.distance_squared(*centre) / (reach * reach)).max(0.0).powi(2);
            (territory, light) = (territory + hold * within(*reach), light + 0.5 * halo * within(HALO_REACH));
        }
        light += lines.iter().map(|line| sign_of(line.side) * line.glow_at(point)).sum::<f32>();
        light = (light + wake_strength * traces.wakes.at(patch)).clamp(-1.0, 1.0);
        let colour = base
            .lerp(deep, DEPTH * ground.clouds[patch])
            .lerp(team(territory), TERRITORY * territory.abs().min(1.4))
            .lerp(team(light), LIGHT * light.abs())
            .lerp(left_heat, GLOW * traces.heat.left.at(patch))
            .lerp(right_heat, GLOW * traces.heat.right.at(patch))
            .lerp(tide, WASH * wave.map_or(0.0, |wave| wave.wash(point)));
        [colour.x as u8, colour.y as u8, colour.z as u8, u8::MAX]
    };
    let texels = traces.patches().enumerate().map(texel).collect();
    Ok(images.insert(&ground.picture, image_of(traces.size, texels, ImageSampler::linear()))?)
}
