use proptest::prelude::*;

use super::*;
use crate::{
    life::{Area, Board, COORDINATE_LIMIT, Rule, Shape, Surface, Universe, kernel, naive},
    pattern::library,
};

type LifeMachine = Machine<LifeLeaves, { leaf::WORDS }>;

fn engine(shape: &Shape, rule: Rule, max_bytes: usize) -> LifeMachine {
    let mut engine = Machine::new(LifeLeaves::new(rule.into()), max_bytes);
    engine.load(&Tree::of_shape(shape).unwrap()).unwrap();
    engine
}

/// Uses two threads if `exponent` is odd and one if it is even, so that short tests cover both ways of searching.
fn slice(engine: &mut LifeMachine, exponent: u32, work_limit: u64) -> Result<Poll<()>, PlaneFull> {
    engine.alone_until = if exponent % 2 == 1 { 0 } else { u64::MAX };
    engine.step(exponent, work_limit)
}

fn step(engine: &mut LifeMachine, exponent: u32, work_limit: u64) -> Result<Shape, PlaneFull> {
    while slice(engine, exponent, work_limit)?.is_pending() {}
    engine.to_tree().shape_in(Area::EVERYWHERE)
}

proptest! {
    #![proptest_config(crate::testing::seeded(60))]

    #[test]
    fn every_path_matches_the_naive_stepper_with_garbage_collected_between_slices(
        x in -80..70_i64,
        y in -80..70_i64,
        strides in proptest::collection::vec(0..6_u32, 1..4),
        rule in naive::any_rule(),
        seed: u64,
    ) {
        let mut expected = naive::soup(Area::new(x, y, 14, 14), seed);
        let start = Shape::from_iter(expected.clone());
        let on = |instructions| {
            let mut engine = engine(&start, rule, 1 << 20);
            engine.bottom.instructions = instructions;
            engine
        };
        let mut engines: Vec<_> = kernel::all_levels().into_iter().map(on).collect();
        for exponent in strides {
            expected = (0..1 << exponent).fold(expected, |cells, _| naive::step(&cells, rule, None));
            for engine in &mut engines {
                while slice(engine, exponent, 6000)?.is_pending() {
                    // Asking for more room than the limit allows makes the engine forget all that it can.
                    engine.make_room(NodeCount { leaves: 1 << 20, branches: 0 }).unwrap_err();
                }
                prop_assert_eq!(engine.to_tree().shape_in(Area::EVERYWHERE)?, Shape::from_iter(expected.clone()));
            }
        }
    }
}

#[test]
fn long_steps_on_a_small_budget_match_the_plane() {
    for (seed, rule, exponent) in [(1, "B3/S23", 11), (2, "B36/S23", 10), (3, "B3/S2-i34q", 11)] {
        let (soup, rule) = (Shape::from_iter(naive::soup(Area::centred(150, 150), seed)), rule.parse().unwrap());
        let mut plane = Universe::new(Board::with_shape(Surface::Plane, &soup).unwrap(), rule);
        (0..1 << exponent).for_each(|_| plane.step().unwrap());
        let mut engine = engine(&soup, rule, 200_000);
        assert_eq!(step(&mut engine, exponent, u64::MAX), Ok(plane.board.shape()), "{rule}");
        assert!(engine.store.collections > 0, "{rule}");
    }
}

#[test]
fn a_glider_flies_2_to_the_60_generations_and_stops_at_the_limit() {
    let glider = &library::named("Glider").shape;
    let mut engine = engine(glider, Rule::LIFE, 1 << 20);
    for quarters in 1..=3 {
        let distance = -COORDINATE_LIMIT / 4 * quarters;
        assert_eq!(step(&mut engine, 60, 100_000), Ok(glider.shifted(distance, distance)));
    }
    assert_eq!(step(&mut engine, 61, 100_000), Err(PlaneFull::Distance));
    assert_eq!(engine.to_tree().population(), 5);
}

#[test]
fn a_pattern_that_outgrows_the_budget_is_stopped_and_kept() {
    let soup = Shape::from_iter(naive::soup(Area::centred(40, 40), 1));
    let mut engine = engine(&soup, "B2/S".parse().unwrap(), 200_000);
    assert_eq!(step(&mut engine, 12, u64::MAX), Err(PlaneFull::HashLifeMemory(0)));
    assert_eq!(engine.to_tree().shape_in(Area::EVERYWHERE), Ok(soup));
}

#[test]
fn a_budget_in_which_the_same_results_are_worked_out_again_and_again_is_refused() {
    let guns = Area::new(0, 0, 6, 6).cells().zip(0..).flat_map(|(at, count)| {
        let gun = &library::named(["Gosper glider gun", "Simkin glider gun"][count % 2]).shape;
        gun.shifted(1009 * at.x + 211 * at.y, -607 * at.y).cells().collect::<Vec<_>>()
    });
    let guns: Shape = guns.collect();
    let run = |max_bytes| {
        let mut engine = engine(&guns, Rule::LIFE, max_bytes);
        std::iter::repeat_with(|| engine.step(26, 1 << 24)).find(|stepped| *stepped != Ok(Poll::Pending)).unwrap()
    };
    assert_eq!(run(300_000), Err(PlaneFull::HashLifeMemory(0)));
    assert_eq!(run(400 << 20), Ok(Poll::Ready(())));
}
