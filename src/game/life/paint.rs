//! Paints the visible cells by age, and the ghost of whatever is in hand.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::{sandbox::Sandbox, tools::Hand};
use crate::{
    game::{
        Frame,
        cells::{Canvas, Look},
        palette::Palette,
        pointer::BoardPointer,
        scene::Scene,
        settings::Settings,
        view::View,
    },
    life::{Area, Cell, Word},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_cells.run_if(in_state(Scene::Life)).in_set(Frame::Paint));
}

/// The ages, in generations, of the palette's "young" and "old" colours.
const YOUNG: u8 = 3;
const OLD: u8 = 40;
const GHOST_OPACITY: f32 = 0.6;

/// How long each visible cell has been alive, counting from 1. It is looked at only once a frame.
#[derive(Default)]
struct Ages {
    area: Area,
    generation: u64,
    cells: Vec<u8>,
}

impl Ages {
    fn index(&self, cell: Cell) -> usize {
        ((cell.y - self.area.y) * self.area.width + cell.x - self.area.x) as usize
    }
}

fn paint_cells(
    mut canvas: ResMut<Canvas>,
    (sandbox, hand): (Res<Sandbox>, Res<Hand>),
    (view, pointer, settings): (Res<View>, Res<BoardPointer>, Res<Settings>),
    mut ages: Local<Ages>,
) {
    let (board, palette) = (sandbox.board(), settings.colours());
    let area = canvas.begin(&view, board.surface().extent());
    if canvas.cells_per_texel() > 1 {
        canvas.shade(board.words_in(area), palette.ages[1]);
        *ages = default();
    } else {
        let generation = sandbox.universe().generation;
        let before = std::mem::replace(&mut *ages, Ages { area, generation, cells: vec![0; area.size() as usize] });
        let elapsed = generation.saturating_sub(before.generation).min(OLD.into()) as u8;
        let colours = age_colours(palette);
        board.words_in(area).flat_map(Word::cells).for_each(|cell| {
            let age = match before.area.contains(cell).then(|| before.cells[before.index(cell)]) {
                Some(0) if elapsed > 0 => 1,
                // Cells that were drawn, or have just come into view, have no past to go by.
                None | Some(0) => YOUNG,
                Some(age) => (age + elapsed).min(OLD),
            };
            let index = ages.index(cell);
            ages.cells[index] = age;
            canvas.paint(cell, colours[usize::from(age)], 1.0, Look::Glowing);
        });
    }
    if let Some((shape, by)) = hand.ghost(pointer.cell(&view)) {
        let words = shape.words().iter().map(|word| word.shifted(by.x, by.y));
        for cell in words.filter_map(|word| word.within(area.grown(64))).flat_map(Word::cells) {
            canvas.paint(board.wrapped(cell), palette.warning, GHOST_OPACITY, Look::Ghost);
        }
    }
}

fn age_colours(palette: &Palette) -> [Color32; OLD as usize + 1] {
    let [newborn, young, old] = palette.ages;
    std::array::from_fn(|age| match age as u8 {
        age @ ..YOUNG => newborn.lerp_to_gamma(young, f32::from(age) / f32::from(YOUNG)),
        age => young.lerp_to_gamma(old, (f32::from(age - YOUNG) / f32::from(OLD - YOUNG)).sqrt()),
    })
}
