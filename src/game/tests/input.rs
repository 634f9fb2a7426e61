//! Keyboards of other alphabets, quick fingers, pinching, and a mouse that leaves.

use bevy::{
    input::{
        ButtonState,
        ButtonState::{Pressed, Released},
        gestures::PinchGesture,
        keyboard::Key,
        touch::TouchPhase,
    },
    prelude::*,
    window::WindowEvent,
};

use super::Game;
use crate::{
    duel::{Arena, Strategy},
    game::{
        scenes::{duel::matches::MatchSetup, life::LIFE},
        shell::prelude::*,
    },
    life::Cell,
};

impl Game {
    fn strike(&mut self, code: KeyCode, typed: &str) {
        [Pressed, Released].into_iter().for_each(|state| self.key(code, Key::Character(typed.into()), state));
        self.frames(4);
    }
}

#[test]
fn letter_shortcuts_work_in_russian_greek_and_hebrew_and_stay_put_on_latin_layouts() {
    for (n, z, q) in [("т", "я", "й"), ("ν", "ζ", ";"), ("מ", "ז", "/")] {
        let mut game = Game::with_empty_board();
        game.strike(KeyCode::KeyN, n);
        assert_eq!(game.universe().generation, 1);
        game.drag((0, 0), (3, 0));
        game.hold(Key::Control, Pressed);
        game.strike(KeyCode::KeyZ, z);
        assert!(game.shape().is_empty());
        game.strike(KeyCode::KeyQ, q);
        assert!(game.has_quit);
    }
    let mut dvorak = Game::new(LIFE);
    dvorak.strike(KeyCode::KeyL, "n");
    dvorak.hold(Key::Control, Pressed);
    dvorak.strike(KeyCode::KeyQ, "'");
    assert!(dvorak.universe().generation == 1 && !dvorak.has_quit);
}

#[test]
fn alt_that_comes_up_under_another_name_does_not_stick() {
    let mut game = Game::with_empty_board();
    game.drag((0, 0), (3, 0));
    game.key(KeyCode::AltLeft, Key::Alt, Pressed);
    game.key(KeyCode::ShiftLeft, Key::Shift, Pressed);
    game.key(KeyCode::AltLeft, Key::Meta, Released);
    game.key(KeyCode::ShiftLeft, Key::GroupNext, Released);
    game.chord("z");
    assert!(game.shape().is_empty());
}

#[test]
fn a_chord_within_one_frame_selects_all_and_types_nothing() {
    let mut game = Game::new(LIFE);
    game.click("Grid size");
    game.write("5");
    game.chord("a");
    game.write("33");
    game.press(Key::Enter);
    assert_eq!(game.universe().spec().to_string(), "B3/S23:T33,33");
    game.click("Rule");
    game.chord("q");
    assert!(game.has_quit);
}

#[test]
fn enter_confirms_a_form_and_closes_a_card_that_has_none() {
    let mut game = Game::new(MAIN_MENU);
    for card in ["Help", "Settings"] {
        game.click_in_menu(card);
        game.press(Key::Enter);
        assert_eq!(game.place(), (MAIN_MENU, Overlay::None));
    }
    game.click_in_menu("Set up a match");
    game.fill("Seed", "many");
    assert!(game.shows("not a whole number"));
    game.fill("Seed", "77");
    assert_eq!(game.place().1, Overlay::Fleet);
    game.press(Key::Enter);
    let MatchSetup { players, seed, .. } = game.on_show().setup();
    assert_eq!((players, *seed), (&MatchSetup::against(Strategy::Classic, Arena::fleet(), 77).players, 77));
}

#[test]
fn pinching_zooms_about_the_fingers_on_a_touchpad_and_on_a_screen() {
    let mut game = Game::new(LIFE);
    let (zoom, point) = (game.get::<View>().zoom(), bevy_egui::egui::pos2(900.0, 300.0));
    let cell = game.get::<View>().cell_at(point);
    game.point_at(point);
    game.frames(2);
    game.send(PinchGesture(0.5_f32.ln()));
    game.frames(3);
    assert!((game.get::<View>().zoom() / zoom - 0.5).abs() < 1e-4 && game.get::<View>().cell_at(point) == cell);

    for (phase, spread) in
        [(TouchPhase::Started, 40.0), (TouchPhase::Moved, 40.0), (TouchPhase::Moved, 80.0), (TouchPhase::Ended, 80.0)]
    {
        for (id, side) in [(1, -1.0), (2, 1.0)] {
            game.touch(id, phase, point + bevy_egui::egui::vec2(side * spread, 0.0));
        }
        game.frames(3);
    }
    assert!((game.get::<View>().zoom() / zoom - 1.0).abs() < 1e-3 && game.get::<View>().cell_at(point) == cell);
}

#[test]
fn nothing_stays_pointed_at_once_the_mouse_has_left_the_window() {
    let mut game = Game::with_empty_board();
    let pointed = |game: &Game| game.get::<BoardPointer>().cell(game.get());
    game.hover(2, 3);
    game.frames(2);
    assert_eq!(pointed(&game), Some(Cell::new(2, 3)));
    game.send(WindowEvent::CursorLeft(CursorLeft { window: game.window }));
    game.frames(3);
    assert_eq!(pointed(&game), None);
}

#[test]
fn a_stroke_goes_on_when_the_mouse_leaves_the_window() {
    let mut game = Game::with_empty_board();
    game.hover(2, 3);
    game.frames(2);
    game.button(MouseButton::Left, ButtonState::Pressed);
    game.frames(2);
    game.send(WindowEvent::CursorLeft(CursorLeft { window: game.window }));
    game.frames(3);
    assert!(game.context().input(|input| input.pointer.has_pointer()));
    game.hover(6, 3);
    game.frames(2);
    game.button(MouseButton::Left, ButtonState::Released);
    game.frames(2);
    assert_eq!(game.shape().cells().collect::<Vec<_>>(), (2..=6).map(|x| Cell::new(x, 3)).collect::<Vec<_>>());
}
