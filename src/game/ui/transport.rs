//! The bar along the bottom of every scene: running, speed, zoom, pictures and help.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{Screen, Widgets, bold, icon};
use crate::game::{
    Layout,
    action::{Action, Actions},
    clock::Clock,
    keys::Binding,
    scene::{Overlay, Scene},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.run_if(not(in_state(Scene::Title))).in_set(Layout::Footer));
}

/// Narrower bars, in points, leave out some labels.
const ROOMY: f32 = 1100.0;

fn show(mut screen: Screen, clock: Res<Clock>, scene: Res<State<Scene>>) {
    let scene = *scene.get();
    screen.bottom_bar("transport", 44.0, |ui, actions| {
        let is_roomy = ui.available_width() > ROOMY;
        let optional = |label| if is_roomy { label } else { "" };
        let button = |ui: &mut egui::Ui, actions: &mut Actions, icon, label, action| {
            if Binding::of(action).is_some_and(|binding| binding.scope.includes(scene)) {
                ui.action(actions, icon, label, action);
            }
        };
        ui.spacing_mut().item_spacing.x = 4.0;
        button(ui, actions, icon::LIST, "Menu", Action::Show(Overlay::Menu));
        ui.add_space(10.0);
        let stop = if scene == Scene::Life { "Stop" } else { "Pause" };
        for (icon, label, action, paused) in
            [(icon::PLAY, "Run", Action::Run, false), (icon::PAUSE, stop, Action::Stop, true)]
        {
            if ui.tool(icon, label, clock.is_paused() == paused, action).clicked() {
                actions.write(action);
            }
        }
        button(ui, actions, icon::SKIP_BACK, optional("Back"), Action::StepBack);
        button(ui, actions, icon::SKIP_FORWARD, "Step", Action::Step);
        button(ui, actions, icon::ARROW_COUNTER_CLOCKWISE, "Reset", Action::Reset);
        ui.add_space(10.0);
        button(ui, actions, icon::MINUS, "", Action::Slower);
        let speed = egui::Label::new(egui::RichText::new(clock.speed_label()).font(bold(14.0)));
        ui.add_sized([132.0, 30.0], speed).on_hover_text("How many generations, or steps, run in a second");
        button(ui, actions, icon::PLUS, "", Action::Faster);

        ui.at_right(|ui| {
            if scene == Scene::Life {
                button(ui, actions, icon::SIGN_OUT, "Exit", Action::Quit);
            }
            button(ui, actions, icon::QUESTION, optional("Help"), Action::Show(Overlay::Help));
            button(ui, actions, icon::FILM_STRIP, "", Action::Show(Overlay::Film));
            button(ui, actions, icon::CAMERA, "", Action::Screenshot);
            ui.add_space(10.0);
            button(ui, actions, icon::CORNERS_OUT, optional("Fit"), Action::Fit);
            button(ui, actions, icon::MAGNIFYING_GLASS_PLUS, "", Action::ZoomIn);
            button(ui, actions, icon::MAGNIFYING_GLASS_MINUS, "", Action::ZoomOut);
        });
    });
}
