//! The field guide: a moving card for each reaction that the player has met.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Align2, Layout, RichText, Ui, UiBuilder, vec2};

use super::animation::{animation, frame};
use crate::{
    files::Document,
    game::{platform::transfer::Opened, scenes::puzzles::progress::Progress, shell::prelude::*},
    puzzle::guide::{CARDS, Card},
};

pub fn plugin(app: &mut App) {
    app.add_overlay(Overlay::FieldGuide, show).stay_awake_while(is_animating);
}

const COLUMNS: usize = 5;

/// Only the open guide keeps the game awake. The animations beside the board stop when it sleeps.
fn is_animating(overlay: Res<State<Overlay>>, settings: Res<Settings>) -> bool {
    **overlay == Overlay::FieldGuide && !settings.reduced_motion
}

fn show(mut screen: Screen, progress: Res<Progress>, settings: Res<Settings>) {
    screen.overlay("Field guide", 880.0, |ui, actions| {
        let met = CARDS.iter().filter(|card| progress.has_met(card)).count();
        ui.note(format!("You have met {met} of {} reactions. Your pieces snap to those.", CARDS.len()));
        ui.tiles(&Vec::from_iter(CARDS.iter()), COLUMNS, vec2(140.0, 0.0), |ui, &card, size| {
            ui.vertical(|ui| {
                ui.set_width(size.x);
                match progress.has_met(card) {
                    true => show_card(ui, actions, card, settings.reduced_motion),
                    false => show_unmet(ui),
                }
            });
        });
    });
}

fn show_card(ui: &mut Ui, actions: &mut Actions, card: &'static Card, is_still: bool) {
    let corner = animation(ui, card, is_still).shrink(3.0);
    let mut corner = ui.new_child(UiBuilder::new().max_rect(corner).layout(Layout::right_to_left(Align::Min)));
    let button = corner.icon_button(icon::ARROW_SQUARE_OUT, "Open in Life");
    if button.named(&format!("Open in Life: {}", card.title.to_lowercase())).clicked() {
        match Document::of_pattern(card.pattern()) {
            Ok(document) => actions.trigger(Opened::new(document)),
            Err(cause) => actions.trigger(Notice::problem(cause)),
        }
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.label(RichText::new(card.title).font(bold(13.0)));
    ui.note(card.about);
    ui.add_space(8.0);
}

fn show_unmet(ui: &mut Ui) {
    let frame = frame(ui);
    ui.painter().text(frame.center(), Align2::CENTER_CENTER, "?", bold(28.0), ui.palette().line);
    ui.note("Not met yet");
}
