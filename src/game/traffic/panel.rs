//! The traffic scene's side panel: density, slowdown, and the plot of flow against density.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Ui},
};
use egui_plot::{Line, Points};

use super::run::{LENGTH, Traffic, TrafficCommand};
use crate::{
    game::{
        Layout,
        scene::Scene,
        ui::{Screen, Themed, Tipped, Widgets, plot},
    },
    text::grouped,
    traffic::ideal_flow,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.run_if(in_state(Scene::Traffic)).in_set(Layout::Panels));
}

fn show(mut screen: Screen, traffic: Res<Traffic>, mut commands: MessageWriter<TrafficCommand>) {
    screen.side_panel("traffic", |ui, _| {
        ui.heading(Scene::Traffic.title());
        ui.note(Scene::Traffic.explanation());
        let cars = percent_slider(ui, "Density", traffic.road().car_count(), "How much of the road has cars on it");
        commands.write_batch(cars.map(TrafficCommand::SetCars));
        let tip =
            "The chance that a free car dawdles for a step. Try 10% at a density of 35%, and jams form from nothing";
        let slowdown = percent_slider(ui, "Random slowdown", (traffic.slowdown() * 100.0).round() as usize, tip);
        commands.write_batch(slowdown.map(|percent| TrafficCommand::SetSlowdown(percent as f64 / 100.0)));

        let flow = traffic.flow().map_or("measuring…".to_owned(), |flow| format!("{flow:.3}"));
        ui.figures(&[("Step", grouped(traffic.steps())), ("Flow", flow)]);
        ui.horizontal(|ui| {
            ui.label("Flow against density");
            ui.at_right(|ui| {
                if ui.primary("Sweep", "Measure the flow at every density").clicked() {
                    commands.write(TrafficCommand::Sweep);
                }
            });
        });
        show_plot(ui, &traffic);
        ui.note("Flow is moves per cell per step. The line is the theory, and the dots are measured.");
    });
}

/// Returns the new value, if it was moved.
fn percent_slider(ui: &mut Ui, name: &str, percent: usize, tip: &str) -> Option<usize> {
    let mut value = percent;
    ui.caption(&format!("{name}: {percent}%"));
    ui.spacing_mut().slider_width = ui.available_width();
    let height = std::mem::replace(&mut ui.spacing_mut().interact_size.y, 20.0);
    ui.add(egui::Slider::new(&mut value, 0..=100).show_value(false).smart_aim(false)).named(name).tip(tip);
    ui.spacing_mut().interact_size.y = height;
    (value != percent).then_some(value)
}

fn show_plot(ui: &mut Ui, traffic: &Traffic) {
    let palette = ui.palette();
    let point = |cars: usize, flow: f64| [cars as f64 / LENGTH as f64, flow];
    let theory: Vec<_> =
        (0..=LENGTH).map(|cars| point(cars, ideal_flow(cars as f64 / LENGTH as f64, traffic.slowdown()))).collect();
    let measured: Vec<_> = traffic.measured().iter().map(|(&cars, &flow)| point(cars, flow)).collect();
    let now = Vec::from_iter(traffic.flow().map(|flow| point(traffic.road().car_count(), flow)));
    let quarters = |last: u8| {
        move |_| (0..=last).map(|index| egui_plot::GridMark { value: f64::from(index) / 4.0, step_size: 1.0 }).collect()
    };
    let plot = plot("flow", (ui.clip_rect().height() - 430.0).clamp(110.0, 220.0))
        .default_x_bounds(-0.06, 1.06)
        .default_y_bounds(-0.04, 0.56);
    let label = |mark: egui_plot::GridMark, _: &_| mark.value.to_string();
    let plot = plot
        .x_grid_spacer(quarters(4))
        .y_grid_spacer(quarters(2))
        .x_axis_formatter(label)
        .y_axis_formatter(label)
        .grid_color(palette.line);
    plot.show(ui, |plot| {
        plot.line(Line::new("Theory", theory).color(palette.faint).width(1.5));
        plot.points(Points::new("Measured", measured).color(palette.accent).radius(2.2));
        plot.points(Points::new("This road", now).color(palette.warning).radius(4.5));
    });
}
