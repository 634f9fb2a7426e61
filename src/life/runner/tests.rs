use proptest::prelude::*;

use super::*;
use crate::life::Rule;
use crate::{
    life::{Area, COORDINATE_LIMIT, Cell, Edges, Grid, MAX_SIDE, Shape, Surface, naive},
    pattern::library,
};

const ENGINES: [Engine; 3] = [Engine::Auto, Engine::Direct, Engine::HashLife];

fn on(surface: Surface, shape: &Shape, rule: Rule) -> Universe {
    Universe::new(Board::with_shape(surface, shape).unwrap(), rule)
}

fn run(runner: Runner, universe: Universe, generations: u64) -> (Universe, Runner) {
    let (mut leap, mut progress) = (runner.leap(universe, generations), 0.0);
    while leap.advance(200_000).map(Result::unwrap).is_pending() {
        assert!((0.0..=1.0).contains(&leap.progress()));
        progress = leap.progress().max(progress);
    }
    assert!(leap.progress() >= progress);
    leap.finish()
}

proptest! {
    #![proptest_config(crate::testing::seeded(30))]

    #[test]
    fn every_engine_matches_the_naive_stepper_through_edits_and_rule_changes(
        legs in proptest::collection::vec((0..20_u64, naive::any_rule(), any::<bool>()), 1..4),
        starts_as_tree: bool,
        seed: u64,
    ) {
        let (start, added) = (naive::soup(Area::new(-70, -9, 14, 14), seed), naive::soup(Area::new(-60, 0, 5, 5), !seed));
        for engine in ENGINES {
            let (mut expected, mut runner) = (start.clone(), Runner::new(engine, 1));
            let mut universe = on(Surface::Plane, &Shape::from_iter(start.clone()), Rule::LIFE);
            if starts_as_tree {
                universe.board.pack()?;
            }
            for &(generations, rule, is_edited) in &legs {
                universe.rule = rule.into();
                if is_edited {
                    universe.board.add(&Shape::from_iter(added.clone()))?;
                    expected = &expected | &added;
                }
                (universe, runner) = run(runner, universe, generations);
                expected = (0..generations).fold(expected, |cells, _| naive::step(&cells, rule, None));
                prop_assert_eq!(universe.board.shape(), Shape::from_iter(expected.clone()));
            }
            prop_assert_eq!(universe.generation, legs.iter().map(|leg| leg.0).sum::<u64>());
        }
    }
}

#[test]
fn chaos_is_left_to_the_direct_engine_and_a_gun_to_hashlife() {
    let soup = on(Surface::Plane, &Shape::from_iter(naive::soup(Area::centred(300, 300), 1)), Rule::LIFE);
    let [automatic, direct, hashed] = ENGINES.map(|engine| run(Runner::new(engine, 2), soup.clone(), 4099).0);
    assert!(matches!(automatic.board, Board::Tiles(_)));
    assert!(automatic.board.shape() == direct.board.shape() && hashed.board.shape() == direct.board.shape());

    let gun = on(Surface::Plane, &library::named("Gosper glider gun").shape, Rule::LIFE);
    let early = run(Runner::default(), gun.clone(), 300).0.board.population();
    assert_eq!(run(Runner::default(), gun, 300 + 30 * (1 << 50)).0.board.population(), early + 5 * (1 << 50));
}

#[test]
fn a_pattern_that_outgrows_the_tiles_goes_on_as_a_tree() {
    let blinker = |index: i64| (-1..=1).map(move |x| Cell::new(index % 200 * 256 + x, index / 200 * 256));
    let blinkers = on(Surface::Plane, &(0..40_000).flat_map(blinker).collect(), Rule::LIFE);
    let mut direct = Runner::new(Engine::Direct, 1).leap(blinkers.clone(), 2);
    assert_eq!(direct.advance(u64::MAX), Poll::Ready(Err(PlaneFull::Memory)));
    assert!(run(Runner::default(), blinkers.clone(), 2).0.board.shape() == blinkers.board.shape());
}

