//! The main menu: a few large buttons, beside a duel.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align, Align2, Label, Layout, RichText, Ui, UiBuilder, vec2},
};
use egui_phosphor::bold as icon;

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

const BUTTON: egui::Vec2 = vec2(310.0, 50.0);
/// Where a button's words begin, from its left edge.
const INDENT: f32 = 52.0;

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

fn show(mut screen: Screen, scenes: Res<SceneList>, unfinished: Res<ContinueOffer>, hints: Res<MenuHints>) {
    screen.card("main menu", Align2::LEFT_CENTER, BUTTON.x, |ui, actions| {
        show_title(ui);
        ui.add_space(6.0);
        if let Some((about, action)) = &unfinished.0 {
            button(ui, actions, (CONTINUE, action), Some(about));
        }
        for &entry in scenes.iter().flat_map(|scene| scene.in_main_menu).chain(&[(MORE, &MENU)]) {
            button(ui, actions, entry, hints.0.get(entry.0.label));
        }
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

/// The first button gets the keyboard. One with no hint shows its tip in that place.
fn button(ui: &mut Ui, actions: &mut Actions, (face, action): MenuEntry, hint: Option<&String>) {
    let palette = ui.palette();
    let response = ui.add(egui::Button::new("").min_size(BUTTON)).named(face.label).tip(face.tip);
    let (painter, left) = (ui.painter(), response.rect.left_center());
    painter.text(left + vec2(INDENT / 2.0, 0.0), Align2::CENTER_CENTER, face.icon, icons_font(24.0), palette.accent);
    painter.text(left + vec2(INDENT, -9.0), Align2::LEFT_CENTER, face.label, bold(18.0), palette.text);
    let foot = egui::Rect::from_min_max(left + vec2(INDENT, 0.0), response.rect.max - vec2(4.0, 2.0));
    let words = RichText::new(hint.map_or(face.tip, String::as_str)).font(regular(12.5)).weak();
    let mut foot = ui.new_child(UiBuilder::new().max_rect(foot).layout(Layout::left_to_right(Align::Center)));
    foot.add(Label::new(words).truncate());
    ui.focus_by_default(&response);
    if response.clicked() {
        actions.run(action);
    }
}
