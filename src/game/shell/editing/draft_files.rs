//! Keeps each of an editor's drafts in a file of its own.

use std::collections::HashMap;

use bevy::prelude::*;

use super::drafts::{DraftId, DraftsToKeep};
use crate::game::{
    platform::{shelf::ShelfPlace, storage::Key},
    shell::{gallery::GalleryItem, prelude::*},
};

pub trait Draft: GalleryItem + Clone + PartialEq {
    /// Returns what a new one starts as, which is never kept.
    fn blank() -> Self;
}

#[derive(Resource)]
pub struct DraftFiles<T: Draft> {
    places: HashMap<DraftId, ShelfPlace>,
    last_copy: Option<(T, ShelfPlace)>,
}

impl<T: Draft> DraftFiles<T> {
    /// Returns the latest draft too, or else a blank, for the editor to start with.
    pub fn restore(store: &Store) -> (Self, T) {
        let read = |key: &Key| Some((store.read::<T>(key).ok()??, store.place_of(key)?));
        let latest = store.list(T::SHELF).iter().find_map(|file| read(&file.key));
        let (draft, place) = latest.unwrap_or_else(|| (T::blank(), default()));
        (Self { places: [(DraftId(0), place)].into(), last_copy: None }, draft)
    }

    /// Notes the file that a draft was opened from.
    pub fn adopt(&mut self, id: DraftId, place: ShelfPlace) {
        self.places.insert(id, place);
    }

    /// Says whether a draft is kept, as the editor leaves it. A draft with no file gets no notice.
    pub fn notice_on_leaving(&self, id: DraftId, store: &Store) -> Option<Notice> {
        let (draft, shelf) = (format!("The {} that you were making", T::NOUN), T::TITLE);
        Some(match store.is_saved(self.places.get(&id)?.key()?) {
            true => Notice::news(format!("{draft} is kept, in {shelf}.")),
            false => Notice::problem(format!("{draft} is not among {shelf}. Undo brings it back")),
        })
    }

    pub fn keep(&mut self, waiting: &mut DraftsToKeep<T>, store: &Store, commands: &mut Commands) {
        for (id, draft) in waiting.earlier.drain(..) {
            // The same draft may be wiped, brought back and wiped again. Its copy then takes the place of the last.
            let same = self.last_copy.take().filter(|(copied, _)| *copied == draft);
            let (_, place) = self.last_copy.insert(same.unwrap_or_else(|| (draft.clone(), default())));
            store.shelve::<T>(T::SHELF, place, draft);
            // Give the draft in the editor a new file, so that it stays the latest on the shelf.
            self.places.entry(id).or_default().vacate();
            if place.key().is_some_and(|key| store.is_saved(key)) {
                let news = format!("The {} from before that change is kept, in {}.", T::NOUN, T::TITLE);
                commands.trigger(Notice::news(news));
            }
        }
        // Undoing every change must not leave a blank in place of the draft.
        for (id, draft) in waiting.changed.drain().filter(|(_, draft)| *draft != T::blank()) {
            store.shelve::<T>(T::SHELF, self.places.entry(id).or_default(), draft);
        }
    }
}
