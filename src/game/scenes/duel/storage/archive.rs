//! Keeps the latest matches in the store, finished or not.

use bevy::prelude::*;

use super::unfinished::SavedMatch;
use crate::{
    duel::{MatchEvent, Replay, Summary},
    game::{
        platform::{
            backup_list::AddToBackup,
            shelf::{Shelf, ShelfPlace, Shelved},
            storage::Folder,
            store::{Store, Stored, Unreadable},
        },
        scenes::duel::matches::{Happened, MainMatch, MatchBundle, MatchDataReadOnly, Shown},
        schedule::{Keep, KeepStage},
    },
    text::capitalised,
};

pub fn plugin(app: &mut App) {
    app.register_required_components::<MainMatch, ArchiveSlot>().add_observer(keep_finished);
    app.add_systems(Keep, keep_unfinished.in_set(KeepStage::Save));
    SHELVES.into_iter().for_each(|shelf| _ = app.back_up_shelf(shelf));
}

// A person's matches have shelves of their own, so that a night of AI matches never pushes them out.
pub const PLAYED: Shelf = shelf("played", 20);
const WATCHED: Shelf = shelf("watched", 20);
/// Replays from a file or a link.
const OPENED: Shelf = shelf("opened", 20);
pub const PLAYING: Shelf = shelf("playing", 20);
const WATCHING: Shelf = shelf("watching", 5);
/// Replays of matches in rooms, which may have been cut short.
pub const PLAYED_ONLINE: Shelf = shelf("online", 20);
pub const WATCHED_ONLINE: Shelf = shelf("followed", 20);
const SHELVES: [Shelf; 7] = [PLAYED, WATCHED, OPENED, PLAYING, WATCHING, PLAYED_ONLINE, WATCHED_ONLINE];

const fn shelf(kind: &'static str, capacity: usize) -> Shelf {
    Shelf { folder: Folder::Sub("matches"), kind, capacity }
}

#[derive(Clone)]
pub struct KeptMatch {
    pub file: Shelved,
    pub shelf: Shelf,
}

/// Where a match is kept while it is unfinished. A match without this, such as the demo, is never kept.
#[derive(Component, Default)]
pub struct ArchiveSlot {
    pub place: ShelfPlace,
    /// The match's length when it was last written.
    kept_at: Option<u32>,
}

impl ArchiveSlot {
    /// The match will be written to `place` in this frame, even if it looks unchanged.
    pub fn new(place: ShelfPlace) -> Self {
        Self { place, kept_at: None }
    }
}

impl Stored for Replay {
    fn to_json(&self) -> String {
        Replay::to_json(self)
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        Ok(Replay::from_json(text)?)
    }
}

impl KeptMatch {
    pub fn is_unfinished(&self) -> bool {
        [PLAYING, WATCHING].contains(&self.shelf)
    }

    /// Whether it came from a file or a link, so that a person in it may be anybody.
    pub fn is_from_elsewhere(&self) -> bool {
        self.shelf == OPENED
    }

    /// Whether it is known to have been played to its end.
    pub fn is_finished(&self) -> bool {
        [PLAYED, WATCHED].contains(&self.shelf)
    }

    /// Reads what the file says of itself. A damaged file has no summary.
    pub fn summary(&self, store: &Store) -> Option<Summary> {
        let text = store.read_text(&self.file.key).ok()??;
        if self.is_unfinished() { SavedMatch::summarise(&text).ok() } else { Replay::summarise(&text).ok() }
    }

    pub fn players_and_arena(&self, Summary { players, arena, .. }: &Summary) -> String {
        let person = if self.is_from_elsewhere() { "a person" } else { "you" };
        let [left, right] = match [&players.left, &players.right].map(String::as_str) {
            ["person", "person"] => return format!("Two people, {arena}"),
            names => {
                names.map(|name| if name == Replay::PERSON { person } else { Replay::typed_name(name).unwrap_or(name) })
            }
        };
        format!("{} against {right}, {arena}", capitalised(left))
    }

    /// Returns a function that reads the match, which can be called later and on any thread.
    pub fn reader(&self, store: &Store) -> impl FnOnce() -> Result<(SavedMatch, ArchiveSlot), String> + Send + use<> {
        let (key, is_unfinished) = (&self.file.key, self.is_unfinished());
        let (unfinished, replay) = (store.reader::<SavedMatch>(key), store.reader::<Replay>(key));
        let place = store.place_of(key).unwrap_or_default();
        move || match is_unfinished {
            true => Ok((unfinished()?, ArchiveSlot::new(place))),
            false => Ok((SavedMatch(MatchBundle::replaying(replay()?)), default())),
        }
    }
}

/// Lists the matches of every shelf, newest first.
pub fn kept_matches(store: &Store) -> Vec<KeptMatch> {
    let on_shelf = |shelf| store.list(shelf).into_iter().map(move |file| KeptMatch { file, shelf });
    let mut matches: Vec<_> = SHELVES.into_iter().flat_map(on_shelf).collect();
    matches.sort_by_key(|kept| std::cmp::Reverse(kept.file.time));
    matches
}

/// Picks the match or the replay that was last begun or opened, unless it was played to its end.
pub fn left_on_show(newest_first: &[KeptMatch]) -> Option<KeptMatch> {
    newest_first.first().filter(|kept| kept.is_unfinished() || kept.is_from_elsewhere()).cloned()
}

/// Keeps a replay from a file or a link. One that was opened before replaces its old copy.
pub fn keep_opened(replay: &Replay, store: &Store) {
    let text = replay.to_json();
    let is_same = |file: &Shelved| {
        file.bytes == text.len() as u64 && store.read_text(&file.key).is_ok_and(|kept| kept.as_ref() == Some(&text))
    };
    let earlier = store.list(OPENED).into_iter().find(is_same).and_then(|file| store.place_of(&file.key));
    store.shelve::<Replay>(OPENED, &mut earlier.unwrap_or_default(), replay.clone());
}

fn keep_unfinished(game: Shown, mut slot: Shown<&mut ArchiveSlot>, store: Res<Store>) {
    let progress = Some(game.timeline().length());
    if game.is_under_way() && slot.kept_at != progress {
        let shelf = if game.setup().has_local_person() { PLAYING } else { WATCHING };
        let game = MatchBundle::at_end_of(game.timeline().clone(), game.setup().clone());
        store.shelve::<SavedMatch>(shelf, &mut slot.place, SavedMatch(game));
        slot.kept_at = progress;
    }
}

fn keep_finished(happened: On<Happened>, mut matches: Query<(MatchDataReadOnly, &mut ArchiveSlot)>, store: Res<Store>) {
    if let Happened { event: MatchEvent::Decided(_), is_new: true, entity } = *happened
        && let Ok((game, mut slot)) = matches.get_mut(entity)
        && !game.setup().is_online()
    {
        let shelf = if game.setup().has_local_person() { PLAYED } else { WATCHED };
        // The place is given up, so that a rematch cannot push this replay out.
        store.shelve::<Replay>(shelf, &mut std::mem::take(&mut slot.place), game.to_replay());
    }
}
