//! Keeps the match that is being followed as a replay, however far it has come.

use bevy::prelude::*;

use super::Attendance;
use crate::{
    duel::{Replay, Summary},
    game::{
        platform::shelf::{Shelf, ShelfPlace},
        scenes::duel::storage::archive::{PLAYED_ONLINE, WATCHED_ONLINE, kept_matches},
        shell::prelude::*,
    },
    room::Feed,
};

/// The match that was last kept, by its seed, with its length then and its file.
#[derive(Default)]
pub struct Kept {
    seed: Option<u64>,
    length: u32,
    place: ShelfPlace,
}

pub fn keep_replay(attendance: If<Res<Attendance>>, store: Res<Store>, mut kept: Local<Kept>) {
    let Some(feed) = attendance.client.feed() else { return };
    let shelf = if attendance.client.side().is_some() { PLAYED_ONLINE } else { WATCHED_ONLINE };
    if kept.seed != Some(feed.terms.seed) {
        *kept = Kept {
            seed: Some(feed.terms.seed),
            length: 0,
            place: earlier_file(feed, shelf, &store).unwrap_or_default(),
        };
    }
    if std::mem::replace(&mut kept.length, feed.timeline.length()) != feed.timeline.length() {
        store.shelve::<Replay>(shelf, &mut kept.place, feed.to_replay());
    }
}

/// Finds the shorter replay of this match from before a reload, which the new one replaces.
fn earlier_file(feed: &Feed, shelf: Shelf, store: &Store) -> Option<ShelfPlace> {
    let is_earlier = |Summary { seed, players, generations, .. }| {
        (seed, &players) == (feed.terms.seed, &feed.terms.players) && generations <= feed.timeline.length()
    };
    let mut on_shelf = kept_matches(store).into_iter().filter(|kept| kept.shelf == shelf);
    store.place_of(&on_shelf.find(|kept| kept.summary(store).is_some_and(is_earlier))?.file.key)
}
