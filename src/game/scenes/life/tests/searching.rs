use super::*;
use crate::{
    game::{
        scenes::{life::search::Search, traffic::TRAFFIC},
        tests::home_with,
    },
    life::{Rule, Soup, Symmetry},
    search::{Findings, Recipe, Searcher},
};

const KEPT_SEARCH: &str = include_str!("../../../../../tests/samples/search-v1.json");

impl Game {
    fn findings(&self) -> Findings {
        Findings::clone(&self.get::<Search>().listing().unwrap().findings)
    }

    fn search_until(&mut self, soups: u64) {
        self.until(|game| game.get::<Search>().listing().is_some_and(|it| it.findings.soups() >= soups));
        self.click("Stop searching");
    }

    fn click_first(&mut self, start: &str) {
        let (label, ..) =
            self.widgets().into_iter().find(|(label, _, is_control)| *is_control && label.starts_with(start)).unwrap();
        self.activate(&label);
    }
}

fn straight_through(findings: &Findings) -> Findings {
    let mut searcher = Searcher::new(Findings::new(findings.recipe()), findings.soups());
    while !searcher.is_done() {
        searcher.advance(10);
    }
    searcher.findings().clone()
}

#[test]
fn a_search_is_stopped_kept_through_a_restart_resumed_and_saved_as_a_table() {
    let mut game = Game::new(LIFE);
    game.click("Search");
    game.type_into("Size", "12");
    game.type_into("Density in %", "40");
    game.type_into("Seed", "9");
    game.click("Mirror");
    game.click("Start the search");
    game.search_until(50);
    let first = game.findings();
    assert_eq!(
        first.recipe(),
        Recipe { rule: Rule::LIFE, size: 12, soup: Soup { density: 40, symmetry: Symmetry::Mirror, seed: 9 } }
    );
    assert!(game.count::<With<Job>>() == 0 && game.shows(&first.summary()));

    let mut game = Game::start(LIFE, 2, game.kill());
    game.write("q");
    assert_eq!(game.findings(), first);
    game.click("Go on");
    game.search_until(first.soups() + 1);
    let findings = game.findings();
    assert_eq!(findings, straight_through(&findings));

    game.click("CSV");
    let path = game.home().join("finds.csv");
    game.choose_path(&path);
    assert_eq!((fs::read(path).unwrap(), game.place().1), (findings.to_csv(), Overlay::Search));
    assert_eq!(Game::files_in(&game.close().path().join("searches")).len(), 1);
}

#[test]
fn a_find_opens_flying_in_view_and_its_soup_makes_it() {
    let mut game = Game::start(LIFE, 1, home_with(&[("search.json", KEPT_SEARCH)]));
    game.drop_file(&game.home().join("search.json"));
    let rarest = game.findings().rarest_first();
    let tiles: Vec<_> = game.widgets().into_iter().filter(|(label, ..)| label.contains(", x")).collect();
    let top_left = tiles.iter().min_by_key(|(_, rect, _)| (rect.top() as i32, rect.left() as i32)).unwrap();
    assert!(tiles.len() == rarest.len() && top_left.0 == "Beacon, Period 2, xp2_318c, Once");

    game.click("Spaceships");
    assert!(!game.shows("Beacon, Period 2"));
    game.click_first("Glider, Period 4, c/4 diagonal, xq4_153");
    game.finish_jobs();
    game.until(|game| game.universe().generation >= 120);
    assert_eq!((game.universe().spec().to_string(), game.shape().population()), ("B36/S23".to_owned(), 5));
    assert!(game.get::<View>().visible().encloses(game.shape().bounds().unwrap()));

    game.write("q");
    game.click_first("Soup ");
    assert_eq!(game.shape().bounds().map(|bounds| bounds.width), Some(18));
    game.fill("Generation", "5000");
    game.until(|game| game.universe().generation == 5000);
    game.write("c");
    game.finish_jobs();
    assert!(game.shows("Glider"));
}

