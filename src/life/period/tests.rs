use proptest::prelude::*;

use super::*;
use crate::{
    life::{
        Area, Board, Cell, Edges, MAX_SIDE, Rule, Shape, Surface, Turn, identify,
        naive::{self, Cells},
    },
    pattern::{
        Pattern,
        library::{Kind, entries, named},
    },
};

fn settled(universe: Universe) -> Option<Behaviour> {
    futures_lite::future::block_on(super::settled(universe))
}

const BUDGET: u64 = 1_000_000_000;
const GLIDER: &str = "bo$2bo$3o!";
const GLIDING: Behaviour = Behaviour::Spaceship { period: 4, dx: 1, dy: 1 };

/// Parses a shape, and puts its top left corner at (x, y).
fn shape(rle: &str, x: i64, y: i64) -> Shape {
    let shape = Pattern::parse(rle).unwrap().into_shape().unwrap();
    let corner = shape.bounds().unwrap().corner();
    shape.shifted(x - corner.x, y - corner.y)
}

fn square(side: i64, edges: Edges) -> Surface {
    Surface::Bounded { width: side, height: side, edges }
}

/// Cells past the edge of a torus wrap round.
fn universe(surface: Surface, shapes: &[Shape]) -> Universe {
    let mut board = Board::new(surface);
    board.add(&shapes.iter().flat_map(Shape::cells).map(|cell| board.wrapped(cell)).collect()).unwrap();
    Universe::new(board, Rule::LIFE)
}

fn from_library(name: &str) -> Universe {
    universe(Surface::Plane, std::slice::from_ref(&named(name).shape))
}

fn at(generation: u64, mut universe: Universe) -> Universe {
    (universe.generation..generation).for_each(|_| universe.step().unwrap());
    universe
}

fn identity(universe: Universe, budget: u64) -> Identity {
    let mut identifier = Identifier::new(universe, budget);
    std::iter::repeat_with(|| identifier.advance()).flatten().next().unwrap()
}

#[test]
fn speeds_are_written_as_the_hobby_writes_them() {
    assert_eq!([speed(4, -2, 0), speed(5, 0, 2), speed(6, 1, -2)], ["c/2", "2c/5", "(2,1)c/6"]);
}

#[test]
fn identify_says_what_a_pattern_becomes_and_when() {
    let drawn = |rle| universe(Surface::Plane, &[shape(rle, 0, 0)]);
    let glider = "a spaceship of period 4, moving down and right at c/4";
    let scattering = "a steady population, with spaceships escaping";
    for (universe, expected) in [
        (universe(Surface::Plane, &[]), "nothing is alive"),
        (drawn("2o!"), "dies out after 1 generation"),
        (from_library("Diehard"), "dies out after 130 generations"),
        (drawn("2o$2o!"), "a still life"),
        (drawn("2o$o!"), "becomes a still life after 1 generation"),
        (drawn("3o$bo!"), "becomes an oscillator of period 2 after 9 generations"),
        (drawn(GLIDER), glider),
        (drawn("bo7bo$2bo$3o!"), &format!("becomes {glider}, after 1 generation")),
        (universe(square(20, Edges::Dead), &[shape(GLIDER, 0, 0)]), &format!("{glider}, until it reaches an edge")),
        (from_library("R-pentomino"), &format!("becomes {scattering}, after 1,103 generations")),
        (from_library("Acorn"), &format!("becomes {scattering}, after 5,206 generations")),
        (from_library("Rabbits"), &format!("becomes {scattering}, after 17,331 generations")),
        (from_library("Gosper glider gun"), "a gun of period 30"),
        (at(1000, from_library("Gosper glider gun")), "a gun of period 30"),
        (from_library("Twin bees gun"), "a gun of period 46"),
        (from_library("Simkin glider gun"), "a gun of period 120"),
    ] {
        assert_eq!(identity(universe, 4 * BUDGET).to_string(), expected);
    }
    // Ten cells that turn into a switch engine, which comes back as its own mirror image every 144 generations.
    let engine = drawn("6bo$4bob2o$4bobo$4bo$2bo$obo!");
    assert_eq!(identity(engine, BUDGET).behaviour, Behaviour::Growing { period: 144 });
}

#[test]
fn the_work_comes_in_slices_and_ends_with_the_budget() {
    fn sent<T: Send>(value: T) -> T {
        value
    }
    for budget in [0, 30_000_000] {
        let mut identifier = sent(Identifier::new(from_library("Rabbits"), budget));
        let mut progress = vec![identifier.progress()];
        while identifier.advance().is_none() {
            progress.push(identifier.progress());
        }
        assert!(progress[0] == 0.0 && progress.is_sorted() && identifier.progress() == 1.0);
        assert_eq!(progress.len() > 5, budget > 0);
        assert!(!identifier.advance().unwrap().behaviour.has_settled());
    }
}

