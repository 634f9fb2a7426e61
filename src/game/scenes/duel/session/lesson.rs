//! The first match, which teaches by doing. A step is passed only by what it asks for.

use bevy::prelude::*;

use super::{
    commands::StartMatch,
    current::{Happened, Match, MatchBegan, Phase},
    forecasts::Forecasts,
    hand::{Grip, PlayerHand},
    orders::Orders,
    players::Person,
    record::Record,
    setup::{MatchSetup, Seat},
};
use crate::{
    duel::{Arena, Incoming, LONGEST_MATCH, MatchEvent, Move, PerSide, Played, Position, Prospect, Shot, Side},
    game::{
        platform::{notice::Notice, store::Store},
        scenes::duel::DUEL,
        shell::clock::Clock,
    },
    pieces::Piece,
};

pub fn plugin(app: &mut App) {
    app.add_observer(watch_events).add_observer(leave);
}

/// Goes on to the ladder.
#[derive(Event)]
pub struct LeaveLesson;

/// As late in a match, when a few ships can empty a pool.
const BLOCK_PRICE: u32 = 4;
const TRAINER_SHOT: Shot = Shot { ship: Piece::HEAVY, row: 44, flipped: false };
/// The age of the trainer's ship, in generations, at which the match waits for the pupil's block.
const WAIT_AT: u32 = 50;
/// By this age it has touched the line, unless it was stopped.
const STOPPED_BY: u32 = 170;
const OPEN_ROWS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    PickUp,
    Flip,
    Fire,
    Shield,
    Drain,
    Strike,
    Done,
}

impl Step {
    pub const TASKS: [Step; 6] = [Step::PickUp, Step::Flip, Step::Fire, Step::Shield, Step::Drain, Step::Strike];

    /// `None` unless the lesson is live.
    pub fn of(game: &Match) -> Option<Step> {
        let is_on = game.setup().has_seat(&Seat::Pupil) && game.phase() == Phase::Live;
        is_on.then(|| Step::TASKS.get(game.checkpoints.len()).copied().unwrap_or(Step::Done))
    }
}

/// One ship at a time keeps the board clear for the trainer's.
pub fn may_pick_up(game: &Match, piece: Piece) -> Result<(), &'static str> {
    match Step::of(game) {
        Some(Step::PickUp | Step::Flip | Step::Fire) if piece != Piece::LIGHT => {
            Err("take the light ship for this step")
        }
        Some(Step::Fire) if has_fired(game) => Err("watch this one first"),
        Some(Step::Shield) if piece != Piece::BLOCK => Err("take the block for this step"),
        _ => Ok(()),
    }
}

pub fn may_play_piece(game: &Match) -> Result<(), &'static str> {
    if matches!(Step::of(game), Some(Step::PickUp | Step::Flip)) { Err("flip the ship first") } else { Ok(()) }
}

pub fn has_fired(game: &Match) -> bool {
    shot_in_this_step(game, Side::Left).is_some()
}

/// Arsenal with full pools, dear blocks and no clock.
pub fn setup(seed: u64) -> MatchSetup {
    let mut arena = Arena::arsenal().clone();
    arena.layout.name = "lesson".to_owned();
    let rules = &mut arena.rules;
    (rules.block_price, rules.block_inflation, rules.first_reload) = (BLOCK_PRICE, None, [0, 0]);
    (rules.overtime_from, rules.draw_at) = (LONGEST_MATCH, LONGEST_MATCH);
    rules.stock = rules.most_stock().map(|most| [most, most]);
    MatchSetup::new(&arena, PerSide { left: Seat::Pupil, right: Seat::Trainer }, seed)
}

/// A side's first shot since the step began.
fn shot_in_this_step(game: &Match, side: Side) -> Option<Played> {
    let moves = game.timeline().moves_between(step_start(game)..game.generation());
    moves.iter().copied().find(|played| played.side == side && played.is_shot())
}

/// Whether the trainer's ship is about to run into the pupil's block.
pub fn has_shielded(game: &Match) -> bool {
    let shield = game.position().placement(Side::Left, game.position().field().shield(Side::Left, TRAINER_SHOT));
    let moves = game.timeline().moves_between(step_start(game)..game.generation());
    moves.iter().any(|played| played.placement == shield)
}

