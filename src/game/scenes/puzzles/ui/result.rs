//! The card at the end of a run: the stars, or what went wrong.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, RichText, Ui, vec2};

use crate::{
    game::{
        platform::today,
        scenes::puzzles::{
            actions::{CONFIRM, COPY_LEVEL, HINT, NEXT_LEVEL, RUN_OR_PLAN},
            state::{Attempt, LevelEditor, Playback},
        },
        shell::{
            links::COPY_LINK,
            prelude::*,
            scene::{SAVE, SAVE_GIF},
            ui::stars::paint_stars,
        },
    },
    life::Area,
    puzzle::{
        campaign::{self, CAMPAIGN},
        daily,
        level::Aim,
        run::Run,
        trial::Failure,
    },
    text::counted,
};

const WIDTH: f32 = 284.0;
const STARS_A_SECOND: f32 = 3.0;

pub fn show(
    mut screen: Screen,
    attempt: Res<Attempt>,
    (playback, editor): (Res<Playback>, Res<LevelEditor>),
    view: Res<View>,
    settings: Res<Settings>,
    time: Res<Time>,
    mut stars_shown: Local<f32>,
) {
    *stars_shown = if playback.is_won() { *stars_shown + time.delta_secs() * STARS_A_SECOND } else { 0.0 };
    if let Some(failure) = playback.failure() {
        let from_middle = view.screen_rect(Area::around(failure.at, 0)).center() - view.stage().center();
        let corner = match screen.context().is_upright() {
            true if from_middle.y < 0.0 => Align2::CENTER_BOTTOM,
            true => Align2::CENTER_TOP,
            false if from_middle.x < 0.0 => Align2::RIGHT_TOP,
            false => Align2::LEFT_TOP,
        };
        let width = if screen.context().is_small() { 250.0 } else { 220.0 };
        screen.card("failure", corner, width, |ui, actions| {
            failed(ui, actions, failure, playback.run(), attempt.shows_hint)
        });
    } else if playback.is_won() && attempt.is_draft() {
        screen.card("draft solved", Align2::CENTER_CENTER, WIDTH + 110.0, |ui, actions| {
            draft_solved(ui, actions, &attempt, editor.level().par())
        });
    } else if playback.is_won() {
        let stars_shown = if settings.reduced_motion { f32::INFINITY } else { *stars_shown };
        screen.card("solved", Align2::CENTER_CENTER, WIDTH, |ui, actions| solved(ui, actions, &attempt, stars_shown));
    }
}

fn failed(ui: &mut Ui, actions: &mut Actions, failure: Failure, run: &Run, shows_hint: bool) {
    let what = match failure.goal.aim {
        _ if run.is_late => "Time ran out",
        Aim::Protect => "A core was hit",
        Aim::Destroy => "A target still stands",
        Aim::Clear => "Litter was left",
    };
    ui.say(what);
    ui.label(RichText::new(what).font(bold(17.0)));
    ui.note(if run.is_late { "It would have hit later. Find a shorter way." } else { "Drag the timeline to see why." });
    // A small screen has no panel with the hint in sight.
    let offers_hint = ui.is_small() && !run.level.hint.is_empty();
    if offers_hint && shows_hint {
        ui.label(&run.level.hint);
    }
    ui.row(|ui| {
        ui.action(actions, icon::ARROW_U_UP_LEFT, "Back to planning", &RUN_OR_PLAN);
        if offers_hint && !shows_hint {
            ui.action(actions, icon::LIGHTBULB, "Hint", &HINT);
        }
    });
}

fn solved(ui: &mut Ui, actions: &mut Actions, attempt: &Attempt, stars_shown: f32) {
    let (level, used) = (attempt.level(), attempt.pieces().len());
    let against_par = match used.abs_diff(level.par()) {
        0 => "That is par.".to_owned(),
        by if used < level.par() => format!("That is {by} under par!"),
        _ => format!("It can be done with {}.", level.par()),
    };
    ui.vertical_centered(|ui| {
        ui.say("Solved");
        ui.heading("Solved");
        let room = ui.allocate_space(vec2(170.0, 54.0)).1;
        paint_stars(ui.painter(), room, stars_shown.min(level.stars(used) as f32));
        ui.label(format!("You used {}. {against_par}", counted(used as u64, "piece")));
        if level.id == daily::id_for(today()) {
            ui.note("There is a new one tomorrow.");
        }
    });
    ui.add_space(6.0);
    ui.row(|ui| {
        let has_next = campaign::index_of(level).is_some_and(|index| index + 1 < CAMPAIGN.len());
        if ui.primary(if has_next { "Next level" } else { "All levels" }, ("Go on", &CONFIRM)).clicked() {
            actions.run(&NEXT_LEVEL);
        }
        ui.action(actions, icon::ARROW_U_UP_LEFT, if used > level.par() { "Improve" } else { "Go back" }, &RUN_OR_PLAN);
        ui.action(actions, icon::FILM_STRIP, "GIF", &SAVE_GIF);
    });
}

fn draft_solved(ui: &mut Ui, actions: &mut Actions, attempt: &Attempt, par: usize) {
    ui.heading("It can be solved");
    ui.label(if par < attempt.pieces().len() {
        format!("Your earlier solution has fewer pieces, so it stays in the level, and the par stays {par}.")
    } else {
        format!("Your solution goes into the level, and makes its par {par}.")
    });
    ui.add_space(6.0);
    ui.row(|ui| {
        if ui.primary("Save the level", &SAVE).clicked() {
            actions.run(&SAVE);
        }
        ui.action(actions, icon::LINK, "Link", &COPY_LINK);
        ui.action(actions, icon::COPY, "Copy", &COPY_LEVEL);
        ui.action(actions, icon::ARROW_U_UP_LEFT, "Improve", &RUN_OR_PLAN);
    });
}
