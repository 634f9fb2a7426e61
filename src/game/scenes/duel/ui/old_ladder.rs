//! The card that shows a record from the ladder, which came before the campaign.

use bevy::prelude::*;
use bevy_egui::egui::{Grid, RichText, vec2};

use crate::{
    game::{
        scenes::duel::progress::{Campaign, OLD_LADDER, Record, Results, Victory, Wins},
        shell::prelude::*,
    },
    text::{capitalised, counted},
};

pub fn plugin(app: &mut App) {
    app.add_overlay(Overlay::OldLadder, show_card);
}

fn show_card(mut screen: Screen, record: Res<Record>, wins: Res<Wins>) {
    screen.overlay("Your ladder", 420.0, |ui, actions| {
        ui.note(format!(
            "You beat {} of the ladder. That opens the first {} and gives you their ships. Their stars are \
             yours to win.",
            counted(record.rungs_beaten() as u64, "rung"),
            counted(Campaign::new(&wins, &record).head_start as u64, "mission"),
        ));
        Grid::new("rungs").spacing(vec2(if ui.is_upright() { 12.0 } else { 28.0 }, 4.0)).min_row_height(20.0).show(
            ui,
            |ui| {
                for &opponent in OLD_LADDER.iter().rev() {
                    let Results { wins, losses, victory, .. } = record.against(opponent);
                    ui.label(RichText::new(capitalised(opponent.name())).font(bold(14.0)));
                    ui.label(match victory {
                        Some(Victory::Unaided) => RichText::new("★ Beaten by eye").color(ui.palette().warning),
                        Some(Victory::Aided) => RichText::new("Beaten").color(ui.palette().accent),
                        None => RichText::new("Not beaten").weak(),
                    });
                    ui.note(format!("Won {wins}, lost {losses}"));
                    ui.end_row();
                }
            },
        );
        if ui.confirm("Missions", "Go back to the map", Some(())).is_some() {
            actions.trigger(Show(Overlay::Campaign));
        }
    });
}
