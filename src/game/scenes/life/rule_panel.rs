//! The side panel's controls for the surface and the rule.

use bevy_egui::egui::{self, RichText, Ui};

use super::{
    form::{BoardForm, parse_size},
    rules::RuleLibrary,
    sandbox::Sandbox,
    start::BoardCommand,
};
use crate::{
    game::shell::{
        prelude::*,
        ui::layouts::{at_most, scrolling},
    },
    life::{Automaton, Edges, Joining, JoiningKind, Rule, RuleSpec, Surface},
};

const LIST_WIDTH: f32 = 270.0;

pub fn choose_surface(ui: &mut Ui, actions: &mut Actions, form: &mut BoardForm, sandbox: &Sandbox) {
    let (grid, surface) = (sandbox.grid(), sandbox.board().surface());
    let size = if surface == Surface::Plane {
        ui.vertical(|ui| {
            ui.horizontal(|ui| {
                ui.label("Grid size");
                ui.at_right(|ui| ui.note("No limit"));
            })
        });
        None
    } else {
        let tip = "Cells a side, from 5 to 16,384, or a width and a height such as 60 x 40";
        let field = ui.field("Grid size", &mut form.size, tip, |text| parse_size(text, grid));
        parse_size(&form.size, grid).ok().filter(|&size| field.lost_focus() && size != (grid.width, grid.height))
    };
    let (width, height) = size.unwrap_or((grid.width, grid.height));
    let (mut chosen, bounded) = (surface.resized(width, height), |edges| Surface::Bounded { width, height, edges });
    ui.choice(
        &mut chosen,
        [
            ("Wrapping", bounded(Edges::Wrap), "What leaves one edge comes in at the opposite one"),
            ("Dead edges", bounded(Edges::Dead), "Nothing lives beyond the edges"),
            ("Open plane", Surface::Plane, "No edges at all"),
        ],
    );
    ui.horizontal(|ui| {
        if !sandbox.rule().has_joins() {
            return;
        } else if let Surface::Joined(joining) = surface {
            ui.label(joining.name()).on_hover_text(joining.about());
        }
        ui.at_right(|ui| {
            ui.list(icon::CARET_DOWN, "Other surfaces", "Edges that are twisted, shifted or endless", |ui| {
                for joining in JoiningKind::EXAMPLES.map(|kind| Joining::of_kind(kind, width, height)) {
                    if ui.plain_button(joining.name(), joining.about()).clicked() {
                        chosen = Surface::Joined(joining);
                    }
                }
            });
        });
    });
    if chosen != surface {
        actions.trigger_typed(BoardCommand::Reshape(chosen));
    }
}

pub fn choose_rule(
    ui: &mut Ui,
    actions: &mut Actions,
    form: &mut BoardForm,
    current: &Automaton,
    library: &RuleLibrary,
) {
    let tip = "B and the neighbour counts for a birth, then S and those for survival. Any rule of Golly's works too";
    let BoardForm { rule: typed, reader, .. } = form;
    let reader = std::cell::RefCell::new(reader);
    let field = ui.field("Rule", typed, tip, |text| reader.borrow_mut().read(text, library));
    let reader = reader.into_inner();
    let mut chosen = field.lost_focus().then(|| reader.read(typed, library));
    ui.horizontal(|ui| {
        let kind = match current.life_like().map(Rule::name) {
            Some(Some(name)) => format!("Known as {name}"),
            Some(None) => "A rule of your own".to_owned(),
            None => crate::text::capitalised(&current.family()),
        };
        ui.label(RichText::new(kind).font(regular(13.0)).weak()).on_hover_text(current.explanation());
        ui.at_right(|ui| {
            ui.drop_down(icon::CARET_DOWN, "Presets", "Well-known rules", |ui| {
                ui.set_width(LIST_WIDTH);
                scrolling(ui, at_most(ui.ctx().viewport_rect().height() * 0.6), |ui| {
                    if let Some(text) = presets(ui, actions, library) {
                        chosen = Some(library.folders().read_spec(&text).map_err(|error| error.to_string()));
                    }
                });
            });
        });
    });
    if let Some(Ok(RuleSpec { rule, surface })) = chosen {
        // The field shows the board's rule, whether or not the board takes this one.
        *typed = current.to_string();
        actions.trigger_typed(BoardCommand::SetRule(rule, surface));
    }
}

/// Returns the rule that was chosen, as it would be typed.
fn presets(ui: &mut Ui, actions: &mut Actions, library: &RuleLibrary) -> Option<String> {
    let row = |ui: &mut Ui, name: &str, detail: &str, tip: &str| {
        let button = egui::Button::new((name, egui::Atom::grow(), RichText::new(detail).small().weak())).truncate();
        let is_clicked =
            ui.add(button.min_size(egui::vec2(LIST_WIDTH, ui.target(26.0)))).named(name).tip(tip).clicked();
        if is_clicked {
            ui.close();
        }
        is_clicked
    };
    let mut chosen = None;
    for (name, rule) in Rule::PRESETS {
        if row(ui, name, &rule.to_string(), &rule.explanation()) {
            chosen = Some(rule.to_string());
        }
    }
    if row(ui, "Life with trails", "LifeHistory", "Cells leave a trail, and can be marked") {
        chosen = Some("LifeHistory".to_owned());
    }
    for name in library.names() {
        if row(ui, &name, "Rule file", "A rule that you have opened") {
            chosen = Some(name);
        }
    }
    if row(ui, "Other automata…", "", "WireWorld, Brian's Brain and more, each ready to run") {
        actions.trigger(Show(Overlay::Automata));
    }
    chosen
}
