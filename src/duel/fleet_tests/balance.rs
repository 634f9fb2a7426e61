//! The arena's targets, on seeds that were not used to tune it. With `--nocapture` the tests print their figures.

use std::time::Instant;

use rand::{RngExt, seq::IteratorRandom};
use rayon::prelude::*;
use strum::VariantArray;

use super::{Strategy::*, *};
use crate::random;

const FIRST_SEED: u64 = 1_000_000;

trait Policy: Fn(&DuelState, Side) -> Option<Move> + Sync {}
impl<F: Fn(&DuelState, Side) -> Option<Move> + Sync> Policy for F {}

fn ai(strategy: Strategy) -> impl Policy {
    move |duel: &DuelState, side| strategy.decide(duel.position(), side, &mut duel.player_stream(side)).action
}

/// Plays matches with the first player on each side in turn. `note` is given each one, and that side.
fn matches<T: Send>(
    count: u64,
    first: impl Policy,
    second: impl Policy,
    note: impl Fn(&Timeline, Side) -> T + Sync,
) -> Vec<T> {
    let play = |seed: u64| {
        let (side, mut timeline) =
            (Side::BOTH[seed as usize % 2], Timeline::new(DuelState::new(Arena::fleet().dealt(seed), seed)));
        while timeline.verdict().is_none() {
            let duel = timeline.latest();
            timeline.play(PerSide::facing(side, first(duel, side), second(duel, side.enemy()))).unwrap();
        }
        note(&timeline, side)
    };
    (FIRST_SEED..FIRST_SEED + count).into_par_iter().map(play).collect()
}

fn percent(name: &str, outcomes: impl IntoIterator<Item = bool>) -> f64 {
    let outcomes: Vec<_> = outcomes.into_iter().collect();
    let share = 100.0 * outcomes.iter().filter(|&&holds| holds).count() as f64 / outcomes.len() as f64;
    println!("{name}: {share:.1}% of {}", outcomes.len());
    share
}

fn wins(name: &str, count: u64, first: impl Policy, second: Strategy) -> f64 {
    let has_won = |timeline: &Timeline, side| timeline.verdict() == Some(Verdict::Won(side));
    percent(&format!("{name} beats {}", second.name()), matches(count, first, ai(second), has_won))
}

fn ended_early(timeline: &Timeline) -> bool {
    !timeline.now().is_overtime()
}

/// Whether a side went half the match without a shot.
fn has_silence(timeline: &Timeline) -> bool {
    Side::BOTH.into_iter().any(|side| {
        let shots = timeline.moves().iter().filter(|played| played.side == side && played.is_shot());
        let times: Vec<_> =
            [0].into_iter().chain(shots.map(|shot| shot.generation)).chain([timeline.length()]).collect();
        times.windows(2).any(|pair| 2 * (pair[1] - pair[0]) >= timeline.length())
    })
}

#[test]
fn classic_against_itself_is_decisive_fair_and_open_to_a_comeback() {
    let played = matches(1000, ai(Classic), ai(Classic), |timeline, _| {
        let winner = timeline.verdict().and_then(Verdict::winner);
        let came_back = timeline.falls().first().map(|fall| Some(fall.side) == winner);
        (winner, timeline.length(), ended_early(timeline), has_silence(timeline), came_back)
    });
    let mut lengths: Vec<_> = played.iter().map(|it| it.1).collect();
    lengths.sort_unstable();
    println!("median length: {}", lengths[500]);
    assert!(lengths[500] <= 3000);
    assert!(percent("decided", played.iter().map(|it| it.0.is_some())) >= 99.0);
    assert!((45.0..=55.0).contains(&percent("to the left", played.iter().filter_map(|it| Some(it.0? == Side::Left)))));
    assert!(percent("ended before the limit", played.iter().map(|it| it.2)) >= 75.0);
    assert!(percent("a side was silent for half", played.iter().map(|it| it.3)) <= 10.0);
    assert!((20.0..=40.0).contains(&percent("the first to lose a core won", played.iter().filter_map(|it| it.4))));
}

#[test]
fn no_ship_decides_a_match() {
    let sides = |timeline: &Timeline, _| {
        Side::BOTH.map(|side| (timeline.now().arena().fleet_of(side), timeline.verdict() == Some(Verdict::Won(side))))
    };
    let played = matches(3000, ai(Classic), ai(Classic), sides);
    let share = |ship: Piece| {
        // A match in which both sides have the ship says nothing about it.
        let telling = played.iter().filter(|[left, right]| left.0.contains(&ship) != right.0.contains(&ship));
        percent(ship.name(), telling.flatten().filter(|(fleet, _)| fleet.contains(&ship)).map(|&(_, has_won)| has_won))
    };
    let shares: Vec<_> = Arena::fleet().fleet_choices(Side::Left).map(share).collect();
    assert!(shares.iter().all(|share| (44.0..=56.0).contains(share)));
}

#[test]
fn a_player_that_ignores_the_board_does_not_beat_classic() {
    for (card, aim) in ["light", "cheapest", "dearest", "any"]
        .into_iter()
        .flat_map(|card| ["anywhere", "at cores"].map(|aim| (card, aim)))
    {
        let blind = |duel: &DuelState, side| {
            let (position, rng) = (duel.position(), &mut duel.player_stream(side));
            let (mut ships, price) = (position.ships(side), |&ship: &Piece| position.price(side, ship));
            let ship = match card {
                "light" => ships.next(),
                "cheapest" => ships.skip(1).min_by_key(price),
                "dearest" => ships.max_by_key(price),
                _ => ships.choose(&mut random::stream(position.supplies(side).ship_ready_at.into(), &[])),
            }?;
            let at_core =
                position.standing_cores(side.enemy()).choose(rng).map(|core| core.y + 1).filter(|_| aim == "at cores");
            let row = position.base(side).nearest_firing_row(ship, at_core.unwrap_or(rng.random_range(0..90)));
            let shot = Move::Fire(Shot { ship, row, flipped: rng.random() });
            reflex_block(position, side, rng).or(Some(shot).filter(|&shot| judge(position, side, shot).is_ok()))
        };
        assert!(wins(&format!("{card}, {aim},"), 400, blind, Classic) <= 55.0);
    }
}

