use bevy::{input::keyboard::Key, prelude::*};

use super::Game;
use crate::game::{
    scenes::{
        SCENES,
        ant::{ANT, run::AntRun},
        duel::{DUEL, designer::DESIGNER, editor::ARENA_EDITOR},
        life::LIFE,
        puzzles::{EDITOR, PUZZLES},
        traffic::{TRAFFIC, run::Traffic},
    },
    shell::{
        menus::{settings::SETTINGS, tools::TOOLS},
        overlay::{HELP, MENU},
        prelude::*,
    },
};

#[test]
fn speed_does_not_depend_on_the_frame_rate() {
    for rate in [7, 30, 60, 240] {
        let mut game = Game::new(TRAFFIC);
        game.write("+");
        game.set_frame_rate(rate.into());
        let before = game.get::<Traffic>().steps();
        game.frames(4 * rate as usize);
        assert!((game.get::<Traffic>().steps() - before).abs_diff(4 * 15) <= 1, "at {rate} frames a second");
    }
}

#[test]
fn keys_and_buttons_pause_step_and_reset_alike() {
    let mut game = Game::new(TRAFFIC);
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
    let mut game = Game::with_blank_ant();
    game.write("nnn");
    [MAIN_MENU, ANT].into_iter().for_each(|scene| game.go(scene));
    let entities = game.count::<With<Sprite>>();
    for scene in [DUEL, PUZZLES, LIFE, TRAFFIC, EDITOR, ARENA_EDITOR, DESIGNER, MAIN_MENU, ANT] {
        game.press(Key::Escape);
        assert_eq!(game.place().1, Overlay::Menu);
        game.tab_to(scene.menu.label);
        game.press(Key::Enter);
        assert_eq!(game.place(), (scene, Overlay::None));
    }
    assert_eq!((game.get::<AntRun>().colony().steps(), game.count::<With<Sprite>>()), (3, entities));
}

#[test]
fn escape_takes_the_keyboard_back_from_a_panel_before_it_opens_the_menu() {
    let mut game = Game::with_blank_ant();
    game.tab_to("Step");
    game.press(Key::Enter);
    game.press(Key::Escape);
    assert_eq!((game.place().1, game.get::<AntRun>().colony().steps()), (Overlay::None, 1));
    game.write(" ");
    game.frames(30);
    assert!(game.get::<AntRun>().colony().steps() > 2, "Space runs the ant, and does not press Step again");
    game.press(Key::Escape);
    assert_eq!(game.place().1, Overlay::Menu);
}

#[test]
fn the_main_menu_says_what_to_do_first_and_what_comes_next() {
    let mut game = Game::new(MAIN_MENU);
    assert!(game.shows("Start here") && game.shows("Begins with a short lesson") && game.shows("36 to solve"));
    let kept = [
        ("record.json", include_str!("../../../tests/samples/record-v2.json")),
        ("puzzles.json", include_str!("../../../tests/samples/puzzles-v1.json")),
    ];
    let mut game = Game::start(MAIN_MENU, 1, super::home_with(&kept));
    assert!(
        !game.shows("Start here") && game.shows("Mission 3 of 20") && game.shows("1 of 36 solved"),
        "{:?}",
        game.widgets()
    );
}

#[test]
fn the_main_menu_has_at_most_seven_choices_and_every_scene_is_within_two_clicks() {
    let mut game = Game::new(DUEL);
    game.frames(30);
    game.go(MAIN_MENU);
    let choices = game.widgets().iter().filter(|(.., is_control)| *is_control).count();
    assert!(choices <= 7 && game.shows("Continue") && game.shows("Duel to win · Puzzle to solve"));
    for scene in SCENES {
        game.click("More");
        game.click(scene.menu.label);
        assert_eq!(game.place(), (scene, Overlay::None));
        game.go(MAIN_MENU);
    }
    game.click("Today");
    game.click("Today's puzzle");
    game.finish_jobs();
    game.press(Key::Escape);
    assert!(game.place().0 == PUZZLES && game.shows("All levels") && !game.shows("Set up a match"));
}