#[test]
fn a_torus_that_repeats_reaches_any_generation() {
    let torus = Surface::Bounded { width: 101, height: 103, edges: Edges::Wrap };
    let glider = &library::named("Glider").shape;
    let (universe, _) = run(Runner::default(), on(torus, glider, Rule::LIFE), 4 * 101 * 103 * (1 << 40) + 8);
    assert_eq!((universe.generation, universe.board.shape()), (4 * 101 * 103 * (1 << 40) + 8, glider.shifted(-2, -2)));
}

#[test]
fn a_leap_stops_just_where_its_limit_is() {
    let stop = |universe: Universe, engine| {
        let mut leap = Runner::new(engine, 1).leap(universe, 1 << 20);
        let Poll::Ready(outcome) = leap.advance(u64::MAX) else { panic!("it had all the effort that there is") };
        (outcome, leap.finish().0)
    };
    let glider = &library::named("Glider").shape;
    let (outcome, far) =
        stop(on(Surface::Plane, &glider.shifted(1000 - COORDINATE_LIMIT, 0), Rule::LIFE), Engine::HashLife);
    assert_eq!((outcome, far.board.bounds().unwrap().x), (Err(PlaneFull::Distance), -COORDINATE_LIMIT));
    for engine in ENGINES {
        let (outcome, late) =
            stop(Universe { generation: u64::MAX - 8, ..on(Surface::Plane, glider, Rule::LIFE) }, engine);
        assert_eq!((outcome, late.board.shape()), (Err(PlaneFull::LastGeneration), glider.shifted(-2, -2)));
    }
}

#[test]
fn what_is_too_much_for_hashlifes_memory_is_run_directly() {
    let soup = on(Surface::Plane, &Shape::from_iter(naive::soup(Area::centred(100, 100), 1)), Rule::LIFE);
    let [automatic, direct] =
        [Engine::Auto, Engine::Direct].map(|engine| run(Runner::new(engine, 0), soup.clone(), 5000).0);
    assert!(automatic.board.shape() == direct.board.shape());
}

#[test]
fn a_bounded_board_takes_the_form_that_suits_it_and_keeps_its_cells() {
    for edges in [Edges::Wrap, Edges::Dead] {
        let surface = Surface::Bounded { width: 333, height: 270, edges };
        let seed = Shape::from_iter(naive::soup(Area::new(-166, -135, 9, 9), 1));
        let (mut universe, mut grid) = (on(surface, &seed, Rule::LIFE), Grid::new(333, 270, edges));
        seed.words().iter().for_each(|word| grid.set(word.shifted(166, 135), true));
        let explosive = Rule::new(&[2], &[]);
        for (rule, generations, is_tiled) in
            [(Rule::LIFE, 3, true), (explosive, 700, false), (Rule::new(&[], &[2, 3]), 600, true)]
        {
            universe = run(Runner::default(), Universe { rule: rule.into(), ..universe }, generations).0;
            (0..generations).for_each(|_| grid.step(rule));
            assert!(universe.board.shape() == Board::Grid(grid.clone()).shape());
            assert_eq!(matches!(universe.board, Board::Tiles(_)), is_tiled, "{rule}");
        }
    }
}

#[test]
fn a_glider_goes_round_the_largest_torus_at_the_cost_of_a_few_tiles() {
    let torus = Surface::Bounded { width: MAX_SIDE, height: MAX_SIDE, edges: Edges::Wrap };
    let glider = &library::named("Glider").shape;
    let (universe, _) = run(Runner::default(), on(torus, glider, Rule::LIFE), 4 * MAX_SIDE as u64 * (1 << 40) + 8);
    assert_eq!(universe.board.shape(), glider.shifted(-2, -2));
    assert!(universe.board.step_cost() < 1000 && universe.board.bytes() < 50_000);
}

#[test]
fn scattered_gliders_go_to_hashlife_even_for_a_short_run() {
    let glider = &library::named("Glider").shape;
    let place = |index: i64| glider.shifted(index % 30 * 203, index / 30 * 197);
    let gliders: Shape = (0..900).flat_map(|index| place(index).words().to_vec()).collect();
    let (universe, _) = run(Runner::default(), on(Surface::Plane, &gliders, Rule::LIFE), 1000);
    assert!(matches!(universe.board, Board::Tree(_)) && universe.board.shape() == gliders.shifted(-250, -250));
}
