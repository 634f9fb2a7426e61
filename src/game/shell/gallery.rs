//! A card that lists what is on a shelf, with pictures, and opens or deletes one of them.

use std::marker::PhantomData;

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};

use super::{overlay::CLOSE, prelude::*, ui::thumbnails::thumbnail_button};
use crate::{
    game::platform::{
        backup_list::AddToBackup,
        jobs::OneSlice,
        shelf::{Shelf, ShelfPlace, Shelved},
        storage::Key,
        store::Stored,
        system::threads::Task,
    },
    life::{Board, Cell, Shape},
    text::counted,
};

/// A picture is shrunk until it is at most this many dots a side.
const PICTURE_SIDE: i64 = 64;
const MOST_CELLS_COLOURED: u128 = 500_000;

/// Something that the user makes, and that is kept on a shelf.
pub trait GalleryItem: Stored {
    const SHELF: Shelf;
    const CARD: Overlay;
    const TITLE: &str;
    /// The item's name in the singular, for phrases such as "the last 100 drawings".
    const NOUN: &str;
    const WIDTH: f32 = 520.0;

    /// Returns the item's label, and the cells for its picture.
    fn preview(self) -> (String, Board);
}

/// The user has chosen an item from the card. `value` is `None` if its file could not be read.
#[derive(Event)]
pub struct Chosen<T: GalleryItem> {
    pub value: Option<T>,
    pub place: ShelfPlace,
}

pub fn plugin<T: GalleryItem>(app: &mut App) {
    app.insert_resource(Gallery::<T> { rows: Vec::new(), reading: None, to_delete: None, kind: PhantomData });
    app.back_up_shelf(T::SHELF).add_overlay(T::CARD, show_card::<T>).add_observer(carry_out::<T>);
    app.add_systems(OnEnter(T::CARD), list::<T>);
    app.add_systems(Update, read_previews::<T>.run_if(in_state(T::CARD)).in_set(Frame::Present));
    app.stay_awake_while(in_state(T::CARD).and_then(|gallery: Res<Gallery<T>>| gallery.reading.is_some()));
}

#[derive(Resource)]
struct Gallery<T: GalleryItem> {
    rows: Vec<(Shelved, Option<Preview>)>,
    /// The file that is being read for its picture. Files may be large, so one is read at a time, off the frame.
    reading: Option<(Key, Task<Preview>)>,
    /// The row whose delete button has been pressed once, and waits to be confirmed.
    to_delete: Option<Key>,
    kind: PhantomData<T>,
}

struct Preview {
    label: String,
    picture: Shape,
}

#[derive(Event)]
pub enum Request<T: GalleryItem> {
    Open(Key, PhantomData<T>),
    Delete(Key),
}

fn list<T: GalleryItem>(mut gallery: ResMut<Gallery<T>>, store: Res<Store>) {
    gallery.rows = store.list(T::SHELF).into_iter().map(|file| (file, None)).collect();
    (gallery.reading, gallery.to_delete) = (None, None);
}

fn read_previews<T: GalleryItem>(gallery: ResMut<Gallery<T>>, store: Res<Store>) {
    let Gallery { rows, reading, .. } = gallery.into_inner();
    if let Some((key, task)) = reading {
        let Some(read) = task.check() else { return };
        if let Some((_, preview)) = rows.iter_mut().find(|(file, _)| file.key == *key) {
            *preview = Some(read);
        }
    }
    *reading = rows.iter().find(|(_, preview)| preview.is_none()).map(|(file, _)| {
        let read = store.reader::<T>(&file.key);
        let preview = async move {
            let damaged = Preview { label: format!("A damaged {}", T::NOUN), picture: default() };
            read().map(T::preview).map_or(damaged, |(label, board)| Preview { label, picture: shrunk(&board) })
        };
        (file.key.clone(), Task::spawn(preview))
    });
}

