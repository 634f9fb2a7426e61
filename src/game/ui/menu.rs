//! The main menu, and the in-game menu that Esc opens.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Atom, RichText, Ui, vec2},
};

use super::{Screen, Themed, Tipped, Widgets, bold, icon, icons_font, paint_shape};
use crate::{
    game::{
        Layout,
        action::{Action, Actions},
        scene::{Overlay, Scene},
    },
    pattern::library,
};

pub(super) fn plugin(app: &mut App) {
    let main_menu = show_main_menu.run_if(in_state(Scene::Title).and_then(in_state(Overlay::None)));
    app.add_systems(
        EguiPrimaryContextPass,
        (main_menu, show_game_menu.run_if(in_state(Overlay::Menu))).in_set(Layout::Cards),
    );
}

const WIDTH: f32 = 340.0;

/// An icon, a label, a tooltip and what it does.
type Entry = (&'static str, &'static str, &'static str, Action);

const RESUME: Entry = (icon::PLAY, "Resume", "Go back to where you were", Action::Show(Overlay::None));
const WATCH: Entry = (icon::EYE, "Watch", "Two AIs fight a duel", Action::Watch);
const PLAY: Entry = (icon::CROSSHAIR, "Play", "You against an AI. The first match is a lesson", Action::Play);
const SETUP: Entry = (
    icon::SLIDERS_HORIZONTAL,
    "Set up a match",
    "Choose the players, the arena and the seed",
    Action::Show(Overlay::MatchSetup),
);
const RECENT: Entry =
    (icon::CLOCK_COUNTER_CLOCKWISE, "Recent matches", "Watch a match again", Action::Show(Overlay::RecentMatches));
const DUEL: Entry = (icon::SWORD, "The duel", "Your match, as you left it", Action::Go(Scene::Duel));
const LIFE: Entry = (icon::DOTS_NINE, "Life sandbox", "Draw, open and study Life patterns", Action::Go(Scene::Life));
const ANT: Entry = (icon::BUG, "Langton's Ant", "Two rules, chaos, and then a highway", Action::Go(Scene::Ant));
const TRAFFIC: Entry = (icon::CAR, "Traffic", "How jams form on a ring road", Action::Go(Scene::Traffic));
const OPEN: Entry = (icon::FOLDER_OPEN, "Open a file", "A Life pattern or a replay", Action::Open);
const SETTINGS: Entry = (icon::GEAR, "Settings", "Palette, scale and help in a duel", Action::Show(Overlay::Settings));
const HELP: Entry = (icon::QUESTION, "Help", "The rules and the keys", Action::Show(Overlay::Help));
const MAIN_MENU: Entry = (icon::HOUSE, "Main menu", "Every scene keeps its board meanwhile", Action::Go(Scene::Title));
const QUIT: Entry = (icon::SIGN_OUT, "Quit", "Close the game", Action::Quit);

fn show_main_menu(mut screen: Screen) {
    screen.card("main menu", Align2::CENTER_CENTER, WIDTH, |ui, actions| {
        let palette = ui.palette();
        ui.vertical_centered(|ui| {
            let emblem = ui.allocate_space(vec2(24.0, 24.0)).1;
            paint_shape(ui.painter(), emblem, &library::named("Beacon").shape, palette.accent);
            let mut title = egui::text::LayoutJob::default();
            for (half, colour) in [("BEACON", palette.teams.left), ("FALL", palette.teams.right)] {
                title.append(
                    half,
                    0.0,
                    egui::TextFormat { extra_letter_spacing: 3.0, ..egui::TextFormat::simple(bold(40.0), colour) },
                );
            }
            ui.label(title);
            ui.note("A duel on Conway's Game of Life");
        });
        ui.add_space(10.0);
        row(ui, actions, &[WATCH, PLAY], true);
        row(ui, actions, &[SETUP, RECENT], false);
        ui.caption("Explore");
        row(ui, actions, &[LIFE, ANT], false);
        row(ui, actions, &[TRAFFIC, OPEN], false);
        ui.add_space(10.0);
        row(ui, actions, &[SETTINGS, HELP, QUIT], false);
    });
}

fn show_game_menu(mut screen: Screen) {
    screen.overlay("Menu", WIDTH, |ui, actions| {
        row(ui, actions, &[RESUME], true);
        ui.caption("Scenes");
        row(ui, actions, &[DUEL, LIFE], false);
        row(ui, actions, &[ANT, TRAFFIC], false);
        ui.caption("A new duel");
        row(ui, actions, &[WATCH, PLAY], false);
        row(ui, actions, &[SETUP, RECENT], false);
        ui.add_space(10.0);
        row(ui, actions, &[OPEN, SETTINGS], false);
        row(ui, actions, &[MAIN_MENU, QUIT], false);
    });
}

/// The leading row is larger, and has the keyboard to begin with.
fn row(ui: &mut Ui, actions: &mut Actions, entries: &[Entry], is_leading: bool) {
    let gap = ui.spacing().item_spacing.x;
    let size = vec2((WIDTH + gap) / entries.len() as f32 - gap, if is_leading { 48.0 } else { 36.0 });
    ui.horizontal(|ui| {
        for &(icon, label, tip, action) in entries {
            let icon =
                RichText::new(icon).font(icons_font(if is_leading { 20.0 } else { 16.0 })).color(ui.palette().accent);
            let text = if is_leading { RichText::new(label).font(bold(18.0)) } else { RichText::new(label) };
            let button = if is_leading {
                egui::Button::new((Atom::grow(), icon, text, Atom::grow()))
            } else {
                egui::Button::new((icon, text, Atom::grow()))
            };
            let response = ui.add(button.gap(7.0).min_size(size)).named(label).tip((tip, action));
            if is_leading {
                ui.focus_by_default(&response);
            }
            if response.clicked() {
                actions.write(action);
            }
        }
    });
}
