use futures_lite::future::block_on;
use proptest::prelude::*;

use super::*;
use crate::{
    life::{Board, Cell, Edges, Surface, Turn, naive},
    pattern::{
        Pattern,
        library::{self, named},
    },
};

fn after(generations: u64, surface: Surface, shapes: &[Shape]) -> Universe {
    let mut board = Board::new(surface);
    board.add(&shapes.iter().flat_map(Shape::cells).map(|cell| board.wrapped(cell)).collect()).unwrap();
    let mut universe = Universe::new(board, Rule::LIFE);
    (0..generations).for_each(|_| universe.step().unwrap());
    universe
}

fn listing(universe: &Universe) -> String {
    let census = block_on(Census::take(universe)).unwrap();
    let line = |kind: &CountedKind| {
        format!("{} {}", kind.places.len(), kind.label.name.or(kind.label.apgcode.as_deref()).unwrap())
    };
    let changing = (census.changing_cells > 0).then(|| format!("{} changing", census.changing_cells));
    census.kinds.iter().map(line).chain(changing).collect::<Vec<_>>().join(", ")
}

fn shape(text: &str) -> Shape {
    Pattern::parse(text).unwrap().into_shape().unwrap()
}

#[test]
fn methuselahs_leave_their_published_ash() {
    let ash = |name, generations| listing(&after(generations, Surface::Plane, &[named(name).shape.clone()]));
    assert_eq!(ash("R-pentomino", 1103), "8 Block, 6 Glider, 4 Blinker, 4 Beehive, 1 Boat, 1 Ship, 1 Loaf");
    assert_eq!(
        ash("Acorn", 5206),
        "41 Blinker, 34 Block, 30 Beehive, 13 Glider, 8 Boat, 5 Loaf, 3 Ship, 2 Barge, 2 Pond, 1 Mango"
    );
}

