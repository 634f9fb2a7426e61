use proptest::prelude::*;

use super::*;
use crate::life::{
    COORDINATE_LIMIT, Edges, Grid, Shape,
    naive::{self, Cells},
};

fn cells(plane: &Plane) -> Cells {
    plane.words_in(Area::EVERYWHERE).flat_map(Word::cells).collect()
}

fn plane_of(cells: impl IntoIterator<Item = Cell>) -> Plane {
    let mut plane = Plane::default();
    plane.add(Shape::from_iter(cells).words()).unwrap();
    plane
}

fn glider(x: i64, y: i64) -> [Cell; 5] {
    [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]].map(|[dx, dy]| Cell::new(x + dx, y + dy))
}

proptest! {
    #![proptest_config(crate::testing::seeded(40))]

    #[test]
    fn every_path_matches_the_naive_stepper_through_edits_and_rule_changes(
        x in -20..2_i64,
        y in -20..2_i64,
        rules in [naive::any_rule(), naive::any_rule()],
        edit_at in 1..40,
        seed: u64,
    ) {
        let mut expected = naive::soup(Area::new(x, y, 19, 19), seed);
        let mut planes: Vec<_> = kernel::all_levels().into_iter().map(|level| (level, plane_of(expected.clone()))).collect();
        let (added, removed) = (naive::soup(Area::new(-3, 60, 7, 7), seed), naive::soup(Area::new(-9, -9, 18, 18), !seed));
        for generation in 0..45 {
            let rule = rules[generation as usize / 36];
            if generation == edit_at {
                expected = &(&expected | &added) - &removed;
            }
            expected = naive::step(&expected, rule, None);
            for (level, plane) in &mut planes {
                if generation == edit_at {
                    plane.add(Shape::from_iter(added.clone()).words()).unwrap();
                    plane.remove(Shape::from_iter(removed.clone()).words());
                }
                plane.step_on(*level, rule).unwrap();
                prop_assert_eq!(&cells(plane), &expected);
            }
        }
    }

    #[test]
    fn long_runs_match_a_grid_with_room_to_spare(seed: u64) {
        let soup = naive::soup(Area::new(460, 460, 100, 100), seed);
        let (mut plane, mut grid) = (plane_of(soup.clone()), Grid::new(1024, 1024, Edges::Dead));
        soup.into_iter().for_each(|cell| grid.set(cell, true));
        for _ in 0..800 {
            plane.step(Rule::LIFE).unwrap();
            grid.step(Rule::LIFE);
        }
        prop_assert_eq!(cells(&plane), grid.cells_in(Area::EVERYWHERE).collect::<Cells>());
    }
}

#[test]
fn a_glider_leaves_no_tiles_behind() {
    let mut plane = plane_of(glider(0, 0));
    (0..40_000).for_each(|_| plane.step(Rule::LIFE).unwrap());
    assert_eq!(cells(&plane), Cells::from(glider(10_000, 10_000)));
    assert!(plane.tiles.len() < 12, "{} tiles", plane.tiles.len());
}

#[test]
fn still_lifes_and_blinkers_sleep() {
    let mut plane = plane_of([[-1, 0], [0, 0], [1, 0], [63, 63], [64, 63], [63, 64], [64, 64]].map(Cell::from));
    (0..4).for_each(|_| plane.step(Rule::LIFE).unwrap());
    assert_eq!((plane.active_words(), plane.population()), (0, 7));
}

#[test]
fn the_memory_limit_keeps_the_board_and_erasing_lifts_it() {
    let corners = Shape::from_iter((0..40_000).map(|tile| Cell::new(tile % 200 * 256, tile / 200 * 256)));
    let mut plane = plane_of(corners.cells());
    assert_eq!(plane.step(Rule::LIFE), Err(PlaneFull::Memory));
    assert_eq!(plane.population(), 40_000);
    plane.remove(corners.words());
    assert_eq!(plane.step(Rule::LIFE), Ok(()));
}

#[test]
fn the_distance_limit_stops_a_glider_whole() {
    let mut plane = plane_of(glider(COORDINATE_LIMIT - 9, 0));
    let stop = (0..1000).find_map(|_| plane.step(Rule::LIFE).err());
    assert_eq!((stop, plane.population()), (Some(PlaneFull::Distance), 5));
}
