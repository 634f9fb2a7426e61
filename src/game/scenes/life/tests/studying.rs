use super::*;
use crate::{
    game::shell::{chart::Chart, editing::hand::Hand},
    life::{Edges, Rule},
    pattern::library::named,
};

/// The population that the R-pentomino leaves, without its six gliders.
const DEBRIS: u64 = 116 - 6 * 5;

impl Game {
    fn cells_in_view(&self) -> u64 {
        self.universe().board.shape_in(self.get::<View>().visible()).unwrap().population()
    }
}

#[test]
fn a_kept_board_whose_gliders_are_far_away_comes_back_showing_its_debris() {
    let mut game = Game::new(LIFE);
    game.choose("R-pentomino");
    game.fill("Generation", "100,000");
    game.until(|game| game.universe().generation == 100_000);
    let mut game = game.restart(LIFE);
    game.finish_jobs();
    assert_eq!((game.shape().population(), game.cells_in_view()), (116, DEBRIS));
    assert!(game.get::<View>().zoom() > 4.0);
}

#[test]
fn the_r_pentomino_is_named_run_until_settled_counted_and_visited() {
    let mut game = Game::new(LIFE);
    game.choose("R-pentomino");
    game.click("Identify");
    game.finish_jobs();
    assert!(game.shows("Lifespan: 1,103") && game.shows("after 1,103 generations"));
    game.click("Run until settled");
    game.until(|game| game.universe().generation > 0);
    assert_eq!((game.universe().generation, game.shape().population()), (1103, 116));
    assert!(game.get::<Clock>().is_paused());
    game.frames(2);
    assert!(game.get::<Chart>().series[0].points.contains(&[821.0, 319.0]), "its published peak");

    game.finish_jobs();
    assert_eq!(game.cells_in_view(), DEBRIS);
    game.write("f");
    assert_eq!(game.cells_in_view(), 116);
    game.click("Fit debris");
    game.finish_jobs();
    assert_eq!(game.cells_in_view(), DEBRIS);

    game.click("Census");
    game.finish_jobs();
    assert!(game.shows("CENSUS: 25 OBJECTS"));
    game.click("Boat");
    let middle = Area::around(game.get::<View>().visible().centre(), 3);
    assert_eq!(game.universe().board.shape_in(middle).unwrap().population(), 5);
    game.write("n");
    assert!(game.shows("count again"));
    game.click("Close the study");
    assert!(!game.shows("Loaf"));
}

#[test]
fn a_census_on_show_is_taken_again_once_the_board_has_settled() {
    let mut game = Game::new(LIFE);
    game.choose("R-pentomino");
    game.write("c");
    game.finish_jobs();
    game.click("Run until settled");
    game.until(|game| game.shows("CENSUS: 25 OBJECTS"));
}

#[test]
fn a_gun_gives_its_period_and_does_not_settle() {
    let mut game = Game::new(LIFE);
    game.choose("Gosper glider gun");
    game.write("u");
    game.finish_jobs();
    assert!(game.shows("A gun of period 30") && game.notices().contains("does not settle"));
    assert_eq!(game.universe().generation, 0);
    game.choose("Pulsar");
    assert!(!game.shows("A gun of period 30"));
}

#[test]
fn an_object_across_the_corner_of_a_torus_has_its_name() {
    let mut game = Game::with_empty_board();
    game.click("Place a glider");
    game.click_cell(-10, -10);
    game.write("i");
    game.finish_jobs();
    assert!(game.shows("xq4_153"));
    assert_eq!(game.universe().board.surface().edges(), Some(Edges::Wrap));
}

#[test]
fn the_library_is_searched_by_typing() {
    let mut game = Game::new(LIFE);
    game.click("Starting configuration");
    game.write("copper");
    assert!(game.shows("Copperhead") && !game.shows("Beehive"));
    game.press(Key::Enter);
    assert_eq!(game.shape(), named("Copperhead").shape);
    game.click("Starting configuration");
    assert!(game.shows("Beehive"));
}

#[test]
fn arrows_nudge_and_a_key_advances_what_is_in_hand_or_selected() {
    let glider = |phase: u64| -> Shape {
        let mut universe =
            Universe::new(Board::with_shape(Surface::Plane, &named("Glider").shape).unwrap(), Rule::LIFE);
        (0..phase).for_each(|_| universe.step().unwrap());
        universe.board.shape()
    };
    let mut game = Game::with_empty_board();
    game.click("Place a glider");
    game.hover(0, 0);
    game.write("p");
    [Key::ArrowRight, Key::ArrowRight, Key::ArrowUp].into_iter().for_each(|key| game.press(key));
    game.click_cell(0, 0);
    assert_eq!(game.shape(), glider(1).shifted(2, -1));

    game.write("s");
    game.drag((-2, -5), (6, 3));
    game.press(Key::ArrowDown);
    game.write("p");
    assert_eq!(game.shape(), glider(2).shifted(2, 0));
    assert_eq!(game.get::<Hand>().selection(), Some(Area::spanning(Cell::new(-2, -4), Cell::new(6, 4))));

    let before = game.get::<View>().visible();
    game.press(Key::Escape);
    game.press(Key::ArrowDown);
    assert!(game.shape() == glider(2).shifted(2, 0) && game.get::<View>().visible().y > before.y);
}
