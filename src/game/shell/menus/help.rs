//! The help card: the scene's rule, and its keys.

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};

use crate::game::shell::{keys::table, pointer::is_finger, prelude::*, scene::SceneList};

pub fn plugin(app: &mut App) {
    app.add_overlay(Overlay::Help, show);
}

/// A line of the help: an action's label, and its keys.
type Line = (&'static str, String);

fn show(mut screen: Screen, state: Res<State<Scene>>, scenes: Res<SceneList>, status: Res<SceneStatus>) {
    let scene = scenes.on_show(**state);
    screen.overlay(&format!("{}: help", scene.title), 840.0, |ui, _| {
        ui.label(status.explanation.as_deref().unwrap_or(scene.explanation));
        let mut general = lines(&table::general(scene), &[]);
        general.push(("Move between controls", "Tab".to_owned()));
        let pointer = scene.pointer.iter().chain(&[("Zoom", "Wheel or pinch"), ("Pan", "Middle drag, or two fingers")]);
        let mut pointer: Vec<_> = pointer.map(|&(label, input)| (label, input.to_owned())).collect();
        pointer.extend(lines(&table::pointing(scene), &[]));
        let (own_caption, own) = (scene.keys.0, lines(scene.keys.1, &[]));
        let running = lines(&table::running(scene), scene.keys.1);
        if is_finger(ui) {
            let fingers = scene.fingers.iter().chain(&[("Zoom and pan", "Two fingers")]);
            list(ui, "Touch", &Vec::from_iter(fingers.map(|&(label, input)| (label, input.to_owned()))));
        }
        if ui.is_small() {
            let lists =
                [("Running and looking", running), ("Anywhere", general), (own_caption, own), ("Mouse", pointer)];
            if !is_finger(ui) {
                lists.iter().for_each(|(caption, lines)| list(ui, caption, lines));
            }
            return;
        }
        ui.columns_const(|[first, second, third]| {
            list(first, "Running and looking", &running);
            list(second, "Anywhere", &general);
            list(third, own_caption, &own);
            list(if own.len() > general.len() { first } else { third }, "Mouse", &pointer);
        });
    });
}

/// Makes one line for each label. It leaves out an action with no key, or whose first key one of `taken` has.
fn lines(actions: &[&'static Action], taken: &[&Action]) -> Vec<Line> {
    let is_taken = |key| taken.iter().any(|action| action.shortcuts.contains(key));
    let mut lines: Vec<(&str, Vec<String>)> = Vec::new();
    for action in actions.iter().filter(|action| action.shortcuts.first().is_some_and(|key| !is_taken(key))) {
        match lines.iter_mut().find(|(label, _)| *label == action.label) {
            Some((_, keys)) => keys.extend(action.key_names()),
            None => lines.push((action.label, action.key_names().collect())),
        }
    }
    lines.into_iter().map(|(label, keys)| (label, keys.join("   "))).collect()
}

fn list(ui: &mut Ui, caption: &str, lines: &[Line]) {
    if !lines.is_empty() {
        ui.caption(caption);
    }
    ui.spacing_mut().interact_size.y = 16.0;
    for (label, keys) in lines {
        ui.horizontal(|ui| {
            ui.label(RichText::new(*label).font(regular(13.5)));
            ui.at_right(|ui| {
                ui.add_space(if ui.is_small() { 0.0 } else { 24.0 });
                ui.label(RichText::new(keys).font(bold(13.0)).color(ui.palette().accent));
            });
        });
    }
}
