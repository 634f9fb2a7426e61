use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::life::{
    Area, COORDINATE_LIMIT, PlaneFull, Shape, Word,
    naive::{self, Cells},
};

fn set(tree: &mut Tree, cells: &Cells, alive: bool) {
    tree.set(&Shape::from_iter(cells.clone()), alive).unwrap();
}

fn any_area() -> impl Strategy<Value = Area> {
    (-150..100_i64, -150..100_i64, 0..90_i64, 0..90_i64)
        .prop_map(|(x, y, width, height)| Area::new(x, y, width, height))
}

/// Every cell of a square 2^level wide.
fn full(level: u32) -> Tree {
    let root =
        (LEAF_LEVEL..level).fold(Node::leaf([u32::MAX; _]), |node, _| Node::branch([(); 4].map(|_| node.clone())));
    Tree::new(root, level)
}

proptest! {
    #![proptest_config(crate::testing::seeded(60))]

    #[test]
    fn it_holds_what_was_put_in_and_leaves_copies_alone(
        areas in [any_area(), any_area(), any_area(), any_area()],
        far in prop_oneof![Just(0), Just(5000), Just(-COORDINATE_LIMIT + 200)],
        seed: u64,
    ) {
        let [first, second, removed] = [areas[0], areas[1].shifted(far, -far), areas[2]].map(|area| naive::soup(area, seed));
        let mut tree = Tree::default();
        set(&mut tree, &first, true);
        let copy = tree.clone();
        set(&mut tree, &second, true);
        set(&mut tree, &removed, false);
        let expected = &(&first | &second) - &removed;
        prop_assert_eq!(copy.shape_in(Area::EVERYWHERE), Ok(Shape::from_iter(first)));
        prop_assert_eq!(tree.shape_in(Area::EVERYWHERE), Ok(Shape::from_iter(expected.clone())));
        prop_assert_eq!(tree.population(), expected.len() as u128);
        prop_assert_eq!(tree.bounds(), Shape::from_iter(expected.clone()).bounds());
        let inside: Cells = areas[3].cells().filter(|cell| expected.contains(cell)).collect();
        prop_assert_eq!(tree.words_in(areas[3]).flat_map(Word::cells).collect::<Cells>(), inside);
    }

    #[test]
    fn a_tally_counts_each_square(area in any_area(), level in SMALLEST_TALLY..12, seed: u64) {
        let (cells, mut tree) = (naive::soup(area, seed), Tree::default());
        set(&mut tree, &cells, true);
        let (mut expected, mut tallied) = (BTreeMap::new(), BTreeMap::new());
        cells.iter().for_each(|cell| *expected.entry((cell.x >> level, (cell.y - 1) >> level)).or_insert(0) += 1);
        for (cell, count) in tree.tally(Area::centred(8192, 8192), level) {
            *tallied.entry((cell.x >> level, cell.y >> level)).or_insert(0) += count;
        }
        prop_assert_eq!(tallied, expected);
    }
}

#[test]
fn a_vast_tree_is_measured_drawn_and_edited_but_not_listed() {
    let (mut tree, side) = (full(60), 1 << 60);
    set(&mut tree, &Cells::from([Cell::new(7, 7)]), false);
    assert_eq!(tree.population(), (1 << 120) - 1);
    assert_eq!(tree.bounds(), Some(Area::centred(side, side).shifted(0, 1)));
    assert_eq!(tree.tally(Area::EVERYWHERE, 55).count(), 32 * 32);
    assert_eq!(tree.shape_in(Area::around(Cell::new(7, 7), 1)).unwrap().population(), 8);
    assert_eq!(tree.shape_in(Area::EVERYWHERE), Err(PlaneFull::TooManyToList));
    assert_eq!(tree.shape_in(Area::new(0, 0, side / 4, 1)), Err(PlaneFull::TooManyToList));
}

#[test]
fn a_refusal_names_the_limit_that_was_passed() {
    let dots = |side: i64, gap: i64| {
        Tree::of_words(Area::new(0, 0, side, side).cells().map(|cell| (cell * gap).into()).collect()).err()
    };
    assert_eq!(dots(710, 64), Some(PlaneFull::Scattered));
    assert_eq!(dots(450, 1 << 20), Some(PlaneFull::FarApart));
    assert_eq!(dots(450, 1 << 10), None);
}
