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
    game::shell::{
        overlay::MENU,
        prelude::*,
        scene::SceneList,
        ui::{painting::paint_shape, screen_size::ScreenSize},
    },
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
pub const MORE: MenuButton =
    MenuButton { icon: icon::DOTS_THREE, label: "More", tip: "Play a friend, design an AI, settings" };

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
    let standing = dailies.standing();
    let resume = unfinished.0.as_ref().map(|(about, action)| ((CONTINUE, *action), Some(about)));
    let own = scenes.iter().flat_map(|scene| scene.in_main_menu).map(|&entry| (entry, hints.0.get(entry.0.label)));
    let entries: Vec<_> = resume
        .into_iter()
        .chain(own)
        .chain([(TODAY, Some(&standing)), ((MORE, &MENU), hints.0.get(MORE.label))])
        .collect();
    let (anchor, columns) = match screen.context().screen_size() {
        ScreenSize::Large => (Align2::LEFT_CENTER, 1),
        ScreenSize::Upright => (Align2::CENTER_BOTTOM, 1),
        ScreenSize::Sideways => (Align2::CENTER_CENTER, 2),
    };
    screen.card("main menu", anchor, LARGE_BUTTON.x * columns as f32, |ui, actions| {
        show_title(ui);
        ui.tiles(&entries, columns, egui::Vec2::ZERO, |ui, &(entry, hint), size| {
            large_button(ui, actions, entry, hint, size.x)
        });
    });
}

fn show_title(ui: &mut Ui) {
    let palette = ui.palette();
    ui.vertical_centered(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        if !ui.is_small() {
            let emblem = ui.allocate_space(vec2(24.0, 24.0)).1;
            paint_shape(ui.painter(), emblem, &library::named("Beacon").shape, palette.accent);
        }
        let font = bold(if ui.is_small() { 30.0 } else { 36.0 });
        let mut title = egui::text::LayoutJob::default();
        for (half, colour) in [("BEACON", palette.teams.left), ("FALL", palette.teams.right)] {
            let format =
                egui::TextFormat { extra_letter_spacing: 3.0, ..egui::TextFormat::simple(font.clone(), colour) };
            title.append(half, 0.0, format);
        }
        ui.label(title);
        ui.note("A duel on Conway's Game of Life");
        ui.add_space(6.0);
    });
}
