//! Small widgets. Each takes its tooltip, so no control can be without one.

use std::fmt::Display;

use bevy_egui::egui::{self, Button, Response, RichText, Ui, WidgetInfo, WidgetType, vec2};

use super::{bold, icons_font, regular};
use crate::game::{
    action::{Action, Actions},
    keys::Binding,
    palette::{Palette, PaletteChoice},
};

pub trait Themed {
    fn palette(&self) -> &'static Palette;
}

impl Themed for egui::Context {
    fn palette(&self) -> &'static Palette {
        self.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or(PaletteChoice::default().colours())
    }
}

/// What a control does, and the action whose key does the same.
#[derive(Clone, Copy)]
pub struct Tip<'a>(&'a str, Option<Action>);

impl<'a> From<&'a str> for Tip<'a> {
    fn from(text: &'a str) -> Self {
        Tip(text, None)
    }
}

impl<'a> From<(&'a str, Action)> for Tip<'a> {
    fn from((text, action): (&'a str, Action)) -> Self {
        Tip(text, Some(action))
    }
}

impl From<Action> for Tip<'_> {
    fn from(action: Action) -> Self {
        Tip(Binding::of(action).map_or("", |binding| binding.label), Some(action))
    }
}

pub trait Tipped {
    fn tip<'a>(self, tip: impl Into<Tip<'a>>) -> Self;
    /// Names a control for screen readers and tests, where its face does not.
    fn named(self, name: &str) -> Self;
}

impl Tipped for Response {
    fn tip<'a>(self, tip: impl Into<Tip<'a>>) -> Self {
        let Tip(text, action) = tip.into();
        let contents = |ui: &mut Ui| {
            ui.set_max_width(ui.spacing().tooltip_width);
            ui.label(text);
            let keys =
                action.and_then(Binding::of).map(|binding| binding.key_names().collect::<Vec<_>>().join("  or  "));
            ui.label(
                RichText::new(keys.as_deref().unwrap_or("Tab to reach")).font(bold(12.0)).color(ui.palette().accent),
            );
        };
        self.on_hover_ui(contents).on_disabled_hover_ui(contents)
    }

    fn named(self, name: &str) -> Self {
        self.widget_info(|| WidgetInfo::labeled(WidgetType::Button, self.enabled(), name));
        self
    }
}

pub trait Widgets {
    fn ui(&mut self) -> &mut Ui;

    /// A small heading over a group of controls.
    fn caption(&mut self, text: &str) {
        let ui = self.ui();
        if ui.layout().is_vertical() {
            ui.add_space(5.0);
        }
        ui.label(RichText::new(text.to_uppercase()).font(bold(11.0)).extra_letter_spacing(0.8).weak());
    }

    fn note(&mut self, text: impl Into<String>) {
        self.ui().label(RichText::new(text).font(regular(13.0)).weak());
    }

    fn problem(&mut self, text: impl Display) {
        let ui = self.ui();
        ui.label(RichText::new(text.to_string()).font(regular(13.0)).color(ui.palette().warning));
    }

    /// Figures side by side, each under its name.
    fn figures(&mut self, figures: &[(&str, String)]) {
        self.ui().columns(figures.len(), |columns| {
            for (ui, (name, value)) in columns.iter_mut().zip(figures) {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.caption(name);
                ui.add(
                    egui::Label::new(RichText::new(value).font(bold(if value.len() > 10 { 14.0 } else { 19.0 })))
                        .truncate(),
                );
            }
        });
    }

