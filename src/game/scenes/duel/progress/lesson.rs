//! The first match, which teaches by doing. A step is passed only by what it asks for.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::record::Record;
use crate::{
    duel::{Arena, Incoming, LONGEST_MATCH, MatchEvent, Move, PerSide, Played, Position, Prospect, Shot, Side},
    game::{
        scenes::duel::{
            DUEL,
            matches::{
                Happened, LocalPerson, Match, MatchBegan, MatchData, MatchDataReadOnly, MatchSetup, OnShow, Orders,
                Phase, PlayerKind, Shown,
            },
            person::{Forecasts, Grip, PlayerHand},
        },
        shell::prelude::*,
    },
    pieces::Piece,
};

pub fn plugin(app: &mut App) {
    app.add_observer(begin_lesson).add_observer(watch_events);
}

/// Blocks cost what they do late in a match, when a few ships can empty a pool.
const BLOCK_PRICE: u32 = 4;
/// The age of the trainer's ship, in generations, at which the match waits for the pupil's block.
const WAIT_AT: u32 = 50;
/// By this age the trainer's ship has touched the line, unless it was stopped.
const STOPPED_BY: u32 = 170;
/// The trainer counts as drained once a light ship is sure to hit a core on this many rows.
const OPEN_ROWS: usize = 10;

/// On the lesson's match: the generations in which its steps were passed.
#[derive(Component, Clone, Default)]
pub struct Lesson(pub Vec<u32>);

#[derive(SystemParam)]
pub struct ShownLesson<'w, 's>(Query<'w, 's, &'static Lesson, With<OnShow>>);

impl ShownLesson<'_, '_> {
    pub fn step(&self, game: &Match) -> Option<Step> {
        self.0.single().ok()?.step(game)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    PickUp,
    Flip,
    Fire { has_fired: bool },
    Shield { is_placed: bool },
    Drain,
    Strike,
    Done,
}

impl Step {
    pub const TASKS: usize = 6;

    /// Says why a piece may not be picked up. Firing only one ship keeps the board clear for the trainer's.
    pub fn forbids_picking_up(self, piece: Piece) -> Option<&'static str> {
        match self {
            Step::PickUp | Step::Flip | Step::Fire { .. } if piece != Piece::light() => {
                Some("take the light ship for this step")
            }
            Step::Fire { has_fired: true } => Some("watch this one first"),
            Step::Shield { .. } if !piece.is_block() => Some("take the block for this step"),
            _ => None,
        }
    }

    pub fn forbids_playing(self) -> Option<&'static str> {
        matches!(self, Step::PickUp | Step::Flip).then_some("flip the ship first")
    }
}

impl Lesson {
    /// Returns the step to do now. There is none while the match is rewound, or once it is over.
    pub fn step(&self, game: &Match) -> Option<Step> {
        let (pupil, trainer) = (game.position().base(Side::Left), game.position().base(Side::Right));
        let is_shield = |played: &Played| Some(played.action) == pupil.shield(trainer, trainers_shot());
        (game.phase() == Phase::Live).then(|| match self.0.len() {
            0 => Step::PickUp,
            1 => Step::Flip,
            2 => Step::Fire { has_fired: self.first_shot(game, Side::Left).is_some() },
            3 => Step::Shield { is_placed: self.moves_in_step(game).any(is_shield) },
            4 => Step::Drain,
            5 => Step::Strike,
            _ => Step::Done,
        })
    }

    fn step_start(&self) -> u32 {
        self.0.last().copied().unwrap_or(0)
    }

    fn moves_in_step<'w>(&self, game: &Match<'w, '_>) -> std::slice::Iter<'w, Played> {
        game.timeline().moves_between(self.step_start().min(game.generation())..game.generation()).iter()
    }

    fn first_shot(&self, game: &Match, side: Side) -> Option<Played> {
        self.moves_in_step(game).copied().find(|played| played.side == side && played.is_shot())
    }

    fn pass(&mut self, game: &Match) {
        self.0.push(game.generation());
        debug!("the lesson is at {:?}", self.step(game));
    }
}

fn trainers_shot() -> Shot {
    Shot { ship: Piece::built_in("heavy"), row: 44, flipped: false }
}

/// The lesson is played in arsenal with full pools, dear blocks and no time limit.
pub fn setup(seed: u64) -> MatchSetup {
    let arena = Arena::arsenal().edited(|spec| {
        spec.name = "lesson".to_owned();
        (spec.ending.overtime_from, spec.ending.draw_at) = (LONGEST_MATCH, LONGEST_MATCH);
        let rules = &mut spec.left.supplies;
        (rules.block_price, rules.block_inflation, rules.first_reload) = (BLOCK_PRICE, None, [0, 0]);
        rules.stock = rules.most_stock().map(|most| [most, most]);
    });
    MatchSetup::new(&arena, PerSide { left: PlayerKind::Pupil, right: PlayerKind::Trainer }, seed)
}

