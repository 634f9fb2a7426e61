//! The first match, which teaches by doing.

use bevy::prelude::*;

use super::{
    commands::MatchCommand,
    current::{Happened, Match, MatchBegan, Phase},
    orders::Orders,
    players::Person,
    record::Record,
    setup::{MatchSetup, Seat},
};
use crate::{
    duel::{Arena, MatchEvent, PerSide, Played, Shot, Side},
    game::platform::store::Store,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<StepProgress>()
        .add_observer(|_: On<MatchBegan>, mut seen: ResMut<StepProgress>| *seen = default());
    app.add_observer(watch_events).add_observer(skip);
}

#[derive(Event)]
pub struct SkipLesson;

/// The first shot should miss the core, or the lesson would end early.
const PRACTICE_ROWS_END: i32 = 30;
const TRAINER_SHOT: Shot = Shot { row: 45, flipped: false };
/// In generations.
const TRAINER_PATIENCE: u32 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Aim,
    Flip,
    Fire,
    Defend,
    Shield,
    Win,
}

impl Step {
    pub const ALL: [Step; 6] = [Step::Aim, Step::Flip, Step::Fire, Step::Defend, Step::Shield, Step::Win];

    /// `None` unless the lesson is live.
    pub fn of(game: &Match) -> Option<Step> {
        let is_on = game.setup().has_seat(&Seat::Pupil) && game.phase() == Phase::Live;
        is_on.then(|| Step::ALL.get(game.checkpoints.len()).copied().unwrap_or(Step::Win))
    }

    pub fn text(self) -> &'static str {
        match self {
            Step::Aim => "You are on the left. Point at the upper part of the board, or hold W, to aim there.",
            Step::Flip => "Right-click, or press A, to flip your ship. A flipped ship crashes differently.",
            Step::Fire => "Click in the open field, or press D, to fire.",
            Step::Defend => {
                "A ship is coming! When it touches your danger line, your side drops a block by itself. Watch."
            }
            Step::Shield => {
                "Blocks are few, and you cannot fire while a line is touched. Click in your own zone, or press E, to \
                 place one early: just beside a ship's path, it stops the ship short of the line."
            }
            Step::Win => {
                "Now aim at the enemy core until the forecast says Core hit, and fire. Real opponents will block."
            }
        }
    }
}

pub fn setup(seed: u64) -> MatchSetup {
    MatchSetup::new(Arena::standard(), PerSide { left: Seat::Pupil, right: Seat::Trainer }, seed)
}

/// What has happened since the step began.
#[derive(Resource, Default)]
pub struct StepProgress {
    fired: bool,
    was_attacked: bool,
    blocked: bool,
}

fn watch_events(happened: On<Happened>, mut seen: ResMut<StepProgress>, mut record: ResMut<Record>, game: Res<Match>) {
    match happened.event {
        _ if !happened.is_new || !game.setup().has_seat(&Seat::Pupil) => {}
        MatchEvent::Fired(Played { side: Side::Left, .. }) => seen.fired = true,
        MatchEvent::Blocked(Played { side: Side::Left, .. }) => seen.blocked = true,
        MatchEvent::Contact { side: Side::Left, .. } => seen.was_attacked = true,
        MatchEvent::Decided(_) => record.has_had_lesson = true,
        _ => {}
    }
}

pub fn follow_progress(
    mut game: ResMut<Match>,
    mut seen: ResMut<StepProgress>,
    pupil: Single<&Orders, With<Person>>,
    mut trainer: Single<&mut Orders, Without<Person>>,
) {
    let Some(step) = Step::of(&game) else { return };
    let is_done = match step {
        Step::Aim => pupil.aim.row < PRACTICE_ROWS_END,
        Step::Flip => pupil.aim.flipped,
        Step::Fire => seen.fired,
        Step::Defend => seen.was_attacked && seen.blocked && !game.position().has_contact(Side::Left),
        Step::Shield => seen.blocked,
        Step::Win => false,
    };
    // The trainer fires again if its ship was shot down on the way.
    let is_idle = !game.recent_moves(TRAINER_PATIENCE).iter().any(|played| played.side == Side::Right);
    trainer.armed = (step == Step::Defend && is_idle && !is_done).then_some(TRAINER_SHOT);
    if is_done {
        let generation = game.generation();
        game.checkpoints.push(generation);
        *seen = default();
    }
}

fn skip(_: On<SkipLesson>, mut commands: Commands, mut record: ResMut<Record>, game: Res<Match>, store: Res<Store>) {
    record.has_had_lesson = true;
    store.discard(game.place.clone());
    commands.trigger(MatchCommand::Next);
}
