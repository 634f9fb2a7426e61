//! Keeps each search in a file of its own, and lists those on a card.

use bevy::prelude::*;

use super::running::{SEARCHES, SearchCommand};
use crate::{
    game::{
        platform::{
            shelf::Shelf,
            store::{Stored, Unreadable},
        },
        scenes::life::LIFE,
        shell::{
            gallery::{self, Chosen, GalleryItem},
            prelude::*,
        },
    },
    life::{Board, Surface},
    search::{Find, Findings, Recipe},
    text::counted,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(gallery::plugin::<Findings>).add_observer(start).add_observer(show_chosen.run_if(in_state(LIFE)));
}

/// Runs a search. If it is among those that are kept, it goes on from there.
#[derive(Event)]
pub struct StartSearch(pub Recipe);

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
    const WIDTH: f32 = 700.0;

    fn preview(self) -> (String, Board) {
        let rarest = self.rarest_first().iter().find_map(Find::cells).unwrap_or_else(|| self.recipe().cells(1));
        let board = Board::with_shape(Surface::Plane, &rarest).unwrap_or_else(|_| Board::new(Surface::Plane));
        (format!("{} of {}", counted(self.soups(), "soup"), self.recipe().in_short()), board)
    }
}

fn show_chosen(mut chosen: On<Chosen<Findings>>, mut commands: Commands) {
    let Chosen { value, place } = chosen.event_mut();
    if let Some(findings) = value.take() {
        commands.trigger(SearchCommand::Show(findings.into(), place.clone()));
        commands.trigger(Show(Overlay::Search));
    }
}

fn start(wanted: On<StartSearch>, mut commands: Commands, store: Res<Store>) {
    let kept = store.list(SEARCHES).into_iter().find_map(|file| {
        let findings = store.read::<Findings>(&file.key).ok()?.filter(|findings| findings.recipe() == wanted.0)?;
        Some((findings, store.place_of(&file.key)?))
    });
    if let Some((findings, _)) = &kept {
        commands.trigger(Notice::news(format!("This search has had {} already.", counted(findings.soups(), "soup"))));
    }
    let (findings, place) = kept.unwrap_or_else(|| (Findings::new(wanted.0), default()));
    commands.trigger(SearchCommand::Show(findings.into(), place));
    commands.trigger(SearchCommand::Run);
}
