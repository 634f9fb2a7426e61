//! The ant's side panel, its progress, and the marks on its board.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, StrokeKind},
};

use super::{
    ANT,
    form::{AntForm, RunPlan},
    run::{AntRun, Restart},
};
use crate::{
    game::shell::{cells::grid_lines::grid_lines, pointer::by_device, prelude::*, quit::QUIT, ui::painting::tag},
    life::Area,
    text::{counted, grouped},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (show_panel.in_set(UiOrder::Panels), show_progress.in_set(UiOrder::Strips), mark_board.in_set(UiOrder::Marks))
            .in_set(ANT),
    );
}

/// The least cell size that gets grid lines, in pixels. The first board has this size in the smallest window.
const SMALLEST_RULED: f64 = 4.0;

fn show_panel(mut screen: Screen, mut form: ResMut<AntForm>, run: Res<AntRun>) {
    screen.side_panel(Sheet { name: "The form", summary: "", starts_open: true }, |ui, actions| {
        ui.horizontal(|ui| {
            ui.heading(ANT.title);
            if ui.at_right(|ui| ui.primary("Start", "Build the board from this form, and run")).clicked() {
                actions.trigger(Restart { runs: true });
            }
        });
        ui.note(run.plan().board.rule.explanation());
        ui.add_space(2.0);
        form.show(ui);
        ui.note(format!("{} the board to add another ant.", by_device(ui, "Click", "Tap")));
    });
}

fn show_progress(mut screen: Screen, run: Res<AntRun>, form: Res<AntForm>, mut was_finished: Local<bool>) {
    if run.plan() == RunPlan::showpiece() {
        let hint = "This is the ant LLRR, which grows in symmetry. Press Start to run the one in the form.";
        screen.banner("differs", |ui, _| _ = ui.label(hint));
    } else if form.read() != Some(run.plan()) {
        screen.banner("differs", |ui, _| ui.problem("The form differs from this run. Press Start to use it."));
    }
    *was_finished &= run.steps_left() == 0;
    screen.bottom_bar("progress", 40.0, |ui, actions| {
        let colony = run.colony();
        let coloured = counted(
            colony.coloured_cells(),
            if colony.setup().rule.colours() == 2 { "filled cell" } else { "coloured cell" },
        );
        if run.steps_left() == 0 {
            let news = format!("Finished after {}, with {coloured}.", counted(run.plan().steps, "step"));
            // This is a layer of its own, as a card is, so that Esc still opens the menu while it has the keyboard.
            let area =
                egui::Area::new("ending".into()).pivot(Align2::LEFT_CENTER).fixed_pos(ui.max_rect().left_center());
            let width = ui.available_width();
            area.show(ui, |ui| {
                ui.set_width(width);
                ui.horizontal(|ui| show_ending(ui, actions, &news, &mut was_finished))
            });
            return;
        }
        let step = format!("Step {} of {}", grouped(colony.steps()), grouped(run.plan().steps));
        let text = if ui.is_small() { step } else { format!("{step}  ·  {coloured}") };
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
    grid_lines(&painter, &view, run.area(), palette.faded(palette.line, 0.5), SMALLEST_RULED);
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

/// Play again takes the keyboard once, unless a field has it, so that Enter presses it.
fn show_ending(ui: &mut egui::Ui, actions: &mut Actions, news: &str, has_appeared: &mut bool) {
    let again = ui.primary("Play again", "Run again, from the form");
    if !ui.is_sizing_pass() && !std::mem::replace(has_appeared, true) {
        ui.focus_by_default(&again);
    }
    if again.clicked() {
        actions.trigger(Restart { runs: true });
    }
    if !ui.is_small() && ui.plain_button("Quit", &QUIT).clicked() {
        actions.run(&QUIT);
    }
    ui.add(egui::Label::new(news).wrap());
}
