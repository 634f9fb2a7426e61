//! Keeps the match's odds and its chronicle up with it.

use bevy::prelude::*;

use super::{
    components::{Match, MatchBegan, MatchDataReadOnly, Shown},
    setup::PlayerKind,
    showing::MainMatch,
};
use crate::{
    duel::{Chronicle, Odds, left_sides_chance},
    game::{platform::system::threads::Task, scenes::duel::DUEL, shell::prelude::*},
};

pub fn plugin(app: &mut App) {
    app.add_observer(begin_story).stay_awake_while(|story: Shown<&Story>| story.estimating.is_some());
    app.add_systems(Update, follow_match.in_set(DUEL).after(Frame::Derive).before(Frame::Camera));
}

/// The generations that the chronicle reads in one frame. They take about a millisecond for each hundred.
const READING: u32 = 600;

/// The demo has no story. Nor has the lesson, whose trainer does not play to win.
#[derive(Component)]
pub struct Story {
    pub odds: Odds,
    pub chronicle: Chronicle,
    /// The estimate that is being worked out, and the generation that it is for.
    estimating: Option<(u32, Task<f32>)>,
}

impl Story {
    /// Returns the generation after which the winner stayed ahead, once it is known. A draw or a forfeit has none.
    pub fn turning_point(&self, game: &Match) -> Option<u32> {
        let verdict = game.timeline().verdict().filter(|_| !game.timeline().is_forfeited())?;
        self.odds.turning_point(verdict.winner()?, game.timeline().length())
    }
}

fn begin_story(began: On<MatchBegan>, mut commands: Commands, matches: Query<MatchDataReadOnly, With<MainMatch>>) {
    if let Some(game) = matches.get(began.0).ok().filter(|game| !game.setup().has_player(&PlayerKind::Trainer)) {
        let story = Story { odds: default(), chronicle: Chronicle::new(game.timeline()), estimating: None };
        commands.entity(began.0).insert(story);
    }
}

fn follow_match(game: Shown, mut story: Shown<&mut Story>) {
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