#[test]
fn a_glider_is_a_spaceship_across_the_corner_of_any_torus() {
    for side in [5, 6, 20, 64, 65, 4096] {
        let glider = universe(square(side, Edges::Wrap), &[shape(GLIDER, -side / 2 - 1, -side / 2 - 1)]);
        assert_eq!((identity(glider.clone(), BUDGET).behaviour, settled(glider)), (GLIDING, Some(GLIDING)), "{side}");
    }
}

#[test]
fn a_small_pattern_settles_on_the_largest_board() {
    for (edges, gliding) in [(Edges::Wrap, Some(GLIDING)), (Edges::Dead, None)] {
        let alone = |shape| settled(universe(square(MAX_SIDE, edges), &[shape]));
        assert_eq!(alone(named("Pentadecathlon").shape.clone()), Some(Behaviour::Oscillator { period: 15 }));
        assert_eq!(alone(shape(GLIDER, 0, 0)), gliding);
        assert_eq!(alone(Shape::default()), Some(Behaviour::Empty));
    }
}

#[test]
fn copies_spaced_evenly_round_a_torus_keep_their_own_behaviour() {
    for (copies, down) in [(2, 0), (2, 8), (3, 8), (20, 8)] {
        let gliders: Vec<_> = (0..copies).map(|copy| shape(GLIDER, 8 * copy, down * copy)).collect();
        for generation in 0..32 {
            let fleet = at(generation, universe(square(8 * copies, Edges::Wrap), &gliders));
            assert_eq!(settled(fleet), Some(GLIDING), "{copies} at {generation}");
        }
    }
    let blinkers = universe(square(20, Edges::Wrap), &[shape("3o!", -1, 0), shape("o$o$o!", 10, -1)]);
    assert_eq!(identity(blinkers, BUDGET).to_string(), "an oscillator of period 2");
}

#[test]
fn a_glider_on_a_dead_edged_board_has_settled_only_as_a_block() {
    let glider = universe(square(20, Edges::Dead), &[shape(GLIDER, 0, 0)]);
    assert_eq!((identify(glider.clone(), BUDGET), settled(glider.clone())), (GLIDING, None));
    assert_eq!(settled(at(60, glider)), Some(Behaviour::StillLife));
}

#[test]
fn methuselahs_have_settled_from_their_published_lifespans_on() {
    for (name, lifespan, later) in [("R-pentomino", 1103, [1200, 5000, 200_000]), ("Acorn", 5206, [5207, 6000, 20_000])]
    {
        let mut universe = at(lifespan - 1, from_library(name));
        assert_eq!(settled(universe.clone()), None, "{name}");
        for generation in [lifespan].into_iter().chain(later) {
            universe = at(generation, universe);
            assert_eq!(settled(universe.clone()), Some(Behaviour::Scattering), "{name} at {generation}");
        }
    }
}

#[test]
fn a_gun_never_settles() {
    for entry in entries().iter().filter(|entry| matches!(entry.kind, Kind::Gun { .. })) {
        for generation in [0, 77, 3000] {
            assert_eq!(settled(at(generation, from_library(&entry.name))), None, "{}", entry.name);
        }
    }
}

#[test]
fn a_collision_however_far_off_is_not_settled() {
    let (glider, far) = (shape(GLIDER, 0, 0), 1_000_000);
    let crossing = glider.turned(Turn::LeftRight);
    for (other, meets) in [
        (shape("2o$2o!", far, far), true),
        (shape("2o$2o!", far, far + 20), false),
        (shape("2o$2o!", -far, -far), false),
        (crossing.shifted(far, 0), true),
        (crossing.shifted(far, 100), false),
    ] {
        let expected = (!meets).then_some(Behaviour::Scattering);
        assert_eq!(settled(universe(Surface::Plane, &[glider.clone(), other])), expected);
    }
}

#[test]
fn every_spaceship_can_escape_in_every_phase() {
    for entry in entries() {
        let Kind::Spaceship { period, .. } = entry.kind else { continue };
        let pair = universe(Surface::Plane, &[entry.shape.clone(), named("Pulsar").shape.shifted(70, 70)]);
        for phase in 0..period {
            assert_eq!(settled(at(phase, pair.clone())), Some(Behaviour::Scattering), "{} at {phase}", entry.name);
        }
    }
}

