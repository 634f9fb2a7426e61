use serde_json::{Value, json};
use strum::VariantArray;

use super::*;
use crate::duel::{DuelState, Move, Replay, Shot, Strategy, play_match};

const CANYON: &str = include_str!("../../../tests/samples/content/canyon.json");

fn with_turtle(arena: &str) -> Result<Arena, String> {
    Arena::from_json(arena, &[Piece::from_json(include_str!("../../../tests/samples/content/turtle.json"))?])
}

/// An arena and a ship that the game knows from their files alone: another size, terrain, and unequal sides.
pub fn canyon() -> Arena {
    with_turtle(CANYON).unwrap()
}

/// Arsenal, with full pools and every ship ready at once.
pub fn ready_arsenal() -> Arena {
    Arena::arsenal()
        .edited(|spec| (spec.left.supplies.stock, spec.left.supplies.first_reload) = (Some([12; 2]), [0; 2]))
}

#[test]
fn no_core_falls_when_nobody_moves_and_reefs_keep_to_their_depths() {
    assert_eq!(Arena::load_error(), None);
    for (arena, seed) in Arena::all().iter().chain([&canyon()]).flat_map(|it| (0..30).map(move |seed| (it, seed))) {
        let dealt = arena.dealt(seed);
        assert_eq!(dealt.dealt(seed + 1), arena.dealt(seed + 1));
        if let Some(Reefs { depths: [near, far], cells, .. }) = &dealt.spec.reefs {
            let depth = |&[x, _]: &[i64; 2]| x.min(dealt.base(Side::Right).column(x));
            assert!(!cells.is_empty() && cells.iter().map(depth).all(|depth| (*near..=*far).contains(&depth)));
        }
        let end = DuelState::new(dealt, seed).position().left_alone(100);
        assert_eq!(Side::BOTH.map(|side| end.fallen_cores(side)), [0, 0], "in {}", arena.name());
    }
}

#[test]
fn every_ai_plays_an_arena_and_a_ship_from_new_files_and_the_replay_needs_neither_file() {
    let (canyon, mut ships_fired) = (canyon(), Vec::new());
    for (&ai, seed) in Strategy::VARIANTS.iter().zip(1..) {
        let played = play_match(&canyon, seed, PerSide::facing(Side::BOTH[seed as usize % 2], ai, Strategy::Classic));
        let start = played.at(0);
        assert!(start.position().board().get(Cell::new(99, 4)) && start.owner(Cell::new(99, 4)).is_none());
        assert_eq!(Side::BOTH.map(|side| start.position().cores(side).count()), [2, 1]);
        ships_fired.extend(played.moves().iter().map(|played| (played.side, played.action.card().name())));

        let saved = Replay::new(PerSide::default(), played.clone()).to_json();
        let replayed = Replay::from_json(&saved).unwrap().timeline;
        assert!(
            (0..=played.length()).rev().step_by(50).all(|generation| replayed.at(generation) == played.at(generation))
        );
    }
    assert!(ships_fired.contains(&(Side::Left, "turtle")) && !ships_fired.contains(&(Side::Right, "light")));
}

#[test]
fn a_shield_takes_its_ship_away_with_it_in_any_arena() {
    let shield_of = |arena: &Arena, side: Side, shot| arena.base(side.enemy()).shield(arena.base(side), shot);
    for arena in [Arena::arsenal(), &canyon()] {
        for (side, flipped) in Side::BOTH.into_iter().flat_map(|side| [(side, false), (side, true)]) {
            for shot in arena.base(side).offers.iter().map(|offer| Shot { ship: offer.ship, row: 20, flipped }) {
                let Some(Move::Block(corner)) = shield_of(arena, side, shot) else { panic!("none for {shot:?}") };
                let ship = arena.base(side).launch(shot).alone_on(arena.base(side).blank_board());
                let boards = Piece::block().at(corner).alone_on(ship).run(crate::life::Rule::LIFE, 400);
                assert_eq!(boards[400].population(), 0);
                assert!(arena.name() != "arsenal" || corner.y == if flipped { 16 } else { 23 });
            }
        }
    }
}

#[test]
fn an_arena_that_cannot_be_laid_out_is_refused_by_the_field() {
    for (pointer, value, expected) in [
        ("/reefs", json!({"pairs": [8, 8], "depths": [88, 95]}), "\"reefs.pairs\" must be at most 5,"),
        ("/reefs/depths", json!([90, 91]), "\"reefs.pairs\" must be at most 0,"),
        ("/reefs/depths", json!([20, 95]), "beyond the left pads, which end at 58"),
        ("/size", json!([100_000, 70]), "\"size\" must be"),
        ("/size", json!([200, 50]), "on the left, \"core_rows\" must be"),
        ("/terrain/0/at", json!([12, 15]), "two cells clear of the left cores"),
        ("/terrain/0/at", json!([25, 30]), "off the danger lines"),
        ("/left/supplies/stock", json!([2, 4]), "able to reach 5"),
        ("/terrain/0/at", json!([99, 65]), "which the pattern at [99, 65] is not"),
        ("/left/launch_depth", json!(50), "\"launch_depth\" must be 55 or more for turtle"),
        ("/left/firing_rows", json!([2, 6]), "partly within [7, 62] for turtle"),
        ("/right/supplies/ships/dealt/odds/0/0", json!("boat"), "on the right, \"ships\" names \"boat\""),
        ("/ending", json!({"overtime": 1}), "\"ending.overtime\" is not a field"),
    ] {
        let mut arena: Value = serde_json::from_str(CANYON).unwrap();
        *arena.pointer_mut(pointer).unwrap() = value;
        let message = with_turtle(&arena.to_string()).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn fuzzed_arenas_are_refused_or_can_be_played() {
    crate::testing::fuzz(&[CANYON], |text| {
        let mut duel = DuelState::new(with_turtle(text)?.dealt(1), 1);
        for _ in 0..300 {
            let decide = |side| Strategy::Classic.decide(duel.position(), side, &mut duel.player_stream(side)).action;
            duel.play(PerSide::from_fn(decide)).unwrap();
        }
        Ok(())
    });
}
