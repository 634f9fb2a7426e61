//! The sandbox under rules with many states, on hexagons, and on joined surfaces.

use std::fs;

use bevy::{input::keyboard::Key, prelude::*};

use crate::{
    game::{
        platform::clipboard::Pasted,
        scenes::life::{LIFE, inspector::inspect, sandbox::Sandbox, statistics::BoardStatistics},
        shell::{cells::CellSprite, prelude::*, scene::UNDO},
        tests::{Game, home_with},
    },
    life::{Area, Cell, Shape},
    pattern::Pattern,
};

/// Every cell moves one place to the east.
const DRIFT: &str = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\
                     var c={0,1,2}\nvar w={c}\nvar e={c}\nc,w,e,w\n@COLORS\n2 200 100 50\n";

fn row(y: i64, left: i64, states: &[u8]) -> Shape {
    Shape::of_states((left..).map(|x| Cell::new(x, y)).zip(states.iter().copied()))
}

fn under(rule: &str) -> Game {
    let mut game = Game::with_empty_board();
    game.fill("Rule", rule);
    game
}

fn pasted(text: &str) -> Game {
    let mut game = Game::new(LIFE);
    game.trigger(Pasted(text.to_owned()));
    game.finish_jobs();
    game
}

#[test]
fn a_wire_is_drawn_state_by_state_and_runs_steps_back_and_is_kept() {
    let mut game = under("WireWorld");
    game.click("Draw state 3: copper");
    game.drag((0, 0), (4, 0));
    game.write("v");
    game.click_cell(0, 0);
    assert_eq!(game.shape(), row(0, 0, &[1, 3, 3, 3, 3]));
    assert_eq!(inspect(game.universe(), Cell::new(1, 0)), "(1, 0) is copper (3), and will be electron head (1).");
    (0..2).for_each(|_| game.click("Step"));
    assert_eq!(game.shape(), row(0, 0, &[3, 2, 1, 3, 3]));
    game.trigger(StepBack);
    assert_eq!(game.shape(), row(0, 0, &[2, 1, 3, 3, 3]));

    let mut game = game.restart(LIFE);
    assert_eq!(
        (game.shape(), game.universe().spec().to_string()),
        (row(0, 0, &[2, 1, 3, 3, 3]), "WireWorld:T20,20".into())
    );
    game.click("Reset");
    assert_eq!(game.shape(), row(0, 0, &[1, 3, 3, 3, 3]));
}

#[test]
fn a_selection_keeps_its_states_and_puts_back_those_that_it_passed_over() {
    let mut game = pasted("#CXRLE Pos=0,0\nx = 4, y = 1, rule = /2/9\nAB.G!");
    game.write("s");
    game.drag((0, 0), (1, 0));
    (0..2).for_each(|_| game.press(Key::ArrowRight));
    assert_eq!(game.shape(), row(0, 2, &[1, 2]));
    (0..2).for_each(|_| game.press(Key::ArrowRight));
    game.write("x");
    assert_eq!(game.shape(), row(0, 3, &[7, 2, 1]));
    game.press(Key::ArrowLeft);
    game.press(Key::Delete);
    assert_eq!(game.shape(), row(0, 3, &[7]));
    game.act(&UNDO);
    assert_eq!(game.shape(), row(0, 3, &[2, 1]));
}

#[test]
fn a_rule_with_fewer_states_says_what_it_erased_and_a_marked_cell_stays_alive() {
    let mut game = pasted("#CXRLE Pos=0,0\nx = 5, y = 1, rule = LifeHistory\nACEBD!");
    assert_eq!(game.get::<BoardStatistics>().population(), 3);
    game.write("i");
    game.finish_jobs();
    assert!(game.shows("Blinker"));
    game.fill("Rule", "Life");
    assert!(game.shape() == row(0, 0, &[1, 1, 1]) && game.notices().contains("2 marked cells"));
    game.click("Reset");
    assert_eq!(game.shape(), row(0, 0, &[1, 1, 1]));
    (0..2).for_each(|_| game.act(&UNDO));
    assert_eq!(game.shape(), row(0, 0, &[1, 3, 5, 2, 4]));
}

#[test]
fn a_pattern_waits_for_its_rule_which_is_then_kept_and_goes_into_what_is_saved() {
    let mut game = pasted("#CXRLE Pos=0,0\nx = 2, y = 1, rule = Drift\nAB!");
    assert!(game.notices().contains("Drift.rule") && game.universe().spec().to_string() == "B3/S23:T20,20");
    game.trigger(Pasted(DRIFT.to_owned()));
    game.until(|game| game.shape() == row(0, 0, &[1, 2]));
    game.frames(2);
    let mut sprites = game.app.world_mut().query_filtered::<&Sprite, With<CellSprite>>();
    assert!(sprites.iter(game.app.world()).any(|sprite| sprite.color == Color::srgb_u8(200, 100, 50)));
    game.click("Step");
    let saved = game.home().join("saved.rle");
    game.click("Save");
    game.choose_path(&saved);
    let text = fs::read_to_string(saved).unwrap();
    assert_eq!(Pattern::parse(&text).unwrap().to_universe().unwrap().rule, game.universe().rule);

    let mut game = game.restart(LIFE);
    game.click("Step");
    assert_eq!(game.shape(), row(0, 2, &[1, 2]));
    game.choose("Glider");
    game.click("Presets");
    game.activate("Drift");
    assert_eq!(game.universe().rule.to_string(), "Drift");
}

