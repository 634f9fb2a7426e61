//! No drawing is lost, however the game ends.

use super::*;
use crate::{
    files::NamedBytes,
    game::{platform::store::Stored, scenes::life::saved::SavedBoard, tests::home_with},
};

const BOARD_V1: &str = include_str!("../../../../../tests/samples/board-v1.json");

fn row(y: i64) -> Shape {
    (-4..=7).map(|x| Cell::new(x, y)).collect()
}

fn glider() -> Shape {
    [[0, -1], [1, 0], [-1, 1], [0, 1], [1, 1]].map(Cell::from).into_iter().collect()
}

impl Game {
    /// Returns the cells of each kept drawing, the newest first.
    fn drawings(&self) -> Vec<Shape> {
        let folder = self.home().join("drawings");
        let read = |name: &String| SavedBoard::from_json(&fs::read_to_string(folder.join(name)).unwrap()).unwrap();
        Game::files_in(&folder).iter().rev().map(|name| read(name).universe.board.shape()).collect()
    }
}

#[test]
fn a_stroke_in_the_very_last_frame_comes_back() {
    let mut game = Game::with_empty_board();
    game.send_stroke((-4, 2), (7, 2));
    // The stroke must also survive a launch that never shows the board.
    assert_eq!(game.restart(MAIN_MENU).restart(LIFE).shape(), row(2));
}

#[test]
fn a_large_board_comes_back_even_if_no_last_frame_runs() {
    let mut game = Game::new(LIFE);
    game.fill("Grid size", "3000");
    game.chord("a");
    game.write("r");
    let soup = game.shape();
    assert!(soup.population() > 3_000_000 && Game::start(LIFE, 1, game.kill()).shape() == soup);
}

#[test]
fn steady_drawing_is_written_while_it_goes_on() {
    let mut game = Game::with_empty_board();
    let path = game.home().join("board.json");
    game.send_stroke((-4, 2), (7, 2));
    game.until(|game| {
        // One cell comes or goes in every frame, so the board is never at rest.
        game.send_stroke((0, 5), (0, 5));
        fs::read_to_string(&path)
            .is_ok_and(|text| row(2).without(&SavedBoard::from_json(&text).unwrap().universe.board.shape()).is_empty())
    });
}

#[test]
fn a_run_and_the_drawing_that_it_began_from_both_come_back() {
    let mut game = Game::with_empty_board();
    game.drag((-4, 2), (7, 2));
    game.click("Run");
    game.frames(45);
    let generation = game.universe().generation;
    let mut game = game.restart(LIFE);
    assert!(game.universe().generation - generation <= 1 && game.shape() != row(2));
    game.click("Reset");
    assert_eq!((game.shape(), game.universe().generation), (row(2), 0));
}

#[test]
fn an_untouched_copy_overwrites_nothing_and_a_busy_one_loses_nothing() {
    let mut first = Game::with_empty_board();
    let untouched = first.twin(LIFE);
    first.drag((-4, 2), (7, 2));
    first.close();
    let mut first = untouched.restart(LIFE);
    assert_eq!(first.shape(), row(2));

    let mut second = first.twin(LIFE);
    first.drag((-4, 4), (7, 4));
    second.drag((-4, 6), (7, 6));
    let (one, other) = (first.shape(), second.shape());
    first.close();
    assert_eq!(second.restart(LIFE).drawings(), [other, one]);
}

#[test]
fn a_file_argument_leaves_the_kept_drawing_among_the_drawings_and_says_so() {
    let mut drawn = Game::with_empty_board();
    drawn.drag((-4, 2), (7, 2));
    for (home, drawing) in [(drawn.close(), row(2)), (home_with(&[("board.json", BOARD_V1)]), glider())] {
        let file = NamedBytes { name: "block.rle".to_owned(), bytes: "2o$2o!".into() }.into_document().unwrap();
        let mut game = Game::launch(MAIN_MENU, Some(file), 1, home);
        game.until(|game| game.notices().contains("Your drawing is kept"));
        assert_eq!(game.shape().population(), 4);

        let mut game = game.restart(LIFE);
        game.click("Starting configuration");
        game.click("Your drawings");
        game.until(|game| game.shows(&format!("{} cells", drawing.population())));
        game.click(&format!("{} cells", drawing.population()));
        game.finish_jobs();
        assert_eq!(game.shape(), drawing);
        assert_eq!(game.restart(LIFE).drawings(), [drawing]);
    }
}

