//! Paints the duel's cells. Ships are bright, an explosion is white hot, and what settles cools to ash.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::{
    tide::tide_rise,
    traces::{CellKind, Traces, middle_of},
};
use crate::{
    game::{scenes::duel::matches::Shown, shell::prelude::*},
    life::Area,
};

/// How far cold ash has turned from its side's colour to grey.
const ASH_GREY: f32 = 0.6;
/// How ash looks when it is cold, and just before a tide takes it.
const ASH_OPACITY: (f32, f32) = (0.7, 0.3);
/// How cells that played no part look while a kill is explained, and in its instant replay.
const BYSTANDER_OPACITY: (f32, f32) = (0.14, 0.45);

pub fn paint(
    mut canvas: ResMut<Canvas>,
    traces: Single<&Traces>,
    game: Shown,
    view: Res<View>,
    settings: Res<Settings>,
) {
    let (palette, now) = (settings.colours(), game.generation());
    let ash_opacity = ASH_OPACITY.0.lerp(ASH_OPACITY.1, tide_rise(game.position()).unwrap_or(0.0));
    let hottest = if palette.is_dark { Color32::WHITE } else { palette.text };
    let kill = game.instant_replay().filter(|kill| now < kill.end);
    let killer = traces.flights.iter().find(|flight| kill.is_some_and(|kill| kill.fatal_shot == Some(flight.launch)));
    let is_beside_the_kill = |cell| {
        let is_killers = killer.is_some_and(|flight| flight.body.grown(2).contains(cell));
        !is_killers && kill.is_some_and(|kill| !kill.ancestry.is_near(now, cell))
    };
    canvas.begin(&view, traces.board);
    for &(cell, owner, kind) in &traces.cells {
        let (team, heat) = (palette.of_owner(owner), traces.heat_at(middle_of(Area::around(cell, 0))));
        let (colour, opacity, look) = match (game.downfall(), kind) {
            (Some(fall), ..) if fall.ancestry.includes(now, cell) => (palette.warning, 1.0, Look::Glowing),
            (Some(_), ..) => (team, BYSTANDER_OPACITY.0, Look::Flat),
            (.., CellKind::Ship | CellKind::Burning) if is_beside_the_kill(cell) => {
                (team, BYSTANDER_OPACITY.1, Look::Flat)
            }
            (.., CellKind::Burning) if kill.is_some() => (palette.warning, 1.0, Look::Glowing),
            (.., CellKind::Ship) => (team.lerp_to_gamma(hottest, 0.25), 1.0, Look::Glowing),
            (.., CellKind::Burning) => (team.lerp_to_gamma(hottest, 0.05 + 0.6 * heat), 1.0, Look::Glowing),
            (.., CellKind::Fixture) => (team.lerp_to_gamma(hottest, 0.3), 1.0, Look::Glowing),
            (.., CellKind::Ash) => {
                let cold = (1.0 - 6.0 * heat).max(0.0);
                (team.lerp_to_gamma(palette.faint, ASH_GREY * cold), 1.0.lerp(ash_opacity, cold), Look::Flat)
            }
        };
        canvas.paint(cell, colour, opacity, look);
    }
}