#[test]
fn a_rule_file_is_found_beside_a_pattern_that_is_dropped() {
    let mut game = Game::new(MAIN_MENU);
    let pattern = game.home().join("east.rle");
    fs::write(&pattern, "x = 2, y = 1, rule = Drift\nAB!").unwrap();
    fs::write(game.home().join("Drift.rule"), DRIFT).unwrap();
    game.drop_file(&pattern);
    game.until(|game| game.shows("Draw state 2"));
    assert_eq!(game.shape(), row(0, 0, &[1, 2]));
    game.fill("Rule", "Life");
    game.fill("Rule", "Drift");
    assert_eq!(game.universe().rule.to_string(), "Drift");
}

#[test]
fn a_rule_under_another_name_than_the_awaited_one_leaves_the_board_alone() {
    let mut game = pasted("x = 2, y = 1, rule = Mine\nAB!");
    game.trigger(Pasted(DRIFT.to_owned()));
    game.finish_jobs();
    assert!(game.notices().contains("the pattern needs Mine") && game.universe().rule.to_string() == "B3/S23");
}

#[test]
fn a_plain_pattern_is_pasted_into_a_board_with_marks() {
    let mut game = pasted("#CXRLE Pos=0,0\nx = 2, y = 1, rule = LifeHistory\nDF!");
    game.trigger(Pasted("x = 3, y = 1, rule = B3/S23\n3o!".to_owned()));
    game.click_cell(0, 5);
    assert_eq!(game.shape(), row(0, 0, &[4, 6]).over(&row(5, -1, &[1, 1, 1])));
}

#[test]
fn the_samples_of_a_board_with_states_and_of_the_kept_rules_open() {
    let board = ("board.json", include_str!("../../../../../tests/samples/board-v4.json"));
    let rules = ("rules.json", include_str!("../../../../../tests/samples/rules-v1.json"));
    let mut game = Game::start(LIFE, 1, home_with(&[board, rules]));
    game.click("Step");
    assert_eq!((game.shape(), game.universe().spec().to_string()), (row(0, 2, &[1, 2]), "Drift:K20*,20".into()));
    game.click("Reset");
    game.fill("Rule", "Westward");
    game.click("Step");
    assert_eq!(game.shape(), row(0, -1, &[1, 2]));
}

#[test]
fn identify_goes_by_states_and_a_census_says_that_it_cannot() {
    let mut game = pasted("x = 5, y = 3, rule = WireWorld\n.BAC$C3.C$.3C!");
    game.write("ic");
    game.finish_jobs();
    assert!(game.shows("oscillator of period 8") && game.notices().contains("needs a Life-like rule"));
}

#[test]
fn the_gallery_opens_an_automaton_running_with_its_paragraph() {
    let mut game = Game::new(LIFE);
    game.click("Starting configuration");
    game.click("Other automata");
    game.activate("Brian's Brain, Generations, 3 states");
    game.until(|game| game.universe().generation > 2);
    assert!(game.universe().rule.to_string() == "/2/3" && game.shows("Silverman"));
    game.act(&UNDO);
    assert_eq!(game.universe().spec().to_string(), "B3/S23:T20,20");
    game.trigger(Show(Overlay::Automata));
    game.activate("Rule 30, Two states");
    assert!(game.get::<View>().visible().encloses(Area::new(-140, 0, 340, 180)));
}

#[test]
fn hexagons_are_drawn_equally_far_from_their_six_neighbours_and_turn_by_a_sixth() {
    let mut game = under("B2/S34H");
    for (x, y) in [(0, 0), (1, 0), (-5, 7)] {
        game.click_cell(x, y);
    }
    assert_eq!(game.shape(), row(0, 0, &[1, 1]).over(&row(7, -5, &[1])));
    let middle = |x, y| game.get::<View>().screen_rect(Area::around(Cell::new(x, y), 0)).center();
    for (x, y) in [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)] {
        assert!((middle(x, y).distance(middle(0, 0)) - game.get::<View>().zoom() as f32).abs() < 0.01);
    }
    game.write("s");
    game.drag((0, 0), (1, 0));
    game.write(">");
    let turned = game.get::<Sandbox>().board().shape_in(Area::centred(6, 6)).unwrap();
    assert_eq!(turned.centred_on(default()), Shape::from_iter([[-1, -1], [0, 0]].map(Cell::from)));
}

#[test]
fn a_joined_surface_outlasts_a_new_size_and_reset_and_refuses_a_wide_rule() {
    let mut game = Game::new(LIFE);
    game.click("Other surfaces");
    game.click("Klein bottle");
    game.fill("Grid size", "30 x 24");
    game.choose("Glider");
    game.click("Reset");
    assert_eq!(game.universe().spec().to_string(), "B3/S23:K30*,24");
    game.fill("Rule", "Bugs");
    assert!(game.notices().contains("Larger than Life") && game.universe().spec().to_string() == "B3/S23:K30*,24");
}
