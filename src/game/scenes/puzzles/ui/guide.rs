//! The field guide: a moving card for each reaction that the player has met.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText, Ui};
use egui_phosphor::bold as icon;

use super::reel::{animation, frame};
use crate::{
    files::Document,
    game::{
        platform::{notice::Notice, transfer::Opened},
        scenes::puzzles::progress::Progress,
        shell::{
            action::{Action, Actions, Shortcut::Character},
            idle::StayAwake,
            overlay::{AddOverlay, Overlay, Show},
            settings::Settings,
            ui::{
                screen::Screen,
                theme::{Themed, bold},
                widgets::Widgets,
            },
        },
    },
    puzzle::guide::{CARDS, Card},
};

pub fn plugin(app: &mut App) {
    app.add_overlay(GUIDE, show).stay_awake_while(is_animating);
}

const GUIDE: Overlay = Overlay("guide");
const COLUMNS: usize = 5;

pub static SHOW_GUIDE: Action = Action::new("The field guide", &[Character("G")], |world| world.trigger(Show(GUIDE)));

/// A card beside the board stops once nobody is there, so that the game can sleep.
fn is_animating(overlay: Res<State<Overlay>>, settings: Res<Settings>) -> bool {
    **overlay == GUIDE && !settings.reduced_motion
}

fn show(mut screen: Screen, progress: Res<Progress>, settings: Res<Settings>) {
    screen.overlay("Field guide", 880.0, |ui, actions| {
        let met = CARDS.iter().filter(|card| progress.has_met(card)).count();
        ui.note(format!("You have met {met} of {} reactions. Your pieces snap to those.", CARDS.len()));
        for row in CARDS.chunks(COLUMNS) {
            ui.columns(COLUMNS, |columns| {
                for (ui, card) in columns.iter_mut().zip(row) {
                    ui.vertical(|ui| match progress.has_met(card) {
                        true => show_card(ui, actions, card, settings.reduced_motion),
                        false => show_unmet(ui),
                    });
                }
            });
        }
    });
}

fn show_card(ui: &mut Ui, actions: &mut Actions, card: &'static Card, is_still: bool) {
    animation(ui, card, is_still);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.horizontal(|ui| {
        let tip = format!("Open in Life: {}", card.title.to_lowercase());
        if ui.icon_button(icon::ARROW_SQUARE_OUT, tip.as_str()).clicked() {
            match Document::of_pattern(card.pattern()) {
                Ok(document) => actions.trigger(Opened::new(document)),
                Err(cause) => actions.trigger(Notice::problem(cause)),
            }
        }
        ui.add(egui::Label::new(RichText::new(card.title).font(bold(13.0))).wrap());
    });
    ui.note(card.about);
}

fn show_unmet(ui: &mut Ui) {
    let frame = frame(ui);
    ui.painter().text(frame.center(), Align2::CENTER_CENTER, "?", bold(28.0), ui.palette().line);
    ui.note("Not met yet");
}
