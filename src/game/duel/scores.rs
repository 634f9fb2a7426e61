//! The running score of a series, and a person's lasting record against each AI.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::bout::{Bout, BoutBegan, Decided, Lineup, Occasion, Player};
use crate::{
    duel::{PerSide, Strategy, Verdict},
    game::{
        Frame,
        scene::Scene,
        storage::{self, Folder, Stored},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(storage::keep::<Record>).init_resource::<Score>().add_observer(follow_series);
    app.add_systems(
        Update,
        count_result.run_if(on_message::<Decided>.and_then(in_state(Scene::Duel))).in_set(Frame::Input),
    );
}

/// It runs for as long as the same players meet in the same arena.
#[derive(Resource, Default)]
pub struct Score {
    pub wins: PerSide<u32>,
    series: Option<Lineup>,
    last_counted: Option<Lineup>,
}

#[derive(Resource, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    had_lesson: bool,
    /// By the AI's name.
    against: BTreeMap<String, Results>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Results {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

impl Stored for Record {
    const FOLDER: Folder = Folder::Data;
    const FILE: &str = "record.json";
    const VERSION: u64 = 1;
}

impl Record {
    pub fn has_had_lesson(&self) -> bool {
        self.had_lesson
    }

    pub fn finish_lesson(&mut self) {
        self.had_lesson = true;
    }

    pub fn against(&self, strategy: Strategy) -> Results {
        self.against.get(strategy.name()).copied().unwrap_or_default()
    }
}

fn follow_series(_: On<BoutBegan>, mut score: ResMut<Score>, bout: Res<Bout>) {
    let series = Some(Lineup { seed: 0, ..bout.lineup() });
    if bout.occasion() != Occasion::Demo && score.series != series {
        *score = Score { series, ..default() };
    }
}

fn count_result(bout: Res<Bout>, mut score: ResMut<Score>, mut record: ResMut<Record>) {
    let (lineup, Some(verdict)) = (bout.lineup(), bout.timeline().verdict()) else { return };
    if bout.occasion() == Occasion::Lesson {
        record.finish_lesson();
    }
    // Between AIs, a rematch is the same match again.
    if bout.occasion() != Occasion::Match || score.last_counted.replace(lineup) == Some(lineup) && !lineup.has_person()
    {
        return;
    }
    if let Verdict::Won(winner) = verdict {
        score.wins[winner] += 1;
    }
    for side in lineup.people() {
        if let Player::Ai(strategy) = lineup.players[side.enemy()] {
            let results = record.against.entry(strategy.name().to_owned()).or_default();
            let count = match verdict {
                Verdict::Won(winner) if winner == side => &mut results.wins,
                Verdict::Won(_) => &mut results.losses,
                Verdict::Draw => &mut results.draws,
            };
            *count = count.saturating_add(1);
        }
    }
}
