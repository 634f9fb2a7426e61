//! The keyboard, the mouse and fingers, as the events that a window would send.

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKeyCode},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
    window::WindowEvent,
};
use bevy_egui::egui;

use super::Game;
use crate::{
    game::shell::view::View,
    life::{Area, Cell},
};

impl Game {
    pub fn key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        self.send(KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window: self.window });
    }

    pub fn hold(&mut self, key: Key, state: ButtonState) {
        let key_code = match &key {
            Key::Character(letter) => PLAYERS_KEYS.iter().find(|(name, _)| letter == name).map(|&(_, code)| code),
            Key::Control | Key::Super => Some(KeyCode::ControlLeft),
            Key::Shift => Some(KeyCode::ShiftLeft),
            _ => None,
        };
        self.key(key_code.unwrap_or(KeyCode::Unidentified(NativeKeyCode::Unidentified)), key, state);
    }

    pub fn tap(&mut self, key: Key) {
        self.hold(key.clone(), ButtonState::Pressed);
        self.hold(key, ButtonState::Released);
    }

    pub fn press(&mut self, key: Key) {
        self.tap(key);
        self.frames(4);
    }

    pub fn write(&mut self, text: &str) {
        text.chars().for_each(|letter| {
            self.tap(if letter == ' ' { Key::Space } else { Key::Character(letter.to_string().into()) })
        });
        self.frames(4);
    }

    /// Presses a letter with Ctrl or Cmd, and releases both, all within one frame.
    pub fn chord(&mut self, letter: &str) {
        let command = if cfg!(target_os = "macos") { Key::Super } else { Key::Control };
        self.hold(command.clone(), ButtonState::Pressed);
        self.tap(Key::Character(letter.into()));
        self.hold(command, ButtonState::Released);
        self.frames(4);
    }

    /// `position` is in logical pixels.
    pub fn move_pointer(&mut self, position: Vec2) {
        self.send(WindowEvent::CursorMoved(CursorMoved { window: self.window, position, delta: None }));
    }

    pub fn button(&mut self, button: MouseButton, state: ButtonState) {
        let input = MouseButtonInput { button, state, window: self.window };
        self.send(input);
        self.send(WindowEvent::MouseButtonInput(input));
    }

    pub fn touch(&mut self, id: u64, phase: TouchPhase, point: egui::Pos2) {
        let position = Vec2::new(point.x, point.y) * self.context().zoom_factor();
        let touch = TouchInput { phase, position, window: self.window, force: None, id };
        self.send(touch);
        self.send(WindowEvent::TouchInput(touch));
    }

    pub fn middle_of(&self, x: i64, y: i64) -> egui::Pos2 {
        self.get::<View>().screen_rect(Area::around(Cell::new(x, y), 0)).center()
    }

    pub fn scroll(&mut self, notches: f32) {
        self.send(MouseWheel {
            unit: MouseScrollUnit::Line,
            x: 0.0,
            y: notches,
            window: self.window,
            phase: TouchPhase::Moved,
        });
    }

    pub fn point_at(&mut self, point: egui::Pos2) {
        let zoom = self.context().zoom_factor();
        self.move_pointer(Vec2::new(point.x, point.y) * zoom);
    }

    pub fn hover(&mut self, x: i64, y: i64) {
        self.point_at(self.middle_of(x, y));
    }

    pub fn click_here(&mut self, button: MouseButton) {
        self.frames(1);
        self.button(button, ButtonState::Pressed);
        self.frames(1);
        self.button(button, ButtonState::Released);
        self.frames(5);
    }

    pub fn click_cell(&mut self, x: i64, y: i64) {
        self.hover(x, y);
        self.click_here(MouseButton::Left);
    }

    /// Drags from one cell to another, all within one frame.
    pub fn drag(&mut self, from: (i64, i64), to: (i64, i64)) {
        self.send_stroke(from, to);
        self.frames(3);
    }

    pub fn send_stroke(&mut self, from: (i64, i64), to: (i64, i64)) {
        self.hover(from.0, from.1);
        self.button(MouseButton::Left, ButtonState::Pressed);
        self.hover(to.0, to.1);
        self.button(MouseButton::Left, ButtonState::Released);
    }
}

const PLAYERS_KEYS: [(&str, KeyCode); 20] = [
    ("1", KeyCode::Digit1),
    ("2", KeyCode::Digit2),
    ("3", KeyCode::Digit3),
    ("4", KeyCode::Digit4),
    ("7", KeyCode::Digit7),
    ("8", KeyCode::Digit8),
    ("9", KeyCode::Digit9),
    ("0", KeyCode::Digit0),
    ("w", KeyCode::KeyW),
    ("s", KeyCode::KeyS),
    ("d", KeyCode::KeyD),
    ("a", KeyCode::KeyA),
    ("e", KeyCode::KeyE),
    ("i", KeyCode::KeyI),
    ("k", KeyCode::KeyK),
    ("j", KeyCode::KeyJ),
    ("l", KeyCode::KeyL),
    ("u", KeyCode::KeyU),
    ("q", KeyCode::KeyQ),
    ("o", KeyCode::KeyO),
];
