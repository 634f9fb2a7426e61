use std::collections::HashSet;

use proptest::{prop_assert_eq, proptest};

use super::*;
use crate::life::{Area, Cell, Edges, Grid, Rule, Shape};

#[test]
fn every_ship_has_a_story_and_crosses_the_board_whole_on_its_outermost_rows() {
    let ships = Arena::fleet().ships();
    assert!(ships.len() >= 18);
    for ship in ships {
        let spec = ship.spec();
        assert!(spec.about.len() > 20 && spec.found.contains(", "), "{ship:?}");
        for side in Side::BOTH {
            let (base, rows) = (Arena::fleet().base(side), Arena::fleet().base(side).firing_rows(ship));
            for shot in base.shots(ship).filter(|shot| [*rows.start(), *rows.end()].contains(&shot.row)) {
                let tail = base.launch(shot).cells().map(|cell| base.column(cell.x)).min();
                assert_eq!(tail, Some(base.spec.launch_depth));
                let mut timeline = range(ship, 0);
                timeline.make(side, Move::Fire(shot));
                while timeline
                    .now()
                    .flights()
                    .next()
                    .unwrap_or_else(|| panic!("{shot:?} broke"))
                    .distance(timeline.now())
                    > 52
                {
                    assert!(!timeline.now().has_contact(side), "{shot:?} fouled its own line");
                    timeline.wait(1);
                }
            }
        }
    }
}

#[test]
fn a_fired_ship_goes_to_the_back_of_the_fleet_and_the_other_cards_stay_in_their_places() {
    let mut timeline = Timeline::new(DuelState::new(Arena::fleet().dealt(5), 5));
    let fleet = timeline.now().arena().fleet_of(Side::Left);
    let mut fire_card = |card: usize| {
        let ship = timeline.now().ships(Side::Left).nth(card).unwrap();
        let legal = |now: &Position| {
            now.base(Side::Left).shots(ship).map(Move::Fire).find(|&it| judge(now, Side::Left, it).is_ok())
        };
        while legal(timeline.now()).is_none() {
            timeline.wait(1);
        }
        timeline.make(Side::Left, legal(timeline.now()).unwrap());
        timeline.now().ships(Side::Left).collect::<Vec<_>>()
    };
    let hand = |cards: [usize; 3]| [&[Piece::light()][..], &cards.map(|card| fleet[card])].concat();
    assert_eq!(fire_card(0), hand([0, 1, 2]));
    assert_eq!(fire_card(2), hand([0, 3, 2]));
    assert_eq!(fire_card(1), hand([4, 3, 2]));
    assert_eq!(fire_card(1), hand([5, 3, 2]));
    assert_eq!(fire_card(3), hand([5, 3, 1]));
    assert_eq!(judge(timeline.now(), Side::Left, fire(fleet[2], 44)), Err(Refusal::NotOnOffer));
}

#[test]
fn a_chosen_fleet_is_only_shuffled_and_any_other_is_drawn_afresh() {
    let names = ["rake", "loafer", "dart", "x66", "coe", "puffer"].map(str::to_owned).to_vec();
    let arena = Arena::fleet().with_fleet(Side::Left, names.clone()).unwrap();
    let deals: Vec<_> = (0..20).map(|seed| arena.dealt(99).dealt(seed)).collect();
    let sets = |side| {
        HashSet::<_>::from_iter(deals.iter().flat_map(|deal| deal.fleet_of(side)).map(|ship| ship.name().to_owned()))
    };
    assert_eq!((sets(Side::Left), sets(Side::Right).len()), (HashSet::from_iter(names.clone()), 20));
    assert!(deals[0].fleet_of(Side::Left) != deals[1].fleet_of(Side::Left) && deals[3].is_built_in(3));

    for (last, expected) in [("light", "cannot hold \"light\""), ("rake", "6 different ships")] {
        let wrong = [&names[..5], &[last.to_owned()]].concat();
        assert!(Arena::fleet().with_fleet(Side::Left, wrong).unwrap_err().contains(expected));
    }
    assert!(Arena::arsenal().with_fleet(Side::Left, names).unwrap_err().contains("no fleet in this arena"));
}

#[test]
fn blocks_and_ships_are_paid_for_apart_and_energy_surges_later_on() {
    let mut timeline = Timeline::new(DuelState::new(Arena::fleet().clone(), 1));
    let stocks =
        |timeline: &Timeline| (timeline.now().energy(Side::Left).unwrap(), timeline.now().blocks(Side::Left).unwrap());
    for (generation, energy_later) in [(600, 13 + 1), (1500, 13 + 2)] {
        timeline.wait(generation - timeline.length());
        timeline.make(Side::Left, Move::Block(Cell::new(2, 2)));
        assert_eq!(stocks(&timeline), (16, 5));
        timeline.make(Side::Left, fire(Piece::light(), 44));
        timeline.wait(24);
        assert_eq!(stocks(&timeline), (energy_later, 5));
    }
}

