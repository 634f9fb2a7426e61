//! Keeps the match's odds and its chronicle up with it.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;

use super::{
    components::{MatchBegan, MatchDataReadOnly, Shown},
    showing::MainMatch,
};
use crate::{
    duel::{Chronicle, Downfall, Feat, Odds, Timeline, left_sides_chance},
    game::{platform::system::threads::Task, scenes::duel::DUEL, shell::prelude::*},
};

pub fn plugin(app: &mut App) {
    app.add_observer(begin_story).stay_awake_while(|story: Shown<&Story>| story.estimating.is_some());
    app.add_systems(
        Update,
        (follow_match, estimate_odds).chain().in_set(DUEL).after(Frame::Derive).before(Frame::Camera),
    );
}

/// The generations that the chronicle reads in one frame. They take about a millisecond for each hundred.
const READING: u32 = 600;

/// A feat that was done longer ago than this many generations is not news.
const NEWS_TIME: u32 = 30;

/// The match on show has come to a feat.
#[derive(Event)]
pub struct Achieved(pub Feat);

/// The demo has no story.
#[derive(Component)]
pub struct Story {
    /// Where there are fleets a match is judged by eye, and has no odds.
    pub odds: Option<Odds>,
    pub chronicle: Chronicle,
    /// The estimate that is being worked out, and the generation that it is for.
    estimating: Option<(u32, Task<f32>)>,
    /// The generation that was on show in the last frame.
    told_to: u32,
    downfall: OnceLock<Option<Arc<Downfall>>>,
}

impl Story {
    /// Says why the loser's last core fell. Ask only once the match is decided, since the answer is kept.
    pub fn downfall(&self, timeline: &Timeline) -> Option<&Arc<Downfall>> {
        self.downfall.get_or_init(|| Downfall::of(timeline).map(Arc::new)).as_ref()
    }
}

fn begin_story(began: On<MatchBegan>, mut commands: Commands, matches: Query<MatchDataReadOnly, With<MainMatch>>) {
    if let Ok(game) = matches.get(began.0) {
        let (odds, chronicle) = ((!game.setup().arena.has_fleets()).then(default), Chronicle::new(game.timeline()));
        commands.entity(began.0).insert(Story {
            odds,
            chronicle,
            estimating: None,
            told_to: game.generation(),
            downfall: default(),
        });
    }
}

fn follow_match(mut commands: Commands, game: Shown, mut story: Shown<&mut Story>) {
    let now = game.generation();
    story.chronicle.read(game.timeline(), READING);
    let told_to = std::mem::replace(&mut story.told_to, now).max(now.saturating_sub(NEWS_TIME));
    let news = story.chronicle.feats(now).iter().filter(|feat| feat.generation > told_to);
    news.for_each(|&feat| commands.trigger(Achieved(feat)));
}

fn estimate_odds(game: Shown, mut story: Shown<&mut Story>) {
    let (Story { odds: Some(odds), estimating, .. }, timeline) = (&mut **story, game.timeline()) else { return };
    if let Some((generation, mut task)) = estimating.take() {
        match task.check() {
            Some(chance) => odds.insert(generation, chance),
            None => return *estimating = Some((generation, task)),
        }
    }
    *estimating = odds.wanted(game.generation(), timeline.length()).map(|generation| {
        let estimate = left_sides_chance(timeline.at(generation).position().clone(), game.setup().seed);
        (generation, Task::spawn(estimate))
    });
}
