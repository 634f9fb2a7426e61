//! Gives egui each key with the modifiers that were held at that moment.
//!
//! bevy_egui's own systems use those held at the end of the frame, so a quick Ctrl+A types an "a".

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiGlobalSettings, EguiInput,
    egui::{self, Event, Modifiers},
    helpers::{bevy_to_egui_key, bevy_to_egui_physical_key},
};

use super::press::Press;

pub fn plugin(app: &mut App) {
    let systems = &mut app.world_mut().resource_mut::<EguiGlobalSettings>().into_inner().input_system_settings;
    systems.run_write_modifiers_keys_state_system = false;
    systems.run_write_keyboard_input_messages_system = false;
}

#[derive(SystemParam)]
pub struct EguiKeyboard<'w, 's> {
    input: Single<'w, 's, &'static mut EguiInput>,
}

impl EguiKeyboard<'_, '_> {
    pub fn send(&mut self, press: &Press, is_editing_text: bool) {
        let (input, modifiers, pressed) = (press.input, press.modifiers, press.input.state.is_pressed());
        self.input.events.extend(press.typed_text().map(|text| Event::Text(text.to_owned())));

        let physical_key = bevy_to_egui_physical_key(&input.key_code);
        let Some(key) = bevy_to_egui_key(&input.logical_key).or(physical_key) else { return };
        self.input.events.push(Event::Key { key, physical_key, pressed, repeat: input.repeat, modifiers });
        if pressed && modifiers.command && is_editing_text {
            let event = match key {
                egui::Key::C => Event::Copy,
                egui::Key::X => Event::Cut,
                _ => return,
            };
            self.input.events.push(event);
        }
    }

    pub fn hold(&mut self, modifiers: Modifiers) {
        self.input.events.push(Event::ModifiersChanged(modifiers));
    }
}
