//! Typing on a touch screen. A canvas cannot bring up a keyboard, so a box on the page stands in for the field.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiInput, EguiOutput,
    egui::{self, Key, Modifiers},
};

use super::page;

pub fn plugin(app: &mut App) {
    app.init_resource::<Field>().add_observer(fill_field);
    app.add_systems(Last, (leave_field, offer_keyboard).chain());
}

/// The box has closed, with the field's new text if that has changed.
#[derive(Event)]
pub struct Typed(pub Option<String>);

/// The one that was pressed last.
#[derive(Resource, Default)]
struct Field {
    name: String,
    text: String,
    has_keyboard: bool,
    is_finished: bool,
}

fn offer_keyboard(output: Single<&EguiOutput>, mut field: ResMut<Field>) {
    // These are meant for screen readers.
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

fn fill_field(typed: On<Typed>, mut input: Single<&mut EguiInput>, mut field: ResMut<Field>) {
    let press = |key, modifiers| egui::Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    if let Some(text) = typed.0.clone() {
        let clear = [press(Key::A, Modifiers::COMMAND), press(Key::Backspace, Modifiers::NONE)];
        input.events.extend(clear.into_iter().chain([egui::Event::Paste(text)]));
    }
    field.is_finished = true;
}

/// Leaving a field applies it. Enter would do that too, but would also confirm the card that it is on.
fn leave_field(mut context: Single<&mut EguiContext>, mut field: ResMut<Field>) {
    if std::mem::take(&mut field.is_finished) {
        context.get_mut().memory_mut(egui::Memory::stop_text_input);
    }
}
