//! A key with its modifiers, on any keyboard layout.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};
use bevy_egui::{egui::Modifiers, helpers::bevy_to_egui_physical_key};

use crate::game::{
    platform::{IS_BROWSER, system},
    shell::action::Shortcut,
};

/// The held modifiers, by key code, since a key can be released under another name, as Alt is with Shift.
#[derive(Default)]
pub struct HeldModifiers(Vec<(KeyCode, Key)>);

impl HeldModifiers {
    pub fn follow(&mut self, input: &KeyboardInput) {
        self.0.retain(|(code, _)| *code != input.key_code);
        if input.state.is_pressed() && matches!(input.logical_key, Key::Shift | Key::Control | Key::Alt | Key::Super) {
            self.0.push((input.key_code, input.logical_key.clone()));
        }
    }

    pub fn modifiers(&self) -> Modifiers {
        let holds = |wanted: Key| self.0.iter().any(|(_, key)| *key == wanted);
        let (ctrl, alt) = (holds(Key::Control), holds(Key::Alt));
        let mac_cmd = system::has_cmd_key() && holds(Key::Super);
        // Some layouts type brackets with AltGr, which Windows reports as Ctrl and Alt.
        let command = if system::has_cmd_key() { mac_cmd } else { ctrl && !alt };
        Modifiers { alt, ctrl, shift: holds(Key::Shift), mac_cmd, command }
    }
}

pub struct Press<'a> {
    pub input: &'a KeyboardInput,
    pub modifiers: Modifiers,
}

impl Press<'_> {
    pub fn is(&self, shortcut: &Shortcut) -> bool {
        let Modifiers { command, shift, .. } = self.modifiers;
        let types = |wanted: &str| self.character().is_some_and(|typed| typed.eq_ignore_ascii_case(wanted));
        match shortcut {
            Shortcut::Character(character) => !command && types(character),
            Shortcut::Named(key, _) => self.input.logical_key == *key,
            Shortcut::Shifted(key, _) => shift && self.input.logical_key == *key,
            Shortcut::Menu(character) if IS_BROWSER => !command && shift && types(character),
            Shortcut::Command(character) | Shortcut::Menu(character) => command && !shift && types(character),
            Shortcut::CommandShift(character) => command && shift && types(character),
            Shortcut::Position(code, _) => !command && self.input.key_code == *code,
        }
    }

    /// Returns the text that this press would put into a text box.
    pub fn typed_text(&self) -> Option<&str> {
        match &self.input.logical_key {
            _ if !self.input.state.is_pressed() || self.modifiers.command => None,
            Key::Character(text) if !text.contains(char::is_control) => Some(text),
            Key::Space => Some(" "),
            _ => None,
        }
    }

    /// Returns the typed character. On a layout of another alphabet, it returns that key's QWERTY character.
    fn character(&self) -> Option<&str> {
        let Key::Character(typed) = &self.input.logical_key else { return None };
        // Hebrew and Greek have no letter of their own on the Q key.
        let is_other_alphabet =
            !typed.is_ascii() || self.input.key_code == KeyCode::KeyQ && ["/", ";"].contains(&typed.as_str());
        if is_other_alphabet { self.on_qwerty() } else { Some(typed) }
    }

    fn on_qwerty(&self) -> Option<&'static str> {
        Some(match (self.input.key_code, self.modifiers.shift) {
            (KeyCode::BracketLeft, false) => "[",
            (KeyCode::BracketRight, false) => "]",
            (KeyCode::Comma, true) => "<",
            (KeyCode::Period, true) => ">",
            (code, _) => bevy_to_egui_physical_key(&code)?.name(),
        })
    }
}
