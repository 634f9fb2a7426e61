use std::{collections::HashSet, ops::Range};

use rand::RngExt;
use rayon::prelude::*;

use super::*;
use crate::duel::{Arena, DuelState, Move, PerSide, Position, Shot, Side, Timeline, Verdict, canyon, play_match};

fn chance(position: &Position) -> f32 {
    futures_lite::future::block_on(left_sides_chance(position.clone(), 1))
}

/// Of the moments that give a side 70 to 90%, the share that it goes on to win. Each match gives every moment that
/// the window would estimate with the same chance.
fn check_calibration(arena: &Arena, seeds: Range<u64>, one_in: u32) {
    let favourites = |seed| {
        let (timeline, mut rng) = (play_match(arena, seed, PerSide::default()), crate::random::stream(seed, &[]));
        let moments = (0..timeline.length()).step_by(60).filter(|_| rng.random_ratio(1, one_in));
        let estimates = moments.map(|generation| chance(timeline.at(generation).position()));
        let both = estimates.flat_map(|left| [(Side::Left, left), (Side::Right, 1.0 - left)]);
        let favoured = both.filter(|(_, chance)| (0.7..=0.9).contains(chance));
        favoured.map(|(side, _)| timeline.verdict() == Some(Verdict::Won(side))).collect::<Vec<_>>()
    };
    let outcomes: Vec<_> = seeds.into_par_iter().flat_map_iter(favourites).collect();
    let share = outcomes.iter().filter(|&&has_won| has_won).count() as f32 / outcomes.len() as f32;
    println!("{}: the favourite won {:.1}% of {} moments", arena.name(), 100.0 * share, outcomes.len());
    assert!(outcomes.len() >= 50 && (0.7..=0.9).contains(&share));
}

#[test]
fn a_side_that_is_given_70_to_90_per_cent_wins_that_often() {
    check_calibration(Arena::standard(), 1_000_000..1_000_100, 5);
}

#[test]
fn odds_never_tell_the_future() {
    let mut odds = Odds::default();
    assert_eq!(odds.wanted(130, 250), Some(120));
    [(120, 0.55), (240, 0.1)].into_iter().for_each(|(generation, chance)| odds.insert(generation, chance));
    assert_eq!((odds.at(239), odds.wanted(130, 250)), (Some(0.55), Some(180)));
}

#[test]
fn a_side_that_is_said_to_be_ahead_from_some_generation_never_trails_or_draws_level_after_it() {
    let mut comebacks = 0;
    for seed in 0..30 {
        let timeline = play_match(Arena::fleet(), seed, PerSide::default());
        let (Some(from), Some(Verdict::Won(winner))) = (timeline.ahead_from(), timeline.verdict()) else { continue };
        let leads = |position: &Position| position.fallen_cores(winner) < position.fallen_cores(winner.enemy());
        let mut duel = timeline.at(from - 1);
        assert!(!leads(duel.position()));
        while duel.position().verdict().is_none() {
            timeline.retrace(&mut duel);
            assert!(leads(duel.position()), "seed {seed}");
        }
        comebacks += u32::from(timeline.falls()[0].side == winner);
    }
    assert!(comebacks > 0);
}

#[test]
fn every_remark_is_true_of_its_moment_in_every_arena() {
    let mut kinds = HashSet::new();
    for arena in Arena::all() {
        let timeline = play_match(arena, 2, PerSide::default());
        let mut chronicle = Chronicle::new(&timeline);
        (0..=timeline.length() / 700).for_each(|_| chronicle.read(&timeline, 700));
        let moments = (0..=timeline.length()).flat_map(|generation| Side::BOTH.map(|side| (side, generation)));
        let new = moments.filter_map(|(side, at)| chronicle.remark(side, at).filter(|remark| remark.generation == at));
        let remarks: Vec<_> = new.collect();
        assert!(matches!(remarks.last().unwrap().news, News::LostCore { .. }) || arena.spec().ending.sudden_death);
        assert!(remarks.len() as u32 <= 2 + timeline.length() / 25, "too many in {}", arena.name());
        let mut duel = timeline.at(0);
        for generation in 0..timeline.length() {
            for side in Side::BOTH.into_iter().filter(|&side| duel.position().can_afford_block(side)) {
                let news = chronicle.remark(side, generation).map(|remark| remark.news);
                assert!(!matches!(news, Some(News::Breached | News::Exposed { .. })), "outdated at {generation}");
            }
            for side in Side::BOTH {
                if let Some(News::Exposed { ships_incoming }) = chronicle.remark(side, generation).map(|it| it.news) {
                    assert_eq!(ships_incoming, duel.position().incoming(side).count(), "at {generation}");
                }
            }
            timeline.retrace(&mut duel);
        }
        for Remark { generation, side, news, .. } in remarks {
            kinds.insert(std::mem::discriminant(&news));
            let duel = timeline.at(generation);
            let position = duel.position();
            let is_dry = !position.can_afford_block(side);
            assert!(match news {
                News::Exposed { ships_incoming } => is_dry && position.incoming(side).count() == ships_incoming,
                News::Breached => is_dry && position.has_contact(side),
                News::LostCore { standing } => position.standing_cores(side).count() == standing,
            });
        }
    }
    assert_eq!(kinds.len(), 3);
}

