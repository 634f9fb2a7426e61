//! The net under the cells, which shock waves and the tide bend and explosions light up, and a still one below it.
//!
//! Their lines are one pixel wide. Smooth ones would take as long to draw, without a GPU, as all the rest of a frame.

use bevy::{asset::RenderAssetUsages, mesh::PrimitiveTopology, prelude::*, window::PrimaryWindow};

use super::{
    calm::is_calm,
    tide::Wave,
    traces::{Traces, middle_of},
};
use crate::{
    duel::Move,
    game::{
        scenes::duel::matches::{Match, Shown},
        shell::{
            palette::{PaletteChoice, tint},
            prelude::*,
        },
    },
};

/// The cells between two lines, roughly, and between two points of a line.
const SPACING: f32 = 10.0;
const STEP: f32 = 2.5;
const OPACITY: f32 = 0.03;
const OUTLINE_OPACITY: f32 = 0.3;
/// A fainter copy at this scale lies further down, which gives the board its depth.
const DEEP_SCALE: f32 = 0.93;
/// How far a shock wave pushes the net and how far it goes, in cells, and the generations that it takes.
const FALL: (f32, f32, f32) = (4.5, 90.0, 24.0);
const PURGE: (f32, f32, f32) = (-3.0, 34.0, 18.0);
const LAUNCH: (f32, f32, f32) = (1.2, 20.0, 14.0);
const WAVE_WIDTH: f32 = 8.0;

#[derive(Component)]
pub struct Net;

/// The board's outline and the deeper net, with the palette and the window's height that they were drawn for.
#[derive(Component, Default)]
pub struct Depths(Option<(PaletteChoice, u32)>);

struct ShockWave {
    centre: Vec2,
    radius: f32,
    push: f32,
}

fn shock_waves(game: &Match, time: f32) -> Vec<ShockWave> {
    let moves = game.recent_moves(PURGE.2 as u32).iter().filter_map(|played| match played.action {
        Move::Fire(_) => Some((played.generation, played.bounds, LAUNCH)),
        Move::Purge(_) => Some((played.generation, played.bounds, PURGE)),
        Move::Block(_) => None,
    });
    let falls = game.timeline().falls().iter().map(|fall| (fall.generation, fall.core, FALL));
    let wave = |(generation, place, (push, reach, life)): (u32, _, (f32, f32, f32))| {
        let age = (time - 1.0 - generation as f32) / life;
        (0.0..1.0).contains(&age).then(|| ShockWave {
            centre: middle_of(place),
            radius: reach * age,
            push: push * (1.0 - age),
        })
    };
    moves.chain(falls).filter_map(wave).collect()
}

/// Gives each line of a net as its start and the way to its end.
fn threads(size: Vec2) -> impl Iterator<Item = (Vec2, Vec2)> {
    [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)].into_iter().flat_map(move |(along, across)| {
        let gaps = (size.dot(across) / SPACING).round();
        (0..=gaps as u32).map(move |index| (size * across * index as f32 / gaps, size * along))
    })
}

/// Makes a mesh from the two ends of each line, which are board positions with opacities.
fn mesh_of(ends: impl Iterator<Item = (Vec2, f32)>, palette: &Palette, window: &Window) -> Mesh {
    // A pixel is a smaller part of a larger window, so there a line must be stronger.
    let (colour, weight) =
        (tint(palette.faint, 1.0).to_linear(), (window.physical_height() as f32 / 720.0).clamp(1.0, 2.5));
    let vertex = |(point, opacity): (Vec2, f32)| {
        (
            Vec3::new(point.x, -point.y, 0.0),
            colour.with_alpha(palette.opacity((weight * opacity).min(1.0))).to_f32_array(),
        )
    };
    let (positions, colours): (Vec<_>, Vec<_>) = ends.map(vertex).unzip();
    Mesh::new(PrimitiveTopology::LineList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
}

pub fn draw_depths(
    depths: Single<(&mut Depths, &Mesh2d)>,
    mut meshes: ResMut<Assets<Mesh>>,
    traces: Single<&Traces>,
    window: Single<&Window, With<PrimaryWindow>>,
    settings: Res<Settings>,
) -> Result {
    let ((mut depths, mesh), wanted) = (depths.into_inner(), (settings.palette, window.physical_height()));
    if depths.0.replace(wanted) == Some(wanted) {
        return Ok(());
    }
    let (middle, size) = (middle_of(traces.board), 2.0 * middle_of(traces.board));
    let deep = |point: Vec2| (middle.lerp(point, DEEP_SCALE), 0.3 * OPACITY);
    let corners = [Vec2::ZERO, size * Vec2::X, size, size * Vec2::Y];
    let edges = (0..4).flat_map(|index| [index, (index + 1) % 4].map(|end| (corners[end], OUTLINE_OPACITY)));
    let struts = corners.into_iter().flat_map(|corner| [(corner, 4.0 * OPACITY), deep(corner)]);
    let ends = threads(size).flat_map(|(start, run)| [start, start + run].map(deep)).chain(edges).chain(struts);
    Ok(meshes.insert(&mesh.0, mesh_of(ends, settings.colours(), &window))?)
}

pub fn draw(
    net: Single<&Mesh2d, With<Net>>,
    mut meshes: ResMut<Assets<Mesh>>,
    traces: Single<&Traces>,
    window: Single<&Window, With<PrimaryWindow>>,
    game: Shown,
    clock: Res<Clock>,
    settings: Res<Settings>,
) -> Result {
    let (size, tide) = (2.0 * middle_of(traces.board), Wave::of(&game, &clock, &settings));
    let time = game.generation() as f32 + clock.progress();
    let shocks = if is_calm(&clock, &settings) { Vec::new() } else { shock_waves(&game, time) };
    let bent = |point: Vec2| {
        let push = |shock: &ShockWave| {
            let (way, distance) = (point - shock.centre).normalize_and_length();
            way * shock.push * (1.0 - ((distance - shock.radius) / WAVE_WIDTH).powi(2)).max(0.0).powi(2)
        };
        let shift = shocks.iter().map(push).sum::<Vec2>() + Vec2::Y * 2.0 * tide.map_or(0.0, |tide| tide.wash(point));
        ((point + shift).clamp(Vec2::ZERO, size), OPACITY + 0.08 * shift.length() + 0.25 * traces.heat_at(point))
    };
    let ends = threads(size).flat_map(|(start, run)| {
        let steps = (run.length() / STEP).round();
        let points: Vec<_> = (0..=steps as u32).map(|step| bent(start + run * step as f32 / steps)).collect();
        points.array_windows::<2>().flatten().copied().collect::<Vec<_>>()
    });
    Ok(meshes.insert(&net.0, mesh_of(ends, settings.colours(), &window))?)
}
