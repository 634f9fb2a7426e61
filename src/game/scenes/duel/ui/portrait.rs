//! An opponent's emblem, name and habit.

use bevy_egui::egui::{RichText, Ui, vec2};

use crate::{
    duel::{Arena, Side, Strategy},
    game::{scenes::duel::emblems, shell::prelude::*},
    text::capitalised,
};

pub fn portrait(ui: &mut Ui, opponent: Strategy, side: Side, arena: &Arena) {
    let team = ui.palette().teams[side];
    ui.horizontal_top(|ui| {
        let emblem = ui.allocate_space(vec2(38.0, 38.0)).1;
        emblems::paint(ui.painter(), emblem, emblems::of_ai(opponent), team);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.label(RichText::new(format!("Against {}", capitalised(opponent.name()))).font(bold(15.0)).color(team));
            ui.note(opponent.about(arena));
        });
    });
}
