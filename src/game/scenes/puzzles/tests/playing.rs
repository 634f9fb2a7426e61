//! Solving levels, and what is kept of it.

use std::fs;

use bevy::input::ButtonState;

use super::*;
use crate::{
    game::shell::settings::Settings,
    life::Cell,
    pieces::Piece,
    puzzle::{daily::daily, reactions::Effect},
    sound::Cue,
};

#[test]
fn the_whole_campaign_is_solved_with_the_pointer_from_the_main_menu() {
    let mut game = Game::new(MAIN_MENU);
    game.click("Puzzles");
    game.write("++");
    for level in CAMPAIGN.iter() {
        assert_eq!(&game.level(), level);
        game.solve();
        game.press(Key::Enter);
    }
    assert!(game.shows("36 of 36 solved, with 108 of 108 stars"));
}

#[test]
fn a_level_is_solved_by_keyboard_alone() {
    let mut game = Game::at_level("crossfire");
    for (arrow, steps) in [(Key::ArrowUp, 10), (Key::ArrowDown, 18)] {
        game.write("1");
        (0..steps).for_each(|_| game.press(arrow.clone()));
        game.press(Key::Enter);
    }
    game.run_to_the_end();
    assert!(game.shows("You used 2 pieces. That is par."));
}

#[test]
fn a_piece_is_dragged_in_moved_taken_back_and_undone() {
    let mut game = Game::at_level("first-light");
    let card = game.control("Block").center();
    game.point_at(card);
    game.frames(1);
    game.button(MouseButton::Left, ButtonState::Pressed);
    for x in [10, 20, 24] {
        game.frames(2);
        game.hover(x, 12);
    }
    game.frames(3);
    assert!(game.get::<Playback>().run().verdict.is_ok(), "the paths follow the held piece");
    game.button(MouseButton::Left, ButtonState::Released);
    game.frames(4);
    let [snapped] = game.placed()[..] else { panic!("{:?}", game.placed()) };

    game.write("s");
    game.drag((snapped.anchor.x, snapped.anchor.y), (19, 8));
    assert_eq!(game.placed(), [Piece::block().at(Cell::new(18, 7))]);
    game.click_here(MouseButton::Right);
    assert_eq!(game.placed(), []);
    game.chord("z");
    game.chord("z");
    assert_eq!(game.placed(), [snapped]);

    game.write("1");
    game.click_cell(3, 3);
    assert!(game.placed() == [snapped] && game.shows("wholly within a zone"));
}

#[test]
fn a_run_takes_in_the_held_piece_if_it_may_go_where_it_is() {
    for (cell, pieces, verdict) in [((24, 12), 1, "Solved"), ((3, 3), 0, "A core was hit")] {
        let mut game = Game::at_level("first-light");
        game.write("1");
        game.hover(cell.0, cell.1);
        game.frames(3);
        game.run_to_the_end();
        assert!(game.placed().len() == pieces && game.shows(verdict));
        assert_eq!(game.notices().contains("still in your hand"), pieces == 0);
    }
}

#[test]
fn a_click_on_a_snapped_boat_puts_it_down_as_it_is_shown() {
    let mut game = Game::at_level("mirror");
    game.write("1");
    let dots: Vec<_> = game.get::<PieceCursor>().snaps().map(|snap| snap.dot).step_by(3).collect();
    assert!(dots.len() > 3);
    for dot in dots {
        game.hover(dot.x, dot.y);
        game.frames(3);
        let shown = game.get::<PieceCursor>().place().unwrap();
        game.click_cell(shown.bounds().centre().x, shown.bounds().centre().y);
        assert_eq!(game.placed(), [shown]);
        game.chord("z");
        game.write("1");
    }
}

#[test]
fn a_boat_that_is_dragged_along_the_path_follows_the_pointer_and_turns_the_same_way() {
    let mut game = Game::at_level("mirror");
    let boat = game.level().solution[0];
    game.place_as(boat);
    let Cell { x, y } = boat.bounds().centre();
    game.drag((x, y), (x - 3, y - 3));
    assert_eq!(game.placed(), [boat.shifted(Cell::new(-3, -3))]);
}

#[test]
fn a_failure_says_where_and_when_and_one_key_goes_back() {
    let mut game = Game::at_level("first-light");
    game.run_to_the_end();
    let generation = game.get::<Playback>().generation();
    assert!((56..68).contains(&generation), "the ship has 30 cells to fly");
    assert!(game.shows("A core was hit") && game.shows(&format!("Hit in generation {generation}")));
    game.write("b");
    assert_eq!(game.get::<Playback>().generation(), generation - 1);
    game.write(" ");
    assert!(game.get::<Playback>().is_planning() && !game.shows("A core was hit"));
    assert_eq!(game.get::<Progress>().stars(&CAMPAIGN[0]), 0);
    game.write("i");
    assert!(game.shows(&CAMPAIGN[0].hint));
}

#[test]
fn a_snap_that_will_not_happen_and_a_run_that_is_too_short_say_so() {
    let mut game = Game::new(PUZZLES);
    game.place_as(CAMPAIGN[0].solution[0]);
    game.trigger(OpenLevel(named("pathfinder").unwrap().clone()));
    game.write("1");
    let farthest = game.get::<PieceCursor>().snaps().map(|snap| snap.dot).min().unwrap();
    game.hover(farthest.x, farthest.y);
    game.frames(4);
    assert!(game.shows("but here something gets in the way"));

    let mirror = named("mirror").unwrap();
    game.trigger(OpenLevel(Level { generations: 110, ..mirror.clone() }));
    game.place_as(mirror.solution[0]);
    game.run_to_the_end();
    assert!(game.shows("Time ran out"));
}

