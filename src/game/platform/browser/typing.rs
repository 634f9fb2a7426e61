//! Typing on a touch screen. A canvas cannot bring up a keyboard, so a box on the page stands in for the field.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiInput, EguiOutput,
    egui::{self, Key, Modifiers},
};

use super::page;

pub fn plugin(app: &mut App) {
    app.init_resource::<ActiveField>().add_observer(fill_field);
    app.add_systems(Last, (leave_field, offer_keyboard).chain());
}

/// The page's text box has closed. This holds the field's new text, if the text has changed.
#[derive(Event)]
pub struct Typed(pub Option<String>);

/// The text field that was pressed last.
#[derive(Resource, Default)]
struct ActiveField {
    name: String,
    text: String,
    has_keyboard: bool,
    is_finished: bool,
}

fn offer_keyboard(output: Single<&EguiOutput>, mut field: ResMut<ActiveField>) {
    // Take the field's name and text from the events that egui makes for screen readers.
    for info in output.platform_output.events.iter().map(egui::output::OutputEvent::widget_info) {
        match (&info.current_text_value, &info.label) {
            (Some(text), _) => field.text.clone_from(text),
            (None, Some(name)) => field.name.clone_from(name),
            (None, None) => {}
        }
    }
    let has_keyboard = output.platform_output.ime.is_some();
    if !std::mem::replace(&mut field.has_keyboard, has_keyboard) && has_keyboard {
        page::offer_keyboard(&field.name, &field.text);
    }
}

fn fill_field(typed: On<Typed>, mut input: Single<&mut EguiInput>, mut field: ResMut<ActiveField>) {
    let press = |key, modifiers| egui::Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    if let Some(text) = typed.0.clone() {
        let clear = [press(Key::A, Modifiers::COMMAND), press(Key::Backspace, Modifiers::NONE)];
        input.events.extend(clear.into_iter().chain([egui::Event::Paste(text)]));
    }
    field.is_finished = true;
}

/// Applies the typed text by leaving the field. Enter would also confirm the card that the field is on.
fn leave_field(mut context: Single<&mut EguiContext>, mut field: ResMut<ActiveField>) {
    if std::mem::take(&mut field.is_finished) {
        context.get_mut().memory_mut(egui::Memory::stop_text_input);
    }
}
