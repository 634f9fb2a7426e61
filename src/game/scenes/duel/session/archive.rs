//! Keeps the latest matches, finished or not, and brings them back.

use bevy::prelude::*;

use super::{
    current::{Happened, Match},
    setup::Seat,
    switcher::{Parked, Switcher},
    unfinished::Unfinished,
};
use crate::{
    duel::{MatchEvent, Replay, Summary},
    game::{
        platform::{
            inventory::AddToInventory,
            jobs::{Job, OneSlice},
            notice::Report,
            shelf::{Shelf, Shelved},
            storage::Folder,
            store::{Store, Stored, Unreadable},
        },
        scenes::duel::DUEL,
        schedule::{Ending, Keep},
        shell::scene::Go,
    },
    text::capitalised,
};

pub fn plugin(app: &mut App) {
    app.add_observer(keep_finished).add_observer(reopen).add_observer(go_on);
    app.add_systems(Keep, keep_unfinished.run_if(in_state(DUEL)).in_set(Ending::Save));
    SHELVES.into_iter().for_each(|shelf| _ = app.list_shelf(shelf));
}

// A person's matches have shelves of their own, so that a night of AI matches never pushes them out.
pub const PLAYED: Shelf = shelf("played", 20);
const WATCHED: Shelf = shelf("watched", 20);
/// Replays from a file or a link.
const OPENED: Shelf = shelf("opened", 20);
pub const PLAYING: Shelf = shelf("playing", 20);
const WATCHING: Shelf = shelf("watching", 5);
const SHELVES: [Shelf; 5] = [PLAYED, WATCHED, OPENED, PLAYING, WATCHING];

const fn shelf(kind: &'static str, capacity: usize) -> Shelf {
    Shelf { folder: Folder::Sub("matches"), kind, capacity }
}

#[derive(Clone)]
pub struct KeptMatch {
    pub file: Shelved,
    pub shelf: Shelf,
}

/// Shows a finished match as a replay, or goes on with an unfinished one.
#[derive(Event)]
pub struct Reopen(pub KeptMatch);

#[derive(Event)]
struct GoOn(Option<Match>);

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

    /// `None` if the file is damaged.
    pub fn summary(&self, store: &Store) -> Option<Summary> {
        let text = store.read_text(&self.file.key).ok()??;
        if self.is_unfinished() { Unfinished::summarise(&text).ok() } else { Replay::summarise(&text).ok() }
    }

    pub fn players_and_arena(&self, Summary { players, arena, .. }: &Summary) -> String {
        let person = if self.is_from_elsewhere() { "a person" } else { "you" };
        let [left, right] = match [&players.left, &players.right].map(String::as_str) {
            ["person", "person"] => return format!("Two people, {arena}"),
            names => names.map(|name| if name == Seat::Person.name() { person } else { name }),
        };
        format!("{} against {right}, {arena}", capitalised(left))
    }

    /// Reads it whenever it is called, on any thread.
    pub fn reader(&self, store: &Store) -> impl FnOnce() -> Result<Match, String> + Send + use<> {
        let (key, is_unfinished) = (&self.file.key, self.is_unfinished());
        let (unfinished, replay) = (store.reader::<Unfinished>(key), store.reader::<Replay>(key));
        let place = store.place_of(key).unwrap_or_default();
        move || {
            if !is_unfinished {
                return replay().map(Match::replaying);
            }
            let mut game = unfinished()?.into_match();
            game.place = place;
            Ok(game)
        }
    }
}

/// Newest first.
pub fn kept_matches(store: &Store) -> Vec<KeptMatch> {
    let on_shelf = |shelf| store.list(shelf).into_iter().map(move |file| KeptMatch { file, shelf });
    let mut matches: Vec<_> = SHELVES.into_iter().flat_map(on_shelf).collect();
    matches.sort_by_key(|kept| std::cmp::Reverse(kept.file.time));
    matches
}

/// The match or the replay that was last begun or opened, unless it was played to its end.
pub fn left_on_show(store: &Store) -> Option<KeptMatch> {
    kept_matches(store).into_iter().next().filter(|kept| kept.is_unfinished() || kept.is_from_elsewhere())
}

/// One that was opened before takes its old file's place.
pub fn keep_opened(replay: &Replay, store: &Store) {
    let text = replay.to_json();
    let is_same = |file: &Shelved| {
        file.bytes == text.len() as u64 && store.read_text(&file.key).is_ok_and(|kept| kept.as_ref() == Some(&text))
    };
    let earlier = store.list(OPENED).into_iter().find(is_same).and_then(|file| store.place_of(&file.key));
    store.shelve::<Replay>(OPENED, &mut earlier.unwrap_or_default(), replay.clone());
}

fn keep_unfinished(mut game: ResMut<Match>, store: Res<Store>) {
    let progress = Some((game.timeline().length(), game.checkpoints.len(), game.has_shown_strip));
    if game.setup().is_kept && game.is_under_way() && game.kept_at != progress {
        let (shelf, unfinished) = (if game.setup().has_person() { PLAYING } else { WATCHING }, Unfinished::of(&game));
        store.shelve::<Unfinished>(shelf, &mut game.place, unfinished);
        game.kept_at = progress;
    }
}

fn keep_finished(happened: On<Happened>, mut game: ResMut<Match>, store: Res<Store>) {
    if matches!(*happened, Happened { event: MatchEvent::Decided(_), is_new: true }) && game.setup().is_kept {
        let shelf = if game.setup().has_person() { PLAYED } else { WATCHED };
        // The place is given up, so that a rematch cannot push this replay out.
        store.shelve::<Replay>(shelf, &mut std::mem::take(&mut game.place), game.to_replay());
    }
}

/// A match that is only parked goes on as it is, with its bots and its place on the timeline.
fn reopen(wanted: On<Reopen>, mut commands: Commands, parked: Res<Parked>, store: Res<Store>) {
    if parked.holds(&wanted.0.file.key) {
        return commands.trigger(Go(DUEL));
    }
    commands.spawn(Job::start("Opening the match", OneSlice::new(wanted.0.reader(&store)), |read, commands| {
        let game = commands.report(read);
        commands.trigger(GoOn(game));
    }));
}

fn go_on(mut wanted: On<GoOn>, mut switcher: Switcher) {
    if let Some(game) = wanted.event_mut().0.take() {
        switcher.resume(game);
    }
}