#[test]
fn a_purge_takes_what_is_in_its_square_but_the_core_and_there_are_only_three() {
    let mut timeline = range(Piece::light(), 6);
    let purge = Move::Purge(Cell::new(24, 36));
    for corner in [Cell::new(33, 45), Cell::new(36, 36)] {
        timeline.make(Side::Left, Move::Block(corner));
        timeline.wait(8);
    }
    assert_eq!(judge(timeline.now(), Side::Left, Move::Purge(Cell::new(52, 3))), Err(Refusal::PurgeOutsideZone));
    timeline.make(Side::Left, purge);
    assert_eq!([(33, 45), (36, 36)].map(|(x, y)| timeline.now().board().get(Cell::new(x, y))), [false, true]);
    for _ in 0..2 {
        timeline.wait(58);
        assert_eq!(judge(timeline.now(), Side::Left, purge), Err(Refusal::PurgeTooSoon));
        timeline.wait(1);
        timeline.make(Side::Left, purge);
    }
    timeline.wait(4000);
    assert_eq!(
        Side::BOTH.map(|side| may_play(timeline.now(), side, Card::Purge)),
        [Err(Refusal::NoPurges), Err(Refusal::PurgeInOvertime)]
    );
    assert_eq!(timeline.now().fallen_cores(Side::Left), 0);
}

#[test]
fn the_tide_takes_a_standing_block_and_leaves_the_cores_and_a_ship() {
    let mut timeline = range(Piece::light(), 6);
    timeline.make(Side::Left, Move::Block(Cell::new(30, 30)));
    timeline.wait(130);
    timeline.make(Side::Left, fire(Piece::light(), 44));
    timeline.wait(timeline.now().time_to_tide().unwrap() - 1);
    assert!(timeline.now().board().get(Cell::new(30, 30)));
    assert_eq!(timeline.play(PerSide::default()).unwrap(), [MatchEvent::Tide]);
    timeline.wait(10);
    let now = timeline.now();
    assert_eq!(
        (now.board().get(Cell::new(30, 30)), now.flights().count(), now.fallen_cores(Side::Left)),
        (false, 1, 0)
    );
}

/// Joins every two cells that are near each other, and keeps the groups that have no change near them.
fn naive_ash(board: &Grid) -> HashSet<Cell> {
    let cells = |board: &Grid| HashSet::<_>::from_iter(board.cells_in(board.area()));
    let (mut ash, later) = (cells(board), cells(&board.clone().run(Rule::LIFE, 2)[2]));
    let mut unsettled: Vec<_> = ash.symmetric_difference(&later).copied().collect();
    loop {
        let is_near =
            |cell: &Cell| unsettled.iter().any(|other| (other.x - cell.x).abs() <= 2 && (other.y - cell.y).abs() <= 2);
        let joined: Vec<_> = ash.extract_if(is_near).collect();
        if joined.is_empty() {
            return ash;
        }
        unsettled = joined;
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(24))]

    #[test]
    fn the_tide_takes_whole_settled_clusters_and_nothing_else(seed: u64, age in 0..400_u32) {
        let mut board = Grid::new(100, 50, Edges::Dead);
        Shape::soup(Area::new(0, 0, 100, 50), 0.3, &mut crate::random::stream(seed, &[])).cells().for_each(|cell| board.set(cell, true));
        (0..age).for_each(|_| board.step(Rule::LIFE));
        let ash = tide::ash(&board, std::iter::empty(), std::iter::empty());
        prop_assert_eq!(HashSet::from_iter(ash.cells_in(ash.area())), naive_ash(&board));
    }
}

#[test]
fn a_version_3_replay_of_fleet_opens_whole_and_a_purge_must_take_the_cells_that_it_says() {
    let sample = include_str!("../../../tests/samples/replay-v3-fleet.json");
    let (opened, mut stored) =
        (Replay::from_json(sample).unwrap(), serde_json::from_str::<serde_json::Value>(sample).unwrap());
    assert_eq!(serde_json::from_str::<serde_json::Value>(&opened.to_json()).unwrap()["moves"], stored["moves"]);
    let purge = stored["moves"].as_array_mut().unwrap().iter_mut().find(|it| it["piece"] == "purge").unwrap();
    purge["cells"].as_array_mut().unwrap().pop();
    assert!(Replay::from_json(&stored.to_string()).unwrap_err().to_string().contains("what a purge takes"));
}

#[test]
fn fuzzed_fleet_arenas_are_refused_or_can_be_played() {
    crate::testing::fuzz(&[include_str!("../../../assets/arenas/fleet.json")], |text| {
        let mut duel = DuelState::new(Arena::from_json(text, &[])?.dealt(1), 1);
        for _ in 0..200 {
            let decide = |side| Strategy::Cruiser.decide(duel.position(), side, &mut duel.player_stream(side)).action;
            duel.play(PerSide::from_fn(decide)).unwrap();
        }
        Ok(())
    });
}
