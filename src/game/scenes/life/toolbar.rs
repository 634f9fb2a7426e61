//! The strips above and below the Life board: tools, patterns to place, and the history.
//!
//! A small screen has only the first. Its patterns are in a drop-down, and its history is in the side panel.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, RichText, Ui, vec2},
};

use super::{
    LIFE,
    clipboard::{COPY, CUT},
    legend, picker,
    running::GoTo,
    sandbox::Sandbox,
    search::{SEARCH, Search},
    study::results::{CENSUS, IDENTIFY},
};
use crate::{
    game::shell::{
        editing::{
            tools::ToolCommand,
            view::{edit_buttons, stamp_button, tool_buttons},
        },
        files::OPEN,
        links::share_button,
        paste::PASTE,
        prelude::*,
        scene::SAVE,
        ui::timeline::timeline,
    },
    pattern::library,
    text::abridged,
};

pub fn plugin(app: &mut App) {
    let strips = (show_patterns, show_history).chain().in_set(UiOrder::Strips).before(super::study::panel::show);
    app.add_systems(EguiPrimaryContextPass, (show_tools.in_set(UiOrder::Header), strips).in_set(LIFE));
}

const FAVOURITES: [&str; 6] = ["Glider", "Blinker", "Toad", "Beacon", "Pulsar", "Pentadecathlon"];
/// The width, in points, of the widest favourite and the More and Search buttons together.
const ROOM_FOR_ANOTHER: f32 = 335.0;

fn show_tools(mut screen: Screen, hand: Res<Hand>, sandbox: Res<Sandbox>, search: Res<Search>) {
    screen.wrapping_bar("tools", 44.0, |ui, actions| {
        tool_buttons(ui, actions, &hand);
        match sandbox.rule() {
            _ if !ui.is_small() => {}
            rule if rule.states() > 2 => legend::show_list(ui, actions, rule, &hand, ""),
            _ => offer_library(ui, actions, "Place"),
        }
        let clipboard = [
            (icon::SCISSORS, &CUT, hand.selection().is_some()),
            (icon::COPY, &COPY, true),
            (icon::CLIPBOARD_TEXT, &PASTE, true),
        ];
        edit_buttons(ui, actions, &hand, &clipboard, [sandbox.can_undo(), sandbox.can_redo()]);
        ui.gap();
        ui.action(actions, icon::MAGNIFYING_GLASS, "Identify", &IDENTIFY);
        if !ui.is_small() {
            ui.action(actions, icon::LIST_NUMBERS, if ui.available_width() > 310.0 { "Census" } else { "" }, &CENSUS);
        }
        ui.more_at_right(|ui| {
            if ui.is_small() {
                ui.action(actions, icon::LIST_NUMBERS, "Census", &CENSUS);
                search_button(ui, actions, &search);
            }
            share_button(ui, actions, "");
            ui.action(actions, icon::FLOPPY_DISK, "Save", &SAVE);
            ui.action(actions, icon::FOLDER_OPEN, "Open", &OPEN);
        });
    });
}

/// A search goes on behind its closed card, so the button shows that it is running.
fn search_button(ui: &mut Ui, actions: &mut Actions, search: &Search) {
    let label = if search.is_running() { "Searching" } else { "Search" };
    if ui.tool(icon::BINOCULARS, label, search.is_running(), &SEARCH).clicked() {
        actions.run(&SEARCH);
    }
}

fn offer_library(ui: &mut Ui, actions: &mut Actions, label: &str) {
    ui.drop_down(icon::CARET_DOWN, label, "Place any pattern from the library", |ui| {
        if let Some(entry) = picker::pick(ui, |_| {}) {
            actions.trigger(ToolCommand::PickUp(entry.shape.clone()));
        }
    });
}

fn show_patterns(mut screen: Screen, hand: Res<Hand>, search: Res<Search>, sandbox: Res<Sandbox>) {
    if screen.context().is_small() {
        return;
    }
    screen.top_bar("patterns", 40.0, |ui, actions| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let rule = sandbox.rule();
        if rule.states() > 2 {
            ui.note("Draw ");
            legend::show_row(ui, actions, rule, &hand, if rule.has_marks() { 90.0 } else { 0.0 });
            if rule.has_marks() {
                ui.at_right(|ui| offer_library(ui, actions, "Place"));
            }
            return;
        }
        ui.note("Place ");
        for entry in FAVOURITES.map(library::named) {
            if rule.life_like().is_some()
                && ui.available_width() > ROOM_FOR_ANOTHER
                && stamp_button(ui, &entry.name, &entry.shape, &entry.about, &hand)
            {
                actions.trigger(ToolCommand::PickUp(entry.shape.clone()));
            }
        }
        offer_library(ui, actions, if rule.life_like().is_some() { "More" } else { "Life's patterns" });
        ui.at_right(|ui| search_button(ui, actions, &search));
    });
}

fn show_history(mut screen: Screen, sandbox: Res<Sandbox>) {
    if !screen.context().is_small() {
        screen.bottom_bar("history", 40.0, |ui, actions| rewind(ui, actions, &sandbox));
    }
}

/// Fills a row with the timeline of the remembered generations.
pub fn rewind(ui: &mut Ui, actions: &mut Actions, sandbox: &Sandbox) {
    let remembered = sandbox.history().range();
    let (first, last) = (*remembered.start(), *remembered.end());
    ui.note("Rewind");
    ui.at_right(|ui| {
        if !ui.is_small() {
            if sandbox.rule().states() == 2 {
                age_legend(ui);
            }
            let span = format!("{} to {}", abridged(first), abridged(last));
            // The width grows in coarse steps, so that the track does not twitch as the numbers grow.
            let width = 24.0 * span.chars().count().div_ceil(3).max(4) as f32;
            let span = RichText::new(span).small().weak();
            ui.add_sized([width, 30.0], egui::Label::new(span).truncate())
                .on_hover_text("The generations that are remembered");
        }
        if let Some(generation) = timeline(ui, remembered, last, sandbox.universe().generation, "", |_, _| {}) {
            actions.trigger(GoTo(generation));
        }
    });
}

/// Adds its items in reverse, because the layout runs from right to left.
fn age_legend(ui: &mut Ui) {
    let ages = ["newborn", "young", "old"].into_iter().zip(ui.palette().ages);
    for (age, colour) in ages.rev() {
        ui.label(RichText::new(age).small().weak()).on_hover_text("A cell's colour shows how long it has been alive");
        let swatch = ui.allocate_space(vec2(10.0, 10.0)).1;
        ui.painter().rect_filled(swatch.translate(vec2(2.0, 0.0)), 2, colour);
    }
    ui.add_space(6.0);
}