#[test]
fn codes_are_the_published_ones() {
    for (name, code) in [
        ("Block", "xs4_33"),
        ("Beehive", "xs6_696"),
        ("Eater", "xs7_178c"),
        ("Aircraft carrier", "xs6_39c"),
        ("Blinker", "xp2_7"),
        ("Beacon", "xp2_318c"),
        ("Pulsar", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
        ("Pentadecathlon", "xp15_4r4z4r4"),
        ("Glider", "xq4_153"),
        ("Lightweight spaceship", "xq4_6frc"),
        ("Heavyweight spaceship", "xq4_27deee6"),
    ] {
        let census = block_on(Census::take(&after(0, Surface::Plane, &[named(name).shape.clone()]))).unwrap();
        assert_eq!(census.kinds[0].label, Label { name: Some(name), apgcode: Some(code.to_owned()) });
    }
    for (code, name) in &*names::OTHER_NAMES {
        assert_eq!(listing(&after(0, Surface::Plane, &[shape(code)])), format!("1 {name}"), "{code}");
    }
}

#[test]
fn every_object_in_the_library_is_one_object_in_every_phase() {
    for entry in library::objects().filter(|entry| !entry.kind.spreads()) {
        for phase in 0..46 {
            let universe = after(phase, Surface::Plane, &[entry.shape.turned(Turn::Clockwise)]);
            assert_eq!(listing(&universe), format!("1 {}", entry.name), "phase {phase}");
        }
    }
}

#[test]
fn neighbours_are_told_apart_and_what_changes_is_not_counted() {
    let on_plane = |shapes: &[Shape]| listing(&after(0, Surface::Plane, shapes));
    assert_eq!(on_plane(&[shape("2ob2o$2ob2o!")]), "2 Block");
    assert_eq!(on_plane(&[shape("2b3o2$o5bo$o5bo$o5bo2$2b3o!")]), "4 Blinker");
    let beside_shuttle = [named("Queen bee shuttle").shape.clone(), named("Boat").shape.shifted(0, 10)];
    assert_eq!(on_plane(&beside_shuttle), "1 Queen bee shuttle, 1 Boat");
    assert_eq!(on_plane(&[named("R-pentomino").shape.clone(), named("Tub").shape.shifted(9, 0)]), "1 Tub, 5 changing");

    let torus = Surface::Bounded { width: 20, height: 20, edges: Edges::Wrap };
    assert_eq!(listing(&after(0, torus, &[named("Pulsar").shape.shifted(10, 10)])), "1 Pulsar");
    let highlife = Universe { rule: "B36/S23".parse().unwrap(), ..after(0, Surface::Plane, &[shape("2o$2o!")]) };
    assert_eq!(listing(&highlife), "1 Block");
    assert_eq!(names::of_code("xq4_153", "B36/S23".parse().unwrap()), Some("Glider"));
    assert_eq!(names::of_code("xp2_7", "B2c3/S".parse().unwrap()), None);
}

/// Patterns and their periods. In some phase of each, a cluster would repeat alone or a glider is far from the rest.
const MACHINES: [(&str, u64); 4] = [
    // Mark Niemiec's snacker.
    ("2o16b2o$bo16bo$bobo12bobo$2b2o12b2o$7bo4bo$5b2ob4ob2o$7bo4bo$2b2o12b2o$bobo12bobo$bo16bo$2o16b2o!", 9),
    // Two pentadecathlons that touch.
    ("2bo4bo$2ob4ob2o$2bo4bo6$2bo4bo$2ob4ob2o$2bo4bo!", 15),
    // Two spaceships whose sparks touch.
    ("2bo5bo$b3o3b3o$2obo3bob2o$3o5b3o$3o5b3o$b2o5b2o!", 4),
    // A glider that two pentadecathlons pass back and forth.
    ("27bo4bo$16b2o7b2ob4ob2o$17b2o8bo4bo$16bo$2bo4bo$2ob4ob2o$2bo4bo!", 60),
];

#[test]
fn a_machine_is_the_same_object_in_every_phase_and_in_any_company() {
    let company = [named("Block").shape.shifted(-90, 70), named("Glider").shape.shifted(300, 200)];
    for (cells, period) in MACHINES {
        let first = listing(&after(0, Surface::Plane, &[shape(cells)]));
        assert!(first.starts_with("1 x") && first.contains(&format!("{period}_")) && !first.contains(','), "{first}");
        for phase in 0..period {
            assert_eq!(listing(&after(phase, Surface::Plane, &[shape(cells)])), first, "phase {phase}");
            let crowded = listing(&after(phase, Surface::Plane, &[&company[..], &[shape(cells)]].concat()));
            let mut objects: Vec<_> = crowded.split(", ").collect();
            objects.sort();
            assert_eq!(objects, ["1 Block", "1 Glider", &first], "phase {phase}");
        }
    }
}

#[test]
fn what_is_about_to_collide_is_changing_and_what_only_passes_is_not() {
    assert_eq!(listing(&after(0, Surface::Plane, &[shape("o2bo$o2bo$o2bo!")])), "6 changing");
    // The block is one cell too far off the glider's lane to be hit.
    let near_miss = [shape("bo$2bo$3o!"), shape("2o$2o!").shifted(10, 4)];
    for generations in 0..60 {
        assert_eq!(listing(&after(generations, Surface::Plane, &near_miss)), "1 Glider, 1 Block", "{generations}");
    }
}

#[test]
fn a_field_of_blocks_is_counted_block_by_block() {
    let block = named("Block").shape.clone();
    let field: Vec<_> = Area::new(0, 0, 130, 130).cells().map(|at| block.shifted(3 * at.x, 3 * at.y)).collect();
    let torus = Surface::Bounded { width: 390, height: 390, edges: Edges::Wrap };
    for surface in [Surface::Plane, torus] {
        assert_eq!(listing(&after(0, surface, &field)), "16900 Block");
    }
}

#[test]
fn a_grids_edges_count() {
    let grid = |edges| Surface::Bounded { width: 10, height: 8, edges };
    let stripes = shape("10o2$10o2$10o2$10o!");
    assert_eq!(listing(&after(0, grid(Edges::Wrap), &[stripes])), "1 edge_s40");
    let along_the_edge = [shape("3o!").shifted(-4, -4), shape("2o$2o!").shifted(3, 2)];
    assert_eq!(listing(&after(0, grid(Edges::Dead), &along_the_edge)), "1 Block, 3 changing");
    assert_eq!(listing(&after(0, grid(Edges::Wrap), &along_the_edge[..1])), "1 Blinker");
    assert_eq!(listing(&after(0, grid(Edges::Wrap), &[named("Glider").shape.shifted(5, 4)])), "1 Glider");
}

#[test]
fn a_board_too_scattered_to_step_is_counted() {
    let glider = named("Glider").shape.clone();
    let gliders = Area::new(0, 0, 400, 300).cells().map(|at| glider.shifted(1000 * at.x, 1000 * at.y));
    let shapes: Vec<_> = gliders.chain([named("R-pentomino").shape.shifted(-500, 0)]).collect();
    assert_eq!(listing(&after(0, Surface::Plane, &shapes)), "120000 Glider, 5 changing");
}

/// Returns the most still lifes that these islands can be split into, by trying every way with the naive stepper.
fn most_still_parts(islands: &[naive::Cells]) -> Option<usize> {
    let Some((first, rest)) = islands.split_first() else { return Some(0) };
    let with = |chosen: usize| {
        let (inside, outside): (Vec<_>, Vec<_>) = rest.iter().zip(0..).partition(|(_, bit)| chosen >> bit & 1 == 1);
        let part: naive::Cells = inside.into_iter().flat_map(|(island, _)| island).chain(first).copied().collect();
        let others: Vec<_> = outside.into_iter().map(|(island, _)| island.clone()).collect();
        (naive::step(&part, Rule::LIFE, None) == part).then(|| Some(1 + most_still_parts(&others)?))?
    };
    (0..1 << rest.len()).filter_map(with).max()
}

#[test]
fn a_pseudo_still_life_is_split_as_finely_as_it_can_be() {
    use rand::{RngExt, seq::IndexedRandom};
    // These are a block, a table, a cap, a bookend, a boat, a snake and a pre-block. Only some are stable alone.
    let kinds = ["2o$2o!", "4o$o2bo!", "4o$o2bo$b2o!", "3o$o2bo$2b2o!", "2o$obo$bo!", "2obo$ob2o!", "2o$o!"].map(shape);
    let mut rng = crate::random::stream(1, &[]);
    for _ in 0..100 {
        let mut islands: Vec<naive::Cells> = Vec::new();
        for _ in 0..300 {
            let turns = [Turn::Clockwise, Turn::Anticlockwise, Turn::LeftRight, Turn::TopBottom];
            let mut island = || {
                let turned = kinds.choose(&mut rng).unwrap().turned(*turns.choose(&mut rng).unwrap());
                naive::Cells::from_iter(turned.shifted(rng.random_range(0..9), rng.random_range(0..9)).cells())
            };
            // Pairs are tried too, since some islands are stable only together.
            let (one, other) = (island(), island());
            for new in [vec![one.clone(), other], vec![one]] {
                let all = [&islands[..], &new].concat();
                let whole: naive::Cells = all.iter().flatten().copied().collect();
                let touches = |island: &naive::Cells| {
                    let mut round = island.iter().flat_map(|cell| cell.neighbours());
                    round.any(|cell| whole.contains(&cell) && !island.contains(&cell))
                };
                let is_apart = whole.len() == all.iter().map(|it| it.len()).sum::<usize>() && !all.iter().any(touches);
                if is_apart && naive::step(&whole, Rule::LIFE, None) == whole {
                    islands = all;
                }
            }
        }
        let shapes: Vec<Shape> = islands.iter().map(|island| island.iter().copied().collect()).collect();
        let census = block_on(Census::take(&after(0, Surface::Plane, &shapes))).unwrap();
        let objects = census.kinds.iter().map(|kind| kind.places.len()).sum();
        assert_eq!(Some(objects), most_still_parts(&islands), "{islands:?}");
    }
    // The island on top needs one of the two blocks, and either will do.
    let spare = listing(&after(0, Surface::Plane, &[shape("2obob2o$ob3obo2$b2ob2o$b2ob2o!")]));
    assert!(spare.starts_with("1 xs14_") && spare.ends_with(", 1 Block"), "{spare}");
}

#[test]
fn guns_and_methuselahs_are_known_however_they_are_turned() {
    let name = |shape: &Shape| Label::of(shape, Surface::Plane, Rule::LIFE, None).name;
    assert_eq!(name(&named("Acorn").shape.turned(Turn::Clockwise)), Some("Acorn"));
    let gun = after(7, Surface::Plane, &[named("Gosper glider gun").shape.turned(Turn::TopBottom)]);
    assert_eq!(name(&gun.board.shape()), Some("Gosper glider gun"));
    assert_eq!(name(&shape("5o!")), None);
}

proptest! {
    #![proptest_config(crate::testing::seeded(30))]

    #[test]
    fn every_cell_of_a_soup_is_counted_and_every_code_reads_back(generations in 0..1500_u64, rule in naive::any_rule(), seed: u64) {
        let torus = Surface::Bounded { width: 48, height: 48, edges: Edges::Wrap };
        let mut universe = Universe { rule: rule.into(), ..after(0, torus, &[naive::soup(Area::centred(16, 16), seed).into_iter().collect()]) };
        (0..generations).for_each(|_| universe.step().unwrap());
        let census = block_on(Census::take(&universe))?;
        let places = || census.kinds.iter().flat_map(|kind| &kind.places).chain(&census.changing);
        let covered: naive::Cells = places().flat_map(|area| area.cells()).map(|cell: Cell| universe.board.wrapped(cell)).collect();
        prop_assert!(universe.board.shape().cells().all(|cell| covered.contains(&cell)));
        for CountedKind { label, behaviour, .. } in &census.kinds {
            let code = label.apgcode.as_ref().unwrap();
            if code.starts_with('x') {
                let cells: naive::Cells = shape(code).cells().collect();
                let later = (0..behaviour.cycle().unwrap().0).fold(cells, |cells, _| naive::step(&cells, rule, None));
                prop_assert_eq!(Shape::from_iter(later).centred_on(Cell::default()), shape(code).centred_on(Cell::default()));
            }
        }
    }
}
