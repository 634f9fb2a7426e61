//! A strip over the board with what the bots have written to standard error.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};

use crate::{
    duel::Side,
    game::{
        platform::clipboard::CopyText,
        scenes::duel::matches::{Match, Seat, SeatedBot, Shown},
        shell::prelude::*,
    },
};

/// The strip's two heights, in points.
const LOW: f32 = 62.0;
const TALL: f32 = 190.0;
const TITLE_WIDTH: f32 = 96.0;

pub fn show(mut screen: Screen, bots: Query<(&Seat, &SeatedBot)>, game: Shown, mut is_tall: Local<bool>) {
    let mut logs: Vec<_> = bots.iter().map(|(&Seat(side), bot)| (side, bot.log.last(usize::MAX))).collect();
    logs.retain(|(_, lines)| !lines.is_empty());
    logs.sort_by_key(|&(side, _)| side);
    if logs.is_empty() {
        return;
    }
    let height = if *is_tall { TALL } else { LOW };
    screen.top_bar("bot logs", height, |ui, actions| {
        let width = ui.available_width() / logs.len() as f32 - ui.spacing().item_spacing.x;
        for (side, lines) in &logs {
            ui.vertical(|ui| {
                ui.set_width(TITLE_WIDTH);
                *is_tall ^= show_title(ui, actions, &game, *side, lines, *is_tall);
            });
            ui.vertical(|ui| {
                ui.set_width((width - TITLE_WIDTH - ui.spacing().item_spacing.x).max(0.0));
                show_lines(ui, *side, lines, height - 6.0);
            });
        }
    });
}

/// Returns whether the strip is to change its height.
fn show_title(ui: &mut Ui, actions: &mut Actions, game: &Match, side: Side, lines: &[String], is_tall: bool) -> bool {
    ui.add_space(4.0);
    let title = RichText::new(format!("{}'s log", game.name(side))).font(bold(13.0));
    ui.add(egui::Label::new(title.color(ui.palette().teams[side])).truncate());
    let buttons = ui.horizontal(|ui| {
        if ui.icon_button(icon::COPY, "Copy the log").clicked() {
            actions.trigger(CopyText { text: lines.join("\n"), news: "Copied the log.".to_owned() });
        }
        let (arrow, tip) = if is_tall { (icon::CARET_UP, "Show less") } else { (icon::CARET_DOWN, "Show more") };
        ui.icon_button(arrow, tip).clicked()
    });
    buttons.inner
}

fn show_lines(ui: &mut Ui, side: Side, lines: &[String], height: f32) {
    ui.add_space(3.0);
    let area = egui::ScrollArea::vertical().id_salt(side as usize).max_height(height).min_scrolled_height(height);
    area.auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        lines.iter().for_each(|line| _ = ui.label(RichText::new(line).font(egui::FontId::monospace(12.0))));
    });
}
