//! What makes a few cells read as a ship: a bow wave ahead of it, and jets behind.

use bevy::prelude::*;

use super::{
    Moment,
    strokes::{Strokes, shares},
};
use crate::game::scenes::duel::view::traces::{middle_of, sign_of};

/// The length of the jets of a ship that flies a cell in each generation.
const JET_LENGTH: f32 = 26.0;

pub fn draw(strokes: &mut Strokes, moment: &Moment) {
    for flight in &moment.traces.flights {
        let (launch, spec) = (flight.launch, flight.ship().spec());
        let (team, ahead) = (moment.palette.teams[launch.side], -sign_of(launch.side));
        // It glides at the ship's mean speed, where the cells go in jumps.
        let (speed, age) = (spec.velocity[0] as f32 / spec.period as f32, moment.time - 0.5 - launch.generation as f32);
        let half = Vec2::new(launch.bounds.width as f32, launch.bounds.height as f32) / 2.0;
        let middle = middle_of(launch.bounds) + Vec2::X * ahead * speed * age;
        let bow = |share: f32| {
            let across: f32 = 2.0 * share - 1.0;
            let sweep = (0.45 * half.y + 4.0) * across.abs().powf(2.4);
            (middle + Vec2::new(ahead * (half.x + 2.6 - sweep), across * (half.y + 2.4)), 0.8 * (1.0 - across.powi(4)))
        };
        strokes.path(team, 0.7, shares(14).map(bow));
        if moment.is_calm || spec.puffer {
            continue;
        }
        for (across, length) in [(-0.6, 0.6), (0.0, 1.0), (0.6, 0.6)] {
            let nozzle = middle + Vec2::new(-ahead * (half.x + 0.8), across * half.y);
            let end = nozzle - Vec2::X * ahead * speed * (JET_LENGTH * length).min(age);
            strokes.path(team, 0.8, [(nozzle, 0.6), (nozzle.lerp(end, 0.4), 0.18), (end, 0.0)]);
        }
    }
}
