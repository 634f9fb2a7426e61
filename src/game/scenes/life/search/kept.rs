//! Keeps each search in a file of its own, and lists those on a card.

use bevy::prelude::*;

use super::running::SearchCommand;
use crate::{
    game::{
        platform::{
            shelf::Shelf,
            storage::Folder,
            store::{Stored, Unreadable},
        },
        scenes::life::LIFE,
        shell::{
            gallery::{self, Chosen, GalleryItem},
            prelude::*,
        },
    },
    life::{Board, Surface},
    search::{Find, Findings},
    text::counted,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(gallery::plugin::<Findings>).add_observer(show_chosen.run_if(in_state(LIFE)));
}

pub const SEARCHES: Shelf = Shelf { folder: Folder::Sub("searches"), kind: "search", capacity: 100 };

impl Stored for Findings {
    fn to_json(&self) -> String {
        Findings::to_json(self)
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        Ok(Findings::from_json(text)?)
    }
}

impl GalleryItem for Findings {
    const SHELF: Shelf = SEARCHES;
    const CARD: Overlay = Overlay::YourSearches;
    const TITLE: &str = "Your searches";
    const NOUN: &str = "search";

    fn preview(self) -> (String, Board) {
        let rarest = self.rarest_first().iter().find_map(Find::cells).unwrap_or_else(|| self.recipe().cells(1));
        let board = Board::with_shape(Surface::Plane, &rarest).unwrap_or_else(|_| Board::new(Surface::Plane));
        (format!("{} of {}", counted(self.soups(), "soup"), self.recipe().rule), board)
    }
}

fn show_chosen(mut chosen: On<Chosen<Findings>>, mut commands: Commands) {
    let Chosen { value, place } = chosen.event_mut();
    if let Some(findings) = value.take() {
        commands.trigger(SearchCommand::Show(findings.into(), place.clone()));
        commands.trigger(Show(Overlay::Search));
    }
}
