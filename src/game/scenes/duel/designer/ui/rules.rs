//! The list of rules. One at a time opens, to be changed.

use bevy_egui::egui::{Frame, Ui};

use super::{menu::menu_with_icon, rule_editor};
use crate::{
    duel::{
        Side,
        design::{Design, MOST_RULES},
    },
    game::{
        scenes::duel::{
            designs::{Light, Lights, rule_row},
            matches::Match,
        },
        shell::prelude::*,
    },
    workshop::{Report, add_rule, suggested_rules},
};

#[derive(Clone, Copy)]
enum Rearrangement {
    MoveTo(usize),
    Delete,
}

/// `report` is that of a test of these very rules.
pub fn show(
    ui: &mut Ui,
    design: &mut Design,
    open: &mut Option<usize>,
    preview: Option<&(Match, &Lights)>,
    report: Option<&Report>,
) {
    let (count, mut wanted) = (design.rules.len(), None);
    for index in 0..count {
        let light = preview.map_or(Light::Off, |(game, lights)| lights.of_rule(game, Side::Left, index));
        let note = report.filter(|report| !report.bouts.is_empty()).map(|report| how_often(report.acts_of(index)));
        ui.push_id(index, |ui| {
            let row = rule_row(ui, (index, &design.rules[index]), Side::Left, light, &note.unwrap_or_default());
            if row.tip("Change this rule").clicked() {
                *open = Some(index).filter(|_| *open != Some(index));
            }
            if *open == Some(index) {
                Frame::new().fill(ui.palette().ground).corner_radius(6).inner_margin(6).show(ui, |ui| {
                    ui.take_available_width();
                    rule_editor::show(ui, &mut design.rules[index], &design.fleet);
                    wanted = ui.horizontal(|ui| arrange(ui, index, count, open)).inner.map(|it| (index, it));
                });
            }
        });
    }
    if let Some((index, rearrangement)) = wanted {
        let rule = design.rules.remove(index);
        *open = if let Rearrangement::MoveTo(place) = rearrangement { Some(place) } else { None };
        open.iter().for_each(|&place| design.rules.insert(place, rule.clone()));
    }
    let offers = suggested_rules().map(|rule| (rule.to_string(), rule));
    let tip = format!("Start from one of these, and then press it to change it. A design has up to {MOST_RULES}");
    let added = ui.add_enabled_ui(count < MOST_RULES, |ui| menu_with_icon(ui, icon::PLUS, "Add a rule", &tip, offers));
    if let Some(rule) = added.inner {
        add_rule(&mut design.rules, rule);
        *open = None;
    }
    ui.note(
        "Press a rule to change it. The highest rule that can act does, and lights up. While one waits to fire, so do \
         the attacks below it. Blocking is automatic.",
    );
    ui.note(
        "To meet a ship is to fire a light one at it, and to shield is to stop it with one block. A purge wipes a patch \
         clean. A drainer uses up their blocks, and a finisher then fells a core.",
    );
}

fn how_often(acts: f64) -> String {
    match acts {
        0.0 => "never\nacted".to_owned(),
        ..0.05 => "seldom\nacted".to_owned(),
        _ => format!("{acts:.1} times\na match"),
    }
}

fn arrange(ui: &mut Ui, index: usize, count: usize, open: &mut Option<usize>) -> Option<Rearrangement> {
    let buttons = [
        (icon::CARET_UP, "Move up", index.checked_sub(1).map(Rearrangement::MoveTo)),
        (icon::CARET_DOWN, "Move down", (index + 1 < count).then_some(Rearrangement::MoveTo(index + 1))),
        (icon::TRASH, "Delete this rule", Some(Rearrangement::Delete)),
    ];
    let pressed = buttons.map(|(face, tip, effect)| {
        let button = ui.add_enabled_ui(effect.is_some(), |ui| ui.icon_button(face, tip)).inner;
        effect.filter(|_| button.clicked())
    });
    if ui.at_right(|ui| ui.tool(icon::CHECK, "Done", false, "Close this rule")).clicked() {
        *open = None;
    }
    pressed.into_iter().flatten().next()
}
