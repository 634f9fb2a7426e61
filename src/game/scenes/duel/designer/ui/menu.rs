//! A button that says what is chosen, and opens a list of the other choices.

use bevy_egui::egui::Ui;

use crate::game::shell::prelude::*;

/// Returns the choice that was pressed. The one that has the button's own words is ticked.
pub fn menu<T>(ui: &mut Ui, label: &str, tip: &str, choices: impl IntoIterator<Item = (String, T)>) -> Option<T> {
    menu_with_icon(ui, icon::CARET_DOWN, label, tip, choices)
}

pub fn menu_with_icon<T>(
    ui: &mut Ui,
    face: &str,
    label: &str,
    tip: &str,
    choices: impl IntoIterator<Item = (String, T)>,
) -> Option<T> {
    let mut chosen = None;
    ui.list(face, label, tip, |ui| {
        for (words, choice) in choices {
            let is_current = words == label;
            if ui.tool(if is_current { icon::CHECK } else { "" }, &words, is_current, tip).clicked() {
                chosen = Some(choice);
            }
        }
    });
    chosen
}

/// Sets a value from a menu. `words` gives the text of a choice.
pub fn choose<T: Copy>(
    ui: &mut Ui,
    value: &mut T,
    tip: &str,
    choices: impl IntoIterator<Item = T>,
    words: impl Fn(&T) -> String,
) {
    let chosen = menu(ui, &words(value), tip, choices.into_iter().map(|choice| (words(&choice), choice)));
    *value = chosen.unwrap_or(*value);
}
