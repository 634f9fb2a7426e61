use proptest::prelude::*;

use super::*;
use crate::{
    life::{Board, Cell, Edges, Surface, Turn, naive},
    pattern::{
        Pattern,
        library::{self, named},
    },
    pause::finish,
};

fn after(generations: u64, surface: Surface, shapes: &[Shape]) -> Universe {
    let mut board = Board::new(surface);
    board.add(&shapes.iter().flat_map(Shape::cells).map(|cell| board.wrapped(cell)).collect()).unwrap();
    let mut universe = Universe::new(board, Rule::LIFE);
    (0..generations).for_each(|_| universe.step().unwrap());
    universe
}

fn listing(universe: &Universe) -> String {
    let census = finish(Census::take(universe)).unwrap();
    let line =
        |kind: &Kind| format!("{} {}", kind.places.len(), kind.label.name.or(kind.label.apgcode.as_deref()).unwrap());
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
        let census = finish(Census::take(&after(0, Surface::Plane, &[named(name).shape.clone()]))).unwrap();
        assert_eq!(census.kinds[0].label, Label { name: Some(name), apgcode: Some(code.to_owned()) });
    }
    for (code, name) in &*names::OTHER_NAMES {
        assert_eq!(listing(&after(0, Surface::Plane, &[shape(code)])), format!("1 {name}"), "{code}");
    }
}

#[test]
fn every_object_in_the_library_is_one_object_in_every_phase() {
    for entry in library::entries().iter().filter(|entry| !entry.kind.spreads()) {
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
    assert_eq!(listing(&highlife), "1 xs4_33");
}

#[test]
fn guns_and_methuselahs_are_known_however_they_are_turned() {
    let name = |shape: &Shape| Label::of(shape, Rule::LIFE, None).name;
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
        let mut universe = Universe { rule, ..after(0, torus, &[naive::soup(Area::centred(16, 16), seed).into_iter().collect()]) };
        (0..generations).for_each(|_| universe.step().unwrap());
        let census = finish(Census::take(&universe))?;
        let places = || census.kinds.iter().flat_map(|kind| &kind.places).chain(&census.changing);
        let covered: naive::Cells = places().flat_map(|area| area.cells()).map(|cell: Cell| universe.board.wrapped(cell)).collect();
        prop_assert!(universe.board.shape().cells().all(|cell| covered.contains(&cell)));
        for Kind { label, behaviour, .. } in &census.kinds {
            let code = label.apgcode.as_ref().unwrap();
            if code.starts_with('x') {
                let cells: naive::Cells = shape(code).cells().collect();
                let later = (0..behaviour.cycle().unwrap().0).fold(cells, |cells, _| naive::step(&cells, rule, None));
                prop_assert_eq!(Shape::from_iter(later).centred_on(Cell::default()), shape(code).centred_on(Cell::default()));
            }
        }
    }
}
