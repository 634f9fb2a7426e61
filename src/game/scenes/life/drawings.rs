//! The card that lists the kept drawings, and opens one.

use bevy::prelude::*;
use bevy_egui::egui::RichText;

use super::{
    LIFE,
    autosave::{Autosave, DRAWINGS},
    commands::Editor,
    picker::thumbnail_button,
    saved::SavedBoard,
};
use crate::{
    game::{
        platform::{
            jobs::{Job, OneSlice},
            notice::Report,
            shelf::{ShelfPlace, Shelved},
            storage::Key,
            store::Store,
        },
        shell::{
            overlay::{AddOverlay, CLOSE, Overlay},
            scene::Go,
            ui::{screen::Screen, tooltips::Tipped, widgets::Widgets},
        },
    },
    life::Shape,
    text::counted,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Listing>()
        .add_systems(OnEnter(YOUR_DRAWINGS), list_drawings)
        .add_overlay(YOUR_DRAWINGS, show_card);
    app.add_observer(read_drawing).add_observer(show_drawing);
}

pub const YOUR_DRAWINGS: Overlay = Overlay("drawings");
/// Larger files, in bytes, are listed without being read.
const LARGEST_PREVIEWED: u64 = 100_000;
/// A small file can hold a vast tree.
const MOST_CELLS_PREVIEWED: u128 = 100_000;

#[derive(Resource, Default)]
struct Listing(Vec<Listed>);

struct Listed {
    file: Shelved,
    label: String,
    thumbnail: Shape,
}

#[derive(Event)]
struct OpenDrawing(Key);

#[derive(Event)]
struct DrawingRead(ShelfPlace, Option<SavedBoard>);

fn list_drawings(mut listing: ResMut<Listing>, store: Res<Store>) {
    let describe = |file: Shelved| {
        let (label, thumbnail) = match (file.bytes <= LARGEST_PREVIEWED).then(|| store.read::<SavedBoard>(&file.key)) {
            None => ("A large drawing".to_owned(), default()),
            Some(Ok(Some(SavedBoard { universe, start, .. }))) => {
                let drawn = start.snapshot().filter(|_| start.is_drawn());
                let cells = drawn.map_or_else(|| universe.board.cells(), |drawn| drawn.cells.clone());
                let shape = (cells.population() <= MOST_CELLS_PREVIEWED).then(|| cells.to_shape().ok()).flatten();
                (counted(cells.population(), "cell"), shape.unwrap_or_default().into_owned())
            }
            Some(_) => ("A damaged drawing".to_owned(), default()),
        };
        Listed { file, label, thumbnail }
    };
    listing.0 = store.list(DRAWINGS).into_iter().map(describe).collect();
}

fn show_card(mut screen: Screen, listing: Res<Listing>) {
    screen.overlay("Your drawings", 420.0, |ui, actions| {
        ui.note(format!(
            "Whatever you draw is kept here, up to the last {}.",
            counted(DRAWINGS.capacity as u64, "drawing")
        ));
        for Listed { file, label, thumbnail } in &listing.0 {
            let row =
                thumbnail_button(ui, thumbnail, label, RichText::new(file.date()).weak()).tip("Put it on the board");
            ui.focus_by_default(&row);
            if row.clicked() {
                actions.trigger(OpenDrawing(file.key.clone()));
                actions.run(&CLOSE);
            }
        }
    });
}

fn read_drawing(wanted: On<OpenDrawing>, mut commands: Commands, store: Res<Store>) {
    let (key, place) = (&wanted.0, store.place_of(&wanted.0).unwrap_or_default());
    commands.spawn(Job::start(
        "Opening the drawing",
        OneSlice::new(store.reader::<SavedBoard>(key)),
        |read, commands| {
            let saved = commands.report(read);
            commands.trigger(DrawingRead(place, saved));
        },
    ));
}

fn show_drawing(mut read: On<DrawingRead>, mut editor: Editor, mut autosave: ResMut<Autosave>) {
    let DrawingRead(place, saved) = read.event_mut();
    let Some(saved) = saved.take() else { return };
    editor.open(SavedBoard { drawing_file: place.key().map(|key| key.name.clone()), ..saved });
    autosave.note_source(&editor.sandbox, place.clone());
    editor.commands.trigger(Go(LIFE));
}
