use std::collections::BTreeMap;

use futures_lite::future::block_on;
use strum::VariantArray;

use super::{
    outcome::{Outcome, run_soup},
    *,
};
use crate::{
    census::{AshCounter, Census, Unsettled},
    life::{Behaviour, Board, Rule, Runner, Shape, Soup, Surface, Symmetry, Turn, Universe},
    pattern::library::named,
};

const SAMPLE: &str = include_str!("../../tests/samples/search-v1.json");

fn go_on(findings: Findings, soups: u64) -> Findings {
    let mut searcher = Searcher::new(findings, soups);
    while !searcher.is_done() {
        searcher.advance(1);
    }
    searcher.findings().clone()
}

fn search(rule: &str, soups: u64) -> Findings {
    go_on(Findings::new(Recipe::usual(rule.parse().unwrap(), 1)), soups)
}

fn on_plane(shape: &Shape, rule: Rule) -> Universe {
    Universe::new(Board::with_shape(Surface::Plane, shape).unwrap(), rule)
}

#[test]
fn life_leaves_the_published_shares() {
    let findings = search("B3/S23", 20_000);
    let census: BTreeMap<_, _> = findings.census().collect();
    for (apgcode, published) in [("xs4_33", 30.9), ("xp2_7", 28.7), ("xs6_696", 16.4), ("xq4_153", 8.8)] {
        let share = 100.0 * census[apgcode] as f64 / findings.object_count() as f64;
        assert!((share - published).abs() < 0.5, "{apgcode} has {share}%");
    }
    assert_eq!(findings.never_settled(), 0);
    assert!(census.keys().any(|apgcode| apgcode.starts_with("xp3_")) && census.contains_key("xq4_6frc"));
}

#[test]
fn each_soup_gives_what_a_census_finds_long_after_it_has_settled() {
    for (rule, symmetry) in [
        ("B3/S23", Symmetry::None),
        ("B3/S23", Symmetry::Full),
        ("B36/S125", Symmetry::Mirror),
        ("B3/S2-i34q", Symmetry::None),
    ] {
        let recipe = Recipe { rule: rule.parse().unwrap(), size: 20, soup: Soup { density: 45, symmetry, seed: 7 } };
        let mut counter = AshCounter::new(recipe.rule);
        for number in 1..=25 {
            let Outcome::Settled(kinds) = block_on(run_soup(recipe, number, &mut counter)) else {
                panic!("{recipe} {number}")
            };
            let mut leap = Runner::default().leap(on_plane(&recipe.cells(number), recipe.rule), 30_000);
            while leap.advance(u64::MAX).is_pending() {}
            let census = block_on(Census::take(&leap.finish().0)).unwrap();
            let mut expected: Vec<_> =
                census.kinds.iter().flat_map(|kind| kind.places.iter().map(|_| kind.apgcode())).collect();
            let mut found: Vec<_> = kinds.iter().map(|kind| kind.label.apgcode.as_deref().unwrap()).collect();
            expected.sort_unstable();
            found.sort_unstable();
            assert_eq!((found, census.changing_cells), (expected, 0), "{recipe}, soup {number}");
        }
    }
}

#[test]
fn ash_is_not_counted_while_a_ship_can_still_hit_something() {
    let (glider, block) = (&named("Glider").shape, &named("Block").shape);
    let count = |parts: [Shape; 2], generations| {
        let universe = on_plane(&parts.iter().flat_map(Shape::cells).collect(), Rule::LIFE);
        block_on(AshCounter::new(Rule::LIFE).count(universe, generations)).map(|kinds| kinds.len())
    };
    // The library's glider flies up and to the left.
    assert_eq!(count([glider.clone(), block.shifted(-5000, -5000)], 4), Err(Unsettled::MayCollide));
    assert_eq!(count([glider.clone(), block.shifted(5000, 5000)], 4), Ok(2));
    assert_eq!(
        count([glider.clone(), glider.turned(Turn::LeftRight).shifted(-9000, 0)], 4),
        Err(Unsettled::MayCollide)
    );
    assert_eq!(count([glider.clone(), glider.shifted(7, 0)], 4), Ok(2));
    let long_period = [named("Pentadecathlon").shape.clone(), block.shifted(50, 0)];
    assert_eq!([4, 16].map(|watch| count(long_period.clone(), watch)), [Err(Unsettled::Changing), Ok(2)]);
}

#[test]
fn a_ship_that_always_has_dying_sparks_behind_it_is_counted() {
    let findings = search("B3-cnqy4cz5ey6i/S2-ci3-ak4eiqtz5ajr6cn", 7);
    assert!(findings.never_settled() == 0 && findings.census().any(|(apgcode, _)| apgcode.starts_with("xq24_")));
}

