//! The settings, and the card that changes them.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use serde::{Deserialize, Serialize};

use super::{
    Frame, Layout,
    keys::Action,
    scene::Overlay,
    storage::{self, Folder, Store, Stored},
    ui::{Palette, PaletteChoice, Screen, Widgets},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(storage::keep::<Settings>);
    app.add_systems(Update, toggle_full_screen.in_set(Frame::Commands));
    app.add_systems(EguiPrimaryContextPass, show_card.run_if(in_state(Overlay::Settings)).in_set(Layout::Cards));
}

/// In per cent.
const SCALES: [(&str, u32); 4] = [("85%", 85), ("100%", 100), ("115%", 115), ("130%", 130)];

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub full_screen: bool,
    /// In per cent.
    pub interface_scale: u32,
    pub palette: PaletteChoice,
    pub reduced_motion: bool,
    pub forecast: bool,
    pub automatic_blocks: bool,
    pub pause_when_ready: bool,
    pub show_thinking: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            full_screen: false,
            interface_scale: 100,
            palette: PaletteChoice::default(),
            reduced_motion: false,
            forecast: true,
            automatic_blocks: true,
            pause_when_ready: false,
            show_thinking: false,
        }
    }
}

impl Stored for Settings {
    const FOLDER: Folder = Folder::Config;
    const FILE: &str = "settings.json";
    const VERSION: u64 = 1;
}

impl Settings {
    pub fn colours(&self) -> &'static Palette {
        self.palette.colours()
    }

    /// The switches for playing, which the duel also offers beside the board.
    pub fn duel_switches(&mut self, ui: &mut egui::Ui) {
        ui.switch(&mut self.forecast, "Forecast", "Show what your shot will do, and which ships threaten you");
        ui.switch(
            &mut self.automatic_blocks,
            "Block on contact",
            "Your side drops a block on whatever touches its lines",
        );
        ui.switch(
            &mut self.pause_when_ready,
            "Pause when my ship is ready",
            "The match waits until you fire or run it",
        );
        ui.switch(&mut self.show_thinking, "Show what the AIs weigh", "The shots that tactician and master simulated");
    }
}

fn toggle_full_screen(mut actions: MessageReader<Action>, mut settings: ResMut<Settings>) {
    for _ in actions.read().filter(|&&action| action == Action::FullScreen) {
        settings.full_screen = !settings.full_screen;
    }
}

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
        draft.duel_switches(ui);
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