#[test]
fn a_version_1_or_2_board_opens_and_a_damaged_one_is_set_aside() {
    let start = |text: &str| Game::start(LIFE, 1, home_with(&[("board.json", text)]));
    for text in [BOARD_V1, include_str!("../../../../../tests/samples/board-v2.json")] {
        let mut game = start(text);
        assert_eq!((game.universe().spec().to_string(), game.universe().generation), ("B36/S23:P30,20".into(), 7));
        assert_eq!(game.shape(), glider());
        assert!(
            game.shows("Drawn for the tests.") && game.get::<Sandbox>().notes().name.as_deref() == Some("A glider")
        );
        game.click("Reset");
        assert_eq!(game.shape(), if text == BOARD_V1 { glider() } else { glider().shifted(-1, -1) });
    }

    let game = start(include_str!("../../../../../tests/samples/board-v2-tree.json"));
    assert_eq!((game.universe().spec().to_string(), game.universe().generation), ("B3/S2-i34q".into(), 1 << 40));
    assert_eq!(game.shape(), [[1, 1], [2, 2], [0, 3], [1, 3], [2, 3]].map(Cell::from).into_iter().collect());

    let game = start("{\"version\": 1, \"words\": [[");
    assert!(game.notices().contains("board.old-1.json") && game.home().join("board.old-1.json").exists());
}

#[test]
fn a_drawing_stays_kept_when_it_is_wiped_or_its_debris_is_edited() {
    let mut game = Game::with_empty_board();
    game.drag((-4, 2), (7, 2));
    game.chord("a");
    game.press(Key::Delete);
    game.write("d");
    game.drag((-4, 4), (7, 4));
    game.write("nnn");
    game.click_cell(-9, -9);
    let debris = game.shape();
    assert_eq!(game.restart(LIFE).drawings(), [debris, row(4), row(2)]);
}

#[test]
fn a_step_does_not_cost_the_redo() {
    let mut game = Game::with_empty_board();
    game.drag((-4, 2), (7, 2));
    game.drag((-4, 6), (7, 6));
    let both = game.shape();
    game.chord("z");
    game.write("n");
    game.click("Redo");
    assert_eq!(game.shape(), both);
}

fn rows(ys: &[i64]) -> Shape {
    ys.iter().flat_map(|&y| row(y).cells().collect::<Vec<_>>()).collect()
}

#[test]
fn a_drawing_is_kept_as_it_was_before_anything_destroys_much_of_it() {
    let destroyers: [fn(&mut Game); 5] = [
        |game| [2, 4].into_iter().for_each(|y| (-4..=7).for_each(|x| game.click_cell(x, y))),
        |game| game.fill("Grid size", "5"),
        |game| {
            (0..3).for_each(|_| {
                game.chord("a");
                game.write("r");
            })
        },
        |game| (0..2).for_each(|_| game.chord("z")),
        |game| {
            game.send_stroke((-4, 2), (7, 2));
            game.actions().trigger(BoardCommand::Choose(Start::Empty));
            game.frames(4);
        },
    ];
    for destroy in destroyers {
        let mut game = Game::with_empty_board();
        [2, 4, 6].into_iter().for_each(|y| game.drag((-4, y), (7, y)));
        destroy(&mut game);
        game.until(|game| game.notices().contains("is kept"));
        let drawings = game.restart(LIFE).drawings();
        assert!(drawings.len() == 2 && drawings[1] == rows(&[2, 4, 6]), "{drawings:?}");
    }
}

#[test]
fn a_small_correction_makes_no_second_drawing() {
    let mut game = Game::with_empty_board();
    for y in [2, 4, 6] {
        game.drag((-4, y), (7, y));
        game.click_cell(7, y);
    }
    assert_eq!(game.restart(LIFE).drawings().len(), 1);
}

