//! The smooth lines between the ground and the cells, which are drawn afresh as one mesh in each frame.
//!
//! Apart from the strain of a danger line, each is worked out from the match alone. So a pause freezes a
//! shard in flight, and a rewind or a replay shows it again.

mod barriers;
mod cores;
mod ships;
mod strokes;

use bevy::prelude::*;

use self::strokes::Strokes;
use super::{calm::is_calm, lines::DangerLine, tide::Wave, traces::Traces};
use crate::game::{
    scenes::duel::matches::{Match, Shown},
    shell::prelude::*,
};

#[derive(Component)]
pub struct Markings;

/// All that the markings depend on.
struct Moment<'a, 'w, 's> {
    game: &'a Match<'w, 's>,
    traces: &'a Traces,
    palette: &'static Palette,
    /// The generation on show, with the share of the wait for the next that has passed.
    time: f32,
    /// Whether nothing should turn, spread or fly.
    is_calm: bool,
}

pub fn draw(
    markings: Single<&Mesh2d, With<Markings>>,
    mut meshes: ResMut<Assets<Mesh>>,
    (traces, lines): (Single<&Traces>, Query<&DangerLine>),
    game: Shown,
    clock: Res<Clock>,
    view: Res<View>,
    settings: Res<Settings>,
) -> Result {
    let (palette, is_calm) = (settings.colours(), is_calm(&clock, &settings));
    let time = game.generation() as f32 + clock.progress();
    let moment = Moment { game: &game, traces: &traces, palette, time, is_calm };
    let mut strokes = Strokes::new(palette, view.zoom() as f32);
    if let Some(tide) = Wave::of(&game, &clock, &settings) {
        barriers::draw_crests(&mut strokes, &moment, tide);
    }
    lines.iter().for_each(|line| barriers::draw_danger_line(&mut strokes, &moment, line));
    cores::draw(&mut strokes, &moment);
    ships::draw(&mut strokes, &moment);
    Ok(meshes.insert(&markings.0, strokes.into_mesh())?)
}
