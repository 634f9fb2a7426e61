use std::collections::{BTreeSet, HashSet};

use jiff::{ToSpan, civil::date};
use proptest::prelude::*;
use rand::seq::IndexedRandom;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{
    campaign::{CAMPAIGN, CHAPTERS},
    daily::daily,
    guide::{CARDS, EXAMPLE_BOARD, EXAMPLE_LENGTH},
    level::{Aim, Level, id_for},
    reactions::Effect,
    referee::{PlacementError, every_place, judge},
    run::Run,
    snaps::snaps,
    trial::Trial,
};
use crate::{
    life::{
        Area, Cell, Edges, Rule,
        naive::{self, Cells},
    },
    pieces::{Piece, Placement},
    random::{self, Stream},
    testing::seeded,
};

const SAMPLE: &str = include_str!("../../tests/samples/level-v1.json");

/// Judges a solution independently of [`Trial`], with the naive stepper.
fn naive_wins(level: &Level, pieces: &[Placement]) -> bool {
    let step = |cells: &Cells| naive::step(cells, Rule::LIFE, Some((level.board, Edges::Dead)));
    let within =
        |cells: &Cells, area: Area| cells.iter().copied().filter(|&cell| area.contains(cell)).collect::<Cells>();
    let start: Cells = level.cells.iter().copied().collect();
    let mut board: Cells = start.iter().copied().chain(pieces.iter().flat_map(|piece| piece.cells())).collect();
    let mut goals: Vec<_> = level.goals.iter().map(|goal| (goal, within(&start, goal.area), false)).collect();
    for generation in 0..=level.generations {
        if generation > 0 {
            board = step(&board);
        }
        for (goal, alone, is_hit) in goals.iter_mut().filter(|(goal, ..)| goal.aim != Aim::Clear) {
            *is_hit |= within(&board, goal.area) != within(alone, goal.area);
            *alone = step(alone);
        }
    }
    goals.iter().all(|(goal, _, is_hit)| match goal.aim {
        Aim::Protect => !is_hit,
        Aim::Destroy => *is_hit,
        Aim::Clear => within(&board, goal.area).is_empty(),
    })
}

fn assert_valid(level: &Level) {
    assert_eq!(Level::from_json(&level.to_json()).as_ref().ok(), Some(level), "{}", level.id);
    assert!(naive_wins(level, &level.solution), "{}", level.id);
    for (index, &piece) in level.solution.iter().enumerate() {
        let rest = [&level.solution[..index], &level.solution[index + 1..]].concat();
        assert!(!naive_wins(level, &rest), "{} does not need piece {index}", level.id);
        // A ship needs no snap, as any lane will do for the wall.
        let offered = || snaps(&Run::new(level, &level.solution[..index]), piece.piece);
        assert!(piece.piece == Piece::light() || offered().iter().any(|snap| snap.place == piece), "{}", level.id);
    }
}

/// Puts each piece of the hand in a random legal place. `places` lists every place for each of them.
fn random_placement(level: &Level, places: &[Vec<Placement>], rng: &mut Stream) -> Vec<Placement> {
    places.iter().fold(Vec::new(), |mut placed, places| {
        let mut tries = (0..100).filter_map(|_| places.choose(rng).copied());
        placed.extend(tries.find(|&place| judge(level, &placed, place).is_ok()));
        placed
    })
}

fn places_for_the_hand(level: &Level) -> Vec<Vec<Placement>> {
    level.hand.iter().map(|&piece| every_place(level, piece).collect()).collect()
}

#[test]
fn every_level_is_solved_by_snaps_and_needs_each_piece() {
    CAMPAIGN.par_iter().for_each(assert_valid);
}

#[test]
fn a_year_of_daily_levels_is_solved_by_snaps_and_needs_each_piece() {
    let days: Vec<_> = date(2027, 1, 1).series(1.day()).take(365).collect();
    let levels: Vec<_> = days.into_par_iter().map(daily).inspect(assert_valid).collect();
    assert_eq!(levels.iter().map(|level| &level.cells).collect::<HashSet<_>>().len(), 365);
}