#[test]
fn two_good_defenders_end_before_the_limit() {
    let played = matches(500, ai(Admiral), ai(Admiral), |timeline, _| ended_early(timeline));
    assert!(percent("admiral against itself ended before the limit", played) >= 65.0);
}

#[test]
fn each_habit_of_defence_beats_classic_and_each_searcher_beats_the_one_below() {
    for (stronger, weaker, count, least) in [
        (Hunter, Classic, 200, 55.0),
        (Warden, Classic, 200, 55.0),
        (Sweeper, Classic, 200, 55.0),
        (Admiral, Classic, 200, 80.0),
        (Tactician, Classic, 30, 90.0),
        (Master, Tactician, 12, 75.0),
    ] {
        assert!(wins(stronger.name(), count, ai(stronger), weaker) >= least);
    }
}

#[test]
#[ignore = "the measurement for the docs, which takes some minutes"]
fn table_of_ais() {
    for &strategy in Strategy::VARIANTS {
        wins(strategy.name(), if strategy.searches() { 200 } else { 1000 }, ai(strategy), Classic);
    }
    wins("tactician", 200, ai(Tactician), Admiral);
    let times = std::sync::Mutex::new(Vec::new());
    let timed = |duel: &DuelState, side| {
        let (start, action) = (Instant::now(), ai(Master)(duel, side));
        let time = start.elapsed();
        times.lock().unwrap().extend(Master.will_search(duel.position(), side).then_some(time));
        action
    };
    wins("master", 200, timed, Tactician);
    let mut times = times.into_inner().unwrap();
    times.sort_unstable();
    println!(
        "{} searches of master's: median {:.1?}, longest {:.1?}",
        times.len(),
        times[times.len() / 2],
        times[times.len() - 1]
    );
    for defender in [Hoarder, Tactician] {
        let played = matches(200, ai(defender), ai(defender), |timeline, _| ended_early(timeline));
        percent(&format!("{} against itself ended before the limit", defender.name()), played);
    }
}

/// Fires each ship near the middle core 120 times, at a defender that has its reflex and little else.
#[test]
#[ignore = "the measurement for the docs"]
fn table_of_ships() {
    for ship in Arena::fleet().ships() {
        let trials = |blocks, is_met: bool| -> Vec<_> {
            let trial = |seed| {
                let (arena, rng) = (range(ship, blocks).now().arena().clone(), &mut random::stream(seed, &[]));
                let mut timeline = Timeline::new(DuelState::new(arena, seed));
                timeline.make(
                    Side::Right,
                    Move::Fire(Shot { ship, row: rng.random_range(34..=39), flipped: rng.random() }),
                );
                timeline.wait(rng.random_range(16..32));
                let rows = timeline.now().flights().find_map(|it| it.meeting_rows(timeline.now(), Piece::light()));
                rows.filter(|_| is_met)
                    .into_iter()
                    .for_each(|rows| timeline.make(Side::Left, fire(Piece::light(), rng.random_range(rows))));
                timeline.wait(timeline.now().base(Side::Right).crossing_time(ship) + 300);
                (timeline.now().fallen_cores(Side::Left), timeline.totals(Side::Left).1)
            };
            (FIRST_SEED..FIRST_SEED + 120).into_par_iter().map(trial).collect()
        };
        let share = |trials: &[(u32, usize)], holds: fn(&(u32, usize)) -> bool| {
            trials.iter().filter(|it| holds(it)).count() * 100 / 120
        };
        let (full, base, spec) = (trials(6, false), Arena::fleet().base(Side::Left), ship.spec());
        let shield = base.shield(Arena::fleet().base(Side::Right), Shot { ship, ..Shot::light(44) });
        println!(
            "| {} | {} | {}c/{} | {} | {:?} | {:.1} | {}%, {}% | {}% | {} |",
            ship.name(),
            spec.found,
            spec.velocity[0],
            spec.period,
            base.offer(ship).unwrap().price,
            spec.duty,
            full.iter().map(|it| it.1).sum::<usize>() as f64 / 120.0,
            share(&full, |it| it.0 > 0),
            share(&trials(1, false), |it| it.0 > 0),
            share(&trials(6, true), |it| it.0 == 0 && it.1 <= 2),
            if shield.is_some() { "yes" } else { "no" },
        );
    }
}

#[test]
fn the_order_of_strength_has_every_ai_and_follows_their_results_against_classic() {
    assert!(Strategy::VARIANTS.iter().all(|strategy| Strategy::BY_STRENGTH.contains(strategy)));
    let reactive = Strategy::BY_STRENGTH.into_iter().filter(|strategy| !strategy.searches());
    let results: Vec<_> = reactive.map(|strategy| wins(strategy.name(), 200, ai(strategy), Classic)).collect();
    // Neighbours are within chance of each other, so each is compared with the third after it.
    assert!(results.iter().zip(&results[3..]).all(|(weaker, stronger)| weaker < stronger), "{results:?}");
}
