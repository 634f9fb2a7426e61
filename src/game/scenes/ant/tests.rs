use super::{ANT, run::AntRun};
use crate::{
    ant::Colony,
    game::{shell::view::View, tests::Game},
};

impl Game {
    /// Langton's own ant, before its first step.
    pub fn with_blank_ant() -> Self {
        let mut game = Game::new(ANT);
        game.chord("r");
        game
    }
}

#[test]
fn the_scene_opens_on_a_grown_ant_that_is_moving_and_its_ending_covers_none_of_the_board() {
    let mut game = Game::new(ANT);
    let steps = game.get::<AntRun>().colony().steps();
    game.frames(30);
    let colony = game.get::<AntRun>().colony();
    assert!(colony.coloured_cells() > 1000 && colony.steps() > steps + 1000 && !game.shows("differs"));
    game.click("Start");
    game.set_frame_rate(5.0);
    game.until(|game| game.shows("Finished after 12,000 steps"));
    game.frames(2);
    let board = game.get::<View>().screen_rect(game.get::<AntRun>().area());
    assert!(game.control("Play again").top() > board.bottom() && game.focused().unwrap() == "Play again");
    game.press(bevy::input::keyboard::Key::Escape);
    assert!(game.shows("Resume"));
}

#[test]
fn the_ant_form_explains_bad_input_and_one_click_shows_the_highway() {
    let mut game = Game::with_blank_ant();
    game.click("Start");
    game.set_frame_rate(5.0);
    game.until(|game| game.shows("Play again"));
    assert_eq!(game.get::<AntRun>().highway().map(|highway| (highway.start, highway.period)), Some((9977, 104)));
    game.set_frame_rate(60.0);

    game.fill("Starting row", "81");
    assert!(game.shows("from 1 to 80"));
    game.click("Play again");
    assert_eq!(game.get::<AntRun>().colony().steps(), 12_000);
    for (field, text) in [("Rows", "1"), ("Columns", "1"), ("Steps", "50")] {
        game.fill(field, text);
    }
    game.click("Random start");
    game.click("Play again");
    game.click_cell(0, 0);
    game.until(|game| game.shows("Finished after 50 steps"));
    assert_eq!(game.get::<AntRun>().colony().ants().len(), 2);
}

#[test]
fn the_form_says_when_it_differs_and_an_untouched_start_follows_the_board() {
    let mut game = Game::with_blank_ant();
    assert!(!game.shows("differs"));
    game.fill("Rows", "20");
    game.fill("Columns", "11");
    game.click("LLRR");
    assert!(game.shows("differs") && !game.shows("too large") && game.shows("On an empty cell"));
    game.click("Start");
    let setup = *game.get::<AntRun>().colony().setup();
    assert_eq!((setup.rows, setup.columns, setup.start), (20, 11, (7, 6)));
    assert!(!game.shows("differs") && game.shows("one of 4 colours, and LLRR has a turn for each"));
}

#[test]
fn b_steps_back_to_the_very_board_of_the_step_before() {
    let mut game = Game::with_blank_ant();
    game.write("nnnnnnnnn");
    game.write("bb");
    let shown = game.get::<AntRun>().colony();
    let mut expected = Colony::new(*shown.setup());
    expected.run(7);
    let cells = |colony: &Colony| {
        game.get::<AntRun>().area().cells().map(|cell| colony.colour(cell.y as i32, cell.x as i32)).collect::<Vec<_>>()
    };
    assert_eq!((shown.steps(), shown.ants(), cells(shown)), (7, expected.ants(), cells(&expected)));
}

#[test]
fn an_ant_is_added_by_keyboard() {
    let mut game = Game::with_blank_ant();
    game.write("k");
    game.steer((7, 12));
    game.press(bevy::input::keyboard::Key::Enter);
    let added = game.get::<AntRun>().colony().ants()[1];
    assert_eq!((added.row(), added.column()), (12, 7));
}

#[test]
fn start_keeps_the_added_ants_and_reset_clears_them() {
    let mut game = Game::with_blank_ant();
    game.click_cell(7, 12);
    game.click_cell(90, 60);
    game.fill("Steps", "40");
    game.click("Start");
    game.until(|game| game.shows("Finished after 40 steps"));
    let mut expected = Colony::new(*game.get::<AntRun>().colony().setup());
    expected.add_ant(12, 7).and(expected.add_ant(60, 90)).unwrap();
    expected.run(40);
    assert_eq!(*game.get::<AntRun>().colony(), expected);
    game.click("Reset");
    assert_eq!(game.get::<AntRun>().colony().ants().len(), 1);
}
