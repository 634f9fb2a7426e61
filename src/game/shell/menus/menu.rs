//! The main menu, and the in-game menu that Esc opens.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Atom, RichText, Ui, vec2},
};
use egui_phosphor::bold as icon;

use super::settings::SETTINGS;
use crate::{
    game::{
        platform::IS_BROWSER,
        shell::{
            files::OPEN,
            overlay::{CLOSE, HELP},
            prelude::*,
            quit::QUIT,
            scene::SceneList,
            ui::{painting::paint_shape, tooltips::Tip},
        },
    },
    pattern::library,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<ContinueOffer>().init_resource::<MenuHints>().add_overlay(Overlay::Menu, show_game_menu);
    app.add_observer(|advice: On<Advice>, mut all: ResMut<MenuHints>| {
        _ = all.0.insert(advice.label, advice.text.clone())
    });
    let is_uncovered = in_state(MAIN_MENU).and_then(in_state(Overlay::None));
    app.add_systems(
        EguiPrimaryContextPass,
        show_main_menu.run_if(is_uncovered).after(UiOrder::Cards).before(UiOrder::Overlay),
    );
}

const WIDTH: f32 = 396.0;
const LEADING_STARTERS: usize = 2;

/// Something unfinished, which the main menu offers first: a line about it, and how to go on with it.
#[derive(Resource, Default)]
pub struct ContinueOffer(pub Option<(String, &'static Action)>);

/// Sets the few words under one of the main menu's large buttons, which say what comes next there.
#[derive(Event)]
pub struct Advice {
    pub label: &'static str,
    pub text: String,
}

#[derive(Resource, Default)]
struct MenuHints(HashMap<&'static str, String>);

#[derive(Clone, Copy)]
enum Entry {
    Action(MenuButton, &'static Action),
    Scene(Scene),
}

impl Entry {
    fn face(self) -> MenuButton {
        match self {
            Entry::Action(face, _) => face,
            Entry::Scene(scene) => scene.menu,
        }
    }
}

const fn entry(icon: &'static str, label: &'static str, tip: &'static str, action: &'static Action) -> Entry {
    Entry::Action(MenuButton { icon, label, tip }, action)
}

const RESUME_ENTRY: Entry = entry(icon::PLAY, "Resume", "Go back to where you were", &CLOSE);
const OPEN_ENTRY: Entry = entry(icon::FOLDER_OPEN, "Open a file", "A Life pattern, a replay or a level", &OPEN);
const SETTINGS_ENTRY: Entry = entry(icon::GEAR, "Settings", "Palette, scale, sound and aids", &SETTINGS);
const HELP_ENTRY: Entry = entry(icon::QUESTION, "Help", "The rules and the keys", &HELP);
const QUIT_ENTRY: Entry = entry(icon::SIGN_OUT, "Quit", "Close the game", &QUIT);

/// Adds Quit to the entries, except in a browser, since a page cannot close itself.
fn with_quit(entries: &[Entry]) -> Vec<Entry> {
    entries.iter().copied().chain((!IS_BROWSER).then_some(QUIT_ENTRY)).collect()
}

fn starters(scene: &Scene) -> Vec<Entry> {
    scene.starters.1.iter().map(|&(face, action)| Entry::Action(face, action)).collect()
}

fn show_main_menu(mut screen: Screen, scenes: Res<SceneList>, unfinished: Res<ContinueOffer>, hints: Res<MenuHints>) {
    screen.card("main menu", Align2::CENTER_CENTER, WIDTH, |ui, actions| {
        show_title(ui);
        ui.add_space(10.0);
        if let Some((about, action)) = &unfinished.0 {
            row(ui, actions, &[entry(icon::PLAY, "Continue", "Go on from where you left it", action)], true);
            ui.vertical_centered(|ui| ui.note(about));
        }
        let in_row =
            |menu_row| scenes.iter().filter(move |scene| scene.menu_row == menu_row).copied().map(Entry::Scene);
        let mut starters = scenes.iter().flat_map(starters);
        let leading: Vec<_> = starters.by_ref().take(LEADING_STARTERS).chain(in_row(MenuRow::Top)).collect();
        row(ui, actions, &leading, true);
        ui.columns(leading.len(), |columns| {
            for (ui, entry) in columns.iter_mut().zip(&leading) {
                let advice = RichText::new(hints.0.get(entry.face().label).map_or("", String::as_str));
                ui.vertical_centered(|ui| {
                    ui.add(egui::Label::new(advice.font(regular(12.5)).color(ui.palette().accent)).truncate())
                });
            }
        });
        ui.add_space(4.0);
        rows(ui, actions, &starters.collect::<Vec<_>>());
        ui.caption("Explore");
        rows(ui, actions, &in_row(MenuRow::Explore).chain([OPEN_ENTRY]).collect::<Vec<_>>());
        ui.add_space(10.0);
        row(ui, actions, &with_quit(&[SETTINGS_ENTRY, HELP_ENTRY]), false);
    });
}

fn show_title(ui: &mut Ui) {
    let palette = ui.palette();
    ui.vertical_centered(|ui| {
        let emblem = ui.allocate_space(vec2(24.0, 24.0)).1;
        paint_shape(ui.painter(), emblem, &library::named("Beacon").shape, palette.accent);
        let mut title = egui::text::LayoutJob::default();
        for (half, colour) in [("BEACON", palette.teams.left), ("FALL", palette.teams.right)] {
            let format = egui::TextFormat { extra_letter_spacing: 3.0, ..egui::TextFormat::simple(bold(40.0), colour) };
            title.append(half, 0.0, format);
        }
        ui.label(title);
        ui.note("A duel on Conway's Game of Life");
    });
}

fn show_game_menu(mut screen: Screen, scenes: Res<SceneList>) {
    screen.overlay("Menu", WIDTH, |ui, actions| {
        row(ui, actions, &[RESUME_ENTRY], true);
        ui.caption("Scenes");
        rows(ui, actions, &scenes.iter().copied().map(Entry::Scene).collect::<Vec<_>>());
        for scene in scenes.iter().filter(|scene| !scene.starters.1.is_empty()) {
            ui.caption(scene.starters.0);
            rows(ui, actions, &starters(scene));
        }
        ui.add_space(10.0);
        rows(ui, actions, &with_quit(&[OPEN_ENTRY, SETTINGS_ENTRY, Entry::Scene(MAIN_MENU)]));
    });
}

fn rows(ui: &mut Ui, actions: &mut Actions, entries: &[Entry]) {
    entries.chunks(2).for_each(|pair| row(ui, actions, pair, false));
}

/// Shows a row of buttons. A leading row is larger, and the first leading button gets the keyboard.
fn row(ui: &mut Ui, actions: &mut Actions, entries: &[Entry], is_leading: bool) {
    let gap = ui.spacing().item_spacing.x;
    let size = vec2((WIDTH + gap) / entries.len() as f32 - gap, if is_leading { 48.0 } else { 36.0 });
    ui.horizontal(|ui| {
        for &entry in entries {
            let (face, tip): (_, Tip) = match entry {
                Entry::Action(face, action) => (face, (face.tip, action).into()),
                Entry::Scene(scene) => (scene.menu, scene.0.menu.tip.into()),
            };
            let response = ui.add(button(ui, face, is_leading).min_size(size)).named(face.label).tip(tip);
            if is_leading {
                ui.focus_by_default(&response);
            }
            match entry {
                _ if !response.clicked() => {}
                Entry::Action(_, action) => actions.run(action),
                Entry::Scene(scene) => actions.trigger(Go(scene)),
            }
        }
    });
}

fn button(ui: &Ui, face: MenuButton, is_leading: bool) -> egui::Button<'static> {
    let icon =
        RichText::new(face.icon).font(icons_font(if is_leading { 20.0 } else { 16.0 })).color(ui.palette().accent);
    let button = if is_leading {
        egui::Button::new((Atom::grow(), icon, RichText::new(face.label).font(bold(18.0)), Atom::grow()))
    } else {
        egui::Button::new((icon, face.label, Atom::grow()))
    };
    button.gap(7.0)
}
