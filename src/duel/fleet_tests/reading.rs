//! What the game marks and says must be what then happens.

use super::*;
use crate::life::Cell;

fn feats(timeline: &Timeline) -> Vec<(Side, Deed)> {
    let mut chronicle = Chronicle::new(timeline);
    chronicle.read(timeline, u32::MAX);
    chronicle.feats(u32::MAX).iter().map(|feat| (feat.side, feat.deed)).collect()
}

fn first_incoming(timeline: &Timeline) -> Flight {
    timeline.now().incoming(Side::Left).next().unwrap()
}

#[test]
fn a_light_ship_on_any_marked_row_breaks_the_ship_before_the_zone_and_is_credited() {
    for ship in Arena::fleet().ships() {
        let mut start = range(ship, 6);
        start.make(Side::Right, fire(ship, 44));
        start.wait(24);
        let flight = first_incoming(&start);
        let (rows, mut credited) = (flight.meeting_rows(start.now(), Piece::light()).unwrap(), 0);
        for row in rows.clone() {
            let mut timeline = start.clone();
            timeline.make(Side::Left, fire(Piece::light(), row));
            assert!(first_incoming(&timeline).is_being_met(timeline.now()));
            timeline.wait(flight.time_to(start.now(), 56));
            assert!(timeline.now().incoming(Side::Left).next().is_none(), "{ship:?} on row {row}");
            let met = Deed::Met { ours: 3, theirs: start.now().price(Side::Right, ship) };
            credited += usize::from(feats(&timeline) == [(Side::Left, met)]);
        }
        assert_eq!(credited, rows.count(), "{ship:?}");
    }
}

#[test]
fn a_shield_that_is_marked_stops_its_ship_whenever_it_is_placed() {
    let mut shielded = 0;
    for (ship, flipped) in Arena::fleet().ships().into_iter().flat_map(|ship| [(ship, false), (ship, true)]) {
        for launch in [0, 50, 100] {
            let mut start = range(ship, 6);
            start.wait(launch);
            start.make(Side::Right, Move::Fire(Shot { ship, row: 44, flipped }));
            let mut moments = Vec::new();
            while first_incoming(&start).distance(start.now()) > 50 {
                let flight = first_incoming(&start);
                moments.extend(flight.open_shield(start.now()).map(|shield| (start.length(), shield)));
                start.wait(1);
            }
            for &(generation, shield) in moments.first().into_iter().chain(moments.last()) {
                let mut timeline = start.clone();
                timeline.cut_at(generation);
                timeline.make(Side::Left, shield);
                timeline.wait(400);
                let outcome =
                    (timeline.totals(Side::Left).1, timeline.now().fallen_cores(Side::Left), feats(&timeline));
                assert_eq!(
                    outcome,
                    (1, 0, vec![(Side::Left, Deed::Shielded { ship: ship.name() })]),
                    "{ship:?} at {generation}"
                );
                shielded += 1;
            }
        }
    }
    assert!(shielded > 120, "{shielded}");
}

#[test]
fn a_card_that_says_that_no_shield_stops_its_ship_is_right() {
    for ship in Arena::fleet().ships().into_iter().filter(|ship| ship.spec().about.to_lowercase().contains("no shield"))
    {
        let [left, right] = Side::BOTH.map(|side| Arena::fleet().base(side));
        assert_eq!(left.shield(right, Shot { ship, ..Shot::light(44) }), None, "{ship:?}");
    }
}

#[test]
fn a_purge_is_in_time_only_if_it_saves_a_core() {
    for (centre, in_time) in [(Cell::new(30, 36), true), (Cell::new(30, 80), false)] {
        let mut timeline = range(Piece::light(), 0);
        timeline.make(Side::Right, fire(Piece::light(), 36));
        while timeline.now().danger_to_cores(Side::Left, 5).is_none() {
            timeline.wait(1);
        }
        timeline.make(Side::Left, Move::Purge(centre));
        timeline.wait(60);
        assert!(matches!(feats(&timeline)[..], [(Side::Left, Deed::Purged { in_time: said, .. })] if said == in_time));
        assert_eq!(timeline.now().fallen_cores(Side::Left) == 0, in_time);
    }
}

