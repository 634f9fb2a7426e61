//! The ant's side panel, its progress, and its cards.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, StrokeKind},
};

use super::{
    form::Form,
    walk::{StartRun, Walk},
};
use crate::{
    ant::Colony,
    film::film_ant,
    game::{
        Layout,
        action::Action,
        dialogs::SaveAs,
        scene::{Overlay, Scene},
        ui::{Screen, Themed, Widgets, tag},
        view::View,
    },
    life::{Area, Cell},
    text::{counted, grouped, whole_number},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (
            show_panel.in_set(Layout::Panels),
            show_progress.in_set(Layout::Strips),
            point_out_highway.in_set(Layout::Marks),
            show_ending.run_if(in_state(Overlay::None)).in_set(Layout::Cards),
            show_film_card.run_if(in_state(Overlay::Film)).in_set(Layout::Cards),
        )
            .run_if(in_state(Scene::Ant)),
    );
}

/// A longer film would take too long to make.
const MOST_FILMED_STEPS: u64 = 100_000_000;

fn show_panel(mut screen: Screen, mut form: ResMut<Form>, mut starts: MessageWriter<StartRun>) {
    screen.side_panel("ant", |ui, _| {
        ui.horizontal(|ui| {
            ui.heading(Scene::Ant.title());
            ui.at_right(|ui| {
                if ui.primary("Start", "Build the board from this form, and run").clicked() {
                    starts.write(StartRun);
                }
            });
        });
        ui.note(Scene::Ant.explanation());
        ui.add_space(2.0);
        form.show(ui);
        ui.note("Click the board to add another ant.");
    });
}

fn show_progress(mut screen: Screen, walk: Res<Walk>) {
    screen.bottom_bar("progress", 40.0, |ui, _| {
        let colony = walk.colony();
        let coloured = counted(
            colony.coloured_cells(),
            if colony.setup().rule.colours() == 2 { "black cell" } else { "coloured cell" },
        );
        let text = format!("Step {} of {}  ·  {coloured}", grouped(colony.steps()), grouped(walk.last_step()));
        let done = colony.steps() as f32 / walk.last_step() as f32;
        ui.add(
            egui::ProgressBar::new(done)
                .text(egui::RichText::new(text).color(ui.palette().text))
                .desired_height(26.0)
                .corner_radius(6),
        );
    });
}

fn point_out_highway(mut screen: Screen, walk: Res<Walk>, view: Res<View>) {
    let (painter, palette) = (screen.painter(), screen.context().palette());
    painter.rect_stroke(view.screen_rect(walk.area()), 0, (1.0, palette.line), StrokeKind::Outside);
    let Some(highway) = walk.highway() else { return };
    let ring = view.screen_rect(Area::around(Cell::new(highway.seen_at.column(), highway.seen_at.row()), 6));
    painter.circle_stroke(ring.center(), ring.width() / 2.0, (2.5, palette.teams.right));
    let text =
        format!("A highway! From step {}, the same\n{} steps repeat for ever.", grouped(highway.start), highway.period);
    tag(&painter, ring.left_top(), Align2::RIGHT_BOTTOM, text, palette.text);
}

fn show_ending(mut screen: Screen, walk: Res<Walk>, mut starts: MessageWriter<StartRun>) {
    if walk.steps_left() > 0 {
        return;
    }
    screen.card("ending", Align2::RIGHT_BOTTOM, 230.0, |ui, actions| {
        ui.label(format!("Finished after {}.", counted(walk.last_step(), "step")));
        ui.horizontal(|ui| {
            if ui.primary("Play again", "Run again, from the form").clicked() {
                starts.write(StartRun);
            }
            if ui.push("Quit", Action::Quit).clicked() {
                actions.write(Action::Quit);
            }
        });
    });
}

fn show_film_card(
    mut screen: Screen,
    mut saves: MessageWriter<SaveAs>,
    walk: Res<Walk>,
    mut typed: Local<Option<String>>,
) {
    screen.overlay("Save a GIF", 340.0, |ui, _| {
        let is_over = walk.steps_left() == 0;
        ui.note(if is_over { "It starts from the first step, with one ant." } else { "It starts from this step." });
        let typed = typed.get_or_insert_with(|| grouped(walk.last_step().min(MOST_FILMED_STEPS)));
        let parse = |text: &str| whole_number(text, 1..=MOST_FILMED_STEPS);
        ui.field("Steps", typed, "How long the GIF runs", parse);
        if let Some(steps) = ui.confirm("Save the GIF", "Choose where the GIF goes", parse(typed).ok()) {
            let colony = if is_over { Colony::new(*walk.colony().setup()) } else { walk.colony().clone() };
            saves.write(SaveAs::gif("ant.gif", move |file, progress| film_ant(colony.clone(), steps, file, progress)));
        }
    });
}
