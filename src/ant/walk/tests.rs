use proptest::prelude::*;

use super::*;
use crate::ant::{Ant, EdgeBehaviour};

const EDGES: [EdgeBehaviour; 3] = [EdgeBehaviour::Wrap, EdgeBehaviour::Reverse, EdgeBehaviour::Turn];

fn walked(setup: Setup, steps: u64) -> Walk {
    let mut walk = Walk::new(setup);
    walk.run(steps);
    walk
}

fn label(walk: &Walk) -> Option<(u64, u64)> {
    walk.highway().map(|highway| (highway.start, highway.period))
}

/// Returns the first step count at which Langton's ant has left the path of its first highway.
fn end_of_highway(setup: Setup) -> u64 {
    let (mut lagging, mut leading) = (Colony::new(setup), Colony::new(setup));
    lagging.run(9977);
    leading.run(9977 + 104);
    let is_in_step = |then: Ant, now: Ant| {
        let expected = ((then.row() + 2).rem_euclid(setup.rows), (then.column() - 2).rem_euclid(setup.columns));
        (expected, then.forward()) == ((now.row(), now.column()), now.forward())
    };
    while is_in_step(lagging.ants()[0], leading.ants()[0]) {
        lagging.run(1);
        leading.run(1);
    }
    leading.steps()
}

#[test]
fn a_walk_can_be_shared_between_threads() {
    fn shared(_: impl Send + Sync) {}
    shared(Walk::new(Setup::new(1, 1)));
}

#[test]
fn the_highway_starts_at_step_9977_with_period_104() {
    let setup = Setup::new(201, 201);
    let seen_at = walked(setup, 9977 + 5 * 104).colony().ants()[0];
    assert_eq!(walked(setup, 12_000).highway(), Some(Highway { start: 9977, period: 104, seen_at }));
}

#[test]
fn ants_that_build_none_raise_no_alarm() {
    for rule in ["LLRR", "RLR", "LRRRRRLLR", "RR"] {
        let mut walk = Walk::new(Setup { rule: rule.parse().unwrap(), ..Setup::new(1000, 1000) });
        for _ in 0..3000 {
            walk.run(100);
            assert_eq!(walk.highway(), None, "{rule}");
        }
    }
}

#[test]
fn the_highway_ends_at_the_very_step_of_a_crash_or_an_edge_and_returns_on_stepping_back() {
    for (edges, side) in EDGES.into_iter().flat_map(|edges| [(edges, 150), (edges, 4096)]) {
        let setup = Setup { edges, ..Setup::new(side, side) };
        let mut walk = walked(setup, end_of_highway(setup) - 1);
        let highway = walk.highway();
        assert_eq!(label(&walk), Some((9977, 104)), "{setup:?}");
        walk.run(1);
        assert_eq!(walk.highway(), None, "{setup:?}");
        assert!(walk.step_back());
        assert_eq!(walk.highway(), highway, "{setup:?}");
    }
}

#[test]
fn a_second_ant_ends_the_highway_until_it_is_stepped_back_past() {
    let mut walk = walked(Setup::new(201, 201), 11_000);
    assert_eq!((walk.add_ant(-1, 0), label(&walk)), (Err(NoRoom::OffBoard), Some((9977, 104))));
    assert_eq!((walk.add_ant(0, 0), label(&walk)), (Ok(()), None));
    walk.run(1);
    assert_eq!((walk.step_back(), walk.colony().ants().len(), label(&walk)), (true, 2, None));
    assert_eq!((walk.step_back(), walk.colony().ants().len(), label(&walk)), (true, 1, Some((9977, 104))));
}

#[test]
fn later_highways_are_found_and_the_label_is_the_same_however_a_step_is_reached() {
    for edges in [EdgeBehaviour::Wrap, EdgeBehaviour::Reverse] {
        let setup = Setup { edges, ..Setup::new(300, 300) };
        let (mut walk, mut labels) = (Walk::new(setup), Vec::new());
        while walk.colony().steps() < 200_000 {
            let before = walk.highway();
            walk.run(50);
            if walk.highway() != before {
                labels.extend(label(&walk));
                let now = walk.colony().steps();
                assert_eq!(walk.highway(), walked(setup, now).highway());
                (0..50).for_each(|_| assert!(walk.step_back()));
                assert_eq!(walk.highway(), before, "{edges:?} at {now}");
                walk.run(50);
            }
        }
        assert!(labels.len() > 1 && labels.iter().all(|&(_, period)| period == 104), "{edges:?}: {labels:?}");
    }
}

#[test]
fn stepping_back_stops_where_skipped_moves_are_forgotten() {
    let crowded = |steps| {
        let mut walk = Walk::new(Setup { edges: EdgeBehaviour::Turn, ..Setup::new(1, 2) });
        (1..100).for_each(|_| walk.add_ant(0, 0).unwrap());
        walk.run(steps);
        walk
    };
    let mut walk = crowded(30_000);
    while walk.step_back() {}
    assert!((1..20_000).contains(&walk.colony().steps()));
    assert_eq!(walk.colony(), crowded(walk.colony().steps()).colony());
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn stepping_back_gives_exactly_the_earlier_colony(
        rows in 1..7,
        columns in 1..7,
        rule in "[LR]{2,16}",
        edges in 0..3_usize,
        actions in proptest::collection::vec((0..5, 0..40_usize), 0..20),
    ) {
        let setup = Setup { rule: rule.parse().unwrap(), edges: EDGES[edges], ..Setup::new(rows, columns) };
        let (mut walk, mut expected, mut earlier) = (Walk::new(setup), Colony::new(setup), Vec::new());
        for (action, amount) in actions.into_iter().chain([(1, 800)]) {
            match action {
                0 => {
                    let (row, column) = (amount as i32 / 7, amount as i32 % 7);
                    prop_assert_eq!(walk.add_ant(row, column), expected.add_ant(row, column));
                }
                1 => for _ in 0..amount {
                    prop_assert_eq!(walk.step_back(), !earlier.is_empty());
                    expected = earlier.pop().unwrap_or(expected);
                    prop_assert_eq!(walk.colony(), &expected);
                },
                _ => {
                    walk.run(amount as u64);
                    for _ in 0..amount {
                        earlier.push(expected.clone());
                        expected.run(1);
                    }
                }
            }
            prop_assert_eq!(walk.colony(), &expected);
        }
    }
}
