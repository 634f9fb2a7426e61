//! Keeps the latest matches, finished or not, and brings them back.

use bevy::prelude::*;

use super::{
    current::{Happened, Match},
    setup::Seat,
    switcher::Switcher,
    unfinished::Unfinished,
};
use crate::{
    duel::{MatchEvent, Replay, Summary},
    files::Document,
    game::{
        platform::{
            jobs::{Job, OneSlice},
            notice::{Notice, Report},
            shelf::{Shelf, Shelved},
            storage::Folder,
            store::{Store, Stored, Unreadable},
            transfer::Opened,
        },
        scenes::duel::DUEL,
        schedule::{Ending, Keep},
    },
    text::capitalised,
};

pub fn plugin(app: &mut App) {
    app.add_observer(keep_finished).add_observer(reopen).add_observer(go_on);
    app.add_systems(Keep, keep_unfinished.run_if(in_state(DUEL)).in_set(Ending::Save));
}

// Finished matches, and then unfinished ones. A person's have shelves of their own, so that a night of AI matches never pushes them out.
pub const PLAYED: Shelf = shelf("played", 20);
const WATCHED: Shelf = shelf("watched", 20);
pub const PLAYING: Shelf = shelf("playing", 20);
pub const WATCHING: Shelf = shelf("watching", 1);

const fn shelf(kind: &'static str, capacity: usize) -> Shelf {
    Shelf { folder: Folder::Sub("matches"), kind, capacity }
}

#[derive(Clone)]
pub struct KeptMatch {
    pub file: Shelved,
    pub is_finished: bool,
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
    /// `None` if the file is damaged.
    pub fn summary(&self, store: &Store) -> Option<Summary> {
        let text = store.read_text(&self.file.key).ok()??;
        if self.is_finished { Replay::summarise(&text).ok() } else { Unfinished::summarise(&text).ok() }
    }
}

/// Newest first.
pub fn kept_matches(store: &Store) -> Vec<KeptMatch> {
    let on_shelf =
        |(shelf, is_finished)| store.list(shelf).into_iter().map(move |file| KeptMatch { file, is_finished });
    let shelves = [(PLAYED, true), (WATCHED, true), (PLAYING, false), (WATCHING, false)];
    let mut matches: Vec<_> = shelves.into_iter().flat_map(on_shelf).collect();
    matches.sort_by_key(|kept| std::cmp::Reverse(kept.file.time));
    matches
}

pub fn players_and_arena(Summary { players, arena, .. }: &Summary) -> String {
    let [left, right] = match [&players.left, &players.right].map(String::as_str) {
        ["person", "person"] => return format!("Two people, {arena}"),
        names => names.map(|name| if name == Seat::Person.name() { "you" } else { name }),
    };
    format!("{} against {right}, {arena}", capitalised(left))
}

fn keep_unfinished(mut game: ResMut<Match>, store: Res<Store>, mut last_kept: Local<Option<(u64, u32, usize, bool)>>) {
    let progress = (game.setup().seed, game.timeline().length(), game.checkpoints.len(), game.has_shown_strip);
    if game.setup().is_kept && game.is_under_way() && last_kept.replace(progress) != Some(progress) {
        let (shelf, unfinished) = (if game.setup().has_person() { PLAYING } else { WATCHING }, Unfinished::of(&game));
        store.shelve::<Unfinished>(shelf, &mut game.place, unfinished);
    }
}

fn keep_finished(happened: On<Happened>, mut game: ResMut<Match>, store: Res<Store>) {
    if matches!(*happened, Happened { event: MatchEvent::Decided(_), is_new: true }) && game.setup().is_kept {
        let shelf = if game.setup().has_person() { PLAYED } else { WATCHED };
        // The place is given up, so that a rematch cannot push this replay out.
        store.shelve::<Replay>(shelf, &mut std::mem::take(&mut game.place), game.to_replay());
    }
}

fn reopen(wanted: On<Reopen>, mut commands: Commands, store: Res<Store>) {
    const LABEL: &str = "Opening the match";
    let key = wanted.0.file.key.clone();
    commands.spawn(if wanted.0.is_finished {
        Job::start(LABEL, OneSlice::new(store.reader::<Replay>(&key)), |read, commands| {
            if let Some(replay) = commands.report(read) {
                commands.trigger(Opened::new(Document::Replay(Box::new(replay))));
            }
        })
    } else {
        let place = store.place_of(&key).unwrap_or_default();
        Job::start(LABEL, OneSlice::new(store.reader::<Unfinished>(&key)), |read, commands| {
            if let Some(mut game) = commands.report(read).map(Unfinished::into_match) {
                game.place = place;
                commands.trigger(GoOn(Some(game)));
            }
        })
    });
}

fn go_on(mut wanted: On<GoOn>, mut switcher: Switcher) {
    let Some(game) = wanted.event_mut().0.take() else { return };
    switcher.begin(game);
    switcher.clock.set_paused(DUEL, true);
    switcher.commands.trigger(Notice::news("Paused where you left it. Space runs it."));
}