/// Starts the lesson's steps. If the match has gone back, the steps that were passed later are to do again.
fn begin_lesson(began: On<MatchBegan>, mut commands: Commands, matches: Query<(MatchDataReadOnly, Option<&Lesson>)>) {
    if let Ok((game, lesson)) = matches.get(began.0)
        && game.setup().has_player(&PlayerKind::Pupil)
    {
        let passed = lesson.into_iter().flat_map(|lesson| &lesson.0).filter(|&&at| at <= game.generation());
        commands.entity(began.0).insert(Lesson(passed.copied().collect()));
    }
}

fn watch_events(
    happened: On<Happened>,
    mut commands: Commands,
    mut lessons: Query<(MatchData, &mut Lesson)>,
    mut record: ResMut<Record>,
) {
    let Ok((mut game, mut lesson)) = lessons.get_mut(happened.entity) else { return };
    match (lesson.step(&game.read()).filter(|_| happened.is_new), happened.event) {
        (_, MatchEvent::Decided(_)) => record.has_had_lesson = true,
        (Some(Step::Fire { .. }), MatchEvent::Blocked(Played { side: Side::Right, .. }))
        | (Some(Step::Strike), MatchEvent::CoreFell { side: Side::Right, .. }) => lesson.pass(&game.read()),
        (Some(Step::Shield { .. }), MatchEvent::Contact { side: Side::Left, .. }) => {
            game.go_back_to(lesson.step_start(), &mut commands);
            let news = "Your line was touched. Here it comes again: put the block on the marked place.";
            commands.trigger(Notice::news(news));
        }
        _ => {}
    }
}

pub fn follow_progress(
    game: Shown,
    mut lesson: Shown<&mut Lesson>,
    mut record: ResMut<Record>,
    pupil: Single<(&mut PlayerHand, &Forecasts)>,
    mut trainer: Single<&mut Orders, Without<LocalPerson>>,
) {
    let Some(step) = lesson.step(&game) else { return };
    let (position, (mut pupil, forecasts)) = (game.position(), pupil.into_inner());
    let attack = lesson.first_shot(&game, Side::Right);
    trainer.armed = (matches!(step, Step::Shield { .. }) && attack.is_none()).then(trainers_shot);
    let is_done = match step {
        Step::PickUp => pupil.grip == Grip::Ship,
        Step::Flip => matches!(pupil.aimed(&game, Side::Left), Some(Move::Fire(Shot { flipped: true, .. }))),
        Step::Shield { .. } => attack.is_some_and(|shot| game.generation() >= shot.generation + STOPPED_BY),
        Step::Drain => is_drained(position) || will_be_drained(forecasts),
        Step::Fire { .. } | Step::Strike | Step::Done => false,
    };
    if is_done {
        lesson.pass(&game);
    }
    let in_hand = pupil.piece(position, Side::Left).zip(lesson.step(&game));
    if in_hand.is_some_and(|(piece, step)| step.forbids_picking_up(piece).is_some()) {
        pupil.grip = Grip::Empty;
    }
    if step == Step::Flip && pupil.grip == Grip::Empty {
        lesson.0.clear();
    }
    if step == Step::Done && !record.has_had_lesson {
        record.has_had_lesson = true;
    }
}

/// Pauses once for each of the trainer's ships, so that a newcomer has time to read.
pub fn wait_for_shield(
    game: Shown,
    lesson: ShownLesson,
    pupil: Single<&PlayerHand>,
    mut clock: ResMut<Clock>,
    mut has_waited: Local<bool>,
) {
    let is_close = |ship: &Incoming| ship.shield.is_some() && game.generation() >= ship.shot.generation + WAIT_AT;
    let is_due =
        matches!(lesson.step(&game), Some(Step::Shield { .. })) && game.incoming(Side::Left).iter().any(is_close);
    if is_due && !*has_waited && pupil.grip == Grip::Empty {
        clock.set_paused(DUEL, true);
    }
    *has_waited = is_due;
}

fn is_drained(position: &Position) -> bool {
    position.has_contact(Side::Right) && !position.can_afford_block(Side::Right)
}

/// The ships in flight will drain the trainer if a light ship, which one block stops, is now sure to get through.
fn will_be_drained(forecasts: &Forecasts) -> bool {
    let Some((_, rows)) = forecasts.strip.get().filter(|&((ship, _), _)| ship == Piece::light()) else { return false };
    rows.iter().filter(|(_, row)| row.prospect == Prospect::CoreHit && row.strength == 1.0).count() >= OPEN_ROWS
}