#[test]
fn a_date_gives_the_same_level_everywhere_and_version_1_opens() {
    assert_eq!(Level::from_json(SAMPLE).unwrap(), daily(date(2027, 1, 31)));
}

#[test]
fn the_campaign_has_six_full_chapters_that_use_every_card() {
    let chapters: Vec<_> = CAMPAIGN.iter().map(|level| level.chapter.unwrap()).collect();
    assert_eq!(chapters, (1..=CHAPTERS.len() as u32).flat_map(|chapter| [chapter; 6]).collect::<Vec<_>>());
    assert_eq!(CAMPAIGN.iter().map(|level| &level.id).collect::<BTreeSet<_>>().len(), 36);
    assert!(CAMPAIGN.iter().filter(|level| level.par() >= 2).count() >= 24);
    assert_eq!(CAMPAIGN.iter().map(Level::par).max(), Some(5));
    assert!(CAMPAIGN.iter().all(|level| !level.sentence.is_empty() && !level.hint.is_empty()));
    let met: Vec<_> =
        CAMPAIGN.iter().flat_map(|level| Run::new(level, &level.solution).cards().collect::<Vec<_>>()).collect();
    assert_eq!(CARDS.iter().find(|card| !met.contains(card)), None);
}

#[test]
fn after_the_first_chapter_under_one_in_a_hundred_random_placements_wins() {
    CAMPAIGN.par_iter().filter(|level| level.chapter > Some(1)).for_each(|level| {
        let (trial, places, mut rng) = (Trial::new(level), places_for_the_hand(level), random::stream(2027, &[]));
        let wins = (0..2000).filter(|_| trial.run(&random_placement(level, &places, &mut rng)).is_ok()).count();
        println!("{}: {wins} of 2,000", level.id);
        assert!(wins < 20, "{}: {wins}", level.id);
    });
}

#[test]
fn no_level_with_a_par_of_two_or_more_falls_to_one_piece() {
    CAMPAIGN.par_iter().filter(|level| level.par() >= 2).for_each(|level| {
        let trial = Trial::new(level);
        let mut places = level.kinds().into_iter().flat_map(|piece| every_place(level, piece));
        assert_eq!(places.find(|&place| trial.run(&[place]).is_ok()), None, "{}", level.id);
    });
}

#[test]
fn each_card_shows_what_it_says() {
    for card in &*CARDS {
        let start: Cells = card.example().cells_in(EXAMPLE_BOARD).collect();
        let step = |cells: Cells, _| naive::step(&cells, Rule::LIFE, Some((EXAMPLE_BOARD, Edges::Dead)));
        let end = (0..EXAMPLE_LENGTH).fold(start, step);
        let left: Vec<_> = end.iter().copied().collect();
        match card.effect {
            Effect::Vanish => assert_eq!(left, [], "{}", card.id),
            Effect::Eat => assert!(Placement::with_cells(Piece::built_in("eater"), &left).is_some(), "{}", card.id),
            Effect::Turn | Effect::Back => {
                let later = (0..4).fold(end.clone(), step);
                let way = *later.first().unwrap() - left[0];
                assert_eq!((left.len(), way.length_squared()), (5, 2), "{}", card.id);
                assert_eq!(way == Cell::new(-1, -1), card.effect == Effect::Back, "{}", card.id);
            }
        }
    }
}

#[test]
fn the_referee_names_each_placement_error() {
    let level = &CAMPAIGN[0];
    let block = |x, y| Piece::block().at(level.zones[0].corner() + Cell::new(x, y));
    assert_eq!(judge(level, &[block(0, 0)], block(4, 0)), Ok(()));
    assert_eq!(judge(level, &[block(0, 0)], block(3, 0)), Err(PlacementError::TooClose));
    assert_eq!(judge(level, &[], block(-1, 0)), Err(PlacementError::OutsideZones));
    assert_eq!(judge(level, &[block(0, 0), block(4, 0)], block(8, 0)), Err(PlacementError::NotInHand));
}

