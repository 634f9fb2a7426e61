//! Paints the duel's cells, and the trails that they leave.

use bevy::prelude::*;

use super::bout::{Bout, BoutBegan, DuelOnShow};
use crate::{
    duel::{BOARD, Side},
    game::{
        Frame,
        cells::{Canvas, Look},
        settings::Settings,
        view::View,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Trails>().add_observer(|_: On<BoutBegan>, mut trails: ResMut<Trails>| *trails = default());
    app.add_systems(Update, paint_cells.run_if(in_state(DuelOnShow)).in_set(Frame::Paint));
}

/// The share of a trail that is left after one generation.
const TRAIL_DECAY: f32 = 0.86;
const FAINTEST_TRAIL: f32 = 0.02;
const TRAIL_OPACITY: f32 = 0.16;
/// How cells that played no part look while a kill is explained.
const BYSTANDER_OPACITY: f32 = 0.14;

#[derive(Resource)]
struct Trails {
    generation: u32,
    /// For each cell in reading order: whose it last was, and how fresh its trail is from 0 to 1.
    cells: Vec<(Option<Side>, f32)>,
}

impl Default for Trails {
    fn default() -> Self {
        Self { generation: 0, cells: vec![default(); BOARD.size() as usize] }
    }
}

fn paint_cells(
    mut canvas: ResMut<Canvas>,
    mut trails: ResMut<Trails>,
    bout: Res<Bout>,
    view: Res<View>,
    settings: Res<Settings>,
) {
    canvas.begin(&view, BOARD);
    let (duel, palette) = (bout.shown(), settings.colours());
    let elapsed = bout.generation().checked_sub(std::mem::replace(&mut trails.generation, bout.generation()));
    let has_trails = !settings.reduced_motion && bout.ancestry().is_none();
    let decay = elapsed.filter(|_| has_trails).map_or(0.0, |generations| TRAIL_DECAY.powf(generations as f32));

    for (cell, (owner, freshness)) in BOARD.cells().zip(&mut trails.cells) {
        let led_to_kill = bout.ancestry().map(|ancestry| ancestry.includes(bout.generation(), cell));
        if duel.position().board().get(cell) {
            (*owner, *freshness) = (duel.owner(cell), 1.0);
            match led_to_kill {
                None => {
                    canvas.paint(cell, palette.of_owner(*owner).lerp_to_gamma(palette.text, 0.12), 1.0, Look::Glowing)
                }
                Some(true) => canvas.paint(cell, palette.warning, 1.0, Look::Glowing),
                Some(false) => canvas.paint(cell, palette.of_owner(*owner), BYSTANDER_OPACITY, Look::Flat),
            }
        } else if *freshness > FAINTEST_TRAIL {
            *freshness *= decay;
            canvas.paint(cell, palette.of_owner(*owner), palette.veil(TRAIL_OPACITY * *freshness), Look::Flat);
        }
    }
}