    fn push<'a>(&mut self, label: &str, tip: impl Into<Tip<'a>>) -> Response {
        let ui = self.ui();
        ui.add(flat_if_disabled(ui, Button::new(label))).tip(tip)
    }

    /// The one button that a card is for.
    fn primary<'a>(&mut self, label: &str, tip: impl Into<Tip<'a>>) -> Response {
        let ui = self.ui();
        let text = RichText::new(label).font(bold(14.0)).color(ui.palette().ground);
        let button = Button::new((egui::Atom::grow(), text, egui::Atom::grow())).gap(0.0);
        let response = ui.add(button.fill(ui.palette().accent).min_size(vec2(96.0, 30.0))).tip(tip);
        outline_if_focused(ui, &response);
        response
    }

    /// A form's button, which is greyed out while the form has no `value`, and gives the value when pressed.
    fn confirm<T>(&mut self, label: &str, tip: &str, value: Option<T>) -> Option<T> {
        let response = self.ui().add_enabled_ui(value.is_some(), |ui| ui.primary(label, tip)).inner;
        value.filter(|_| response.clicked())
    }

    fn icon_button<'a>(&mut self, icon: &str, tip: impl Into<Tip<'a>>) -> Response {
        self.tool(icon, "", false, tip)
    }

    /// An icon with a label, which may be empty.
    fn tool<'a>(&mut self, icon: &str, label: &str, selected: bool, tip: impl Into<Tip<'a>>) -> Response {
        let (ui, tip) = (self.ui(), tip.into());
        let icon = RichText::new(icon).font(icons_font(15.0));
        let button = if label.is_empty() { Button::new(icon) } else { Button::new((icon, label)).gap(5.0) };
        let padding = std::mem::replace(&mut ui.spacing_mut().button_padding.x, 8.0);
        let response = ui.add(flat_if_disabled(ui, button).selected(selected).min_size(vec2(30.0, 30.0)));
        ui.spacing_mut().button_padding.x = padding;
        outline_if_focused(ui, &response);
        response.named(if label.is_empty() { tip.0 } else { label }).tip(tip)
    }

    /// A button that does just what its key does.
    fn action(&mut self, actions: &mut Actions, icon: &str, label: &str, action: Action) {
        if self.tool(icon, label, false, action).clicked() {
            actions.write(action);
        }
    }

    /// A button that opens a small panel, which stays open until a click outside it or [`Ui::close`].
    fn drop_down(&mut self, icon: &str, label: &str, tip: &str, contents: impl FnOnce(&mut Ui)) {
        popup(&self.tool(icon, label, false, tip), contents);
    }

    fn switch<'a>(&mut self, value: &mut bool, label: &str, tip: impl Into<Tip<'a>>) {
        let ui = self.ui();
        let height = std::mem::replace(&mut ui.spacing_mut().interact_size.y, 22.0);
        ui.checkbox(value, label).tip(tip);
        ui.spacing_mut().interact_size.y = height;
    }

    /// A row of buttons, of which one is chosen. Each option is a label, a value and a tooltip.
    fn choice<'a, T: PartialEq>(
        &mut self,
        value: &mut T,
        options: impl IntoIterator<Item = (&'a str, T, &'a str)>,
    ) -> bool {
        let options: Vec<_> = options.into_iter().collect();
        let mut changed = false;
        self.ui().horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 5.0;
            let width = ((ui.available_width() + 4.0) / options.len() as f32 - 4.0).floor().max(0.0);
            for (label, option, tip) in options {
                let button = Button::new((egui::Atom::grow(), label, egui::Atom::grow())).gap(0.0);
                let response = ui.add(button.selected(*value == option).min_size(vec2(width, 28.0))).tip(tip);
                outline_if_focused(ui, &response);
                if response.clicked() && *value != option {
                    (*value, changed) = (option, true);
                }
            }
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
        // One group with or without a message, so that the widgets after it keep their ids.
        let group = ui.vertical(|ui| {
            let row = ui.horizontal(|ui| {
                ui.label(label);
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    let edit = egui::TextEdit::singleline(text).id_salt(label).char_limit(80).margin(vec2(7.0, 5.0));
                    ui.add(edit.desired_width(150.0)).named(label).tip(tip)
                })
            });
            if let Err(problem) = parse(text) {
                ui.problem(crate::text::sentence(problem));
            }
            row.inner.inner
        });
        let response = group.inner;
        if response.gained_focus() {
            select_all(&response, text);
        }
        response
    }

    /// Gives a card's main control the keyboard whenever nothing else has it.
    fn focus_by_default(&mut self, response: &Response) {
        if self.ui().memory(|memory| memory.focused().is_none()) {
            response.request_focus();
        }
    }

    /// Lays widgets out from the right end of a row.
    fn at_right(&mut self, contents: impl FnOnce(&mut Ui)) {
        self.ui().with_layout(egui::Layout::right_to_left(egui::Align::Center), contents);
    }
}

impl Widgets for Ui {
    fn ui(&mut self) -> &mut Ui {
        self
    }
}

/// A plot to look at. It takes no dragging, scrolling or focus.
pub fn plot(name: &str, height: f32) -> egui_plot::Plot<'static> {
    let plot = egui_plot::Plot::new(name).height(height).min_size(vec2(10.0, 10.0)).sense(egui::Sense::hover());
    plot.allow_zoom(false).allow_scroll(false).allow_drag(false).allow_axis_zoom_drag(false).show_x(false).show_y(false)
}

/// Opens under `button` when that is clicked.
pub fn popup(button: &Response, contents: impl FnOnce(&mut Ui)) {
    egui::Popup::from_toggle_button_response(button)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
        .gap(4.0)
        .show(|ui| {
            // This keeps Tab and the arrows inside it.
            ui.memory_mut(|memory| memory.set_modal_layer(ui.layer_id()));
            contents(ui);
        });
}

fn flat_if_disabled<'a>(ui: &Ui, button: Button<'a>) -> Button<'a> {
    button.frame_when_inactive(ui.is_enabled())
}

/// A filled button hides egui's own sign of focus.
fn outline_if_focused(ui: &Ui, response: &Response) {
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect, 6, (2.0, ui.palette().text), egui::StrokeKind::Inside);
    }
}

/// So that typing replaces what was there.
fn select_all(response: &Response, text: &str) {
    use egui::text::{CCursor, CCursorRange};
    if let Some(mut state) = egui::TextEdit::load_state(&response.ctx, response.id) {
        state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
        state.store(&response.ctx, response.id);
    }
}
