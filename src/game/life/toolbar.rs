//! The strips above and below the Life board: tools, and the timeline.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    commands::LifeCommand,
    picker,
    sandbox::Sandbox,
    tools::{Hand, PickUp},
};
use crate::{
    game::{
        Layout,
        action::{Action, Tool},
        scene::Scene,
        ui::{Screen, Themed, Tipped, Widgets, icon, paint_shape, timeline},
    },
    life::Turn,
    pattern::library,
    text::grouped,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (show_tools.in_set(Layout::Header), show_timeline.in_set(Layout::Strips)).run_if(in_state(Scene::Life)),
    );
}

const OSCILLATORS: [&str; 5] = ["Blinker", "Toad", "Beacon", "Pulsar", "Pentadecathlon"];
/// Narrower bars, in points, leave out the labels.
const ROOMY: f32 = 1180.0;

fn show_tools(mut screen: Screen, hand: Res<Hand>, sandbox: Res<Sandbox>, mut picked_up: MessageWriter<PickUp>) {
    screen.top_bar("tools", 44.0, |ui, actions| {
        let is_roomy = ui.available_width() > ROOMY;
        let optional = |label| if is_roomy { label } else { "" };
        ui.spacing_mut().item_spacing.x = 3.0;
        for (icon, label, tool) in [
            (icon::PENCIL_SIMPLE, "Draw", Tool::Draw),
            (icon::ERASER, "Erase", Tool::Erase),
            (icon::SELECTION, "Select", Tool::Select),
        ] {
            if ui.tool(icon, optional(label), hand.tool() == Some(tool), Action::Pick(tool)).clicked() {
                actions.write(Action::Pick(tool));
            }
        }
        ui.add_space(10.0);
        ui.note("Place ");
        for entry in OSCILLATORS.map(library::named) {
            let button =
                egui::Button::new("").selected(hand.stamp() == Some(&entry.shape)).min_size(egui::vec2(34.0, 30.0));
            let label = format!("Place a {}", entry.name.to_lowercase());
            let response = ui.add(button).named(&label).tip(label.as_str());
            paint_shape(ui.painter(), response.rect.shrink(5.0), &entry.shape, ui.palette().ages[1]);
            if response.clicked() {
                picked_up.write(PickUp(entry.shape.clone()));
            }
        }
        ui.drop_down(icon::CARET_DOWN, "More", "Place any pattern from the library", |ui| {
            picked_up.write_batch(picker::pick(ui, |_| {}).map(|entry| PickUp(entry.shape.clone())));
        });

        let has_selection = hand.selection().is_some();
        let can_turn = has_selection || hand.stamp().is_some();
        let groups: [&[(&str, Action, bool)]; 3] = [
            &[
                (icon::ARROW_COUNTER_CLOCKWISE, Action::Turn(Turn::Anticlockwise), can_turn),
                (icon::ARROW_CLOCKWISE, Action::Turn(Turn::Clockwise), can_turn),
                (icon::FLIP_HORIZONTAL, Action::Turn(Turn::LeftRight), can_turn),
                (icon::FLIP_VERTICAL, Action::Turn(Turn::TopBottom), can_turn),
            ],
            &[
                (icon::SCISSORS, Action::Cut, has_selection),
                (icon::COPY, Action::Copy, true),
                (icon::CLIPBOARD_TEXT, Action::Paste, true),
                (icon::DICE_FIVE, Action::FillAtRandom, has_selection),
                (icon::TRASH, Action::Delete, has_selection),
            ],
            &[
                (icon::ARROW_U_UP_LEFT, Action::Undo, sandbox.can_undo()),
                (icon::ARROW_U_UP_RIGHT, Action::Redo, sandbox.can_redo()),
            ],
        ];
        for group in groups {
            ui.add_space(10.0);
            for &(icon, action, is_enabled) in group {
                ui.add_enabled_ui(is_enabled, |ui| ui.action(actions, icon, "", action));
            }
        }
        ui.at_right(|ui| {
            ui.action(actions, icon::FLOPPY_DISK, optional("Save"), Action::Save);
            ui.action(actions, icon::FOLDER_OPEN, optional("Open"), Action::Open);
        });
    });
}

fn show_timeline(mut screen: Screen, sandbox: Res<Sandbox>, mut commands: MessageWriter<LifeCommand>) {
    screen.bottom_bar("history", 40.0, |ui, actions| {
        let remembered = sandbox.history().range();
        let last = *remembered.end();
        ui.note(format!("Generation {}", grouped(*remembered.start())));
        ui.at_right(|ui| {
            ui.add_sized([76.0, 30.0], egui::Label::new(egui::RichText::new(grouped(last)).small().weak()).truncate());
            if let Some(generation) = timeline(ui, remembered, last, sandbox.universe().generation, |_, _| {}) {
                commands.write(LifeCommand::Seek(generation));
                actions.write(Action::Stop);
            }
        });
    });
}