#[test]
fn stars_cards_and_an_unfinished_attempt_are_kept() {
    let mut game = Game::new(PUZZLES);
    game.place_as(CAMPAIGN[0].solution[0]);
    game.write("s1");
    game.click_cell(19, 18);
    game.write("s");
    game.run_to_the_end();
    assert!(game.shows("It can be done with 1."));
    game.write("l");
    game.click("Dog-leg");
    let piece = game.level().solution[0];
    game.place_as(piece);

    let mut game = Game::start(PUZZLES, 1, game.kill());
    assert_eq!((game.level().id.as_str(), game.placed()), ("dog-leg", vec![piece]));
    assert_eq!(game.get::<Progress>().stars(&CAMPAIGN[0]), 2);
    game.write("g");
    assert!(game.shows("You have met 2 of") && game.shows("A boat turns a glider"));
}

#[test]
fn version_1_of_the_progress_opens() {
    let sample = include_str!("../../../../../tests/samples/puzzles-v1.json");
    let game = Game::start(PUZZLES, 1, home_with(&[("puzzles.json", sample)]));
    assert_eq!((game.level().id.as_str(), game.placed()), ("on-the-slant", vec![Piece::block().at(Cell::new(18, 13))]));
    assert_eq!((game.get::<Progress>().stars(&CAMPAIGN[0]), game.notices().as_str()), (3, ""));
}

#[test]
fn a_card_of_the_guide_opens_in_life_and_reacts_there() {
    let mut game = Game::at_level("big-appetite");
    game.write("g");
    game.click("Open in Life: an eater eats a glider");
    assert_eq!((game.place().0, game.shape().population()), (LIFE, 12));
    game.write(&"n".repeat(60));
    assert!(Placement::with_cells(Piece::built_in("eater"), &game.shape().cells().collect::<Vec<_>>()).is_some());
}

#[test]
fn a_win_is_filmed() {
    let mut game = Game::new(PUZZLES);
    game.solve();
    game.click("GIF");
    game.press(Key::Enter);
    let path = game.home().join("win.gif");
    game.choose_path(&path);
    let frames: Vec<_> = gif::Decoder::new(fs::File::open(path).unwrap()).unwrap().into_iter().flatten().collect();
    assert_eq!((frames[0].width, frames[0].height), (48 * 5, 26 * 5));
    assert!(frames.len() > 55);
}

#[test]
fn todays_puzzle_opens_from_the_map_and_a_daily_one_is_solved() {
    let mut game = Game::new(PUZZLES);
    game.write("l");
    game.click("Today's puzzle");
    game.finish_jobs();
    let date = game.level().id.strip_prefix("daily-").unwrap().parse().unwrap();
    assert_eq!(game.level(), daily(date));
    let (level, mut progress) = (game.level(), game.app.world_mut().resource_mut::<Progress>());
    assert!(!progress.has_solved_daily(date));
    progress.note_win(&level, level.par());
    assert!(progress.has_solved_daily(date) && !progress.has_solved_daily(date.tomorrow().unwrap()));
    // Solve a fixed day's level, so that the test is the same on every day.
    game.trigger(OpenLevel(daily(jiff::civil::date(2026, 12, 26))));
    game.solve();
}

#[test]
fn a_level_crosses_the_clipboard_and_a_bad_file_leaves_the_attempt() {
    let mut game = Game::at_level("mirror");
    game.chord("c");
    game.press(Key::PageDown);
    assert_eq!(game.level().id, "dog-leg");
    game.go(LIFE);
    game.chord("v");
    assert_eq!((game.place().0, game.level().id.as_str()), (PUZZLES, "mirror"));

    let (piece, path) = (game.level().solution[0], game.home().join("cut.json"));
    game.place_as(piece);
    fs::write(&path, &game.level().to_json()[..200]).unwrap();
    game.drop_file(&path);
    assert!(game.notices().contains("cut short") && game.placed() == [piece]);
}

#[test]
fn the_map_and_the_largest_hand_fit_the_smallest_window() {
    let mut game = Game::at_level("supply-line");
    game.app.world_mut().resource_mut::<Settings>().interface_scale = 130;
    game.resize(960.0, 540.0, 1.0);
    game.frames(6);
    let screen = game.context().viewport_rect();
    assert!(game.control("Undo").bottom() < game.control("Menu").top());
    game.write("l");
    assert!(["Beaconfall", "Rush hour", "Edit this level"].iter().all(|name| screen.contains_rect(game.control(name))));
}

#[test]
fn a_piece_its_reaction_and_the_win_are_heard() {
    let mut game = Game::at_level("first-light").with_speaker();
    let heard = game.listen(|game| {
        game.place_as(game.level().solution[0]);
        game.frames(20);
        game.run_to_the_end();
        game.frames(120);
    });
    assert!([Cue::Block, Cue::Reaction(Effect::Vanish), Cue::Win].iter().all(|&cue| heard.find(cue).is_some()));
}
