//! The controls that the editors' forms share.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Atom, Button, Id, Response, RichText, TextEdit, Ui, vec2};

use crate::{
    game::shell::{
        prelude::*,
        ui::widgets::{cancellable, flat_if_disabled},
    },
    text::{grouped, whole_number},
};

/// Shows a field for a number, and returns a new one as its typing ends. One that is wrong gets a notice.
pub fn number(ui: &mut Ui, actions: &mut Actions, label: &str, value: u64, range: RangeInclusive<u64>) -> Option<u64> {
    // What is being typed is remembered apart from the value, as it may not be a number yet.
    let id = Id::new(("typed", label));
    let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| grouped(value));
    let parse = |text: &str| whole_number(text, range.clone());
    let tip = format!("From {} to {}", range.start(), grouped(*range.end()));
    let response = ui.field(label, &mut text, &tip, parse);
    if ui.memory(|memory| memory.has_focus(response.id)) {
        ui.data_mut(|data| data.insert_temp(id, text));
        return None;
    }
    let typed = (text != grouped(value)).then(|| parse(&text))?;
    typed.map_err(|problem| actions.trigger(Notice::problem(format!("{label} stays at {value}. {problem}")))).ok()
}

/// Shows a field for a line of up to `most` characters.
pub fn words(ui: &mut Ui, label: &str, text: &mut String, most: usize) -> Response {
    let add = |ui: &mut Ui, text: &mut String| {
        let edit = TextEdit::singleline(text).id_salt(label).hint_text(label).char_limit(most);
        ui.text_box(edit.margin(vec2(7.0, 5.0)).desired_width(f32::INFINITY), 0.0)
    };
    let tip = format!("{label}, in up to {most} characters");
    cancellable(ui, text, add).named(label).tip(tip.as_str())
}

/// Shows - and + for a count of something, and returns the new count if one was pressed. The buttons are narrower than
/// others, so that two pairs fit side by side.
pub fn steppers(ui: &mut Ui, noun: &str, count: usize, range: RangeInclusive<usize>) -> Option<usize> {
    ui.spacing_mut().item_spacing.x = 2.0;
    let size = vec2(ui.target(24.0), ui.target(28.0));
    let mut stepper = |icon, way, wanted: Option<usize>| {
        let (wanted, tip) = (wanted.filter(|wanted| range.contains(wanted)), format!("One {noun} {way}"));
        let button = Button::new((Atom::grow(), RichText::new(icon).font(icons_font(13.0)), Atom::grow()))
            .gap(0.0)
            .min_size(size);
        let shown = ui.add_enabled_ui(wanted.is_some(), |ui| {
            ui.spacing_mut().button_padding.x = 5.0;
            ui.add(flat_if_disabled(ui, button)).named(&tip).tip(tip.as_str())
        });
        wanted.filter(|_| shown.inner.clicked())
    };
    let fewer = stepper(icon::MINUS, "fewer", count.checked_sub(1));
    stepper(icon::PLUS, "more", Some(count + 1)).or(fewer)
}