#[test]
fn no_control_overlaps_another_or_leaves_the_window_at_any_size() {
    let mut game = Game::new(MAIN_MENU);
    game.act(&TOOLS);
    for (width, height, scale, percent) in [
        (960.0, 540.0, 1.0, 100),
        (960.0, 540.0, 2.0, 130),
        (1280.0, 720.0, 1.0, 130),
        (1280.0, 720.0, 1.5, 100),
        (1100.0, 900.0, 1.0, 115),
        (2560.0, 1440.0, 1.0, 130),
        (3840.0, 2160.0, 1.0, 100),
    ] {
        game.app.world_mut().resource_mut::<Settings>().interface_scale = percent;
        game.resize(width, height, scale);
        for scene in [MAIN_MENU, DUEL, PUZZLES, LIFE, ANT, TRAFFIC, EDITOR, ARENA_EDITOR, DESIGNER] {
            game.go(scene);
            game.frames(12);
            let screen = game.context().viewport_rect();
            let controls: Vec<_> = game.widgets().into_iter().filter(|&(_, _, is_control)| is_control).collect();
            assert!(controls.len() >= if scene == MAIN_MENU { 6 } else { 11 });
            assert!(scene != LIFE || screen.contains_rect(game.control("Identify")));
            // The side panel scrolls, so what lies below its end is only out of sight.
            let panel_end = if scene == MAIN_MENU { screen.bottom() } else { screen.bottom() - 44.0 };
            let transport_row = controls.iter().find(|(name, ..)| name == "Step").map(|(_, rect, _)| rect.center().y);
            let is_scrolled_out = |rect: &bevy_egui::egui::Rect| {
                rect.bottom() > panel_end && rect.left() < 316.0 && Some(rect.center().y) != transport_row
            };
            let controls: Vec<_> = controls
                .into_iter()
                .filter(|(_, rect, _)| percent == 100 && scene != EDITOR || !is_scrolled_out(rect))
                .collect();
            for (index, (name, rect, _)) in controls.iter().enumerate() {
                assert!(screen.contains_rect(*rect), "{name} in {scene:?} at {width}x{height}");
                let overlapped = controls[..index].iter().find(|(_, other, _)| other.shrink(1.0).intersects(*rect));
                assert_eq!(overlapped, None, "{name} in {scene:?} at {width}x{height}");
            }
        }
    }
}

#[test]
fn a_tooltip_covers_no_other_entry_of_a_menu_a_list_or_the_panel() {
    for (scene, clicks, entry) in
        [(MAIN_MENU, &[][..], "Puzzles"), (LIFE, &["Starting configuration"], "Empty"), (ANT, &[], "Rows")]
    {
        let mut game = Game::new(scene);
        clicks.iter().for_each(|label| game.click(label));
        let (before, hovered) = (game.widgets(), game.control(entry));
        game.point_at(hovered.center());
        game.until(|game| game.shows("Tab to reach"));
        game.frames(3);
        let tooltip: Vec<_> = game.widgets().into_iter().filter(|widget| !before.contains(widget)).collect();
        let is_in_list = |rect: &bevy_egui::egui::Rect| rect.x_range().intersects(hovered.x_range());
        assert!(tooltip.len() >= 2 && tooltip.iter().all(|(_, rect, _)| !is_in_list(rect)), "{tooltip:?}");
    }
}

#[test]
fn a_notice_covers_no_heading_and_no_card_that_leaves_it_room() {
    const TEXT: &str =
        "A notice that is long enough to reach from the title of a narrow card to the button that closes it";
    for (width, height) in [(960.0, 540.0), (1280.0, 720.0)] {
        for action in [&HELP, &SETTINGS, &MENU] {
            let mut game = Game::new(LIFE);
            game.resize(width, height, 1.0);
            game.act(action);
            game.frames(4);
            let card = game.context().memory(|memory| memory.area_rect(memory.top_modal_layer().unwrap().id)).unwrap();
            game.trigger(Notice::news(TEXT));
            game.frames(2);
            let (_, notice, _) = game.widgets().into_iter().find(|(label, ..)| label == TEXT).unwrap();
            assert!(game.context().viewport_rect().contains_rect(notice));
            let has_room = card.top() > notice.height() + 4.0;
            let kept_clear = if has_room { card } else { card.with_max_y(game.control("Close").bottom()) };
            assert!(!notice.intersects(kept_clear), "{} at {width}x{height}", action.label);
        }
    }
}

#[test]
fn tab_stops_only_at_named_controls_and_a_bare_icon_says_what_it_is() {
    for scene in [DUEL, PUZZLES, LIFE, ANT, TRAFFIC, EDITOR, ARENA_EDITOR, DESIGNER] {
        let mut game = Game::new(scene);
        for stop in 1..=70 {
            game.press(Key::Tab);
            let is_focused = game.context().memory(|memory| memory.focused().is_some());
            assert!(!is_focused || game.focused().is_some(), "stop {stop} in {}", scene.title);
        }
    }
    let mut game = Game::new(LIFE);
    assert!(!game.shows("Ctrl+L"));
    game.tab_to("Copy link");
    game.frames(3);
    assert!(game.shows("Ctrl+L"));
}

#[test]
fn a_tooltip_goes_when_a_key_opens_a_card_over_its_control() {
    let mut game = Game::new(LIFE);
    let control = game.control("Rule").center();
    game.point_at(control);
    game.until(|game| game.shows("Tab to reach"));
    game.write("h");
    game.frames(3);
    assert!(game.shows("Life: help") && !game.shows("Tab to reach"));
}