#[test]
fn an_exploding_rule_is_said_to_and_earlier_searches_stay_kept() {
    let mut game = Game::start(LIFE, 1, home_with(&[("searches/search-1798180000000.json", KEPT_SEARCH)]));
    game.fill("Rule", "Seeds");
    game.click("Search");
    game.click("Start the search");
    game.finish_jobs();
    assert!(game.shows("B2/S explodes: 20 of the first 20 soups kept growing.") && !game.shows("Go on"));
    game.click("Your searches");
    game.until(|game| game.shows("200 soups of B36/S23, 18x18, 40%, half turn, seed 5"));
    game.click("200 soups of B36/S23, 18x18, 40%, half turn, seed 5");
    game.finish_jobs();
    assert_eq!((game.findings(), game.place().1), (Findings::from_json(KEPT_SEARCH).unwrap(), Overlay::Search));
    assert!(game.shows("Beacon, Period 2"));
}

#[test]
fn a_search_goes_on_behind_its_card_and_stops_with_the_scene() {
    let mut game = Game::new(LIFE);
    game.click("Search");
    game.click("Start the search");
    game.press(Key::Escape);
    let before = game.findings().soups();
    game.until(|game| game.findings().soups() > before);
    assert!(game.shows("Searching"));
    game.go(TRAFFIC);
    assert!(!game.get::<Search>().is_running() && game.count::<With<Job>>() == 0);
}

#[test]
fn a_random_soup_has_its_size_density_symmetry_and_seed_even_after_a_restart() {
    let mut game = Game::new(LIFE);
    game.click("Starting configuration");
    game.click("Random soup");
    game.click("Change the soup");
    game.type_into("Size", "11");
    game.type_into("Density in %", "60%");
    game.type_into("Seed", "4");
    game.click("Quarter turn");
    game.click("Make the soup");
    let soup = Soup { density: 60, symmetry: Symmetry::QuarterTurn, seed: 4 }.fill(Area::centred(11, 11), &[]);
    assert!(game.shape() == soup && soup == soup.turned(Turn::Clockwise));
    game.write("nnn");
    let sample = home_with(&[("board.json", include_str!("../../../../../tests/samples/board-v3.json"))]);
    for mut game in [game.restart(LIFE), Game::start(LIFE, 1, sample)] {
        game.click("Reset");
        assert!(game.shape() == soup && game.shows("11x11, 60% full, quarter turn, seed 4"));
        game.click("Another soup like this");
        assert!(game.shape() != soup && game.shape() == game.shape().turned(Turn::Clockwise));
    }
}

#[test]
fn a_soup_that_version_2_kept_is_still_the_same_soup() {
    let kept = r#"{"version":2,"rule":"B3/S23:T30,20","generation":5,"name":null,"comments":[],"words":[],"start":{"soup":77},"drawing_file":null}"#;
    let mut game = Game::start(LIFE, 1, home_with(&[("board.json", kept)]));
    game.click("Reset");
    assert_eq!(game.shape(), Shape::soup(Area::centred(30, 20), 0.37, &mut crate::random::stream(77, &[])));
}

#[test]
fn starting_a_search_that_is_kept_goes_on_with_it() {
    let mut game = Game::start(LIFE, 1, home_with(&[("searches/search-1798180000000.json", KEPT_SEARCH)]));
    game.click("Search");
    for (field, text) in [("Rule to search", "HighLife"), ("Size", "18"), ("Density in %", "40"), ("Seed", "5")] {
        game.type_into(field, text);
    }
    game.click("Half turn");
    game.click("Start the search");
    assert!(game.findings().soups() >= 200 && game.notices().contains("200 soups already"));
    game.search_until(201);
    assert_eq!(Game::files_in(&game.close().path().join("searches")).len(), 1);
}

#[test]
fn a_soup_that_is_larger_than_the_grid_enlarges_it() {
    let mut game = Game::new(LIFE);
    game.trigger(Show(Overlay::RandomSoup));
    game.fill("Size", "31");
    assert_eq!(
        (game.universe().spec().to_string(), game.shape().bounds()),
        ("B3/S23:T31,31".into(), Some(Area::centred(31, 31)))
    );
}
