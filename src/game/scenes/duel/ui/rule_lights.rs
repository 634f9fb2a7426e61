//! The rules of any design that is playing, beside the board.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Label, RichText, Ui};

use crate::{
    duel::{Side, design::Design},
    game::{
        scenes::duel::{
            designer::EditDesign,
            designs::{Light, Lights, rule_row},
            matches::Shown,
        },
        shell::{
            prelude::*,
            ui::{
                layouts::{at_most, scrolling},
                screen_size::FINGER,
            },
        },
    },
};

/// A panel's share of the window's width.
const PANEL_SHARE: f32 = 0.2;

/// A small screen has room only for the rule that acted last, and not even that while somebody plays.
pub fn show(mut screen: Screen, game: Shown, lights: Shown<&Lights>) {
    let context = screen.context();
    let mut designs = Side::BOTH.into_iter().filter_map(|side| Some((side, game.setup().players[side].design()?)));
    if context.is_small() {
        let Some((side, design)) = designs.next().filter(|_| !game.setup().has_local_person()) else { return };
        return screen.band("latest rule", Align::Max, FINGER + 4.0, |ui, actions| {
            ui.at_right(|ui| {
                edit_button(ui, actions, design, "");
                let Some(rule) = lights.latest(&game, side) else { return };
                let is_lit = matches!(lights.of_rule(&game, side, rule), Light::Acted(_));
                let colour = if is_lit { ui.palette().teams[side] } else { ui.palette().faint };
                let words = RichText::new(format!("{}. {}", rule + 1, design.rules[rule])).small().color(colour);
                ui.vertical(|ui| scrolling(ui, at_most(FINGER + 4.0), |ui| ui.add(Label::new(words).wrap())));
            });
        });
    }
    for (side, design) in designs {
        let edge = if side == Side::Left { Align::Min } else { Align::Max };
        screen.edge_panel(
            &format!("{side} rules"),
            edge,
            PANEL_SHARE * context.viewport_rect().width(),
            |ui, actions| {
                edit_button(ui, actions, design, "Open the design");
                scrolling(ui, at_most(ui.available_height()), |ui| {
                    for (index, rule) in design.rules.iter().enumerate() {
                        let row = rule_row(ui, (index, rule), side, lights.of_rule(&game, side, index), "");
                        if row.tip("It lights up when it acts, and has an outline while it waits").clicked() {
                            actions.trigger(EditDesign((**design).clone()));
                        }
                    }
                });
            },
        );
    }
}

pub fn edit_button(ui: &mut Ui, actions: &mut Actions, design: &Design, label: &str) {
    if ui.tool(icon::PENCIL_SIMPLE, label, false, "Open the design").clicked() {
        actions.trigger(EditDesign(design.clone()));
    }
}