/// Returns a picture of a board, with a dot for each part that has live cells.
pub fn shrunk(board: &Board) -> Shape {
    let Some(bounds) = board.bounds() else { return default() };
    let shrink = (((bounds.width.max(bounds.height) - 1) / PICTURE_SIDE + 1) as u64).next_power_of_two().ilog2();
    if board.has_states() && board.population() <= MOST_CELLS_COLOURED {
        let dots: std::collections::HashMap<_, _> = board
            .states_in(bounds)
            .map(|(cell, state)| (Cell::new(cell.x >> shrink, cell.y >> shrink), state))
            .collect();
        return Shape::of_states(dots);
    }
    let dots: std::collections::HashSet<_> =
        board.tally(bounds, shrink).map(|(cell, _)| Cell::new(cell.x >> shrink, cell.y >> shrink)).collect();
    dots.into_iter().collect()
}

fn show_card<T: GalleryItem>(mut screen: Screen, gallery: ResMut<Gallery<T>>, store: Res<Store>) {
    let has_failed = store.unsaved().iter().any(|(key, _)| key.folder == T::SHELF.folder);
    let Gallery { rows, to_delete, .. } = gallery.into_inner();
    screen.overlay(T::TITLE, T::WIDTH, |ui, actions| {
        ui.note(format!(
            "Whatever you make is kept here, up to the last {}.",
            counted(T::SHELF.capacity as u64, T::NOUN)
        ));
        if has_failed {
            ui.problem("Saving has failed, so your latest changes are not in this list.");
        }
        for (file, preview) in &*rows {
            ui.push_id(&file.key, |ui| {
                ui.horizontal(|ui| show_row::<T>(ui, actions, file, preview.as_ref(), to_delete))
            });
        }
    });
}

fn show_row<T: GalleryItem>(
    ui: &mut Ui,
    actions: &mut Actions,
    file: &Shelved,
    preview: Option<&Preview>,
    to_delete: &mut Option<Key>,
) {
    let blank = Shape::default();
    let (label, picture) = preview.map_or(("…", &blank), |preview| (&preview.label, &preview.picture));
    let is_confirming = to_delete.as_ref() == Some(&file.key);
    let size = if file.bytes < 100_000 { String::new() } else { format!("{:.1} MB   ", file.bytes as f64 / 1e6) };
    let width = ui.available_width() - if is_confirming { 146.0 } else { ui.target(30.0) + 10.0 };
    let row = ui.scope(|ui| {
        ui.set_width(width);
        thumbnail_button(ui, picture, label, RichText::new(size + &file.date()).weak()).tip("Open it")
    });
    ui.focus_by_default(&row.inner);
    if row.inner.clicked() {
        actions.trigger(Request::<T>::Open(file.key.clone(), PhantomData));
        actions.run(&CLOSE);
    }
    let words = if is_confirming { "Delete for good" } else { "" };
    match ui.tool(icon::TRASH, words, is_confirming, format!("Delete: {label}").as_str()).clicked() {
        true if is_confirming => actions.trigger(Request::<T>::Delete(file.key.clone())),
        true => *to_delete = Some(file.key.clone()),
        false => {}
    }
}

fn carry_out<T: GalleryItem>(
    request: On<Request<T>>,
    mut commands: Commands,
    mut gallery: ResMut<Gallery<T>>,
    store: Res<Store>,
) {
    match &*request {
        Request::Open(key, _) => {
            let (read, place) = (OneSlice::new(store.reader::<T>(key)), store.place_of(key).unwrap_or_default());
            commands.spawn(Job::start(format!("Opening the {}", T::NOUN), read, |read, commands| {
                let value = commands.report(read);
                commands.trigger(Chosen { value, place });
            }));
        }
        Request::Delete(key) => {
            store.delete(key);
            gallery.rows.retain(|(file, _)| file.key != *key);
            // There may now be room for what could not be saved.
            store.flush();
        }
    }
}