#[test]
fn a_bad_level_is_refused_with_its_cause() {
    let block = json!([{"piece": "block", "cells": [[0, 0], [1, 0], [0, 1], [1, 1]]}]);
    for (field, value, expected) in [
        ("version", json!(2), "version 2"),
        ("width", json!(129), "\"width\" must be from 8 to 128"),
        ("width", json!(-1), "\"width\", on line 1, is the wrong kind"),
        ("generations", json!(1001), "from 1 to 1,000"),
        ("title", json!("\u{1b}[2J"), "printable"),
        ("hint", json!("x".repeat(1 << 20)), "size limit of 1 MB"),
        ("cells", json!([[65535, 65535]]), "\"cells\" must be on the board"),
        ("zones", json!([]), "has no zone"),
        ("protect", json!([[40, 20, 9, 9]]), "must be on the board"),
        ("hand", json!(["heavy"]), "\"hand\" must be made of"),
        ("hand", json!(vec!["block"; 13]), "at most 12"),
        ("solution", json!([]), "own solution fails: a core is damaged"),
        ("solution", block, "piece 1 of the level's solution is not allowed"),
        ("solution", json!([{"piece": "boat", "cells": [[1, 1]]}]), "the cells of its name"),
        ("generations", json!(5), "no pieces at all"),
    ] {
        let mut file: Value = serde_json::from_str(&CAMPAIGN[0].to_json()).unwrap();
        file[field] = value;
        let refusal = Level::from_json(&file.to_string()).unwrap_err().to_string();
        assert!(refusal.contains(expected), "{refusal}");
    }
    assert_eq!(["../A b/é!", "猫"].map(id_for), ["a-b", "level"]);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_placement_is_judged_as_the_naive_stepper_judges_it(index in 0..12usize, seed: u64) {
        let level = &CAMPAIGN[index];
        let pieces = random_placement(level, &places_for_the_hand(level), &mut random::stream(seed, &[]));
        prop_assert_eq!(Run::new(level, &pieces).verdict.is_ok(), naive_wins(level, &pieces));
    }

    #[test]
    fn a_damaged_level_is_read_or_explained(at in 0..SAMPLE.len(), cut in 0..3usize, text in "[0-9]{0,5}") {
        let damaged = [&SAMPLE[..at], &text, SAMPLE.get(at + cut..).unwrap_or_default()].concat();
        match Level::from_json(&damaged) {
            Ok(level) => prop_assert!(naive_wins(&level, &level.solution)),
            Err(cause) => prop_assert!(cause.to_string().contains("level")),
        }
    }
}

#[test]
fn time_runs_out_only_for_a_hit_that_was_coming() {
    let has_target = |level: &&Level| level.goals.iter().any(|goal| goal.aim == Aim::Destroy);
    for level in CAMPAIGN.iter().filter(has_target) {
        let last_hit = Run::new(level, &level.solution).hits.iter().map(|&(_, generation)| generation).max().unwrap();
        assert!(Run::new(&Level { generations: last_hit - 1, ..level.clone() }, &level.solution).is_late);
    }
    // Without its boat the glider is still flying at generation 20, but it will miss.
    let needs_a_turn =
        |level: &&Level| has_target(level) && level.solution[0].piece == Piece::built_in("boat") && level.par() == 1;
    let miss = Run::new(&Level { generations: 20, ..CAMPAIGN.iter().find(needs_a_turn).unwrap().clone() }, &[]);
    assert!(miss.flights.iter().any(|flight| flight.last().0 == 20) && miss.verdict.is_err() && !miss.is_late);
}

#[test]
fn fuzzed_levels_are_explained_or_saved_and_read_again() {
    let samples: Vec<String> = CAMPAIGN.iter().step_by(5).map(Level::to_json).collect();
    crate::testing::fuzz(&samples.iter().map(String::as_str).collect::<Vec<_>>(), |text| {
        let level = Level::from_json(text).map_err(|error| error.to_string())?;
        assert_eq!(Level::from_json(&level.to_json()).unwrap(), level);
        Ok(())
    });
}

#[test]
fn a_level_of_the_campaign_is_known_with_another_hint_but_not_with_another_board() {
    let level = &CAMPAIGN[7];
    assert_eq!(super::campaign::index_of(&Level { hint: "Turn up.".to_owned(), ..level.clone() }), Some(7));
    assert_eq!(super::campaign::index_of(&Level { generations: level.generations + 1, ..level.clone() }), None);
}
