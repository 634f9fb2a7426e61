//! The card that lists the kept drawings, and opens one.

use bevy::prelude::*;

use super::{
    LIFE,
    autosave::{Autosave, DRAWINGS},
    commands::BoardController,
    saved::SavedBoard,
};
use crate::{
    game::{
        platform::shelf::Shelf,
        shell::{
            gallery::{self, Chosen, GalleryItem},
            prelude::*,
        },
    },
    life::{Board, Surface},
    text::counted,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(gallery::plugin::<SavedBoard>).add_observer(show_drawing);
}

impl GalleryItem for SavedBoard {
    const SHELF: Shelf = DRAWINGS;
    const CARD: Overlay = Overlay::YourDrawings;
    const TITLE: &str = "Your drawings";
    const NOUN: &str = "drawing";

    fn preview(self) -> (String, Board) {
        let board = Board::with_cells(Surface::Plane, &self.drawn_cells()).unwrap_or(self.universe.board);
        (counted(board.population(), "cell"), board)
    }
}

fn show_drawing(mut chosen: On<Chosen<SavedBoard>>, mut controller: BoardController, mut autosave: ResMut<Autosave>) {
    let Chosen { value, place } = chosen.event_mut();
    let Some(saved) = value.take() else { return };
    controller.open(SavedBoard { drawing_file: place.key().map(|key| key.name.clone()), ..saved.uncropped() });
    autosave.note_source(&controller.sandbox, place.clone());
    controller.commands.trigger(Go(LIFE));
}
