//! Export and import, and what happens when saving fails.

use std::fs;

use bevy::{prelude::*, window::WindowCloseRequested};

use super::{Game, home_with};
use crate::{
    duel::Strategy,
    game::{
        scenes::{
            duel::progress::Record,
            life::LIFE,
            puzzles::{EDITOR, progress::Progress},
        },
        shell::{palette::PaletteChoice, prelude::*},
    },
};

const SAMPLE: &str = include_str!("../../../tests/samples/backup-v1.json");

#[test]
fn a_version_1_backup_adds_to_what_is_here_and_only_once() {
    let record = r#"{"version": 2, "against": {"rookie": {"wins": 5}, "master": {"losses": 1}}}"#;
    let mut game = Game::start(LIFE, 1, home_with(&[("backup.json", SAMPLE), ("record.json", record)]));
    game.click_cell(8, 8);
    (0..2).for_each(|_| game.drop_file(&game.home().join("backup.json")));
    assert!(game.notices().contains("merged") && !game.shows("36 to solve"));

    let game = game.restart(EDITOR);
    let results = [Strategy::Rookie, Strategy::Master].map(|opponent| game.get::<Record>().against(opponent));
    assert_eq!(results.map(|results| (results.wins, results.losses)), [(5, 1), (0, 1)]);
    assert!(game.get::<Progress>().solved() > 0 && game.get::<Settings>().palette == PaletteChoice::Light);
    assert!(game.draft().par() > 0 && Game::files_in(&game.home().join("drawings")).len() == 2);
}

#[test]
fn a_backup_writes_only_the_games_own_files() {
    let names = ["../outside.json", "/tmp/beaconfall-outside.json", "drawings/../../drawing-1.json.txt", "window.json"];
    let files: serde_json::Map<_, _> = names.iter().map(|name| (name.to_string(), "{}".into())).collect();
    let backup = serde_json::json!({"version": 1, "beaconfall_files": files}).to_string();
    let mut game = Game::start(MAIN_MENU, 1, home_with(&[("backup.json", &backup)]));
    game.drop_file(&game.home().join("backup.json"));
    assert!(game.notices().contains("0 new files"));
    assert_eq!(Game::files_in(game.close().path()), ["backup.json"]);
}

#[test]
fn a_failed_save_stays_in_sight_holds_up_quit_and_is_in_the_export() {
    let mut game = game_that_cannot_save_its_drawing();
    let drawn = game.shape();
    game.set_frame_rate(5.0);
    game.until(|game| game.notices().is_empty());
    game.set_frame_rate(60.0);
    assert!(game.shows("Changes are not saved"));

    close_window(&mut game);
    assert!(!game.has_quit && game.shows("Quit without saving?"));
    game.click("Export everything");
    let backup = game.home().join("backup.json");
    game.choose_path(&backup);
    let mut elsewhere = Game::new(MAIN_MENU);
    elsewhere.drop_file(&backup);
    assert!(elsewhere.notices().contains("1 new file") && elsewhere.restart(LIFE).shape() == drawn);

    close_window(&mut game);
    game.click("Try again");
    assert!(!game.has_quit);
    fs::remove_file(game.home().join("drawings")).unwrap();
    game.click("Try again");
    assert!(game.has_quit && Game::files_in(&game.home().join("drawings")).len() == 1);
}

#[test]
fn the_buttons_in_settings_carry_a_drawing_to_another_copy_of_the_game() {
    let mut game = Game::new(LIFE);
    game.click_cell(8, 8);
    let drawn = game.shape();
    let mut game = game.restart(MAIN_MENU);
    let backup = game.home().join("backup.json");
    game.click_in_menu("Settings");
    game.click("Export everything");
    game.choose_path(&backup);

    let mut elsewhere = Game::new(MAIN_MENU);
    elsewhere.click_in_menu("Settings");
    elsewhere.click("Import");
    elsewhere.choose_path(&backup);
    assert_eq!(elsewhere.restart(LIFE).shape(), drawn);
}

fn game_that_cannot_save_its_drawing() -> Game {
    let mut game = Game::start(LIFE, 1, home_with(&[("drawings", "a file is in the folder's way")]));
    game.click_cell(8, 8);
    game.until(|game| game.shows("Changes are not saved"));
    game.frames(6);
    game
}

fn close_window(game: &mut Game) {
    game.send(WindowCloseRequested { window: game.window });
    game.frames(6);
}

#[test]
fn stay_keeps_the_unsaved_drawing_and_quit_anyway_quits() {
    let mut game = game_that_cannot_save_its_drawing();
    let drawn = game.shape();
    close_window(&mut game);
    game.click("Stay");
    game.frames(6);
    assert!(!game.has_quit && !game.shows("Quit without saving?") && game.shape() == drawn);
    close_window(&mut game);
    game.click("Quit anyway");
    assert!(game.has_quit);
}

#[test]
fn changes_that_were_given_up_no_longer_hold_up_quit() {
    let mut game = game_that_cannot_save_its_drawing();
    game.click("Why?");
    game.frames(6);
    game.click("Give up these changes");
    game.frames(6);
    assert!(!game.shows("Changes are not saved"));
    close_window(&mut game);
    assert!(game.has_quit);
}
