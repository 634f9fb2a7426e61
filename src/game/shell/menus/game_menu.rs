//! The menu that Esc opens: what the scene at hand offers, and one row to switch scenes.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Atom, RichText, Ui, vec2};

use super::settings::SETTINGS;
use crate::game::{
    platform::IS_BROWSER,
    shell::{
        files::OPEN,
        overlay::{CLOSE, HELP},
        prelude::*,
        quit::QUIT,
        scene::SceneList,
    },
};

pub fn plugin(app: &mut App) {
    app.add_overlay(Overlay::Menu, show);
}

const WIDTH: f32 = 780.0;
const SCENE_SIZE: egui::Vec2 = vec2(84.0, 62.0);

const RESUME: MenuEntry = (MenuButton { icon: icon::PLAY, label: "Resume", tip: "Go back to where you were" }, &CLOSE);
/// The last is left out in a browser, since a page cannot close itself.
const FOOT: [MenuEntry; 4] = [
    (
        MenuButton {
            icon: icon::FOLDER_OPEN,
            label: "Open a file",
            tip: "A Life pattern, a replay, a level, an arena or a design",
        },
        &OPEN,
    ),
    (MenuButton { icon: icon::GEAR, label: "Settings", tip: "Palette, scale, sound and aids" }, &SETTINGS),
    (MenuButton { icon: icon::QUESTION, label: "Help", tip: "The rules and the keys" }, &HELP),
    (MenuButton { icon: icon::SIGN_OUT, label: "Quit", tip: "Close the game" }, &QUIT),
];

fn show(mut screen: Screen, scenes: Res<SceneList>, state: Res<State<Scene>>) {
    let scene = **state;
    screen.overlay(if scene == MAIN_MENU { "More" } else { scene.title }, WIDTH, |ui, actions| {
        let resume = (scene != MAIN_MENU).then_some(RESUME);
        let own: Vec<_> = resume.into_iter().chain(scenes.on_show(scene).in_own_menu.iter().copied()).collect();
        row(ui, actions, &own, true);
        ui.caption("Go to");
        let places: Vec<_> = scenes.iter().copied().chain([MAIN_MENU]).filter(|&other| other != scene).collect();
        ui.tiles(&places, places.len(), SCENE_SIZE, |ui, &place, size| scene_button(ui, actions, place, size));
        ui.add_space(6.0);
        row(ui, actions, &FOOT[..FOOT.len() - usize::from(IS_BROWSER)], false);
    });
}

/// The main row is large, and its first button gets the keyboard. The other is plain text.
fn row(ui: &mut Ui, actions: &mut Actions, entries: &[MenuEntry], is_main: bool) {
    let palette = ui.palette();
    let (height, font, colour) =
        if is_main { (50.0, bold(14.0), palette.accent) } else { (30.0, regular(13.0), palette.faint) };
    let least = vec2(if is_main { 138.0 } else { 96.0 }, height);
    ui.tiles(entries, entries.len(), least, |ui, &(face, action), size| {
        ui.spacing_mut().button_padding.x = 2.0;
        let icon = RichText::new(face.icon).font(icons_font(font.size + 3.0)).color(colour);
        let button =
            egui::Button::new((Atom::grow(), icon, RichText::new(face.label).font(font.clone()), Atom::grow()));
        let response = ui.add(button.gap(5.0).frame_when_inactive(is_main).min_size(size));
        let response = response.named(face.label).tip((face.tip, action));
        ui.focus_by_default(&response);
        if response.clicked() {
            actions.run(action);
        }
    });
}

fn scene_button(ui: &mut Ui, actions: &mut Actions, scene: Scene, size: egui::Vec2) {
    let (face, palette) = (scene.menu, ui.palette());
    let button = egui::Button::new("").min_size(size);
    let response = ui.add(button).named(face.label).tip(face.tip);
    let middle = response.rect.center();
    ui.painter().text(middle - vec2(0.0, 10.0), Align2::CENTER_CENTER, face.icon, icons_font(22.0), palette.accent);
    ui.painter().text(middle + vec2(0.0, 16.0), Align2::CENTER_CENTER, face.label, regular(13.0), palette.text);
    if response.clicked() {
        actions.trigger(Go(scene));
    }
}
