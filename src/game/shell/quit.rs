//! Quit and the close button. Saving needs nothing from here: the store and the jobs finish as they are dropped.

use bevy::{prelude::*, window::WindowCloseRequested};
use bevy_egui::egui;

use super::{
    action::{Action, Actions, Shortcut},
    overlay::{AddOverlay, CLOSE, Overlay, Show},
    scene::{Go, MAIN_MENU},
    ui::{screen::Screen, widgets::Widgets},
};
use crate::game::{
    platform::{IS_BROWSER, jobs::Job, notice::Notice},
    schedule::{Input, Listen},
};

pub fn plugin(app: &mut App) {
    app.add_observer(quit).add_observer(stay_if_it_failed.run_if(in_state(CLOSING))).add_overlay(CLOSING, show_card);
    app.add_systems(
        Listen,
        answer_close_button.run_if(on_message::<WindowCloseRequested>).after(Input::Requests).before(Input::Actions),
    );
}

const CLOSING: Overlay = Overlay("closing");

pub static QUIT: Action = if IS_BROWSER {
    Action::new("Leave for the main menu", &[], |world| world.trigger(Go(MAIN_MENU)))
} else {
    Action::new("Close the game", &[Shortcut::Command("Q")], |world| world.trigger(Quit))
};

#[derive(Event)]
struct Quit;

fn answer_close_button(mut actions: ResMut<Actions>) {
    actions.run(&QUIT);
}

/// The first time, it offers to wait for a long save.
fn quit(_: On<Quit>, mut commands: Commands, jobs: Query<&Job>, overlay: Res<State<Overlay>>) {
    if jobs.iter().any(Job::would_be_cut_short) && **overlay != CLOSING {
        commands.trigger(Show(CLOSING));
    } else {
        commands.write_message(AppExit::Success);
    }
}

fn stay_if_it_failed(notice: On<Notice>, mut commands: Commands) {
    if notice.is_problem {
        commands.trigger(Show(Overlay::NONE));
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
        ui.horizontal(|ui| {
            if ui.confirm("Close now", "Save the frames so far, and close", Some(())).is_some() || saving.is_empty() {
                actions.run(&QUIT);
            }
            if ui.plain_button("Stay", ("Go back to the game, while the saving goes on", &CLOSE)).clicked() {
                actions.run(&CLOSE);
            }
        });
    });
}
