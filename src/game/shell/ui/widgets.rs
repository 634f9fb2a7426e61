//! Small widgets. Each takes its tooltip, so no control can be without one.

use std::fmt::Display;

use bevy_egui::egui::{self, Button, Response, RichText, Ui, vec2};

use super::{layouts::popup, tooltips::Tip};
use crate::game::shell::{pointer::is_finger, prelude::*};

pub trait Widgets {
    fn ui(&mut self) -> &mut Ui;

    /// A small heading over a group of controls.
    fn caption(&mut self, text: &str) {
        let ui = self.ui();
        if ui.layout().is_vertical() {
            ui.add_space(5.0);
        }
        ui.label(RichText::new(text.to_uppercase()).font(bold(12.0)).extra_letter_spacing(0.8).weak());
    }

    fn note(&mut self, text: impl Into<String>) {
        self.ui().label(RichText::new(text).font(regular(13.0)).weak());
    }

    /// Fills the rest of a row with a note, on more than one line if need be.
    fn note_beside(&mut self, text: impl Into<String>) {
        let note = egui::Label::new(RichText::new(text).font(regular(13.0)).weak()).wrap();
        self.ui().with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| ui.add(note));
    }

    fn problem(&mut self, text: impl Display) {
        let ui = self.ui();
        ui.label(RichText::new(text.to_string()).font(regular(13.0)).color(ui.palette().warning));
    }

    /// Figures side by side, each under its name.
    fn figures(&mut self, figures: &[(&str, String)]) {
        self.ui().columns(figures.len(), |columns| {
            columns.iter_mut().zip(figures).for_each(|(ui, (name, value))| _ = ui.figure(name, value));
        });
    }

    fn figure(&mut self, name: &str, value: &str) -> Response {
        let ui = self.ui();
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.caption(name);
        ui.add(egui::Label::new(RichText::new(value).font(figure_font(value))).truncate())
    }

    /// Shows a figure that can be typed over, starting from its `exact` value. Returns a changed text as typing ends.
    fn typed_figure(
        &mut self,
        name: &str,
        shown: &str,
        exact: &str,
        draft: &mut Option<String>,
        tip: &str,
    ) -> Option<String> {
        let ui = self.ui();
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.caption(name);
        let mut text = draft.clone().unwrap_or_else(|| shown.to_owned());
        let font = figure_font(&text);
        let edit = egui::TextEdit::singleline(&mut text).id_salt(name).char_limit(40).margin(vec2(6.0, 0.0));
        let response = ui.text_box(edit.font(font), 23.0).named(name).tip(tip);
        let id = response.id.with("changed");
        let is_changed =
            response.changed() || !response.gained_focus() && ui.data(|data| data.get_temp(id)) == Some(true);
        ui.data_mut(|data| data.insert_temp(id, is_changed));
        if response.gained_focus() && !response.changed() {
            exact.clone_into(&mut text);
            select_all(&response, &text);
        }
        let has_focus = ui.memory(|memory| memory.has_focus(response.id));
        let was_typing = std::mem::replace(draft, has_focus.then(|| text.clone())).is_some();
        let is_called_off = ui.input(|input| input.key_pressed(egui::Key::Escape));
        (was_typing && !has_focus && is_changed && !is_called_off).then_some(text)
    }

    /// Adds a line to type in, which is at least this high.
    fn text_box(&mut self, edit: egui::TextEdit, height: f32) -> Response {
        let ui = self.ui();
        ui.add(edit.min_size(vec2(0.0, ui.target(height))).vertical_align(egui::Align::Center))
    }

    fn plain_button<'a>(&mut self, label: &str, tip: impl Into<Tip<'a>>) -> Response {
        let ui = self.ui();
        ui.add(flat_if_disabled(ui, Button::new(label)).min_size(vec2(ui.target(0.0), 0.0))).tip(tip)
    }

    /// Shows the highlighted button for a card's main action.
    fn primary<'a>(&mut self, label: &str, tip: impl Into<Tip<'a>>) -> Response {
        let ui = self.ui();
        let colour = if ui.is_enabled() { ui.palette().ground } else { ui.palette().text };
        let text = RichText::new(label).font(bold(14.0)).color(colour);
        let size = vec2(if ui.is_small() { 72.0 } else { 96.0 }, ui.target(30.0));
        let button = Button::new((egui::Atom::grow(), text, egui::Atom::grow())).gap(0.0).min_size(size);
        let response = ui.add(flat_if_disabled(ui, button.fill(ui.palette().accent))).tip(tip);
        outline_if_focused(ui, &response);
        response
    }

    /// Shows a main button that Enter presses too. It returns `value` when pressed, and is greyed out without one.
    fn confirm<T>(&mut self, label: &str, tip: &str, value: Option<T>) -> Option<T> {
        let response = self.ui().add_enabled_ui(value.is_some(), |ui| ui.primary(label, tip)).inner;
        let is_pressed = take_enter(self.ui()) || response.clicked();
        value.filter(|_| is_pressed)
    }

    fn icon_button<'a>(&mut self, icon: &str, tip: impl Into<Tip<'a>>) -> Response {
        self.tool(icon, "", false, tip)
    }

    /// Shows a button with an icon and a label. The label may be empty.
    fn tool<'a>(&mut self, icon: &str, label: &str, selected: bool, tip: impl Into<Tip<'a>>) -> Response {
        let (ui, mut tip) = (self.ui(), tip.into());
        let (name, is_list) = (if label.is_empty() { tip.text } else { label }, ui.is_list());
        tip.shows_on_focus = label.is_empty() && !is_list;
        let icon = RichText::new(icon).font(icons_font(if ui.is_small() { 18.0 } else { 15.0 }));
        let button = match label {
            _ if is_list => {
                Button::new((icon, egui::AtomExt::atom_shrink(name, true), egui::Atom::grow())).gap(10.0).wrap()
            }
            "" => Button::new((egui::Atom::grow(), icon, egui::Atom::grow())).gap(0.0),
            _ => Button::new((icon, label)).gap(5.0),
        };
        let padding = std::mem::replace(&mut ui.spacing_mut().button_padding.x, 8.0);
        let size = egui::Vec2::splat(ui.target(30.0));
        // A screen reader calls any button a toggle that has been told whether it is selected.
        let button = if selected { button.selected(true) } else { button };
        let response = ui.add(flat_if_disabled(ui, button).min_size(size));
        ui.spacing_mut().button_padding.x = padding;
        if is_list && response.clicked() {
            ui.close();
        }
        outline_if_focused(ui, &response);
        response.named(name).tip(tip)
    }

    /// A button that does just what its key does.
    fn action(&mut self, actions: &mut Actions, icon: &str, label: &str, action: &Action) {
        if self.tool(icon, label, false, action).clicked() {
            actions.run(action);
        }
    }

    /// Shows a group of icon buttons. Each is an icon, its action, and whether it is enabled.
    fn action_group(&mut self, actions: &mut Actions, group: &[(&str, &Action, bool)]) {
        let ui = self.ui();
        ui.gap();
        for &(icon, action, is_enabled) in group {
            // egui does not move a scope to the next line by itself.
            if ui.layout().main_wrap && ui.available_size_before_wrap().x < ui.target(0.0) {
                ui.end_row();
            }
            ui.add_enabled_ui(is_enabled, |ui| ui.action(actions, icon, "", action));
        }
    }

    /// Shows a slider from 0 to 100. Returns the new value, if it was moved.
    fn percent_slider(&mut self, name: &str, percent: usize, tip: &str) -> Option<usize> {
        let (ui, mut value) = (self.ui(), percent);
        ui.caption(&format!("{name}: {percent}%"));
        ui.spacing_mut().slider_width = ui.available_width();
        let (height, own_height) = (ui.spacing().interact_size.y, ui.target(20.0));
        ui.spacing_mut().interact_size.y = own_height;
        let slider =
            ui.add(egui::Slider::new(&mut value, 0..=100).show_value(false).smart_aim(false)).named(name).tip(tip);
        ui.spacing_mut().interact_size.y = height;
        // egui's slider knows only dragging, so it misses a click that comes and goes within one frame.
        let click = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.primary_clicked()));
        if let Some(click) = click.filter(|_| slider.contains_pointer() && slider.enabled()) {
            let handle_radius = slider.rect.height() / 2.5;
            value =
                egui::remap_clamp(click.x, slider.rect.x_range().shrink(handle_radius), 0.0..=100.0).round() as usize;
        }
        (value != percent).then_some(value)
    }

    /// A button that opens a small panel, which stays open until a click outside it or [`Ui::close`].
    fn drop_down(&mut self, icon: &str, label: &str, tip: &str, contents: impl FnOnce(&mut Ui)) {
        popup(&self.tool(icon, label, false, tip), contents);
    }

    fn switch<'a>(&mut self, value: &mut bool, label: &str, tip: impl Into<Tip<'a>>) {
        let ui = self.ui();
        let (height, own_height) = (ui.spacing().interact_size.y, ui.target(22.0));
        ui.spacing_mut().interact_size.y = own_height;
        ui.checkbox(value, label).tip(tip);
        ui.spacing_mut().interact_size.y = height;
    }

    /// Shows a button for each option: a label, a value and a tooltip. Returns whether the choice changed.
    fn choice<'a, T: Copy + PartialEq>(
        &mut self,
        value: &mut T,
        options: impl IntoIterator<Item = (&'a str, T, &'a str)>,
    ) -> bool {
        const PADDING: f32 = 5.0;
        let (ui, options, mut changed) = (self.ui(), Vec::from_iter(options), false);
        let width_of =
            |label: &str| ui.painter().layout_no_wrap(label.into(), regular(14.0), ui.palette().text).size().x;
        let widest = options.iter().map(|(label, ..)| width_of(label) + 2.0 * PADDING).fold(0.0, f32::max);
        let least = vec2(if ui.is_small() { ui.target(widest) } else { 0.0 }, 28.0);
        ui.scope(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (4.0, PADDING);
            ui.tiles(&options, options.len(), least, |ui, &(label, option, tip), size| {
                let button = Button::new((egui::Atom::grow(), label, egui::Atom::grow())).gap(0.0);
                let response = ui.add(button.selected(*value == option).min_size(size)).tip(tip);
                outline_if_focused(ui, &response);
                if response.clicked() && *value != option {
                    (*value, changed) = (option, true);
                }
            });
        });
        changed
    }

    /// A labelled text box. What is wrong with its text shows right under it.
    fn field<T, E: Display>(
        &mut self,
        label: &str,
        text: &mut String,
        tip: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Response {
        let ui = self.ui();
        // Always make one group, with or without a message, so that the widgets after it keep their ids.
        let group = ui.vertical(|ui| {
            let width = (ui.available_width() - 200.0).clamp(150.0, 260.0);
            let row = ui.horizontal(|ui| {
                ui.label(label);
                ui.at_right(|ui| {
                    let add = |ui: &mut Ui, text: &mut String| {
                        let edit = egui::TextEdit::singleline(text).id_salt(label).char_limit(220);
                        ui.text_box(edit.margin(vec2(7.0, 5.0)).desired_width(width), 0.0)
                    };
                    cancellable(ui, text, add).named(label).tip(tip)
                })
            });
            if let Err(problem) = parse(text) {
                ui.problem(crate::text::sentence(problem));
            }
            row.inner
        });
        let response = group.inner;
        if response.gained_focus() {
            select_all(&response, text);
        }
        response
    }

    /// Gives a card's main control the keyboard whenever nothing else has it, unless a finger is in use.
    fn focus_by_default(&mut self, response: &Response) {
        if self.ui().memory(|memory| memory.focused().is_none()) && !is_finger(&response.ctx) {
            response.request_focus();
        }
    }

    /// Lays widgets out from the right end of a row.
    fn at_right<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> R {
        self.ui().with_layout(egui::Layout::right_to_left(egui::Align::Center), contents).inner
    }
}

