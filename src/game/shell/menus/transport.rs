//! The bar along the bottom of every scene: running, speed, zoom, pictures and help.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Ui},
};

use super::tools::{TRANSPORT_HEIGHT, is_transport_shown};
use crate::game::shell::{
    clock::{FASTER, RUN_OR_STOP, SLOWER, STEP},
    overlay::{HELP, MENU},
    pictures::{BOARD_PICTURE, SCREENSHOT},
    prelude::*,
    quit::QUIT,
    scene::{RESET, SAVE_GIF, STEP_BACK},
    sound::MUTE,
    ui::{painting::fitted, screen_size::FINGER},
    view::{FIT, ZOOM_IN, ZOOM_OUT},
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.run_if(is_transport_shown).in_set(UiOrder::Transport));
}

/// A bar that is narrower than this, in points, leaves out some labels.
const ROOMY: f32 = 1140.0;

fn show(mut screen: Screen, clock: Res<Clock>, scene: Res<State<Scene>>, settings: Res<Settings>) {
    screen.bottom_bar("transport", TRANSPORT_HEIGHT, |ui, actions| {
        if ui.is_small() {
            return small_bar(ui, actions, &clock, **scene, &settings);
        }
        let is_roomy = ui.available_width() > ROOMY;
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.action(actions, icon::LIST, "Menu", &MENU);
        ui.add_space(if is_roomy { 10.0 } else { 0.0 });
        running_buttons(ui, actions, &clock, &scene.abilities, is_roomy);
        ui.at_right(|ui| view_buttons(ui, actions, &scene.abilities, settings.muted, is_roomy));
    });
}

/// The button for the menu, with only its icon.
pub fn menu_button(ui: &mut Ui, actions: &mut Actions) {
    if ui.icon_button(icon::LIST, ("Menu", &MENU)).clicked() {
        actions.run(&MENU);
    }
}

/// One button that runs the board or pauses it.
pub fn run_button(ui: &mut Ui, actions: &mut Actions, clock: &Clock, tip: &str) {
    let (face, name) = if clock.is_paused() { (icon::PLAY, "Run") } else { (icon::PAUSE, "Pause") };
    if ui.icon_button(face, (tip, &RUN_OR_STOP)).named(name).clicked() {
        actions.run(&RUN_OR_STOP);
    }
}

fn small_bar(ui: &mut Ui, actions: &mut Actions, clock: &Clock, scene: Scene, settings: &Settings) {
    ui.spacing_mut().item_spacing.x = 2.0;
    menu_button(ui, actions);
    run_button(ui, actions, clock, RUN_OR_STOP.label);
    ui.action(actions, icon::SKIP_FORWARD, "", &STEP);
    ui.at_right(|ui| {
        more_tools(ui, actions, scene, settings, |_, _| {});
        ui.action(actions, icon::PLUS, "", &FASTER);
        let room = ui.allocate_space(egui::vec2((ui.available_width() - FINGER - 2.0).clamp(0.0, 110.0), FINGER)).1;
        let speed = clock.speed_label();
        ui.describe(
            fitted(ui.painter(), room, egui::Align2::CENTER_CENTER, &speed, bold(14.0), ui.palette().text),
            &speed,
        );
        ui.action(actions, icon::MINUS, "", &SLOWER);
    });
}

/// Shows the button on a small screen for all that the bar there has no room for, after the scene's `own`.
pub fn more_tools(
    ui: &mut Ui,
    actions: &mut Actions,
    scene: Scene,
    settings: &Settings,
    own: impl FnOnce(&mut Ui, &mut Actions),
) {
    let abilities = &scene.abilities;
    ui.folded(icon::DOTS_THREE, "", "More tools", |ui| {
        own(ui, actions);
        let mute = if settings.muted { icon::SPEAKER_SLASH } else { icon::SPEAKER_HIGH };
        for (is_there, icon, action) in [
            (true, icon::ARROW_COUNTER_CLOCKWISE, &RESET),
            (abilities.steps_back, icon::SKIP_BACK, &STEP_BACK),
            (abilities.folds_transport, icon::SKIP_FORWARD, &STEP),
            (true, icon::CORNERS_OUT, &FIT),
            (true, icon::MAGNIFYING_GLASS_PLUS, &ZOOM_IN),
            (true, icon::MAGNIFYING_GLASS_MINUS, &ZOOM_OUT),
            (true, icon::IMAGE, &BOARD_PICTURE),
            (abilities.films, icon::FILM_STRIP, &SAVE_GIF),
            (true, mute, &MUTE),
            (true, icon::QUESTION, &HELP),
        ] {
            if is_there {
                ui.action(actions, icon, "", action);
            }
        }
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
