use proptest::prelude::*;

use super::*;
use crate::life::{
    COORDINATE_LIMIT, Edges, Grid, Shape,
    naive::{self, Cells},
};

fn cells(plane: &Tiles) -> Cells {
    plane.words_in(Area::EVERYWHERE).flat_map(Word::cells).collect()
}

fn plane_of(cells: impl IntoIterator<Item = Cell>) -> Tiles {
    let mut plane = Tiles::new(Surface::Plane);
    plane.add(Shape::from_iter(cells).words().iter().copied()).unwrap();
    plane
}

fn glider(x: i64, y: i64) -> [Cell; 5] {
    [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]].map(|[dx, dy]| Cell::new(x + dx, y + dy))
}

/// Picks a side whose last tile is whole, or nearly whole, or has only a few cells.
fn any_side() -> impl Strategy<Value = i64> {
    prop_oneof![1..200_i64, 1..6_i64, 61..69_i64, 126..133_i64]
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
                    plane.add(Shape::from_iter(added.clone()).words().iter().copied()).unwrap();
                    plane.remove(Shape::from_iter(removed.clone()).words().iter().copied());
                }
                plane.step_on(*level, rule).unwrap();
                prop_assert_eq!(&cells(plane), &expected);
            }
        }
    }

    #[test]
    fn every_path_matches_the_naive_stepper_on_any_bounded_surface(
        [width, height] in [any_side(), any_side()],
        wrap: bool,
        rule in naive::any_rule(),
        edit_at in 1..12,
        seed: u64,
    ) {
        let (area, edges) = (Area::new(0, 0, width, height), if wrap { Edges::Wrap } else { Edges::Dead });
        // The soup lies on one corner, so the tiles at the others are made as they are reached.
        let corner = Cell::new((seed & 1) as i64 * width, (seed >> 1 & 1) as i64 * height);
        let mut expected = naive::soup(Area::around(corner, 9).intersection(area), seed);
        let added = naive::soup(Area::new(width - 4, 0, 4, height).intersection(area), !seed);
        let mut boards: Vec<_> = kernel::all_levels().into_iter().map(|level| (level, Tiles::new(Surface::Bounded { width, height, edges }))).collect();
        for generation in 0..40 {
            let edit = if generation == 0 { expected.clone() } else if generation == 3 * edit_at { added.clone() } else { Cells::new() };
            expected = naive::step(&(&expected | &edit), rule, Some((area, edges)));
            for (level, tiles) in &mut boards {
                tiles.add(edit.iter().map(|&cell| cell.into())).unwrap();
                tiles.step_on(*level, rule).unwrap();
                prop_assert_eq!((&cells(tiles), tiles.population()), (&expected, expected.len() as u64));
            }
        }
    }

    #[test]
    fn bands_give_what_single_steps_do(
        borders in proptest::sample::subsequence(vec![0, 1, 2, 3], 1..=3),
        walls in proptest::option::of([150..300_i64, 193..300_i64]),
        legs in proptest::collection::vec(1..150_u64, 1..4),
        rule in prop_oneof![Just(Rule::LIFE), naive::any_rule()],
        seed: u64,
    ) {
        let mut tiles = Tiles::new(walls.map_or(Surface::Plane, |[width, height]| Surface::Bounded { width, height, edges: Edges::Dead }));
        let patches = [Area::new(0, 0, 90, 200), Area::new(130, 100, 20, 20)].map(|area| naive::soup(area, seed));
        tiles.add(patches.iter().flatten().map(|&cell| cell.into())).unwrap();
        let mut expected = tiles.clone();
        for generations in legs {
            (0..2).for_each(|_| tiles.step(rule).unwrap());
            let mut left = generations;
            while left > 0 {
                left -= tiles.advance_between(&borders, left);
            }
            (0..2 + generations).for_each(|_| expected.step(rule).unwrap());
            prop_assert!(Shape::from_iter(tiles.words_in(Area::EVERYWHERE)) == Shape::from_iter(expected.words_in(Area::EVERYWHERE)));
            prop_assert!(tiles.has_same_cells(&expected));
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
    (0..5).for_each(|_| plane.step(Rule::LIFE).unwrap());
    assert_eq!((plane.active_words(), plane.population()), (0, 7));
}

#[test]
fn erasing_a_cell_lets_its_neighbours_give_birth_in_a_tile_that_was_freed() {
    let (rule, torus) = ("B2a/S2i".parse().unwrap(), Area::new(0, 0, 256, 192));
    let mut expected: Cells = Area::new(63, 0, 1, 192).cells().collect();
    let mut plane = Tiles::new(Surface::Bounded { width: 256, height: 192, edges: Edges::Wrap });
    plane.add(expected.iter().map(|&cell| cell.into())).unwrap();
    (0..100).for_each(|_| plane.step(rule).unwrap());
    assert!(cells(&plane) == expected && !plane.slots.contains_key(&(1, 1)));
    expected.remove(&Cell::new(63, 63));
    plane.remove([Cell::new(63, 63).into()].into_iter());
    plane.step(rule).unwrap();
    assert!(plane.get(Cell::new(64, 64)) && cells(&plane) == naive::step(&expected, rule, Some((torus, Edges::Wrap))));
}

#[test]
fn the_memory_limit_keeps_the_board_and_erasing_lifts_it() {
    let corners = Shape::from_iter((0..40_000).map(|tile| Cell::new(tile % 200 * 256, tile / 200 * 256)));
    let mut plane = plane_of(corners.cells());
    assert_eq!(plane.step(Rule::LIFE), Err(PlaneFull::Memory));
    assert_eq!(plane.population(), 40_000);
    plane.remove(corners.words().iter().copied());
    assert_eq!(plane.step(Rule::LIFE), Ok(()));
}

#[test]
fn the_distance_limit_stops_a_glider_whole() {
    let mut plane = plane_of(glider(COORDINATE_LIMIT - 9, 0));
    let stop = (0..1000).find_map(|_| plane.step(Rule::LIFE).err());
    assert_eq!((stop, plane.population()), (Some(PlaneFull::Distance), 5));
}