#[test]
fn a_lifted_ship_is_put_back_in_time_to_hit_what_is_ahead() {
    let ship = &named("Lightweight spaceship").shape;
    for (distance, offset) in [(400, 0), (401, 1), (530, 2), (777, 30)] {
        let blocks = [-distance, distance].map(|x| named("Block").shape.shifted(x, offset + 30));
        let cells: Shape = ship.shifted(0, 30).cells().chain(blocks.iter().flat_map(Shape::cells)).collect();
        let (mut universe, mut expected) = (on_plane(&cells, Rule::LIFE), on_plane(&cells, Rule::LIFE));
        let (mut escapers, mut counter, mut most_lifted) =
            (escapers::Escapers::default(), AshCounter::new(Rule::LIFE), 0);
        for generation in 1..=2000 {
            universe.step().and(expected.step()).unwrap();
            if generation % escapers::REVIEW_INTERVAL == 0 {
                block_on(escapers.review(&mut universe, &mut counter)).unwrap();
                most_lifted = escapers.population().max(most_lifted);
            }
            assert_eq!(
                escapers.whole(&universe).unwrap().board.shape(),
                expected.board.shape(),
                "{distance} {generation}"
            );
        }
        assert!(most_lifted > 0);
    }
}

#[test]
fn the_findings_are_the_same_on_any_number_of_cores_and_through_a_stop() {
    for &symmetry in &Symmetry::VARIANTS[..3] {
        let start = Findings::new(Recipe {
            rule: "B36/S23".parse().unwrap(),
            size: 16,
            soup: Soup { density: 50, symmetry, seed: 3 },
        });
        let on_cores = |cores, work: &(dyn Fn() -> Findings + Sync)| {
            rayon::ThreadPoolBuilder::new().num_threads(cores).build().unwrap().install(work)
        };
        let whole = on_cores(1, &|| go_on(start.clone(), 300));
        let resumed = on_cores(5, &|| go_on(Findings::from_json(&go_on(start.clone(), 111).to_json()).unwrap(), 300));
        assert!(whole == resumed && whole.soups() == 300);
    }
}

#[test]
fn a_rule_that_explodes_or_never_settles_is_given_up_after_twenty_soups() {
    for (rule, words) in
        [("B2/S", "explodes"), ("B34/S34", "explodes"), ("B3/S12345", "explodes"), ("B45678/S2345", "does not settle")]
    {
        let recipe = Recipe { size: 40, ..Recipe::usual(rule.parse().unwrap(), 1) };
        let findings = go_on(Findings::new(recipe), 100);
        assert!(findings.soups() == 20 && findings.reason_to_stop().unwrap().contains(words), "{rule} {findings:?}");
        assert_eq!(go_on(findings.clone(), 50), findings);
    }
}

#[test]
fn each_find_is_in_its_first_soup_and_does_what_it_says() {
    let findings = search("B3/S23", 1500);
    let (finds, recipe) = (findings.rarest_first(), findings.recipe());
    assert!(finds.is_sorted_by_key(|find| find.count) && finds[finds.len() - 1].title == "Block");
    for find in finds {
        let Outcome::Settled(kinds) = block_on(run_soup(recipe, find.first_soup, &mut AshCounter::new(recipe.rule)))
        else {
            panic!()
        };
        assert!(kinds.iter().any(|kind| kind.label.apgcode.as_deref() == find.apgcode()));
        let behaviour = crate::life::identify(find.as_pattern(recipe).unwrap().to_universe().unwrap(), 10_000_000);
        assert_eq!(
            (behaviour.cycle().unwrap().0, behaviour.is_spaceship()),
            (find.period().unwrap(), find.speed().is_some())
        );
    }
}

#[test]
fn the_first_version_of_the_file_opens_whole_and_its_seed_still_gives_its_census() {
    let kept = Findings::from_json(SAMPLE).unwrap();
    assert_eq!(kept.recipe().to_string(), "B36/S23 with soups of 18x18, 40% full, half turn, seed 5");
    assert_eq!(kept, go_on(Findings::new(kept.recipe()), 200));
    let glider = kept.rarest_first().into_iter().find(|find| find.apgcode() == Some("xq4_153")).unwrap();
    assert_eq!(glider.behaviour(), Some(Behaviour::Spaceship { period: 4, dx: 1, dy: 1 }));
    let table = String::from_utf8(kept.to_csv()).unwrap();
    assert!(table.contains(&format!(
        "\nxq4_153,Glider,{},4,c/4,{},B36/S23,18,40,half-turn,5\n",
        glider.count, glider.first_soup
    )));
}

#[test]
fn a_fuzzed_file_is_explained_or_can_be_shown() {
    crate::testing::fuzz(&[SAMPLE], |text| {
        let findings = Findings::from_json(text).map_err(|error| error.to_string())?;
        assert_eq!(Findings::from_json(&findings.to_json()).unwrap(), findings);
        assert!(findings.to_csv().len() > findings.rarest_first().iter().filter_map(Find::cells).count());
        Ok(())
    });
}

#[test]
fn a_search_whose_every_find_is_new_stops_while_its_file_can_still_be_opened() {
    let mut findings = Findings::new(Recipe::usual(Rule::LIFE, 1));
    findings.soups = 1;
    for index in 0.. {
        let tally = findings::Tally { count: 1, first_soup: 1 };
        findings.insert(format!("xs9_{index:01200}"), Behaviour::StillLife, tally);
        if findings.reason_to_stop().is_some() {
            break;
        }
    }
    let text = crate::pattern::decode(findings.to_json().into_bytes()).unwrap();
    assert!(go_on(Findings::from_json(&text).unwrap(), 5) == findings);
}
