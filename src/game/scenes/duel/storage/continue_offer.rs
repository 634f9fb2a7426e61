//! Tells the main menu which match Continue goes on with.

use bevy::prelude::*;

use super::{
    archive::{KeptMatch, PLAYED, PLAYING, kept_matches, left_on_show},
    opening::Reopen,
};
use crate::{
    duel::Summary,
    game::{
        scenes::duel::{matches::PlayerKind, progress::Record},
        shell::{menus::main_menu::ContinueOffer, prelude::*},
    },
    text::grouped,
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(MAIN_MENU), offer_to_continue);
}

/// The match that the main menu describes, which is the one that Continue opens.
#[derive(Resource)]
struct Offered(Option<KeptMatch>);

static CONTINUE: Action = Action::new("Continue", &[], |world| {
    if let Some(kept) = world.resource::<Offered>().0.clone() {
        world.trigger(Reopen(kept));
    }
});

/// A person's own match comes first, unless they have finished another since. A lesson that is done is not offered.
fn match_to_continue(store: &Store, record: &Record) -> Option<(KeptMatch, Summary)> {
    let with_summary = |kept: KeptMatch| {
        let summary = kept.summary(store)?;
        (!record.has_had_lesson || summary.players.right != PlayerKind::Trainer.name()).then_some((kept, summary))
    };
    let all = kept_matches(store);
    let since_last_result = all.iter().take_while(|kept| kept.shelf != PLAYED);
    let own = since_last_result.filter(|kept| kept.shelf == PLAYING).cloned().find_map(with_summary);
    own.or_else(|| with_summary(left_on_show(&all)?))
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
