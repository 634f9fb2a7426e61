//! Quit and the close button. They ask first if something would be lost. However else the game ends, the store and the
//! jobs finish as they are dropped.

use bevy::{prelude::*, window::WindowCloseRequested};
use bevy_egui::egui;

use super::{action::Shortcut, overlay::CLOSE, prelude::*, unsaved};
use crate::game::{
    platform::IS_BROWSER,
    schedule::{Input, Keep, KeepStage, Listen},
};

pub fn plugin(app: &mut App) {
    app.add_observer(quit)
        .add_observer(stay_if_saving_fails.run_if(in_state(Overlay::FinishingSave)))
        .add_overlay(Overlay::FinishingSave, show_card);
    app.add_overlay(Overlay::ConfirmQuit, show_unsaved_card).add_overlay(Overlay::ConfirmStopHosting, show_guests_card);
    app.add_systems(
        Keep,
        exit_if_saved.run_if(resource_exists::<Quitting>).after(KeepStage::Save).before(KeepStage::Pace),
    );
    app.add_systems(
        Listen,
        answer_close_button.run_if(on_message::<WindowCloseRequested>).after(Input::Requests).before(Input::Actions),
    );
}

pub static QUIT: Action = if IS_BROWSER {
    Action::new("Leave for the main menu", &[], |world| world.trigger(Go(MAIN_MENU)))
} else {
    Action::new("Close the game", &[Shortcut::Command("Q")], |world| world.trigger(Quit))
};

static EXIT: Action = Action::new("Quit without asking", &[], |world| _ = world.write_message(AppExit::Success));

#[derive(Event)]
struct Quit;

/// Present while closing the game would end it for other people too.
#[derive(Resource)]
pub struct HasGuests;

/// The user has asked to quit in this frame.
#[derive(Resource)]
struct Quitting;

fn answer_close_button(mut actions: ResMut<Actions>) {
    actions.run(&QUIT);
}

/// Quits, unless there are guests or a long save is under way, and the user has not yet been asked about that.
fn quit(
    _: On<Quit>,
    mut commands: Commands,
    jobs: Query<&Job>,
    overlay: Res<State<Overlay>>,
    guests: Option<Res<HasGuests>>,
) {
    if guests.is_some() && !matches!(**overlay, Overlay::ConfirmStopHosting | Overlay::FinishingSave) {
        commands.trigger(Show(Overlay::ConfirmStopHosting));
    } else if jobs.iter().any(Job::would_be_cut_short) && **overlay != Overlay::FinishingSave {
        commands.trigger(Show(Overlay::FinishingSave));
    } else {
        commands.insert_resource(Quitting);
    }
}

/// Exits if everything is saved, and otherwise asks. It runs after this frame's changes have reached the store.
fn exit_if_saved(mut commands: Commands, mut actions: ResMut<Actions>, store: Res<Store>) {
    commands.remove_resource::<Quitting>();
    if store.flush() {
        actions.run(&EXIT);
    } else {
        actions.trigger(Show(Overlay::ConfirmQuit));
    }
}

fn show_unsaved_card(mut screen: Screen, store: Res<Store>) {
    screen.overlay("Quit without saving?", 520.0, |ui, actions| {
        unsaved::explain(ui, &store);
        ui.row(|ui| {
            let is_saved = unsaved::offer_remedies(ui, actions, &store);
            if ui.plain_button("Quit anyway", "Close the game, and lose these changes").clicked() || is_saved {
                actions.run(&EXIT);
            }
            if ui.plain_button("Stay", ("Go back to the game", &CLOSE)).clicked() {
                actions.run(&CLOSE);
            }
        });
    });
}

fn show_guests_card(mut screen: Screen) {
    screen.overlay("Others are in your room", 420.0, |ui, actions| {
        ui.note("You are hosting, so closing the game ends it for them too. Results that you have not saved are lost.");
        ui.row(|ui| {
            if ui.confirm("Stay", "Go back to the game", Some(())).is_some() {
                actions.run(&CLOSE);
            }
            if ui.plain_button("Quit anyway", "Close the game and its room").clicked() {
                actions.run(&QUIT);
            }
        });
    });
}

fn stay_if_saving_fails(notice: On<Notice>, mut commands: Commands) {
    if notice.is_problem {
        commands.trigger(Show(Overlay::None));
    }
}

fn show_card(mut screen: Screen, jobs: Query<&Job>) {
    screen.overlay("Closing once this is saved", 420.0, |ui, actions| {
        let saving: Vec<_> = jobs.iter().filter(|job| job.would_be_cut_short()).collect();
        for job in &saving {
            ui.label(job.label());
            ui.add(egui::ProgressBar::new(job.progress().unwrap_or_default()).desired_height(10.0));
        }
        ui.note("If you close now, the GIF ends at the frame that it has reached.");
        ui.row(|ui| {
            if ui.confirm("Close now", "Save the frames so far, and close", Some(())).is_some() || saving.is_empty() {
                actions.run(&QUIT);
            }
            if ui.plain_button("Stay", ("Go back to the game, while the saving goes on", &CLOSE)).clicked() {
                actions.run(&CLOSE);
            }
        });
    });
}
