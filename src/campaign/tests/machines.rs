use super::*;
use crate::{
    duel::{MatchEvent, Terrain},
    life::{Area, Grid, Rule, Shape},
};

fn bosses() -> impl Iterator<Item = (&'static Mission, Arena)> {
    Mission::all().iter().filter(|it| it.is_boss()).map(|boss| (boss, boss.arena(&first_ships()).unwrap().dealt(1)))
}

#[test]
fn a_boss_runs_by_plain_life_through_the_tides() {
    for (boss, arena) in bosses() {
        let mut duel = DuelState::new(arena.clone(), 1);
        let mut plain = duel.position().board().clone();
        for _ in 0..301 {
            duel.play(PerSide::default()).unwrap();
            plain.step(Rule::LIFE);
        }
        for (machine, works) in duel.position().machines() {
            let cells = |board: &Grid| board.cells_in(machine.area).collect::<Shape>();
            assert!(works && cells(duel.position().board()) == cells(&plain), "{} in {}", machine.spec.name, boss.id);
        }
    }
}

#[test]
fn one_ship_can_break_any_machine_and_the_tide_then_takes_its_wreck() {
    for (boss, arena) in bosses() {
        for (index, machine) in arena.machines().iter().enumerate() {
            let wrecks_it = |row: i64| {
                let (mut duel, mut has_broken) = (DuelState::new(arena.clone(), 1), false);
                let shot = Move::Fire(Shot::light(row));
                while duel.position().generation() < 1500 && duel.position().verdict().is_none() {
                    let is_due = duel.position().generation() == 60 && judge(duel.position(), PERSON, shot).is_ok();
                    let events = duel.play(PerSide { left: is_due.then_some(shot), right: None }).unwrap();
                    has_broken |= events.contains(&MatchEvent::MachineBroke(machine.area));
                    if has_broken && !duel.position().board().any_in(machine.area) {
                        return !duel.position().machines().nth(index).unwrap().1;
                    }
                }
                false
            };
            assert!(machine.area.rows().any(wrecks_it), "{} in {}", machine.spec.name, boss.id);
        }
    }
}

#[test]
fn the_tide_spares_only_the_terrain_that_is_marked() {
    let rock = |at, spared| Terrain { rle: "b2o$o2bo$b2o!".to_owned(), at, spared, regrows: false, machine: None };
    let scenario = Scenario { terrain: vec![rock([90, 10], true), rock([90, 60], false)], ..Scenario::blank() };
    let later = DuelState::new(scenario.arena().unwrap(), 1).position().left_alone(150);
    let cells_at = |top| later.board().count_in(Area::new(90, top, 4, 3));
    assert_eq!([cells_at(10), cells_at(60)], [6, 0]);
}

#[test]
fn a_rock_that_regrows_is_back_after_the_first_tide_that_finds_its_place_clear() {
    let rock = |top, regrows| Terrain { rle: "2o$2o!".to_owned(), at: [90, top], spared: true, regrows, machine: None };
    let arena = Scenario { terrain: vec![rock(20, true), rock(70, false)], ..Scenario::blank() }.arena().unwrap();
    let count_at_tides = |top: i64, row: i64| {
        let mut duel = DuelState::new(arena.dealt(1), 1);
        (0..60).for_each(|_| _ = duel.play(PerSide::default()));
        duel.play(PerSide { left: Some(Move::Fire(Shot::light(row))), right: None }).unwrap();
        [88, 89].map(|later| duel.position().left_alone(later).board().count_in(Area::new(80, top - 9, 20, 20)))
    };
    let clean_hit = (-4..=4).find(|offset| count_at_tides(70, 70 + offset)[0] == 0).unwrap();
    assert_eq!([count_at_tides(20, 20 + clean_hit), count_at_tides(70, 70 + clean_hit)], [[0, 4], [0, 0]]);
}