#[test]
fn a_drawing_is_deleted_by_two_clicks_and_a_large_one_is_listed_like_any_other() {
    let mut game = Game::with_empty_board();
    game.drag((-4, 2), (7, 2));
    game.trigger(BoardCommand::Choose(Start::Empty));
    game.fill("Grid size", "1000");
    game.chord("a");
    game.write("r");
    let label = format!("{} cells", crate::text::grouped(game.shape().population()));
    game.click("Starting configuration");
    game.click("Your drawings");
    game.until(|game| game.shows(&label) && game.shows("12 cells"));
    game.click(&format!("Delete: {label}"));
    assert_eq!(game.drawings().len(), 2);
    game.click("Delete for good");
    assert!(!game.shows(&label) && game.drawings() == [row(2)]);
}

#[test]
fn a_drawing_that_cannot_be_written_is_not_said_to_be_kept() {
    let mut game = Game::start(LIFE, 1, home_with(&[("drawings", "a file is in the folder's way")]));
    game.click_cell(8, 8);
    game.choose("Glider");
    game.until(|game| game.notices().contains("not among Your drawings"));
    assert!(!game.notices().contains("is kept"));
}

#[test]
fn a_drawing_that_only_the_last_board_holds_is_kept_when_its_debris_is_edited() {
    let mut game = Game::start(LIFE, 1, home_with(&[("board.json", BOARD_V1)]));
    game.write("nn");
    game.click_cell(-9, -9);
    let mut game = game.restart(LIFE);
    game.click("Starting configuration");
    game.click("Your drawings");
    game.until(|game| !game.shows("…"));
    game.click("5 cells");
    game.finish_jobs();
    game.click("Reset");
    assert_eq!(game.shape(), glider());
}

#[test]
fn a_drawing_stays_whole_when_it_is_reset_on_a_smaller_grid_and_edited() {
    let mut game = Game::with_empty_board();
    game.drag((-4, 2), (7, 2));
    game.write("n");
    game.fill("Grid size", "5");
    game.click("Reset");
    game.click_cell(0, 0);
    game.click("Starting configuration");
    game.click("Your drawings");
    game.until(|game| !game.shows("…"));
    assert!(game.shows("6 cells"));
    game.click("12 cells");
    game.finish_jobs();
    assert_eq!(game.shape(), row(2));
}

#[test]
fn a_drawing_whose_file_missed_a_change_is_kept_whole_after_a_restart() {
    let mut game = Game::with_empty_board();
    game.drag((-4, 2), (7, 2));
    let mut game = game.restart(LIFE);
    let [folder, aside] = ["drawings", "aside"].map(|name| game.home().join(name));
    fs::rename(&folder, &aside).and_then(|()| fs::write(&folder, "in the way")).unwrap();
    let level = game.middle_of(0, 4);
    game.hover(-4, 4);
    game.button(MouseButton::Left, bevy::input::ButtonState::Pressed);
    game.until(|game| game.notices().contains("it is a file, and must be a folder"));
    game.frames(4);
    assert_eq!(game.middle_of(0, 4), level, "the sign waits for the end of the stroke");
    game.hover(7, 4);
    game.button(MouseButton::Left, bevy::input::ButtonState::Released);
    game.frames(4);
    assert!(game.shows("Changes are not saved") && game.shape() == rows(&[2, 4]));
    let home = game.kill();

    fs::remove_file(&folder).and_then(|()| fs::rename(&aside, &folder)).unwrap();
    let mut game = Game::start(LIFE, 1, home);
    game.choose("Glider");
    assert_eq!(game.restart(LIFE).drawings()[0], rows(&[2, 4]));
}

#[test]
fn with_no_kept_board_the_scene_opens_on_a_running_mandala_which_is_kept_only_once_it_is_touched() {
    let enter = |home| {
        let mut game = Game::start(MAIN_MENU, 1, home);
        game.app.insert_resource(crate::game::scenes::life::start::FirstBoard::default());
        game.click("Life sandbox");
        game.frames(400);
        game
    };
    let game = enter(home_with(&[]));
    assert!(game.universe().generation > 60 && game.universe().board.population() > 450);
    let home = game.close();
    assert_eq!(Game::files_in(home.path()), [""; 0]);

    let mut game = enter(home);
    game.write(" ");
    game.choose("Blinker");
    assert_eq!(game.universe().board.surface().area(), Some(Area::centred(20, 20)));
    let game = enter(game.close());
    assert_eq!((game.universe().generation, game.universe().board.population()), (0, 3));
}
