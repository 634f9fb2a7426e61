//! The bar along the bottom of every scene: running, speed, zoom, pictures and help.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Ui},
};

use super::tools::{TRANSPORT_HEIGHT, are_tools_shown};
use crate::game::shell::{
    clock::{FASTER, RUN_OR_STOP, SLOWER, STEP},
    overlay::{HELP, MENU},
    pictures::{BOARD_PICTURE, SCREENSHOT},
    prelude::*,
    quit::QUIT,
    scene::{RESET, SAVE_GIF, STEP_BACK},
    sound::MUTE,
    view::{FIT, ZOOM_IN, ZOOM_OUT},
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.run_if(are_tools_shown).in_set(UiOrder::Transport));
}

/// A bar that is narrower than this, in points, leaves out some labels.
const ROOMY: f32 = 1140.0;

fn show(mut screen: Screen, clock: Res<Clock>, scene: Res<State<Scene>>, settings: Res<Settings>) {
    screen.bottom_bar("transport", TRANSPORT_HEIGHT, |ui, actions| {
        let is_roomy = ui.available_width() > ROOMY;
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.action(actions, icon::LIST, "Menu", &MENU);
        ui.add_space(if is_roomy { 10.0 } else { 0.0 });
        running_buttons(ui, actions, &clock, &scene.abilities, is_roomy);
        ui.at_right(|ui| view_buttons(ui, actions, &scene.abilities, settings.muted, is_roomy));
    });
}

fn running_buttons(ui: &mut Ui, actions: &mut Actions, clock: &Clock, abilities: &Abilities, is_roomy: bool) {
    if ui.tool(icon::PLAY, "Run", !clock.is_paused(), &RUN_OR_STOP).clicked() {
        actions.trigger(ClockCommand::Run);
    }
    let stop = if abilities.has_stop_and_exit { "Stop" } else { "Pause" };
    if ui.tool(icon::PAUSE, stop, clock.is_paused(), &RUN_OR_STOP).clicked() {
        actions.trigger(ClockCommand::Stop);
    }
    if abilities.steps_back {
        ui.action(actions, icon::SKIP_BACK, if is_roomy { "Back" } else { "" }, &STEP_BACK);
    }
    ui.action(actions, icon::SKIP_FORWARD, "Step", &STEP);
    ui.action(actions, icon::ARROW_COUNTER_CLOCKWISE, "Reset", &RESET);
    ui.add_space(if is_roomy { 10.0 } else { 0.0 });
    ui.action(actions, icon::MINUS, "", &SLOWER);
    let speed = egui::Label::new(egui::RichText::new(clock.speed_label()).font(bold(14.0)));
    ui.add_sized([126.0, 30.0], speed).on_hover_text("How many generations, or steps, run in a second");
    ui.action(actions, icon::PLUS, "", &FASTER);
}

/// Adds the buttons for help, sound, pictures and zoom, from right to left.
fn view_buttons(ui: &mut Ui, actions: &mut Actions, abilities: &Abilities, is_muted: bool, is_roomy: bool) {
    let optional = |label| if is_roomy { label } else { "" };
    if abilities.has_stop_and_exit {
        ui.action(actions, icon::SIGN_OUT, "Exit", &QUIT);
    }
    ui.action(actions, icon::QUESTION, optional("Help"), &HELP);
    ui.action(actions, if is_muted { icon::SPEAKER_SLASH } else { icon::SPEAKER_HIGH }, "", &MUTE);
    if abilities.films {
        ui.action(actions, icon::FILM_STRIP, "", &SAVE_GIF);
    }
    ui.action(actions, icon::IMAGE, "", &BOARD_PICTURE);
    ui.action(actions, icon::CAMERA, "", &SCREENSHOT);
    ui.add_space(if is_roomy { 10.0 } else { 0.0 });
    ui.action(actions, icon::CORNERS_OUT, optional("Fit"), &FIT);
    ui.action(actions, icon::MAGNIFYING_GLASS_PLUS, "", &ZOOM_IN);
    ui.action(actions, icon::MAGNIFYING_GLASS_MINUS, "", &ZOOM_OUT);
}
