//! The lesson, which teaches by doing. How far a step has come is read from its match, so it cannot disagree with it.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{record::Record, steps::Step};
use crate::{
    duel::{Card, Deed, Flight, Side},
    game::{
        scenes::duel::{
            DUEL,
            matches::{LocalPerson, Match, MatchData, OnShow, Orders, Phase, PlayerKind, Shown, Story},
            person::{Grip, PlayerHand},
        },
        shell::prelude::*,
    },
};

/// The generations after its launch at which the match waits for the trainer's ship to be answered.
const WAIT_AT: u32 = 16;
/// The match waits for a purge once that ship's nose has come to this depth.
const PURGE_DEPTH: i64 = 38;
/// By this generation the trainer's ship has done whatever it will.
const ATTACK_OVER: u32 = 220;
/// The trainer is drained with no more blocks than this.
const DRAINED: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson {
    pub step: Step,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The pupil has a move to make.
    Act,
    /// A ship or a block of the pupil's has yet to do its work.
    Watch,
    Done,
}

#[derive(SystemParam)]
pub struct ShownLesson<'w, 's>(Query<'w, 's, &'static Story, With<OnShow>>);

impl ShownLesson<'_, '_> {
    /// There is no lesson while the match is rewound, or once it is over.
    pub fn of(&self, game: &Match) -> Option<Lesson> {
        let is_live = game.phase() == Phase::Live && game.setup().has_player(&PlayerKind::Pupil);
        let (step, position) = (Step::of_arena(&game.setup().arena).filter(|_| is_live)?, game.position());
        let feats = self.0.single().ok()?.chronicle.feats(game.generation());
        let has_done =
            |is_wanted: fn(Deed) -> bool| feats.iter().any(|feat| feat.side == Side::Left && is_wanted(feat.deed));
        let is_done = match step {
            Step::Fire => game.timeline().totals(Side::Right).1 > 0,
            Step::Meet => has_done(|deed| matches!(deed, Deed::Met { .. })),
            Step::Shield => has_done(|deed| matches!(deed, Deed::Shielded { .. })),
            Step::Purge => has_done(|deed| matches!(deed, Deed::Purged { in_time: true, .. })),
            Step::Drain => position.blocks(Side::Right) <= Some(DRAINED),
            Step::Finish => position.fallen_cores(Side::Right) > 0,
        };
        let has_ship_out = position.incoming(Side::Right).next().is_some() || position.has_contact(Side::Right);
        let is_answered = |ship: Flight| ship.is_being_met(position) || ship.is_shielded(position);
        let has_acted = match step.attack() {
            Some(_) => game.timeline().totals(Side::Right).0 > 0 && position.incoming(Side::Left).all(is_answered),
            None => has_ship_out || step == Step::Finish && position.danger_to_cores(Side::Right, 30).is_some(),
        };
        let stage = if has_acted { Stage::Watch } else { Stage::Act };
        Some(Lesson { step, stage: if is_done { Stage::Done } else { stage } })
    }
}

impl Lesson {
    /// Says why a card may not be picked up.
    pub fn forbids(self, card: Card) -> Option<&'static str> {
        match self.stage {
            Stage::Done => Some("this step is done"),
            _ if card != self.step.card() => Some("this step is for another card"),
            Stage::Watch if self.step == Step::Fire => Some("watch this one first"),
            _ => None,
        }
    }
}

/// Has the trainer attack, and starts the step again if the attack gets through.
pub fn follow_progress(
    mut commands: Commands,
    mut game: Shown<MatchData>,
    lesson: ShownLesson,
    mut record: ResMut<Record>,
    mut pupil: Single<&mut PlayerHand>,
    mut trainer: Single<&mut Orders, Without<LocalPerson>>,
) {
    let now = game.read();
    let Some(lesson @ Lesson { step, stage }) = lesson.of(&now) else { return };
    let (position, is_defence) = (now.position(), step.attack().is_some() && stage != Stage::Done);
    trainer.armed = step.attack().filter(|_| now.timeline().totals(Side::Right).0 == 0);
    if pupil.card(position, Side::Left).is_some_and(|card| lesson.forbids(card).is_some()) {
        pupil.grip = Grip::Empty;
    }
    if step.next().is_none() && stage == Stage::Done && !record.has_had_lesson {
        record.has_had_lesson = true;
    }
    let is_hit = position.fallen_cores(Side::Left) > 0 || step != Step::Purge && position.has_contact(Side::Left);
    if is_defence && (is_hit || now.generation() >= ATTACK_OVER) {
        game.go_back_to(0, &mut commands);
        commands.trigger(Notice::news("That did not do it. Here it comes again."));
    }
}

/// Pauses once for each of the trainer's ships, so that a newcomer has time to read.
pub fn wait_for_answer(game: Shown, lesson: ShownLesson, mut clock: ResMut<Clock>, mut has_waited: Local<bool>) {
    let (position, lesson) = (game.position(), lesson.of(&game));
    let is_due = lesson.is_some_and(|lesson| {
        position.incoming(Side::Left).any(|ship| match lesson.step {
            Step::Purge => ship.distance(position) <= PURGE_DEPTH,
            _ => game.generation() >= ship.launch.generation + WAIT_AT,
        })
    });
    if is_due && !*has_waited && lesson.is_some_and(|lesson| lesson.stage == Stage::Act) {
        debug!("the lesson waits");
        clock.set_paused(DUEL, true);
    }
    *has_waited = is_due;
}
