use std::fs;

use bevy::{input::keyboard::Key, prelude::*};

use super::Game;
use crate::game::{
    action::Action,
    ant::Walk,
    palette::PaletteChoice,
    scene::{Overlay, Scene},
    settings::Settings,
    traffic::Traffic,
};

#[test]
fn speed_does_not_depend_on_the_frame_rate() {
    for rate in [7, 30, 60, 240] {
        let mut game = Game::new(Scene::Traffic);
        game.write("+");
        game.set_frame_rate(rate.into());
        let before = game.get::<Traffic>().steps();
        game.frames(4 * rate as usize);
        assert!((game.get::<Traffic>().steps() - before).abs_diff(4 * 15) <= 1, "at {rate} frames a second");
    }
}

#[test]
fn keys_and_buttons_pause_step_and_reset_alike() {
    let mut game = Game::new(Scene::Traffic);
    game.frames(30);
    game.write(" ");
    let paused_at = game.get::<Traffic>().steps();
    game.write("nn");
    game.click("Step");
    game.frames(60);
    assert_eq!(game.get::<Traffic>().steps(), paused_at + 3);
    game.chord("r");
    assert_eq!(game.get::<Traffic>().steps(), 0);
    game.click("Run");
    game.press(Key::Escape);
    let covered_at = game.get::<Traffic>().steps();
    game.frames(60);
    assert_eq!(game.get::<Traffic>().steps(), covered_at);
    game.click("Resume");
    game.frames(60);
    assert!(game.get::<Traffic>().steps() > covered_at);
}

#[test]
fn the_menu_reaches_every_scene_by_keyboard_and_each_keeps_its_board() {
    let mut game = Game::new(Scene::Ant);
    game.write("nnn");
    let entities = game.count::<With<Sprite>>();
    for (tabs, scene) in [(1, Scene::Duel), (2, Scene::Life), (4, Scene::Traffic), (11, Scene::Title), (3, Scene::Ant)]
    {
        game.press(Key::Escape);
        assert_eq!(game.place().1, Overlay::Menu);
        (0..tabs).for_each(|_| game.press(Key::Tab));
        game.press(Key::Enter);
        assert_eq!(game.place(), (scene, Overlay::None));
    }
    assert_eq!((game.get::<Walk>().colony().steps(), game.count::<With<Sprite>>()), (3, entities));
}

#[test]
fn no_control_overlaps_another_or_leaves_the_window_at_any_size() {
    let mut game = Game::new(Scene::Title);
    for (width, height, scale) in
        [(960.0, 540.0, 1.0), (960.0, 540.0, 2.0), (1280.0, 720.0, 1.5), (1100.0, 900.0, 1.0), (3840.0, 2160.0, 1.0)]
    {
        game.resize(width, height, scale);
        for scene in [Scene::Title, Scene::Duel, Scene::Life, Scene::Ant, Scene::Traffic] {
            game.act(Action::Go(scene));
            game.frames(3);
            let screen = game.context().viewport_rect();
            let controls: Vec<_> = game.widgets().into_iter().filter(|&(_, _, is_control)| is_control).collect();
            assert!(controls.len() >= 11);
            for (index, (name, rect, _)) in controls.iter().enumerate() {
                assert!(screen.contains_rect(*rect), "{name} in {scene:?} at {width}x{height}");
                let overlapped = controls[..index].iter().find(|(_, other, _)| other.shrink(1.0).intersects(*rect));
                assert_eq!(overlapped, None, "{name} in {scene:?} at {width}x{height}");
            }
        }
    }
}

#[test]
fn the_ant_form_explains_bad_input_and_one_click_shows_the_highway() {
    let mut game = Game::new(Scene::Ant);
    game.click("Start");
    game.set_frame_rate(5.0);
    game.until(|game| game.shows("Play again"));
    assert_eq!(game.get::<Walk>().highway().map(|highway| (highway.start, highway.period)), Some((9977, 104)));
    game.set_frame_rate(60.0);

    game.fill("Starting row", "81");
    assert!(game.shows("from 1 to 80"));
    game.click("Play again");
    assert_eq!(game.get::<Walk>().colony().steps(), 12_000);
    for (field, text) in [("Rows", "1"), ("Columns", "1"), ("Steps", "50")] {
        game.fill(field, text);
    }
    game.click("Random start");
    game.click("Play again");
    game.click_cell(0, 0);
    game.until(|game| game.shows("Finished after 50 steps"));
    assert_eq!(game.get::<Walk>().colony().ants().len(), 2);
}

#[test]
fn the_sweep_fills_the_plot_with_measured_flows() {
    let mut game = Game::new(Scene::Traffic);
    game.click("Pause");
    game.click("Sweep");
    game.frames(60);
    let measured = game.get::<Traffic>().measured();
    assert_eq!(measured.len(), 51);
    assert!(measured.iter().all(|(&cars, &flow)| flow == cars.min(100 - cars) as f64 / 100.0));
}

#[test]
fn settings_are_kept() {
    let mut game = Game::new(Scene::Title);
    for label in ["Settings", "Light", "Reduced motion"] {
        game.click(label);
    }
    let settings = *game.restart(Scene::Title).get::<Settings>();
    assert_eq!(settings, Settings { palette: PaletteChoice::Light, reduced_motion: true, ..default() });
}

fn start_with_settings(text: &str, is_read_only: bool) -> Game {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("settings.json");
    fs::write(&path, text).unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(is_read_only);
    fs::set_permissions(&path, permissions).unwrap();
    Game::start(Scene::Title, 1, home)
}

#[test]
fn version_1_settings_open() {
    let game = start_with_settings(include_str!("../../../tests/samples/settings-v1.json"), false);
    let expected = Settings {
        interface_scale: 115,
        palette: PaletteChoice::ColourSafe,
        forecast: false,
        pause_when_ready: true,
        ..default()
    };
    assert_eq!(*game.get::<Settings>(), expected);
}

#[test]
fn a_damaged_newer_or_read_only_settings_file_is_reported_and_left_alone() {
    for (text, is_read_only) in
        [("{\"version\": 1, \"pal", false), ("{\"version\": 2}", false), ("{\"version\": 1}", true)]
    {
        let mut game = start_with_settings(text, is_read_only);
        game.click("Settings");
        game.click("Light");
        assert!(game.notices().contains("settings.json"));
        assert_eq!(game.get::<Settings>().palette, PaletteChoice::Light);
        assert_eq!(fs::read_to_string(game.home().join("settings.json")).unwrap(), text);

        game.click("Set that file aside");
        assert_eq!(fs::read_to_string(game.home().join("settings.old-1.json")).unwrap(), text);
        assert_eq!(game.restart(Scene::Title).get::<Settings>().palette, PaletteChoice::Light);
    }
}

#[test]
fn a_duel_a_life_run_and_an_ant_run_save_as_gifs() {
    for scene in [Scene::Duel, Scene::Life, Scene::Ant] {
        let mut game = Game::new(scene);
        game.frames(40);
        game.chord("g");
        game.click("Save the GIF");
        let path = game.home().join("run.gif");
        game.choose_path(&path);
        let frames = gif::DecodeOptions::new().read_info(fs::File::open(path).unwrap()).unwrap().into_iter();
        assert!(frames.map(Result::unwrap).count() > 5, "{scene:?}");
    }
}
