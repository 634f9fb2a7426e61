use std::fs;

use bevy::{prelude::*, window::WindowFocused};

use super::{Game, home_with};
use crate::game::shell::{palette::PaletteChoice, prelude::*};

#[test]
fn settings_are_kept() {
    let mut game = Game::new(MAIN_MENU);
    for label in ["More", "Settings", "Light", "Reduced motion"] {
        game.click(label);
    }
    let settings = *game.restart(MAIN_MENU).get::<Settings>();
    assert_eq!(settings, Settings { palette: PaletteChoice::Light, reduced_motion: true, ..default() });
}

fn start_with_settings(text: &str, is_read_only: bool) -> Game {
    let home = home_with(&[("settings.json", text)]);
    let path = home.path().join("settings.json");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(is_read_only);
    fs::set_permissions(&path, permissions).unwrap();
    Game::start(MAIN_MENU, 1, home)
}

#[test]
fn version_1_settings_open() {
    let game = start_with_settings(include_str!("../../../tests/samples/settings-v1.json"), false);
    let expected = Settings {
        interface_scale: 115,
        palette: PaletteChoice::ColourSafe,
        forecast: false,
        strip: false,
        pause_when_ready: true,
        ..default()
    };
    assert_eq!(*game.get::<Settings>(), expected);
}

#[test]
fn version_2_settings_open() {
    let game = start_with_settings(include_str!("../../../tests/samples/settings-v2.json"), false);
    let expected = Settings {
        interface_scale: 85,
        palette: PaletteChoice::Light,
        reduced_motion: true,
        strip: false,
        real_time: true,
        ..default()
    };
    assert_eq!(*game.get::<Settings>(), expected);
}

#[test]
fn version_3_settings_open() {
    let game = start_with_settings(include_str!("../../../tests/samples/settings-v3.json"), false);
    assert_eq!(*game.get::<Settings>(), Settings { hold_while_aiming: true, music_volume: 40, ..default() });
}

#[test]
fn a_damaged_or_newer_settings_file_is_set_aside_by_the_first_change() {
    for text in ["{\"version\": 1, \"pal", "{\"version\": 4}"] {
        let mut game = start_with_settings(text, false).restart(MAIN_MENU);
        assert!(game.notices().contains("settings.json"));
        assert_eq!(fs::read_to_string(game.home().join("settings.json")).unwrap(), text);
        game.click_in_menu("Settings");
        game.click("Light");
        game.until(|game| game.notices().contains("settings.old-1.json"));
        assert_eq!(fs::read_to_string(game.home().join("settings.old-1.json")).unwrap(), text);
        assert_eq!(game.restart(MAIN_MENU).get::<Settings>().palette, PaletteChoice::Light);
    }
}

#[test]
fn a_read_only_settings_file_is_reported_and_left_alone() {
    let mut game = start_with_settings("{\"version\": 1}", true);
    game.click_in_menu("Settings");
    game.click("Light");
    game.until(|game| game.notices().contains("settings.json"));
    assert_eq!(game.get::<Settings>().palette, PaletteChoice::Light);
    assert_eq!(fs::read_to_string(game.kill().path().join("settings.json")).unwrap(), "{\"version\": 1}");
}

#[test]
fn two_copies_of_the_game_keep_each_others_settings() {
    let mut first = Game::new(MAIN_MENU);
    let mut second = first.twin(MAIN_MENU);
    first.click_in_menu("Settings");
    first.click("Light");
    first.close();
    second.click_in_menu("Settings");
    second.click("Reduced motion");
    second.send(WindowFocused { window: second.window, focused: true });
    second.frames(1);
    assert_eq!(second.get::<Settings>().palette, PaletteChoice::Light);
    let settings = *second.restart(MAIN_MENU).get::<Settings>();
    assert_eq!(settings, Settings { palette: PaletteChoice::Light, reduced_motion: true, ..default() });
}
