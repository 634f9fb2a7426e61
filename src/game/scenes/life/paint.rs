//! Paints the visible cells by age, and the ghost of whatever is in hand.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::{LIFE, sandbox::Sandbox};
use crate::{
    game::{
        schedule::Frame,
        shell::{
            cells::canvas::{Canvas, Look},
            editing::{board::EditableBoard, hand::Hand, view::paint_ghost},
            palette::Palette,
            pointer::BoardPointer,
            settings::Settings,
            view::View,
        },
    },
    life::{Area, Cell, Word},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, paint_cells.in_set(LIFE).in_set(Frame::Paint));
}

/// The ages, in generations, of the palette's "young" and "old" colours.
const YOUNG: u8 = 3;
const OLD: u8 = 40;

/// How long each visible cell has been alive, counting from 1. It is looked at only once a frame.
#[derive(Default)]
struct Ages {
    area: Area,
    generation: u64,
    /// The sandbox's count, since a jump leaves the cells no past.
    jumps: u64,
    cells: Vec<u8>,
}

impl Ages {
    fn index(&self, cell: Cell) -> usize {
        ((cell.y - self.area.y) * self.area.width + cell.x - self.area.x) as usize
    }

    /// The age of a live cell, some generations after this look.
    fn age_after(&self, elapsed: u8, cell: Cell) -> u8 {
        match self.area.contains(cell).then(|| self.cells[self.index(cell)]) {
            Some(0) if (1..OLD).contains(&elapsed) => 1,
            // Cells that were drawn, have just come into view or were born during a leap have no past to go by.
            None | Some(0) => YOUNG,
            Some(age) => (age + elapsed).min(OLD),
        }
    }
}

fn paint_cells(
    mut canvas: ResMut<Canvas>,
    sandbox: Res<Sandbox>,
    hand: Res<Hand>,
    view: Res<View>,
    pointer: Res<BoardPointer>,
    settings: Res<Settings>,
    mut ages: Local<Ages>,
) {
    let (board, palette) = (sandbox.board(), settings.colours());
    let area = canvas.begin(&view, board.surface().extent());
    let before = Some(std::mem::take(&mut *ages)).filter(|before| before.jumps == sandbox.jumps()).unwrap_or_default();
    if canvas.cells_per_texel() > 1 {
        canvas.shade(board, palette.ages[1]);
    } else {
        let generation = sandbox.universe().generation;
        *ages = Ages { area, generation, jumps: sandbox.jumps(), cells: vec![0; area.size() as usize] };
        let elapsed = generation.saturating_sub(before.generation).min(OLD.into()) as u8;
        let colours = age_colours(palette);
        board.words_in(area).flat_map(Word::cells).for_each(|cell| {
            let (index, age) = (ages.index(cell), before.age_after(elapsed, cell));
            ages.cells[index] = age;
            canvas.paint(cell, colours[usize::from(age)], 1.0, Look::Glowing);
        });
    }
    paint_ghost(&mut canvas, area, board, &hand, pointer.cell(&view), palette);
}

fn age_colours(palette: &Palette) -> [Color32; OLD as usize + 1] {
    let [newborn, young, old] = palette.ages;
    std::array::from_fn(|age| match age as u8 {
        age @ ..YOUNG => newborn.lerp_to_gamma(young, f32::from(age) / f32::from(YOUNG)),
        age => young.lerp_to_gamma(old, (f32::from(age - YOUNG) / f32::from(OLD - YOUNG)).sqrt()),
    })
}
