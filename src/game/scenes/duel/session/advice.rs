//! Tells the main menu where to begin, how far up the ladder the player is, and which match to go on with.

use bevy::prelude::*;

use super::{
    archive::{KeptMatch, PLAYED, PLAYING, Reopen, WATCHING, players_and_arena},
    ladder::{LADDER, Rung},
    record::Record,
    setup::Seat,
};
use crate::{
    game::{
        platform::{shelf::Shelved, store::Store},
        shell::{
            action::Action,
            menus::menu::{Advice, ContinueOffer},
            scene::MAIN_MENU,
        },
    },
    text::{capitalised, grouped},
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(MAIN_MENU), (advise, offer_to_continue));
}

fn advise(mut commands: Commands, record: Res<Record>) {
    let rung = Rung::reached(&record);
    let (watch, play) = match record.against(rung.opponent).victory {
        _ if !record.has_had_lesson => ("Start here", "Then a short lesson".to_owned()),
        Some(_) => ("Two AIs fight", format!("All {} beaten", LADDER.len())),
        None => ("Two AIs fight", format!("Rung {}: {}", rung.number(), capitalised(rung.opponent.name()))),
    };
    commands.trigger(Advice { label: "Watch", text: watch.to_owned() });
    commands.trigger(Advice { label: "Play", text: play });
}

static CONTINUE: Action = Action::new("Continue", &[], |world| {
    if let Some(kept) = match_to_continue(world.resource(), world.resource()) {
        world.trigger(Reopen(kept));
    }
});

/// A person's own comes first, unless they have finished another since. A lesson that is done is no match.
fn match_to_continue(store: &Store, record: &Record) -> Option<KeptMatch> {
    let newest = |shelf| store.list(shelf).into_iter().next();
    let is_old_lesson = |file: &Shelved| {
        let summary = || KeptMatch { file: file.clone(), is_finished: false }.summary(store);
        record.has_had_lesson && summary().is_some_and(|summary| summary.players.right == Seat::Trainer.name())
    };
    let own = store
        .list(PLAYING)
        .into_iter()
        .find(|file| !is_old_lesson(file))
        .filter(|left| newest(PLAYED).is_none_or(|finished| finished.time < left.time));
    own.or_else(|| newest(WATCHING)).map(|file| KeptMatch { file, is_finished: false })
}

fn offer_to_continue(mut offer: ResMut<ContinueOffer>, store: Res<Store>, record: Res<Record>) {
    let summary = match_to_continue(&store, &record).and_then(|kept| kept.summary(&store));
    let describe = |summary| format!("{}, at generation {}", players_and_arena(&summary), grouped(summary.generations));
    offer.0 = summary.map(|summary| (describe(summary), &CONTINUE));
}
