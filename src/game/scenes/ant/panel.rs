//! The ant's side panel, its progress, and its cards.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, StrokeKind},
};

use super::{
    ANT,
    form::AntForm,
    run::{AntRun, Restart},
};
use crate::{
    game::shell::{cells::grid_lines::grid_lines, prelude::*, quit::QUIT, ui::painting::tag},
    life::Area,
    text::{counted, grouped},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (
            show_panel.in_set(UiOrder::Panels),
            show_progress.in_set(UiOrder::Strips),
            mark_board.in_set(UiOrder::Marks),
            show_ending.run_if(in_state(Overlay::None)).in_set(UiOrder::Cards),
        )
            .in_set(ANT),
    );
}

/// A grey that shows on white and on black, which are the board's colours in every palette.
const GRID_COLOUR: egui::Color32 = egui::Color32::from_rgb(168, 171, 176);
/// The least cell size that gets grid lines, in pixels. The first board has this size in the smallest window.
const SMALLEST_RULED: f64 = 4.0;

fn show_panel(mut screen: Screen, mut form: ResMut<AntForm>, run: Res<AntRun>) {
    screen.side_panel("ant", |ui, actions| {
        ui.horizontal(|ui| {
            ui.heading(ANT.title);
            if ui.at_right(|ui| ui.primary("Start", "Build the board from this form, and run")).clicked() {
                actions.trigger(Restart { runs: true });
            }
        });
        ui.note(run.plan().board.rule.explanation());
        ui.add_space(2.0);
        form.show(ui);
        ui.note("Click the board to add another ant.");
    });
}

fn show_progress(mut screen: Screen, run: Res<AntRun>, form: Res<AntForm>) {
    if form.read() != Some(run.plan()) {
        screen.top_bar("differs", 30.0, |ui, _| ui.problem("The form differs from this run. Press Start to use it."));
    }
    screen.bottom_bar("progress", 40.0, |ui, _| {
        let colony = run.colony();
        let coloured = counted(
            colony.coloured_cells(),
            if colony.setup().rule.colours() == 2 { "black cell" } else { "coloured cell" },
        );
        let text = format!("Step {} of {}  ·  {coloured}", grouped(colony.steps()), grouped(run.plan().steps));
        let done = colony.steps() as f32 / run.plan().steps as f32;
        ui.add(
            egui::ProgressBar::new(done)
                .text(egui::RichText::new(text).color(ui.palette().text))
                .desired_height(26.0)
                .corner_radius(6),
        );
    });
}

fn mark_board(mut screen: Screen, run: Res<AntRun>, view: Res<View>) {
    let (painter, palette) = (screen.painter(), screen.context().palette());
    grid_lines(&painter, &view, run.area(), GRID_COLOUR, SMALLEST_RULED);
    painter.rect_stroke(view.screen_rect(run.area()), 0, (1.0, palette.line), StrokeKind::Outside);
    let Some(highway) = run.highway() else { return };
    let ring = view.screen_rect(Area::around(highway.seen_at.cell(), 6));
    painter.circle_stroke(ring.center(), ring.width() / 2.0, (2.5, palette.teams.right));
    let text = format!(
        "A highway! From step {}, the same\n{} steps repeat over and over.",
        grouped(highway.start),
        highway.period
    );
    tag(&painter, ring.left_top(), Align2::RIGHT_BOTTOM, text, palette.text);
}

/// Shows the card for a finished run. It takes the keyboard unless a field has it, so that Enter plays again.
fn show_ending(mut screen: Screen, run: Res<AntRun>, mut has_appeared: Local<bool>) {
    *has_appeared &= run.steps_left() == 0;
    if run.steps_left() > 0 {
        return;
    }
    screen.card("ending", Align2::RIGHT_BOTTOM, 230.0, |ui, actions| {
        ui.label(format!("Finished after {}.", counted(run.plan().steps, "step")));
        ui.horizontal(|ui| {
            let again = ui.primary("Play again", "Run again, from the form");
            if !ui.is_sizing_pass() && !std::mem::replace(&mut *has_appeared, true) {
                ui.focus_by_default(&again);
            }
            if again.clicked() {
                actions.trigger(Restart { runs: true });
            }
            if ui.plain_button("Quit", &QUIT).clicked() {
                actions.run(&QUIT);
            }
        });
    });
}
