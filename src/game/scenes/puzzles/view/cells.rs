//! Paints the generation on show, over a shadow of every cell that the run will touch.

use bevy::prelude::*;

use crate::{
    game::{
        scenes::puzzles::state::Playback,
        shell::{palette::opaque, prelude::*},
    },
    look::roles::{CellRole, trail},
};

const FOOTPRINT_OPACITY: f32 = 0.035;
const TRAIL_OPACITY: f32 = 0.14;

pub fn paint(mut canvas: ResMut<Canvas>, playback: Res<Playback>, view: Res<View>, settings: Res<Settings>) {
    let (run, generation, palette) = (playback.run(), playback.generation(), settings.colours());
    let area = canvas.begin(&view, run.level.board);
    if playback.is_planning() {
        for cell in run.footprint.cells_in(area) {
            canvas.paint(cell, palette.faint, palette.opacity(FOOTPRINT_OPACITY), Look::Flat);
        }
    } else if !settings.reduced_motion {
        for (cell, freshness) in trail(run, generation) {
            canvas.paint(cell, palette.faint, palette.opacity(TRAIL_OPACITY * freshness), Look::Flat);
        }
    }
    for cell in run.board(generation).cells_in(area) {
        canvas.paint(cell, opaque(CellRole::of(run, generation, cell).colour(&palette.board)), 1.0, Look::Glowing);
    }
}