#[test]
fn a_ship_that_nobody_blocks_is_the_whole_reason() {
    let mut timeline = Timeline::new(DuelState::new(Arena::standard().clone(), 1));
    while timeline.verdict().is_none() {
        let left = (timeline.length() == 70).then_some(Move::Fire(Shot::light(44)));
        timeline.play(PerSide { left, right: None }).unwrap();
    }
    let Downfall { victim, reason, moves, start, .. } = Downfall::of(&timeline).unwrap();
    assert_eq!((victim, reason, &moves[..], start), (Side::Right, Reason::Unanswered, timeline.moves(), 62));
}

#[test]
fn the_reason_for_a_fall_holds_and_its_replay_shows_every_move_that_it_names() {
    let mut ran_out = 0;
    for (arena, seed) in Arena::all().iter().flat_map(|arena| (0..12).map(move |seed| (arena, seed))) {
        let timeline = play_match(arena, seed, PerSide::default());
        let Some(Downfall { victim, reason, moves, start, .. }) = Downfall::of(&timeline) else { continue };
        assert_ne!(timeline.verdict(), Some(Verdict::Won(victim)));
        assert!(moves.iter().all(|played| played.generation >= start));
        let can_block = |generation| timeline.at(generation).position().can_afford_block(victim);
        let own = |is_shot| moves.iter().filter(|played| played.side == victim && played.is_shot() == is_shot).count();
        match reason {
            Reason::RanOut { generation, blocks, ships, .. } => {
                assert!(can_block(generation - 1) && !can_block(generation), "{} {seed}", arena.name());
                assert_eq!((own(false), own(true)), (blocks, ships));
                ran_out += 1;
            }
            Reason::FedIt { blocks } => assert_eq!(own(false), blocks),
            Reason::Overtime => assert!(timeline.length() > arena.spec().ending.overtime_from),
            Reason::Unanswered => assert_eq!(own(false), 0),
        }
    }
    assert!(ran_out >= 20, "{ran_out}");
}

#[test]
fn ships_and_cores_make_no_turmoil_but_a_wreck_does_and_tension_rises_towards_it() {
    let turmoil = |position: &Position| drama::turmoil(position).map(|(_, cells)| cells);
    let canyon = canyon().edited(|spec| spec.reefs = None);
    let in_arsenal = Arena::arsenal().ships().into_iter().map(|ship| (Arena::arsenal(), ship));
    for (arena, ship) in in_arsenal.chain([(&canyon, canyon.ships()[1])]) {
        let mut duel = DuelState::new(arena.clone(), 1);
        let fire = PerSide { left: Some(Move::Fire(Shot { ship, ..Shot::light(30) })), right: None };
        while duel.play(fire).is_err() {
            duel.play(PerSide::default()).unwrap();
        }
        assert!((0..100).all(|later| turmoil(&duel.position().left_alone(later)) == [0; drama::BANDS]));
    }
    let timeline = play_match(Arena::standard(), 4, PerSide::default());
    assert!((0..20).any(|later| turmoil(&timeline.latest().position().left_alone(later))[0] > 7));
    let tension = |generation| drama::tension(timeline.at(generation).position());
    assert!(tension(0) < 0.2 && tension(timeline.length() - 10) >= 0.4);
}
