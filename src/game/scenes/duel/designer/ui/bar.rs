//! The bar over the designer: the design's emblem and name, undo, and its files.

use bevy::prelude::*;
use bevy_egui::egui::{Id, Ui, vec2};
use strum::VariantArray;

use crate::{
    duel::design::{Design, Emblem, LONGEST_NAME},
    game::{
        scenes::duel::{
            designer::{DESIGNER, workbench::Workbench},
            designs::KeptDesign,
            emblems,
        },
        shell::{
            clock::{FASTER, RUN_OR_STOP, SLOWER},
            editing::form,
            gallery::GalleryItem,
            links::share_button,
            menus::transport::{menu_button, more_tools},
            prelude::*,
            scene::{REDO, SAVE, UNDO},
            ui::screen_size::FINGER,
        },
    },
};

const NAME_WIDTH: f32 = 190.0;

pub fn show(mut screen: Screen, mut bench: ResMut<Workbench>, settings: Res<Settings>) {
    screen.top_bar("designer", 44.0, |ui, actions| {
        let [can_undo, can_redo] = bench.can_undo_and_redo();
        let history = [(icon::ARROW_U_UP_LEFT, &UNDO, can_undo), (icon::ARROW_U_UP_RIGHT, &REDO, can_redo)];
        ui.spacing_mut().item_spacing.x = if ui.is_small() { 2.0 } else { 6.0 };
        ui.is_small().then(|| menu_button(ui, actions));
        emblem(ui, &mut bench);
        let (shown, folded) = history.split_at(if ui.is_small() { 1 } else { 2 });
        let width = (ui.available_width() - 2.0 * (FINGER + 3.0)).clamp(0.0, NAME_WIDTH);
        ui.allocate_ui(vec2(width, ui.target(28.0)), |ui| name(ui, &mut bench));
        ui.action_group(actions, shown);
        ui.at_right(|ui| match ui.is_small() {
            true => more_tools(ui, actions, DESIGNER, &settings, |ui, actions| {
                files(ui, actions);
                ui.action_group(actions, folded);
                for (face, action) in [(icon::PAUSE, &RUN_OR_STOP), (icon::PLUS, &FASTER), (icon::MINUS, &SLOWER)] {
                    ui.action(actions, face, "", action);
                }
            }),
            false => files(ui, actions),
        });
    });
}

fn emblem(ui: &mut Ui, bench: &mut Workbench) {
    let design = bench.design().clone();
    ui.drop_down(emblems::of_design(design.emblem), "", "Choose its emblem", |ui| {
        for row in Emblem::VARIANTS.chunks(6) {
            ui.horizontal(|ui| {
                for &emblem in row {
                    if ui.tool(emblems::of_design(emblem), "", emblem == design.emblem, <&str>::from(emblem)).clicked()
                    {
                        bench.change(Design { emblem, ..(*design).clone() });
                        ui.close();
                    }
                }
            });
        }
    });
}

/// What is being typed is remembered apart from the name, as it may be empty for a moment.
fn name(ui: &mut Ui, bench: &mut Workbench) {
    let id = Id::new("typed name");
    let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| bench.design().name.clone());
    let field = form::words(ui, "Name", &mut text, LONGEST_NAME);
    if field.gained_focus() {
        bench.begin_edit();
    }
    if field.changed() {
        let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
        bench.go_on_changing(Design { name, ..(**bench.design()).clone() });
    }
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
    }
}

fn files(ui: &mut Ui, actions: &mut Actions) {
    for (face, label, tip, card) in [
        (icon::FILE_PLUS, "New or copy", "Start afresh, or from one of the game's own AIs", Overlay::NewDesign),
        (icon::STACK, KeptDesign::TITLE, "All that you have made or opened", KeptDesign::CARD),
        (icon::CLOCK_COUNTER_CLOCKWISE, "Versions", "Go back to an earlier version", Overlay::DesignVersions),
    ] {
        ui.tool(face, label, false, tip).clicked().then(|| actions.trigger(Show(card)));
    }
    share_button(ui, actions, "Link");
    ui.action(actions, icon::FLOPPY_DISK, "Save", &SAVE);
}