#[test]
fn a_ghost_is_the_flight_and_the_collision_that_then_happen_and_it_stops_at_a_line_that_can_block() {
    let turtle = Piece::built_in("turtle");
    let mut timeline = range(turtle, 6);
    timeline.make(Side::Right, fire(turtle, 44));
    let unopposed = Ghost::of_flight(timeline.now(), Side::Left, Shot::light(10));
    let nose = unopposed.frames.last().unwrap().caused.cells_in(Arena::fleet().board()).map(|cell| cell.x).max();
    assert_eq!((unopposed.impact, nose), (None, Some(timeline.now().base(Side::Right).danger_lines[0].x)));

    let ghost = Ghost::of_flight(timeline.now(), Side::Left, Shot::light(44));
    assert!(ghost.impact.is_some() && ghost.frames.len() == ghost.flight + 40);
    for (age, frame) in ghost.frames.iter().enumerate() {
        timeline.play(PerSide { left: (age == 0).then_some(fire(Piece::light(), 44)), right: None }).unwrap();
        let mut foreseen = frame.caused.clone();
        foreseen.subtract(timeline.now().board());
        assert!(frame.caused.population() > 0 && foreseen.population() == 0);
    }
}

#[test]
fn blocks_that_stopped_whole_ships_are_not_blamed_on_debris() {
    for (ship, shots, expected) in [("light", 7, 0), ("x66", 1, 5)] {
        let ship = Piece::built_in(ship);
        let mut timeline = range(ship, 6);
        for row in [10, 20, 30, 44, 60, 70, 80].into_iter().take(shots) {
            timeline.make(Side::Left, fire(ship, row + 2));
            timeline.wait(15);
        }
        timeline.wait(200 - timeline.length());
        timeline.make(Side::Left, fire(Piece::light(), 52));
        timeline.wait(4000 - timeline.length());
        let Reason::RanOut { blocks, on_debris, ships, .. } = Downfall::of(&timeline).unwrap().reason else { panic!() };
        assert_eq!((blocks, on_debris, ships), (6, expected, 0), "{ship:?}");
    }
}

#[test]
fn classic_only_fires_and_blocks_by_reflex_and_the_others_meet_and_shield() {
    use Strategy::*;
    for (ai, meets, shields) in [
        (Classic, false, false),
        (Hunter, true, false),
        (Warden, false, true),
        (Admiral, true, true),
        (Tactician, true, true),
        (Master, true, true),
    ] {
        let matches = (0..4).map(|seed| play_match(Arena::fleet(), seed, PerSide { left: ai, right: Admiral }));
        let deeds: Vec<_> = matches.flat_map(|it| feats(&it)).filter(|&(side, _)| side == Side::Left).collect();
        let count = |kind: fn(&Deed) -> bool| deeds.iter().filter(|(_, deed)| kind(deed)).count();
        assert_eq!(count(|it| matches!(it, Deed::Shielded { .. })) > 0, shields, "{ai:?}");
        assert!(!meets || count(|it| matches!(it, Deed::Met { .. })) >= 8, "{ai:?}");
    }
}

#[test]
fn a_ship_that_has_crossed_the_line_is_purged_by_those_that_purge() {
    use Strategy::*;
    let mut start = range(Piece::light(), 0);
    start.make(Side::Right, fire(Piece::light(), 36));
    start.wait(120);
    for (ai, purges) in [(Classic, false), (Sweeper, true), (Admiral, true), (Tactician, true), (Master, true)] {
        let mut timeline = start.clone();
        for _ in 0..80 {
            let left = ai.decide(timeline.now(), Side::Left, &mut timeline.latest().player_stream(Side::Left)).action;
            timeline.play(PerSide { left, right: None }).unwrap();
        }
        assert_eq!(
            (timeline.now().fallen_cores(Side::Left), timeline.now().supplies(Side::Left).purges),
            if purges { (0, 2) } else { (1, 3) },
            "{ai:?}"
        );
    }
}

#[test]
fn a_searcher_looks_as_far_ahead_as_a_slow_ship_needs() {
    let loafer = Piece::built_in("loafer");
    let mut timeline = range(loafer, 0);
    let outcome = |position: &Position, opening| {
        let plan = rollout::Plan::new(position, Side::Left, opening);
        rollout::roll_out(position, plan, &mut crate::random::stream(1, &[])).cores_lost.right
    };
    assert!(outcome(timeline.now(), Some(fire(loafer, 52))) > 0.0);
    timeline.make(Side::Left, fire(loafer, 52));
    timeline.wait(450);
    assert!(timeline.falls().is_empty() && outcome(timeline.now(), None) > 0.0);
}
