//! Makes the duel scene's match from a file: one in the store, or one that the user has opened.

use bevy::{diagnostic::FrameCount, prelude::*};

use super::{
    archive::{ArchiveSlot, KeptMatch, keep_opened, kept_matches, left_on_show},
    unfinished::SavedMatch,
};
use crate::{
    files::Document,
    game::{
        platform::jobs::OneSlice,
        scenes::duel::{
            DUEL,
            challenge::OfferChallenge,
            matches::{MainMatch, MatchBundle, MatchSetup, Seeds, StartsPaused, showing::show_main_match},
        },
        shell::{history::Reloaded, inbox::Inbox, prelude::*},
    },
};

pub fn plugin(app: &mut App) {
    let find_a_match = (open_documents, begin_first_match.run_if(not(any_with_component::<MainMatch>))).chain();
    app.add_observer(reopen).add_systems(OnEnter(DUEL), find_a_match.after(show_main_match));
    app.add_systems(Update, open_documents.in_set(DUEL).run_if(in_state(DUEL)).in_set(Frame::Receive));
}

const RESUMED: &str = "Paused where you left it.";

/// Shows a finished match as a replay, or goes on with an unfinished one.
#[derive(Event)]
pub struct Reopen(pub KeptMatch);

fn open_documents(mut commands: Commands, mut inbox: ResMut<Inbox>, store: Res<Store>) {
    for document in inbox.take(DUEL) {
        let game = match document {
            Document::Replay(replay) => {
                keep_opened(&replay, &store);
                MatchBundle::replaying(*replay)
            }
            Document::Challenge(replay) => {
                keep_opened(&replay, &store);
                commands.spawn((MainMatch, MatchBundle::replaying((*replay).clone())));
                commands.trigger(OfferChallenge(*replay));
                continue;
            }
            Document::Match(replay) => MatchBundle::going_on_from(*replay),
            _ => continue,
        };
        let (waits, paused) = (game.setup.has_local_person(), StartsPaused("The match is paused for you."));
        commands.spawn(game).insert_if(paused, || waits).insert(MainMatch);
    }
}

/// Goes on with what was on show when the game was last closed. With nothing, or if the game starts in this scene, two
/// AIs begin. A page that is reloaded here shows its last match, even if that is over.
fn begin_first_match(
    mut commands: Commands,
    seeds: Res<Seeds>,
    store: Res<Store>,
    frames: Res<FrameCount>,
    reloaded: Option<Res<Reloaded>>,
) {
    let all = kept_matches(&store);
    let last = if reloaded.is_some() { all.first().cloned() } else { left_on_show(&all).filter(|_| frames.0 > 0) };
    match last.and_then(|kept| kept.reader(&store)().ok()) {
        Some(kept) => resume(&mut commands, kept),
        None => _ = commands.spawn((MainMatch, MatchBundle::new(MatchSetup::watching(seeds.next())))),
    }
}

/// If the wanted match is the scene's own, it comes back paused, with its bots and its place on the timeline.
fn reopen(
    wanted: On<Reopen>,
    mut commands: Commands,
    slots: Query<&ArchiveSlot>,
    store: Res<Store>,
    mut clock: ResMut<Clock>,
) {
    if slots.iter().any(|slot| slot.place.key() == Some(&wanted.0.file.key)) {
        clock.set_paused(DUEL, true);
        commands.trigger(Notice::news(RESUMED));
        return commands.trigger(Go(DUEL));
    }
    commands.spawn(Job::start("Opening the match", OneSlice::new(wanted.0.reader(&store)), |read, commands| {
        if let Some(kept) = commands.report(read) {
            resume(commands, kept);
        }
    }));
}

fn resume(commands: &mut Commands, (SavedMatch(game), slot): (SavedMatch, ArchiveSlot)) {
    let waits = !game.setup.is_replay();
    commands.spawn((game, slot)).insert_if(StartsPaused(RESUMED), || waits).insert(MainMatch);
}
