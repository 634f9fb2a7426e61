//! No edit does more than was asked.

use super::*;

#[test]
fn a_selection_floats_over_other_cells_and_stays_on_the_grid() {
    for edges in ["Wrapping", "Dead edges"] {
        let mut game = Game::with_empty_board();
        game.click(edges);
        game.drag((-3, -10), (3, -10));
        game.drag((0, -7), (0, -4));
        let [bar, post] = [Area::new(-3, -10, 7, 1), Area::new(0, -7, 1, 4)].map(|area| Shape::from_iter(area.cells()));
        let with_post = |bar: &Shape| Shape::from_iter(bar.cells().chain(post.cells()));
        game.write("s");
        game.drag((-4, -10), (4, -9));
        for down in 1..=8 {
            game.press(Key::ArrowDown);
            assert_eq!(game.shape(), with_post(&bar.shifted(0, down)));
        }
        (0..12).for_each(|_| game.press(Key::ArrowUp));
        assert_eq!(game.shape(), with_post(&bar));
        game.write(">");
        assert_eq!(game.shape().bounds().map(|bounds| (bounds.y, bounds.height)), Some((-10, 7)), "pushed back in");
        game.press(Key::Delete);
        assert_eq!(game.shape(), post);
    }
}

#[test]
fn the_click_that_leaves_a_field_applies_it_and_draws_nothing() {
    let mut game = Game::with_empty_board();
    game.type_into("Rule", "B36/S23");
    game.click_cell(3, 3);
    assert!(game.shape().is_empty() && game.universe().rule.to_string() == "B36/S23");
    game.click_cell(3, 3);
    assert_eq!(game.shape().population(), 1);
}

#[test]
fn a_click_on_save_that_ends_the_typing_saves_what_was_typed() {
    let mut game = Game::new(LIFE);
    game.type_into("Grid size", "33");
    game.click("Save");
    game.choose_path(&game.home().join("typed.rle"));
    assert!(fs::read_to_string(game.home().join("typed.rle")).unwrap().contains(":T33,33"));
}

#[test]
fn esc_calls_off_what_was_typed() {
    let mut game = Game::new(LIFE);
    for (field, text) in [("Grid size", "5"), ("Rule", "B2/S"), ("Rule", "nonsense"), ("Generation", "7")] {
        game.type_into(field, text);
        game.press(Key::Escape);
        assert_eq!((game.universe().spec().to_string(), game.universe().generation), ("B3/S23:T20,20".into(), 0));
        assert!(!game.shows("cannot run") && !game.shows("Cannot run") && !game.shows("Resume"));
    }
}

#[test]
fn going_back_keeps_the_rule_and_the_run_from_there_is_remembered_rightly() {
    let mut game = Game::new(LIFE);
    game.choose("R-pentomino");
    game.write("nnnn");
    game.fill("Rule", "B2/S");
    game.write("bb");
    let mut expected = game.universe().clone();
    assert_eq!((expected.generation, expected.rule.to_string()), (2, "B2/S".into()));
    game.write("nnn");
    game.write("b");
    (0..2).for_each(|_| expected.step().unwrap());
    assert_eq!((game.universe().generation, game.shape()), (4, expected.board.shape()));
}

#[test]
fn a_library_pattern_runs_under_the_rule_that_it_is_described_for() {
    let mut game = Game::new(LIFE);
    fs::write(game.home().join("seeds.rle"), "x = 2, y = 1, rule = B2/S\n2o!").unwrap();
    game.drop_file(&game.home().join("seeds.rle"));
    game.choose("Block");
    game.write("n");
    assert!(game.shape() == library::named("Block").shape && game.notices().contains("B2/S is now B3/S23"));
}

#[test]
fn identify_outlasts_a_step_but_not_an_edit_or_another_rule() {
    let changes: [fn(&mut Game); 2] = [|game| game.click_cell(9, 9), |game| game.fill("Rule", "B2/S")];
    for change in changes {
        let mut game = Game::new(LIFE);
        game.write("i");
        game.until(|game| game.shows("An oscillator of period 3"));
        game.write("nb");
        assert!(game.shows("An oscillator of period 3"));
        change(&mut game);
        assert!(!game.shows("An oscillator of period 3"));
    }
}
