//! Paints the duel's cells, and the trails that they leave.

use bevy::prelude::*;

use super::tide::tide_rise;
use crate::{
    game::{
        scenes::duel::matches::{OnShow, Shown},
        shell::prelude::*,
    },
    look::trails::Trails,
};

pub fn plugin(app: &mut App) {
    app.register_required_components::<OnShow, CellTrails>();
}

const TRAIL_OPACITY: f32 = 0.16;
/// How the cells that a tide will take look just before it.
const ASH_OPACITY: f32 = 0.45;
/// How cells that played no part look while a kill is explained.
const BYSTANDER_OPACITY: f32 = 0.14;

#[derive(Component, Default, Deref, DerefMut)]
pub struct CellTrails(Trails);

pub fn paint_cells(
    mut canvas: ResMut<Canvas>,
    mut trails: Shown<&mut CellTrails>,
    game: Shown,
    view: Res<View>,
    settings: Res<Settings>,
) {
    let (duel, board, palette) = (game.shown(), game.position().arena().board(), settings.colours());
    canvas.begin(&view, board);
    trails.follow(duel);
    if !settings.reduced_motion && game.downfall().is_none() {
        for (cell, trail) in trails.visible() {
            canvas.paint(
                cell,
                palette.of_owner(trail.owner),
                palette.opacity(TRAIL_OPACITY * trail.freshness),
                Look::Flat,
            );
        }
    }
    let ash = tide_rise(duel.position()).map(|rise| (duel.position().ash(), rise));
    for cell in duel.position().board().cells_in(board) {
        let colour = palette.of_owner(duel.owner(cell));
        match game.downfall().map(|downfall| downfall.ancestry.includes(game.generation(), cell)) {
            None if let Some((_, rise)) = ash.as_ref().filter(|(ash, _)| ash.get(cell)) => {
                canvas.paint(cell, colour.lerp_to_gamma(palette.faint, *rise), 1.0.lerp(ASH_OPACITY, *rise), Look::Flat)
            }
            None => canvas.paint(cell, colour.lerp_to_gamma(palette.text, 0.12), 1.0, Look::Glowing),
            Some(true) => canvas.paint(cell, palette.warning, 1.0, Look::Glowing),
            Some(false) => canvas.paint(cell, colour, BYSTANDER_OPACITY, Look::Flat),
        }
    }
}
