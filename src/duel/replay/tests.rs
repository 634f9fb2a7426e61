use proptest::{prelude::*, sample::Index};
use rand::{RngExt, seq::IteratorRandom};
use serde_json::{Value, json};
use strum::VariantArray;

use super::*;
use crate::duel::{Shot, Strategy, judge, play_match, reflex_block};

const VERSION_1: &str = include_str!("../../../tests/samples/replay-v1.json");
const VERSION_2: &str = include_str!("../../../tests/samples/replay-v2.json");
const VERSION_3: &str = include_str!("../../../tests/samples/replay-v3.json");

/// Fires and drops standing blocks at random moments, and blocks on contact.
fn scripted_person(duel: &DuelState, side: Side) -> Option<Move> {
    let rng = &mut duel.player_stream(side);
    let wish = match rng.random_range(0..60) {
        0 => Some(duel.position().base(side).block_at(rng.random_range(0..45), rng.random_range(0..90))),
        1..6 => Some(Move::Fire(Shot {
            ship: duel.position().ships(side).choose(rng)?,
            row: rng.random_range(0..90),
            flipped: rng.random(),
        })),
        _ => None,
    };
    wish.filter(|&wish| judge(duel.position(), side, wish).is_ok()).or_else(|| reflex_block(duel.position(), side, rng))
}

