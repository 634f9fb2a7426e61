//! The ladder's card, and an opponent's portrait.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Atom, Rect, RichText, Ui, vec2};
use egui_phosphor::bold as icon;

use super::lesson::offer_lesson;
use crate::{
    duel::{Arena, Side},
    game::{
        scenes::duel::{
            commands::StartMatch,
            emblems,
            progress::{LADDER, Record, Results, Rung, Victory},
        },
        shell::{prelude::*, ui::widgets::flat_if_disabled},
    },
    text::capitalised,
};

pub fn plugin(app: &mut App) {
    app.add_overlay(Overlay::Ladder, show_card);
}

pub static SHOW_LADDER: Action = Action::new("The ladder", &[], |world| world.trigger(Show(Overlay::Ladder)));

fn show_card(mut screen: Screen, record: Res<Record>) {
    screen.overlay("The ladder", 620.0, |ui, actions| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for rung in LADDER.iter().rev() {
            ui.add_enabled_ui(rung.number() <= Rung::reached(&record).number(), |ui| row(ui, actions, rung, &record));
        }
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            offer_lesson(ui, actions);
            ui.at_right(|ui| ui.note("A star is a win in Fleet. A tick is a win in Arsenal, which gives hints."));
        });
    });
}

fn row(ui: &mut Ui, actions: &mut Actions, rung: &Rung, record: &Record) {
    let (palette, name) = (ui.palette(), capitalised(rung.opponent.name()));
    let Results { wins, losses, victory, .. } = record.against(rung.opponent);
    let (mark, standing) = match victory {
        Some(Victory::Unaided) => (icon::STAR, "Beaten by eye"),
        Some(Victory::Aided) => (icon::CHECK, "Beaten"),
        None if ui.is_enabled() => (icon::PLAY, "Not beaten yet"),
        None => (icon::LOCK_SIMPLE, "Beat the one below first"),
    };
    let score = if wins > 0 || losses > 0 { format!("{wins} : {losses}") } else { String::new() };
    let mark_colour = if victory == Some(Victory::Unaided) { palette.warning } else { palette.accent };
    let is_next = rung == Rung::to_play(record);
    let button = egui::Button::new((
        Atom::grow(),
        RichText::new(score).weak(),
        RichText::new(mark).font(icons_font(16.0)).color(mark_colour),
    ));
    let button = button.gap(10.0).selected(is_next).min_size(vec2(ui.available_width(), 40.0));
    let response = ui.add(flat_if_disabled(ui, button));
    let response = response
        .named(&format!("{name}: {}", standing.to_lowercase()))
        .tip(format!("{standing}. In all arenas you have won {wins} and lost {losses}").as_str());

    let (painter, left) = (ui.painter(), response.rect.left_center());
    painter.text(left + vec2(16.0, 0.0), Align2::CENTER_CENTER, rung.number(), bold(13.0), palette.faint);
    emblems::paint(
        painter,
        Rect::from_center_size(left + vec2(48.0, 0.0), vec2(32.0, 32.0)),
        emblems::of_ai(rung.opponent),
        palette.teams.right,
    );
    painter.text(left + vec2(74.0, 0.0), Align2::LEFT_CENTER, name, bold(15.0), palette.text);
    painter.text(
        left + vec2(158.0, 0.0),
        Align2::LEFT_CENTER,
        rung.opponent.about(Arena::fleet()),
        regular(13.0),
        if ui.is_enabled() { palette.faint } else { palette.text },
    );
    if is_next {
        ui.focus_by_default(&response);
    }
    if response.clicked() {
        actions.trigger(StartMatch::Against(rung.opponent));
    }
}

/// Shows an opponent's emblem, name and habit. The caption comes before the rung's number.
pub fn portrait(ui: &mut Ui, caption: &str, rung: &Rung, side: Side) {
    let team = ui.palette().teams[side];
    ui.horizontal_top(|ui| {
        let emblem = ui.allocate_space(vec2(52.0, 52.0)).1;
        emblems::paint(ui.painter(), emblem, emblems::of_ai(rung.opponent), team);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let place = format!("{caption} {} of {}", rung.number(), LADDER.len()).to_uppercase();
            ui.label(RichText::new(place).font(bold(10.5)).weak());
            ui.label(RichText::new(capitalised(rung.opponent.name())).font(bold(18.0)).color(team));
            ui.note(rung.opponent.about(Arena::fleet()));
        });
    });
}
