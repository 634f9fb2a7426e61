use futures_lite::future::block_on;
use proptest::{collection::vec, prelude::*, sample::select};
use strum::VariantArray;

use super::*;
use crate::{
    duel::{AnyAi, DuelState, Replay, Shot, Strategy as BuiltIn, Timeline, judge, play_in_slices, play_match},
    files::NamedBytes,
    testing::{fuzz, seeded},
};

const SAMPLE: &str = include_str!("../../../../tests/samples/design-v1.json");

fn with_rules(rules: &str) -> Design {
    Design::from_json(&format!(r#"{{"version": 1, "design": {{"name": "A", "emblem": "bug", "rules": [{rules}]}}}}"#))
        .unwrap()
}

fn against_classic(design: &Design, side: Side, seed: u64) -> Timeline {
    let players = PerSide::facing(side, design.clone().into(), AnyAi::BuiltIn(BuiltIn::Classic));
    block_on(play_in_slices(&AnyAi::arena_for(&players, Arena::fleet()), &players, seed, |_| {}))
}

/// The sample is from before the AIs were designs: the length and a sum of the moves of each one's match against classic.
#[test]
fn the_games_own_designs_play_the_matches_that_they_always_have() {
    let sample: Vec<(String, BuiltIn, u32, i64)> =
        crate::json::read(include_str!("../../../../tests/samples/reactive-matches.json")).unwrap();
    assert_eq!(sample.len(), 13 * 4);
    for (arena, left, length, sum) in sample {
        let timeline = play_match(Arena::named(&arena).unwrap(), 7, PerSide { left, right: BuiltIn::Classic });
        let cells = timeline
            .moves()
            .iter()
            .flat_map(|it| it.cells().map(|cell| (cell.x + 7 * cell.y) * i64::from(it.generation)));
        assert_eq!((timeline.length(), cells.sum::<i64>()), (length, sum), "{left:?} in {arena}");
    }
}

#[test]
fn version_1_reads_as_its_sentences_and_is_written_back_the_same() {
    let design = Design::from_json(SAMPLE).unwrap();
    assert_eq!(Design::from_json(&design.to_json()).unwrap(), design);
    assert_eq!(
        Vec::from_iter(design.rules.iter().map(Rule::to_string)),
        [
            "Purge what comes within 5 cells of a core",
            "When a ship worth 6 or more is coming and I cannot shield it, meet it",
            "When a dangerous ship is coming, shield it",
            "When only debris touches my line and I have under 2 blocks, do not block",
            "When the tide is 30 generations off or less, hold fire",
            "When they have under 2 blocks, fire a finisher at the most open core",
            "Fire the coe down a clear lane, 2 in a row, keeping enough to meet a ship",
            "Fire any ship behind my last ship, keeping 6 energy",
        ]
    );
}

#[test]
fn a_design_brings_its_fleet_and_lines_to_either_side_and_its_replay_has_it() {
    let design = Design::from_json(SAMPLE).unwrap();
    for side in Side::BOTH {
        let timeline = against_classic(&design, side, 1);
        let (arena, usual) = (timeline.latest().position().arena(), Arena::fleet().base(side.enemy()));
        assert!(design.fleet.iter().all(|ship| arena.fleet_of(side).contains(ship)) && arena.fleet_of(side).len() == 6);
        assert_eq!(arena.base(side).spec.danger_lines, [30, 42]);
        let theirs = arena.base(side.enemy());
        assert!(theirs.danger_lines == usual.danger_lines && theirs.spec == usual.spec);
        let designs = PerSide::facing(side, Some(design.clone().into()), None);
        let saved = Replay { designs: designs.clone(), ..Replay::new(PerSide::default(), timeline) }.to_json();
        assert_eq!(Replay::from_json(&saved).unwrap().designs, designs);
        assert!(
            Replay::from_json(&saved.replace("[30,42],\"rules", "[3],\"rules"))
                .unwrap_err()
                .to_string()
                .contains("\"lines\"")
        );
    }
    assert_eq!(design.seated_in(Arena::standard(), Side::Left), *Arena::standard());
}

#[test]
fn it_meets_only_ships_that_are_worth_enough_and_only_once_a_person_could_have() {
    let design = with_rules(r#"{"when": [{"ship_worth": 6}], "do": "meet"}"#);
    for (ship, is_met) in [("sidecar", false), ("heavy", true)] {
        let mut fleets = Arena::fleet().clone();
        let mut names = ["sidecar", "heavy", "dart", "x66", "coe", "rake"].map(str::to_owned).to_vec();
        names.sort_by_key(|name| name != ship);
        fleets = fleets.with_fleet(Side::Right, names).unwrap();
        let (mut duel, mut shots) = (DuelState::new(fleets, 1), Vec::new());
        for generation in 0..130 {
            let right =
                (generation == 60).then_some(Move::Fire(Shot { ship: Piece::built_in(ship), ..Shot::light(40) }));
            let answer = design.answer(duel.position(), Side::Left, &mut duel.player_stream(Side::Left));
            shots.extend(answer.action.filter(|it| it.is_shot()).map(|_| (generation, answer.rule)));
            duel.play(PerSide { left: answer.action, right }).unwrap();
        }
        assert_eq!(shots, Vec::from_iter(is_met.then_some((84, Some(0)))));
    }
}

#[test]
fn a_rule_that_waits_or_holds_keeps_the_attacks_below_it_back_but_a_missing_ship_does_not() {
    let light = r#"{"do": {"fire": {"ship": "light", "aim": "anywhere"}}}"#;
    let lights_fired = |first: &str| {
        let mut design = with_rules(&format!("{first}, {light}"));
        design.fleet = vec![Piece::built_in("coe")];
        let timeline = against_classic(&design, Side::Left, 2);
        timeline
            .moves()
            .iter()
            .filter(|it| it.side == Side::Left && it.action.card() == Card::Ship(Piece::light()))
            .count()
    };
    assert_eq!(lights_fired(r#"{"do": {"fire": {"ship": "dearest", "aim": "anywhere"}}}"#), 0);
    assert_eq!(lights_fired(r#"{"do": "hold_fire"}"#), 0);
    assert!(lights_fired(r#"{"do": {"fire": {"ship": {"named": "rake"}, "aim": "anywhere"}}}"#) > 5);
    let passive = against_classic(&with_rules(r#"{"do": "do_not_block"}"#), Side::Left, 2);
    assert!(
        passive.totals(Side::Left) == (0, 0)
            && against_classic(&with_rules(""), Side::Left, 2).totals(Side::Left).1 > 5
    );
}

#[test]
fn a_damaged_design_is_refused_with_the_cause() {
    for (from, to, cause) in [
        ("\"meet\"", "\"greet\"", "\"design.rules[1].do\", on line 8, cannot be \"greet\""),
        ("\"ship_worth\": 6", "\"ship_worth\": 60", "in rule 2, \"ship_worth\" must be from 4 to 14"),
        ("\"within\": 5", "\"within\": 500", "in rule 1, \"within\" must be from 1 to 12"),
        ("\"clearest_of\": 24", "\"clearest_of\": 4000000000", "\"clearest_of\" must be from 1 to 80"),
        ("[30, 42]", "[42, 30]", "\"lines\" must be up to 2 rising depths from 24 to 51"),
        ("\"rake\"", "\"coe\"", "\"fleet\" must be at most 6 different ships"),
        ("\"rake\"", "\"sloop\"", "\"design.fleet[1]\", on line 4"),
        ("\"Sample\"", "\" \"", "\"name\" must be 1 to 16"),
        ("\"Sample\"", "\"\\u001b[2J\"", "printable"),
        ("\"emblem\"", "\"badge\"", "\"design.badge\" is not a field"),
        ("\"version\": 1", "\"version\": 2", "a newer release"),
        ("\n}}", "", "cut short"),
    ] {
        let file = NamedBytes { name: "mine.json".to_owned(), bytes: SAMPLE.replace(from, to).into() };
        let error = file.into_document().unwrap_err().to_string();
        assert!(error.contains("design") && error.contains(cause), "{error}");
    }
}

#[test]
fn fuzzed_designs_are_explained_or_play() {
    let position = against_classic(&Design::from_json(SAMPLE).unwrap(), Side::Left, 1).at(300);
    fuzz(&[SAMPLE], |text| {
        let design = Design::from_json(text).map_err(|error| error.to_string())?;
        assert_eq!(Design::from_json(&design.to_json()).unwrap(), design);
        design.answer(position.position(), Side::Left, &mut position.player_stream(Side::Left));
        Ok(())
    });
}

fn any_rule() -> impl Strategy<Value = Rule> {
    use {Aim::*, ShipChoice::*};
    let ships =
        select(vec![Any, Light, Drainer, Finisher, Siege, Cheapest, Dearest, Whim, Named(Piece::built_in("heavy"))]);
    let aims = select(vec![Anywhere, ClearestOf(1), ClearestOf(80), FirstCore, ClearestCore, BehindMyShip, OtherCore]);
    let reserves = select(vec![Reserve::Blocks(13), Reserve::Energy(0), Reserve::Meeting]);
    let attack = (ships, aims, reserves, Tactic::VOLLEYS).prop_map(|(ship, aim, keep, volley)| Attack {
        ship,
        aim,
        keep,
        volley,
    });
    let others = select(vec![Tactic::Meet, Tactic::Shield, Tactic::HoldFire, Tactic::DoNotBlock]);
    let purge = Tactic::PURGE_REACHES.prop_map(|within| Tactic::Purge { within });
    let tactic = prop_oneof![3 => attack.prop_map(Tactic::Fire), 2 => others, 1 => purge];
    (vec(select(&Condition::KINDS[..]), 0..=MOST_CONDITIONS), tactic).prop_map(|(when, tactic)| Rule { when, tactic })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_design_makes_only_legal_moves_in_any_arena_and_fits_in_a_rooms_message(
        rules in vec(any_rule(), 0..=MOST_RULES), line in 24..=51_i64, arena in select(Arena::all().to_vec()), seed in 0..1000_u64
    ) {
        let design = Design { rules, lines: vec![line], emblem: Emblem::VARIANTS[0], ..with_rules("") };
        prop_assert!(design.check().is_ok() && design.to_json().len() < crate::room::LONGEST_REQUEST - 700);
        let (side, mut duel) = (Side::BOTH[seed as usize % 2], DuelState::new(design.seated_in(&arena, Side::BOTH[seed as usize % 2]).dealt(seed), seed));
        while duel.position().verdict().is_none() && duel.position().generation() < 1500 {
            let ours = design.answer(duel.position(), side, &mut duel.player_stream(side)).action;
            prop_assert_eq!(ours.and_then(|action| judge(duel.position(), side, action).err()), None);
            let theirs = BuiltIn::Admiral.decide(duel.position(), side.enemy(), &mut duel.player_stream(side.enemy()));
            duel.play(PerSide::facing(side, ours, theirs.action)).unwrap();
        }
    }
}
