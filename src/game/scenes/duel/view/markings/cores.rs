//! Cores. One that stands breathes inside turning rings, and one that falls flies apart and leaves a broken ring.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::RngExt;

use super::{
    Moment,
    strokes::{Strokes, arc},
};
use crate::{
    duel::{Fall, Side},
    game::scenes::duel::view::traces::middle_of,
    random,
};

const RADIUS: f32 = 4.4;
/// The generations for a breath, and for a turn of the outer ring.
const BREATH: f32 = 70.0;
const TURN: f32 = 260.0;
const SHARDS: u32 = 34;
/// The generations for which shards fly.
const SHARD_TIME: f32 = 24.0;

pub fn draw(strokes: &mut Strokes, moment: &Moment) {
    for side in Side::BOTH {
        for core in moment.game.position().standing_cores(side) {
            standing(strokes, moment, side, middle_of(core));
        }
    }
    for fall in moment.game.timeline().falls().iter().filter(|fall| fall.generation <= moment.game.generation()) {
        fallen(strokes, moment, fall);
    }
}

/// The outer ring turns to a warning as the heat of an explosion comes near.
fn standing(strokes: &mut Strokes, moment: &Moment, side: Side, centre: Vec2) {
    let (team, time) = (moment.palette.teams[side], if moment.is_calm { 0.0 } else { moment.time + centre.y });
    let breath = (TAU * time / BREATH).sin();
    let alarm = arc(centre, 2.0 * RADIUS, 0.0, 1.0, 0.0)
        .map(|(point, _)| 4.0 * moment.traces.heat_at(point))
        .fold(0.0, f32::max);
    strokes.path(team, 0.55, arc(centre, RADIUS + 0.25 * breath, 0.0, 1.0, 0.9));
    let outer = team.lerp_to_gamma(moment.palette.warning, alarm.min(1.0));
    for third in [0.0, 1.0, 2.0] {
        strokes.path(outer, 0.8, arc(centre, RADIUS + 1.2, third / 3.0 + time / TURN, 0.2, 0.7));
        strokes.path(team, 0.35, arc(centre, RADIUS + 2.2, third / 3.0 - 1.6 * time / TURN, 0.1, 0.3));
    }
}

fn fallen(strokes: &mut Strokes, moment: &Moment, fall: &Fall) {
    let (centre, palette) = (middle_of(fall.core), moment.palette);
    let mut chance = random::stream(fall.core.y as u64, &[fall.side as u64]);
    for fifth in 0..5 {
        let (start, slip) = (fifth as f32 / 5.0 + chance.random_range(0.0..0.06), chance.random_range(-0.9..0.9));
        strokes.path(palette.faint, 0.5, arc(centre + Vec2::new(slip, 0.5 * slip), RADIUS + slip, start, 0.11, 0.3));
    }
    let age = (moment.time - fall.generation as f32) / SHARD_TIME;
    if age >= 1.0 || moment.is_calm {
        return;
    }
    let (flown, team) = (EaseFunction::CubicOut.sample_clamped(age), palette.teams[fall.side]);
    let blast = arc(centre, RADIUS + 26.0 * flown, 0.0, 1.0, 0.8 * (1.0 - age).powi(2));
    strokes.path(palette.teams[fall.side.enemy()], 1.6, blast);
    for shard in 0..SHARDS {
        let way = Vec2::from_angle(TAU * (shard as f32 + chance.random_range(0.0..1.0)) / SHARDS as f32);
        let place = centre + way * (RADIUS + flown * chance.random_range(8.0..38.0));
        let half =
            way.perp().rotate(Vec2::from_angle(flown * chance.random_range(-7.0..7.0))) * chance.random_range(0.6..1.8);
        let colour = if shard % 3 == 0 { palette.text } else { team };
        strokes.path(colour, 0.7, [place - half, place + half].map(|point| (point, 1.0 - age * age)));
        strokes.path(team, 0.4, [(place.lerp(centre, 0.4), 0.0), (place, 0.3 * (1.0 - age))]);
    }
}