fn step_start(game: &Match) -> u32 {
    game.checkpoints.last().copied().unwrap_or(0)
}

fn pass(game: &mut Match) {
    game.checkpoints.push(game.generation());
    debug!("the lesson is at {:?}", Step::of(game));
}

fn watch_events(happened: On<Happened>, mut commands: Commands, mut game: ResMut<Match>, mut record: ResMut<Record>) {
    if matches!(happened.event, MatchEvent::Decided(_)) && game.setup().has_seat(&Seat::Pupil) {
        record.has_had_lesson = true;
    }
    let Some(step) = Step::of(&game).filter(|_| happened.is_new) else { return };
    match (step, happened.event) {
        (Step::Fire, MatchEvent::Blocked(Played { side: Side::Right, .. })) => pass(&mut game),
        (Step::Strike, MatchEvent::CoreFell { side: Side::Right, .. }) => pass(&mut game),
        (Step::Shield, MatchEvent::Contact { side: Side::Left, .. }) => {
            let start = step_start(&game);
            game.go_back_to(start);
            commands.trigger(MatchBegan);
            commands.trigger(Notice::news(
                "Your line was touched. Here it comes again: put the block on the marked place.",
            ));
        }
        _ => {}
    }
}

pub fn follow_progress(
    mut game: ResMut<Match>,
    mut record: ResMut<Record>,
    pupil: Single<(&mut PlayerHand, &Forecasts)>,
    mut trainer: Single<&mut Orders, Without<Person>>,
) {
    let Some(step) = Step::of(&game) else { return };
    let (position, (mut pupil, forecasts)) = (game.position(), pupil.into_inner());
    let attack = shot_in_this_step(&game, Side::Right).filter(|_| step == Step::Shield);
    let attack_age = attack.map_or(0, |shot| game.generation() - shot.generation);
    trainer.armed = (step == Step::Shield && attack.is_none()).then_some(TRAINER_SHOT);
    let is_done = match step {
        Step::PickUp => pupil.grip == Grip::Ship,
        Step::Flip => matches!(pupil.aimed(&game, Side::Left), Some(Move::Fire(Shot { flipped: true, .. }))),
        Step::Shield => attack_age >= STOPPED_BY,
        Step::Drain => is_drained(position) || will_be_drained(forecasts),
        Step::Fire | Step::Strike | Step::Done => false,
    };
    if is_done {
        pass(&mut game);
    }
    if pupil.piece(game.position(), Side::Left).is_some_and(|piece| may_pick_up(&game, piece).is_err()) {
        pupil.grip = Grip::Empty;
    }
    if step == Step::Flip && pupil.grip == Grip::Empty {
        game.checkpoints.clear();
    }
    if step == Step::Done && !record.has_had_lesson {
        record.has_had_lesson = true;
    }
}

/// Pauses once for each of the trainer's ships, so that a newcomer has time to read.
pub fn wait_for_shield(
    game: Res<Match>,
    pupil: Single<&PlayerHand>,
    mut clock: ResMut<Clock>,
    mut has_waited: Local<bool>,
) {
    let is_close = |ship: &Incoming| ship.shield.is_some() && game.generation() >= ship.shot.generation + WAIT_AT;
    let is_due = Step::of(&game) == Some(Step::Shield) && game.incoming(Side::Left).iter().any(is_close);
    if is_due && !*has_waited && pupil.grip == Grip::Empty {
        clock.set_paused(DUEL, true);
    }
    *has_waited = is_due;
}

fn is_drained(position: &Position) -> bool {
    position.has_contact(Side::Right) && !position.can_afford(Side::Right, Piece::BLOCK)
}

/// The ships in flight will do it if a light ship, which one block stops, is now sure to get through on many rows.
fn will_be_drained(forecasts: &Forecasts) -> bool {
    let Some(((Piece::LIGHT, _), rows)) = forecasts.strip.get() else { return false };
    rows.iter().filter(|(_, row)| row.prospect == Prospect::CoreHit && row.strength == 1.0).count() >= OPEN_ROWS
}

fn leave(_: On<LeaveLesson>, mut commands: Commands, mut record: ResMut<Record>, game: Res<Match>, store: Res<Store>) {
    record.has_had_lesson = true;
    store.discard(game.place.clone());
    commands.trigger(StartMatch::Play);
}
