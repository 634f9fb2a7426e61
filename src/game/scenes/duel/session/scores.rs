//! Counts results: the running score of a series, and the record.

use bevy::prelude::*;

use super::{
    current::{Happened, Match, MatchBegan},
    ladder::Rung,
    record::{Record, Victory},
    setup::Seat,
};
use crate::{
    duel::{MatchEvent, PerSide},
    game::{platform::kept, scenes::duel::DUEL, shell::settings::Settings},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(kept::plugin::<Record>).init_resource::<Score>();
    app.add_observer(follow_series.run_if(in_state(DUEL))).add_observer(count_result);
}

/// It runs for as long as the same players meet in the same arena.
#[derive(Resource, Default)]
pub struct Score {
    pub wins: PerSide<u32>,
    series: Option<(String, PerSide<Seat>)>,
    last_seed: Option<u64>,
}

fn follow_series(_: On<MatchBegan>, mut score: ResMut<Score>, game: Res<Match>) {
    let series = Some((game.setup().arena.name().to_owned(), game.setup().seats.clone()));
    if score.series != series {
        *score = Score { series, ..default() };
    }
}

fn count_result(
    happened: On<Happened>,
    mut game: ResMut<Match>,
    mut score: ResMut<Score>,
    mut record: ResMut<Record>,
    settings: Res<Settings>,
) {
    let Happened { event: MatchEvent::Decided(verdict), is_new: true } = *happened else { return };
    game.has_shown_strip |= game.aids(&settings).strip;
    let setup = game.setup();
    debug!("decided at generation {}: {verdict:?}", game.timeline().length());
    // Between AIs, a rematch is the same match again.
    if !setup.counts || score.last_seed.replace(setup.seed) == Some(setup.seed) && !setup.has_person() {
        return;
    }
    if let Some(winner) = verdict.winner() {
        score.wins[winner] += 1;
    }
    if let Some((person, opponent)) = setup.person_and_ai() {
        let has_climbed = Rung::of(setup).is_some() && verdict.winner() == Some(person);
        let victory = has_climbed.then_some(if game.has_shown_strip { Victory::Aided } else { Victory::Unaided });
        record.add(person, opponent, verdict, victory);
    }
}