proptest! {
    #![proptest_config(crate::testing::seeded(6))]

    #[test]
    fn a_replay_gives_the_same_board_at_every_generation(
        seed: u64,
        left in proptest::option::weighted(0.6, proptest::sample::select(&Strategy::VARIANTS[..Strategy::VARIANTS.len() - 1])),
        right in proptest::sample::select(Strategy::VARIANTS),
        stop in 1..4000_u32,
    ) {
        for arena in Arena::all() {
            let mut timeline = Timeline::new(DuelState::new(arena.dealt(seed), seed));
            let mut seen = vec![timeline.latest().clone()];
            while timeline.verdict().is_none() && timeline.length() < stop {
                let duel = timeline.latest();
                let decide = |ai: Strategy, side| ai.decide(duel.position(), side, &mut duel.player_stream(side)).action;
                let left = left.map_or_else(|| scripted_person(duel, Side::Left), |ai| decide(ai, Side::Left));
                timeline.play(PerSide { left, right: decide(right, Side::Right) }).unwrap();
                seen.push(timeline.latest().clone());
            }
            let replayed = Replay::from_json(&Replay::new(PerSide::default(), timeline).to_json())?.timeline;
            let mut duel = replayed.at(0);
            for (generation, expected) in seen.iter().enumerate() {
                prop_assert!(&duel == expected && (generation % 97 != 0 || &replayed.at(generation as u32) == expected));
                replayed.retrace(&mut duel);
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(800))]

    #[test]
    fn a_changed_number_is_refused_or_still_a_legal_match(
        sample in proptest::sample::select(&[VERSION_1, VERSION_2, VERSION_3][..]),
        place: Index,
        number in proptest::sample::select(&["0", "1", "-1", "89", "159", "2147483647", "-2147483648", "4294967295"][..]),
    ) {
        let digits: Vec<_> = sample[..1500].match_indices(|c: char| c.is_ascii_digit()).collect();
        let start = sample[..place.get(&digits).0].trim_end_matches(|c: char| c.is_ascii_digit());
        let rest = sample[start.len()..].trim_start_matches(|c: char| c.is_ascii_digit());
        match Replay::from_json(&format!("{start}{number}{rest}")) {
            Ok(replay) => prop_assert!(Replay::from_json(&replay.to_json()).is_ok()),
            Err(error) => prop_assert!(error.to_string().contains("replay")),
        }
    }
}

/// Written by the first release, with `duel --arena NAME --left AI --right AI --seed N --record FILE`.
const SAMPLES: [&str; 5] = [
    VERSION_1,
    include_str!("../../../tests/samples/replay-v1-standard.json"),
    include_str!("../../../tests/samples/replay-v1-trident.json"),
    include_str!("../../../tests/samples/replay-v1-reef.json"),
    include_str!("../../../tests/samples/replay-v1-original.json"),
];

/// What every version holds alike. A move's cells may come in any order.
fn contents(replay: &str) -> [Value; 5] {
    let mut replay: Value = serde_json::from_str(replay).unwrap();
    for entry in replay["moves"].as_array_mut().unwrap() {
        entry["cells"].as_array_mut().unwrap().sort_by_key(Value::to_string);
    }
    ["seed", "players", "generations", "winner", "moves"].map(|field| replay[field].take())
}

#[test]
fn a_version_1_replay_of_every_arena_opens_whole_and_its_seed_still_gives_that_match() {
    for sample in SAMPLES {
        let opened = Replay::from_json(sample).unwrap();
        assert_eq!(contents(&opened.to_json()), contents(sample));

        let duel = opened.timeline.latest();
        let arena = Arena::named(duel.position().arena().name()).unwrap();
        let again =
            play_match(arena, duel.seed(), PerSide::from_fn(|side| Strategy::named(&opened.players[side]).unwrap()));
        assert_eq!((again.moves(), again.latest()), (opened.timeline.moves(), duel));
    }
}

#[test]
fn a_version_2_replay_opens_whole_and_its_rules_are_checked() {
    let opened = Replay::from_json(VERSION_2).unwrap();
    assert_eq!(contents(&opened.to_json()), contents(VERSION_2));
    assert_eq!(opened.timeline.latest().position().fallen_cores(Side::Right), 3);

    for (pointer, value, expected) in [
        ("/rules/energy", json!([13, 12]), "\"stock\" must be two numbers"),
        ("/rules/energy", json!([0, 0]), "move 1 of the replay is illegal: there is not enough energy"),
        ("/rules/ship_prices/0/0", json!("glider"), "\"glider\", which is no ship"),
        ("/rules/ship_prices/0/0", json!("heavy"), "different ships"),
        ("/rules/ship_prices/0/1", json!(0), "\"ships\" must be priced from 1 to 24"),
        ("/rules/ship_prices", json!([["light", 2]]), "one of its side's ships"),
        ("/rules/block_inflation", json!(0), "block_inflation"),
        ("/rules/block_price", json!(u32::MAX), "block_price"),
    ] {
        let mut replay: Value = serde_json::from_str(VERSION_2).unwrap();
        *replay.pointer_mut(pointer).unwrap() = value;
        let message = Replay::from_json(&replay.to_string()).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    let misspelt = Replay::from_json(&VERSION_2.replace("block_inflation", "inflation")).unwrap_err();
    assert!(misspelt.to_string().contains("\"rules.block_inflation\" is missing"));
}

#[test]
fn a_version_3_replay_opens_whole_with_its_own_arena_and_ship() {
    let opened = Replay::from_json(VERSION_3).unwrap();
    assert_eq!(contents(&opened.to_json()), contents(VERSION_3));
    assert_eq!(opened.timeline.latest().position().arena(), &crate::duel::canyon().dealt(2));
    assert!(opened.timeline.moves().iter().any(|played| played.action.card().name() == "turtle"));
    let message = Replay::from_json(&VERSION_3.replace("\"period\":3", "\"period\":5")).unwrap_err().to_string();
    assert!(message.contains("in the ship turtle, \"period\" and \"velocity\" must be 3 and [1, 0]"), "{message}");
}

#[test]
fn a_forfeit_is_written_with_its_winner_and_read_from_version_1_without() {
    let mut old: Value = serde_json::from_str(VERSION_1).unwrap();
    (old["moves"], old["generations"], old["winner"]) = (json!([]), json!(9), json!(null));
    old["forfeit"] = json!({"left": "it crashed", "right": null});
    let written = Replay::from_json(&old.to_string()).unwrap().to_json();
    assert!(written.contains("\"version\": 3") && written.contains("\"winner\": \"right\""));
    assert_eq!(Replay::from_json(&written).unwrap().timeline.verdict(), Some(Verdict::Won(Side::Right)));
    assert!(Replay::from_json(&written.replace("\"winner\": \"right\"", "\"winner\": null")).is_err());
}

#[test]
fn bad_replays_are_explained() {
    let message = |text: &str| Replay::from_json(text).unwrap_err().to_string();
    for (pointer, value, expected) in [
        ("/version", json!(4), "version 4"),
        ("/seed", json!("one"), "\"seed\", on line 1, is the wrong kind of value"),
        ("/winner", json!("\u{1b}[2J".repeat(1_000_000 / 2)), "\"winner\", on line 1"),
        ("/arena/name", json!("\u{202e}"), "at most 24 printable characters"),
        ("/rules/block_stock", json!(9), "\"stock\" must be two numbers from 0 to 8"),
        ("/rules/regain_slowing", json!(0), "regain_slowing"),
        ("/moves/0/piece", json!("heavy"), "move 1 of the replay is illegal"),
        (
            "/moves/0",
            json!({"generation": 0, "side": "left", "piece": "block", "cells": [[80, 1], [81, 1], [80, 2], [81, 2]]}),
            "own zone",
        ),
        ("/moves/5/generation", json!(0), "out of order"),
        ("/winner", json!(null), "result"),
        ("/generations", json!(4_000_000_000_u32), "result"),
    ] {
        let mut replay: Value = serde_json::from_str(VERSION_1).unwrap();
        *replay.pointer_mut(pointer).unwrap() = value;
        let message = message(&replay.to_string());
        assert!(message.contains(expected) && message.len() < 200 && crate::text::is_plain(&message), "{message}");
    }
    assert!(message(&VERSION_1.replace("block_stock", "blok_stock")).contains("\"rules.block_stock\" is missing"));
    assert!(message(&SAMPLES[3].replace("neutral_cells", "neutral")).contains("\"arena.neutral_cells\" is missing"));
    assert!(Replay::from_json(&VERSION_1.replace("\"block_gap", "\"remark\":1,\"block_gap")).is_ok());
    assert!(message(&VERSION_1[..900]).contains("cut short"));
    assert!(message(&" ".repeat(MAX_BYTES + 1)).contains("limit"));
}
