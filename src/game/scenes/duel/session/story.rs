//! Keeps the match's odds and its chronicle up with it.

use bevy::prelude::*;

use super::{
    current::{Match, MatchBegan},
    setup::Seat,
};
use crate::{
    duel::{Chronicle, Odds, left_sides_chance},
    game::{
        platform::system::threads::Task,
        scenes::duel::DUEL,
        shell::{idle::StayAwake, scene::Scene},
    },
};

pub fn plugin(app: &mut App) {
    app.add_observer(begin_story);
    app.stay_awake_while(|story: Option<Res<Story>>, scene: Res<State<Scene>>| {
        **scene == DUEL && story.is_some_and(|story| story.estimating.is_some())
    });
}

/// Generations that are read in one frame, which take about a millisecond for each hundred.
const READING: u32 = 600;

#[derive(Resource)]
pub struct Story {
    pub odds: Odds,
    pub chronicle: Chronicle,
    /// With the generation that it is for.
    estimating: Option<(u32, Task<f32>)>,
}

impl Story {
    fn of(game: &Match) -> Self {
        Self { odds: default(), chronicle: Chronicle::new(game.timeline()), estimating: None }
    }

    /// `None` for a draw or a forfeit, and until it is known.
    pub fn turning_point(&self, game: &Match) -> Option<u32> {
        let verdict = game.timeline().verdict().filter(|_| !game.timeline().is_forfeited())?;
        self.odds.turning_point(verdict.winner()?, game.timeline().length())
    }
}

fn begin_story(_: On<MatchBegan>, mut commands: Commands, game: Res<Match>) {
    commands.insert_resource(Story::of(&game));
}

/// The lesson has none, as its trainer does not play to win.
pub fn is_told(game: Option<Res<Match>>) -> bool {
    game.is_some_and(|game| !game.setup().has_seat(&Seat::Trainer))
}

pub fn follow_match(mut story: ResMut<Story>, game: Res<Match>) {
    let timeline = game.timeline();
    story.chronicle.read(timeline, READING);
    if let Some((generation, mut task)) = story.estimating.take() {
        match task.check() {
            Some(chance) => story.odds.insert(generation, chance),
            None => return story.estimating = Some((generation, task)),
        }
    }
    story.estimating = story.odds.wanted(game.generation(), timeline.length()).map(|generation| {
        let estimate = left_sides_chance(timeline.at(generation).position().clone(), game.setup().seed);
        (generation, Task::spawn(estimate))
    });
}
