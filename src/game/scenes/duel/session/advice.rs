//! Tells the main menu where to begin, how far up the ladder the player is, and which match to go on with.

use bevy::prelude::*;

use super::{
    archive::{KeptMatch, PLAYED, PLAYING, Reopen, kept_matches, left_on_show},
    ladder::{LADDER, Rung},
    record::Record,
    setup::Seat,
};
use crate::{
    duel::Summary,
    game::{
        platform::store::Store,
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
    let (watch, play) = match Rung::to_beat(&record) {
        _ if !record.has_had_lesson => ("Start here", "Then a short lesson".to_owned()),
        None => ("Two AIs fight", format!("All {} beaten", LADDER.len())),
        Some(rung) => ("Two AIs fight", format!("Rung {}: {}", rung.number(), capitalised(rung.opponent.name()))),
    };
    commands.trigger(Advice { label: "Watch", text: watch.to_owned() });
    commands.trigger(Advice { label: "Play", text: play });
}

/// The match that the main menu describes, which is the one that Continue opens.
#[derive(Resource)]
struct Offered(Option<KeptMatch>);

static CONTINUE: Action = Action::new("Continue", &[], |world| {
    if let Some(kept) = world.resource::<Offered>().0.clone() {
        world.trigger(Reopen(kept));
    }
});

/// A person's own comes first, unless they have finished another since. A lesson that is done is no match.
fn match_to_continue(store: &Store, record: &Record) -> Option<(KeptMatch, Summary)> {
    let with_summary = |kept: KeptMatch| {
        let summary = kept.summary(store)?;
        (!record.has_had_lesson || summary.players.right != Seat::Trainer.name()).then_some((kept, summary))
    };
    let since_last_result = kept_matches(store).into_iter().take_while(|kept| kept.shelf != PLAYED);
    let own = since_last_result.filter(|kept| kept.shelf == PLAYING).find_map(with_summary);
    own.or_else(|| with_summary(left_on_show(store)?))
}

fn offer_to_continue(mut commands: Commands, mut offer: ResMut<ContinueOffer>, store: Res<Store>, record: Res<Record>) {
    let offered = match_to_continue(&store, &record);
    let describe = |(kept, summary): &(KeptMatch, Summary)| match kept.players_and_arena(summary) {
        players if kept.is_unfinished() => format!("{players}, at generation {}", grouped(summary.generations)),
        players => format!("A replay: {players}"),
    };
    offer.0 = offered.as_ref().map(|offered| (describe(offered), &CONTINUE));
    commands.insert_resource(Offered(offered.map(|(kept, _)| kept)));
}
