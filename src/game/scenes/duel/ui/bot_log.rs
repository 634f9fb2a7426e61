//! A small card with what the bots have written to standard error.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText, Ui};
use egui_phosphor::bold as icon;

use crate::{
    duel::Side,
    game::{
        platform::{clipboard::CopyText, notice::Notice},
        scenes::duel::session::{bots::SeatedBot, current::Match, players::Plays},
        shell::ui::{
            screen::Screen,
            theme::{Themed, bold, regular},
            widgets::Widgets,
        },
    },
};

const WIDTH: f32 = 250.0;
const HEIGHT: f32 = 76.0;

pub fn show(mut screen: Screen, bots: Query<(&Plays, &SeatedBot)>, game: Res<Match>, mut is_folded: Local<bool>) {
    for (&Plays(side), bot) in bots {
        let lines = bot.log.last(usize::MAX);
        if lines.is_empty() {
            continue;
        }
        let anchor = if side == Side::Left { Align2::LEFT_BOTTOM } else { Align2::RIGHT_BOTTOM };
        screen.slim_card(&format!("{side} log"), anchor, WIDTH, |ui, actions| {
            ui.horizontal(|ui| {
                ui.at_right(|ui| {
                    let (fold, tip) =
                        if *is_folded { (icon::CARET_UP, "Show the log") } else { (icon::CARET_DOWN, "Fold the log") };
                    *is_folded ^= ui.icon_button(fold, tip).clicked();
                    if ui.icon_button(icon::COPY, "Copy the log").clicked() {
                        actions.trigger(CopyText(lines.join("\n")));
                        actions.trigger(Notice::news("Copied the log."));
                    }
                    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                        let title = RichText::new(format!("{}'s log", game.name(side))).font(bold(13.0));
                        ui.add(egui::Label::new(title.color(ui.palette().teams[side])).truncate());
                    });
                });
            });
            if !*is_folded {
                show_lines(ui, &lines);
            }
        });
    }
}

fn show_lines(ui: &mut Ui, lines: &[String]) {
    let area = egui::ScrollArea::vertical().max_height(HEIGHT).min_scrolled_height(HEIGHT).auto_shrink([false, true]);
    area.stick_to_bottom(true).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        lines.iter().for_each(|line| _ = ui.label(RichText::new(line).font(regular(12.0))));
    });
}