impl Widgets for Ui {
    fn ui(&mut self) -> &mut Ui {
        self
    }
}

/// Adds a text box in which Esc brings back what it held before the typing began.
pub fn cancellable(ui: &mut Ui, text: &mut String, add: impl FnOnce(&mut Ui, &mut String) -> Response) -> Response {
    let before = text.clone();
    let mut response = add(ui, text);
    let id = response.id.with("before the typing");
    if ui.memory(|memory| memory.has_focus(response.id)) {
        ui.data_mut(|data| _ = data.get_temp_mut_or(id, before));
    } else if let Some(original) = ui.data_mut(|data| data.remove_temp::<String>(id))
        && ui.input(|input| input.key_pressed(egui::Key::Escape))
        && response.lost_focus()
        && *text != original
    {
        *text = original;
        response.mark_changed();
    }
    response
}

/// Whether Enter was pressed with no control to take it, as just after it has ended the typing in a field.
pub fn take_enter(ui: &Ui) -> bool {
    let is_enter = |event: &mut egui::Event| {
        matches!(event, egui::Event::Key { key: egui::Key::Enter, pressed: true, repeat: false, .. })
    };
    let is_free = ui.memory(|memory| memory.focused().is_none()) && !ui.is_sizing_pass();
    is_free && ui.input_mut(|input| input.events.extract_if(.., is_enter).count() > 0)
}

fn figure_font(value: &str) -> egui::FontId {
    bold(if value.chars().count() > 10 { 14.0 } else { 19.0 })
}

/// Removes a disabled button's fill, because a faded fill turns a muddy grey in the light palette.
pub fn flat_if_disabled<'a>(ui: &Ui, button: Button<'a>) -> Button<'a> {
    button.frame_when_inactive(ui.is_enabled())
}

/// Outlines a button that has the keyboard, because its fill hides egui's own sign of focus.
fn outline_if_focused(ui: &Ui, response: &Response) {
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect, 6, (2.0, ui.palette().text), egui::StrokeKind::Inside);
    }
}

/// Selects all of a text box's text, so that typing replaces it.
fn select_all(response: &Response, text: &str) {
    use egui::text::{CCursor, CCursorRange};
    if let Some(mut state) = egui::TextEdit::load_state(&response.ctx, response.id) {
        state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
        state.store(&response.ctx, response.id);
    }
}
