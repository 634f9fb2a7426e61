//! Counts results: the running score of a series, and the record.

use bevy::prelude::*;

use super::record::Record;
use crate::{
    duel::{MatchEvent, PerSide},
    game::{
        platform::kept,
        scenes::duel::matches::{Happened, MainMatch, MatchBegan, MatchDataReadOnly, MatchSetup, PlayerKind},
    },
};

pub fn plugin(app: &mut App) {
    app.add_plugins(kept::plugin::<Record>).init_resource::<Score>();
    app.add_observer(follow_series).add_observer(count_result);
}

/// The wins of a series, which lasts for as long as the same players meet in the same arena.
#[derive(Resource, Default)]
pub struct Score {
    pub wins: PerSide<u32>,
    series: Option<(String, PerSide<PlayerKind>)>,
    last_seed: Option<u64>,
}

fn follow_series(began: On<MatchBegan>, mut score: ResMut<Score>, setups: Query<&MatchSetup, With<MainMatch>>) {
    let Ok(setup) = setups.get(began.0) else { return };
    let series = Some((setup.arena.name().to_owned(), setup.players.clone()));
    if score.series != series {
        *score = Score { series, ..default() };
    }
}

fn count_result(
    happened: On<Happened>,
    matches: Query<MatchDataReadOnly, With<MainMatch>>,
    mut score: ResMut<Score>,
    mut record: ResMut<Record>,
) {
    let Happened { event: MatchEvent::Decided(verdict), is_new: true, entity } = *happened else { return };
    let Ok(game) = matches.get(entity) else { return };
    let setup = game.setup();
    debug!("decided at generation {}: {verdict:?}", game.timeline().length());
    // Between AIs, a rematch is the same match again, so it is not counted twice.
    if !setup.counts || score.last_seed.replace(setup.seed) == Some(setup.seed) && !setup.has_local_person() {
        return;
    }
    if let Some(winner) = verdict.winner() {
        score.wins[winner] += 1;
    }
    // The sides of a mission are seldom equal, so it says little about the AI.
    if let Some((person, opponent)) = setup.person_and_ai().filter(|_| setup.occasion.is_none()) {
        record.add(person, opponent, verdict);
    }
}
