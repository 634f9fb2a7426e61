//! The card that changes the settings.

use bevy::prelude::*;
use bevy_egui::egui;
use strum::{EnumMessage, VariantArray};

use crate::{
    game::{
        platform::IS_BROWSER,
        shell::{
            backup::EXPORT,
            files::OPEN,
            palette::PaletteChoice,
            prelude::*,
            scene::SceneList,
            settings::FULL_SCREEN,
            sound::{MUTE, MusicPreview, Sound},
        },
    },
    life::Engine,
    sound::Cue,
};

pub fn plugin(app: &mut App) {
    app.add_overlay(Overlay::Settings, show_card);
}

/// The interface scales on offer, in per cent.
const SCALES: [(&str, u32); 4] = [("85%", 85), ("100%", 100), ("115%", 115), ("130%", 130)];

const ENGINES: [(&str, Engine, &str); 3] = [
    ("Automatic", Engine::Auto, "Whichever is faster, as the pattern and the speed change"),
    ("Direct", Engine::Direct, "Every generation in turn. Best for chaos"),
    ("HashLife", Engine::HashLife, "Remembers what it has seen. Best for vast or regular patterns"),
];

pub static SETTINGS: Action = Action::new("Settings", &[], |world| world.trigger(Show(Overlay::Settings)));

fn show_card(
    mut screen: Screen,
    mut settings: ResMut<Settings>,
    mut preview: ResMut<MusicPreview>,
    scenes: Res<SceneList>,
) {
    let mut draft = *settings;
    screen.overlay("Settings", 430.0, |ui, actions| {
        ui.caption("Palette");
        let option = |&choice: &PaletteChoice| (choice.into(), choice, choice.get_message().unwrap_or_default());
        ui.choice(&mut draft.palette, PaletteChoice::VARIANTS.iter().map(option));
        ui.caption(if ui.is_small() { "Interface scale, as far as it fits" } else { "Interface scale" });
        ui.choice(
            &mut draft.interface_scale,
            SCALES.map(|(name, scale)| (name, scale, "As far as the window has room")),
        );
        volumes(ui, actions, &mut draft);
        ui.add_space(4.0);
        ui.switch(&mut draft.muted, "Sound off", &MUTE);
        if IS_BROWSER {
            ui.action(actions, icon::ARROWS_OUT, "Full screen", &FULL_SCREEN);
        } else {
            ui.switch(&mut draft.full_screen, "Full screen", &FULL_SCREEN);
        }
        ui.switch(&mut draft.reduced_motion, "Reduced motion", "No pulsing, trails, spreading rings or leaning view");
        for &scene in scenes.iter().filter(|scene| !scene.switches.1.is_empty()) {
            ui.caption(scene.switches.0);
            scene_switches(ui, scene, &mut draft);
        }
        ui.caption("Life's engine on the open plane");
        ui.choice(&mut draft.engine, ENGINES);
        ui.caption("Stars, drawings, levels, matches and settings");
        ui.row(|ui| {
            if ui.tool(icon::EXPORT, "Export everything", false, "Save it all in one file").clicked() {
                actions.run(&EXPORT);
            }
            if ui.tool(icon::FOLDER_OPEN, "Import", false, "Open such a file, and add it to what is here").clicked() {
                actions.run(&OPEN);
            }
        });
    });
    if draft.music_volume != settings.music_volume {
        preview.start();
    }
    settings.set_if_neq(draft);
}

/// Shows the volume sliders. Moving one ends the mute, since the user wants to hear the result.
fn volumes(ui: &mut egui::Ui, actions: &mut Actions, settings: &mut Settings) {
    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 28.0);
    ui.columns_const(|[left, right]| {
        let tip = "Launches, blocks, explosions and clicks";
        if let Some(percent) = left.percent_slider("Sound effects", settings.effects_volume.into(), tip) {
            (settings.effects_volume, settings.muted) = (percent as u8, false);
            actions.trigger(Sound::new(Cue::Block));
        }
        let tip = "The bed under a running match, which follows the tension";
        if let Some(percent) = right.percent_slider("Music", settings.music_volume.into(), tip) {
            (settings.music_volume, settings.muted) = (percent as u8, false);
        }
    });
    ui.spacing_mut().item_spacing.x = gap;
}

pub fn scene_switches(ui: &mut egui::Ui, scene: Scene, settings: &mut Settings) {
    for switch in scene.switches.1 {
        ui.switch((switch.value)(settings), switch.label, switch.tip);
    }
}
