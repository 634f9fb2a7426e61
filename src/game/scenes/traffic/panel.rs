//! The traffic scene's side panel: density, slowdown, and the plot of flow against density.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{
    TRAFFIC,
    measurements::{MeasureCommand, Measurements},
    run::{RoadCommand, Traffic},
};
use crate::{
    game::shell::{chart::Chart, prelude::*},
    text::grouped,
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(TRAFFIC).in_set(UiOrder::Panels));
}

fn show(mut screen: Screen, traffic: Res<Traffic>, measurements: Res<Measurements>, chart: Res<Chart>) {
    screen.side_panel(Sheet { name: "Density and flow", summary: "", starts_open: true }, |ui, actions| {
        ui.heading(TRAFFIC.title);
        ui.note(TRAFFIC.explanation);
        if let Some(cars) =
            ui.percent_slider("Density", traffic.road().car_count(), "How much of the road has cars on it")
        {
            actions.trigger(RoadCommand::SetCars(cars));
        }
        let tip =
            "The chance that a free car dawdles for a step. Try 10% at a density of 35%, and jams form from nothing";
        if let Some(slowdown) = ui.percent_slider("Random slowdown", traffic.slowdown_percent(), tip) {
            actions.trigger(RoadCommand::SetSlowdown(slowdown));
        }

        let flow = traffic.flow().map_or("measuring…".to_owned(), |flow| format!("{flow:.3}"));
        ui.figures(&[("Step", grouped(traffic.steps())), ("Flow", flow)]);
        ui.horizontal(|ui| {
            ui.label(chart.title);
            ui.at_right(|ui| {
                if ui.primary("Sweep", "Measure the flow at every density. Earlier sweeps stay, to compare").clicked() {
                    actions.trigger(MeasureCommand::Sweep);
                }
                if measurements.has_earlier_sweeps()
                    && ui.icon_button(icon::TRASH, "Forget the earlier sweeps").clicked()
                {
                    actions.trigger(MeasureCommand::ForgetEarlier);
                }
            });
        });
        chart.show_small(ui, actions, (ui.clip_rect().height() - 450.0).clamp(110.0, 220.0));
        ui.note("Flow is moves per cell per step.");
    });
}
