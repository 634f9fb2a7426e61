//! The card that changes the settings.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{Screen, Widgets};
use crate::game::{Layout, action::Action, palette::PaletteChoice, scene::Overlay, settings::Settings, storage::Store};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_card.run_if(in_state(Overlay::Settings)).in_set(Layout::Cards));
}

/// In per cent.
const SCALES: [(&str, u32); 4] = [("85%", 85), ("100%", 100), ("115%", 115), ("130%", 130)];

fn show_card(mut screen: Screen, mut settings: ResMut<Settings>, mut store: ResMut<Store<Settings>>) {
    let mut draft = *settings;
    screen.overlay("Settings", 430.0, |ui, _| {
        ui.caption("Palette");
        ui.choice(&mut draft.palette, PaletteChoice::ALL.map(|choice| (choice.name(), choice, choice.about())));
        ui.caption("Interface scale");
        ui.choice(
            &mut draft.interface_scale,
            SCALES.map(|(name, scale)| (name, scale, "As far as the window has room")),
        );
        ui.add_space(4.0);
        ui.switch(&mut draft.full_screen, "Full screen", Action::FullScreen);
        ui.switch(&mut draft.reduced_motion, "Reduced motion", "No pulsing, trails or spreading rings");
        ui.caption("In a duel");
        duel_switches(ui, &mut draft);
        if let Some(problem) = store.problem() {
            ui.problem(problem);
            if ui.push("Set that file aside", "Rename it, and keep settings in a new file").clicked() {
                store.set_aside();
                settings.set_changed();
            }
        }
    });
    settings.set_if_neq(draft);
}

/// The switches for playing, which the duel also offers beside the board.
pub fn duel_switches(ui: &mut egui::Ui, settings: &mut Settings) {
    ui.switch(&mut settings.forecast, "Forecast", "Show what your shot will do, and which ships threaten you");
    ui.switch(
        &mut settings.automatic_blocks,
        "Block on contact",
        "Your side drops a block on whatever touches its lines",
    );
    ui.switch(
        &mut settings.pause_when_ready,
        "Pause when my ship is ready",
        "The match waits until you fire or run it",
    );
    ui.switch(&mut settings.show_thinking, "Show what the AIs weigh", "The shots that tactician and master simulated");
}