/// Finds the first generation that is empty or has an earlier one's shape, by comparing them all.
fn naive_fate(start: Cells, rule: Rule, bounds: Option<(Area, Edges)>) -> Option<(Behaviour, u64)> {
    let run: Vec<_> =
        std::iter::successors(Some(start), |cells| Some(naive::step(cells, rule, bounds))).take(30).collect();
    run.iter().zip(0..).find_map(|(now, generation)| {
        let Some(first) = now.first() else { return Some((Behaviour::Empty, generation)) };
        run.iter().zip(0..generation).find_map(|(then, after)| {
            let (dx, dy) = (first.x - then.first()?.x, first.y - then.first()?.y);
            let is_alike = then.iter().map(|cell| Cell::new(cell.x + dx, cell.y + dy)).eq(now.iter().copied());
            is_alike.then(|| (Behaviour::repeating(generation - after, (dx, dy)), after))
        })
    })
}

proptest! {
    #![proptest_config(crate::testing::seeded(100))]

    #[test]
    fn the_library_behaves_the_same_anywhere_on_a_torus(
        width in 45..140_i64,
        height in 45..80_i64,
        x in -8..8_i64,
        y in -8..8_i64,
        phase in 0..12_u64,
    ) {
        for entry in crate::pattern::library::objects() {
            let expected = match entry.kind {
                Kind::StillLife => Behaviour::StillLife,
                Kind::Oscillator { period } => Behaviour::Oscillator { period },
                Kind::Spaceship { period, dx, dy } => Behaviour::Spaceship { period, dx, dy },
                _ => continue,
            };
            let torus = Surface::Bounded { width, height, edges: Edges::Wrap };
            let universe = at(phase, universe(torus, &[entry.shape.shifted(width / 2 + x, height / 2 + y)]));
            let found = identity(universe.clone(), BUDGET);
            prop_assert_eq!((found.behaviour, found.after, settled(universe)), (expected, 0, Some(expected)));
        }
    }

    #[test]
    fn fates_match_the_naive_stepper(rule in naive::any_rule(), is_bounded: bool, seed: u64) {
        let cells = naive::soup(Area::new(-2, -2, 4, 4), seed);
        let surface = if is_bounded { square(7, Edges::Dead) } else { Surface::Plane };
        let universe = Universe { rule: rule.into(), ..universe(surface, &[cells.iter().copied().collect()]) };
        let found = identity(universe, 3_000_000);
        match naive_fate(cells, rule, surface.area().zip(surface.edges())) {
            Some(fate) => prop_assert_eq!((found.behaviour, found.after), fate),
            None => prop_assert!(found.behaviour != Behaviour::StillLife || found.after >= 29),
        }
    }

    #[test]
    fn what_is_said_to_scatter_never_collides(
        places in [(-25..25_i64, -25..25_i64), (-25..25_i64, -25..25_i64)],
        kinds in [0..6_usize, 0..6_usize],
    ) {
        let (glider, ship) = (shape(GLIDER, 0, 0), &named("Lightweight spaceship").shape);
        let things = [
            glider.turned(Turn::LeftRight),
            glider.turned(Turn::Clockwise).turned(Turn::Clockwise),
            ship.clone(),
            ship.turned(Turn::LeftRight),
            shape("3o!", 0, 0),
            shape("2o$2o!", 0, 0),
        ];
        let [one, other] = [0, 1].map(|index| things[kinds[index]].shifted(places[index].0, places[index].1));
        let universe = universe(Surface::Plane, &[glider, one, other]);
        if settled(universe.clone()).is_some() {
            let mut cells: Cells = universe.board.shape().cells().collect();
            for _ in 0..100 {
                cells = (0..4).fold(cells, |cells, _| naive::step(&cells, Rule::LIFE, None));
                prop_assert_eq!(cells.len() as u128, universe.board.population());
            }
        }
    }
}

#[test]
fn a_large_pattern_is_given_the_very_generation_in_which_it_starts_to_repeat() {
    for seed in 0..6 {
        let surface = Surface::Bounded { width: 90, height: 80, edges: Edges::Dead };
        let soup = Shape::soup(surface.extent(), 0.4, &mut crate::random::stream(seed, &[]));
        let start = Universe::new(Board::with_shape(surface, &soup).unwrap(), Rule::LIFE);
        let (mut universe, mut seen) = (start.clone(), std::collections::HashMap::new());
        let first = loop {
            match seen.insert(universe.board.shape(), universe.generation) {
                Some(first) => break first,
                None => universe.step().unwrap(),
            }
        };
        let mut identifier = Identifier::new(start, 1_000_000_000);
        let identity = std::iter::repeat_with(|| identifier.advance()).flatten().next().unwrap();
        assert_eq!((identity.after, identity.behaviour.cycle().unwrap().0), (first, universe.generation - first));
        assert_eq!(identifier.into_populations()[first as usize], universe.board.population());
    }
}
