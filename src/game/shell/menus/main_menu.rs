//! The main menu: a few large buttons, beside a duel.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Ui, vec2},
};

use super::{
    large_button::{LARGE_BUTTON, large_button},
    today::{Dailies, TODAY},
};
use crate::{
    game::shell::{overlay::MENU, prelude::*, scene::SceneList, ui::painting::paint_shape},
    pattern::library,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<ContinueOffer>().init_resource::<MenuHints>();
    app.add_observer(|advice: On<Advice>, mut all: ResMut<MenuHints>| {
        _ = all.0.insert(advice.label, advice.text.clone())
    });
    let is_uncovered = in_state(MAIN_MENU).and_then(in_state(Overlay::None));
    app.add_systems(EguiPrimaryContextPass, show.run_if(is_uncovered).after(UiOrder::Cards).before(UiOrder::Overlay));
}

const CONTINUE: MenuButton = MenuButton { icon: icon::PLAY, label: "Continue", tip: "Go on from where you left it" };
const MORE: MenuButton =
    MenuButton { icon: icon::DOTS_THREE, label: "More", tip: "Set up a match, other scenes, settings" };

/// Something unfinished, which the main menu offers first: a line about it, and how to go on with it.
#[derive(Resource, Default)]
pub struct ContinueOffer(pub Option<(String, &'static Action)>);

/// Sets the few words on one of the main menu's buttons, which say what comes next there.
#[derive(Event)]
pub struct Advice {
    pub label: &'static str,
    pub text: String,
}

#[derive(Resource, Default)]
struct MenuHints(HashMap<&'static str, String>);

fn show(
    mut screen: Screen,
    scenes: Res<SceneList>,
    unfinished: Res<ContinueOffer>,
    hints: Res<MenuHints>,
    dailies: Res<Dailies>,
) {
    screen.card("main menu", Align2::LEFT_CENTER, LARGE_BUTTON.x, |ui, actions| {
        show_title(ui);
        ui.add_space(6.0);
        if let Some((about, action)) = &unfinished.0 {
            large_button(ui, actions, (CONTINUE, action), Some(about));
        }
        for &entry in scenes.iter().flat_map(|scene| scene.in_main_menu) {
            large_button(ui, actions, entry, hints.0.get(entry.0.label));
        }
        large_button(ui, actions, TODAY, Some(&dailies.standing()));
        large_button(ui, actions, (MORE, &MENU), None);
    });
}

fn show_title(ui: &mut Ui) {
    let palette = ui.palette();
    ui.vertical_centered(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let emblem = ui.allocate_space(vec2(24.0, 24.0)).1;
        paint_shape(ui.painter(), emblem, &library::named("Beacon").shape, palette.accent);
        let mut title = egui::text::LayoutJob::default();
        for (half, colour) in [("BEACON", palette.teams.left), ("FALL", palette.teams.right)] {
            let format = egui::TextFormat { extra_letter_spacing: 3.0, ..egui::TextFormat::simple(bold(36.0), colour) };
            title.append(half, 0.0, format);
        }
        ui.label(title);
        ui.note("A duel on Conway's Game of Life");
    });
}
