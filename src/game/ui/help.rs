//! The help card: the scene's rule, and its keys from the one table.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{RichText, Ui},
};

use super::{Screen, Themed, Widgets, bold, regular};
use crate::game::{
    Layout,
    keys::{BINDINGS, Scope},
    scene::{Overlay, Scene},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.run_if(in_state(Overlay::Help)).in_set(Layout::Cards));
}

fn show(mut screen: Screen, scene: Res<State<Scene>>) {
    let scene = if *scene.get() == Scene::Title { Scene::Duel } else { *scene.get() };
    screen.overlay(&format!("{}: help", scene.title()), 840.0, |ui, _| {
        ui.label(scene.explanation());
        let mut shared = keys(|scope| scope.includes(scene) && !matches!(scope, Scope::Playing | Scope::Life));
        let mut others = shared.split_off(shared.len().min(10));
        others.push(("Move between controls", "Tab".to_owned()));
        let pointer = pointer(scene).iter().chain(&[("Zoom", "Wheel"), ("Pan", "Middle drag")]);
        let pointer: Vec<_> = pointer.map(|&(label, input)| (label, input.to_owned())).collect();
        let own = keys(|scope| scope.includes(scene) && matches!(scope, Scope::Playing | Scope::Life));
        ui.columns_const(|[first, second, third]| {
            list(first, "Running and looking", &shared);
            list(second, "Anywhere", &others);
            match scene {
                Scene::Life => list(third, "Editing", &own),
                Scene::Duel => list(third, "Left player, right player", &own),
                _ => {}
            }
            list(if scene == Scene::Life { second } else { third }, "Mouse", &pointer);
        });
    });
}

fn pointer(scene: Scene) -> &'static [(&'static str, &'static str)] {
    match scene {
        Scene::Duel => {
            &[("Aim", "Point"), ("Fire", "Click"), ("Flip the ship", "Right-click"), ("Block", "Click in your zone")]
        }
        Scene::Life => &[("Use the tool", "Drag"), ("Erase", "Right drag")],
        Scene::Ant => &[("Add an ant", "Click")],
        Scene::Title | Scene::Traffic => &[],
    }
}

/// Bindings with the same label share a line.
fn keys(wanted: impl Fn(Scope) -> bool) -> Vec<(&'static str, String)> {
    let mut lines: Vec<(&str, Vec<String>)> = Vec::new();
    for binding in BINDINGS.iter().filter(|binding| wanted(binding.scope)) {
        match lines.iter_mut().find(|(label, _)| *label == binding.label) {
            Some((_, keys)) => keys.extend(binding.key_names()),
            None => lines.push((binding.label, binding.key_names().collect())),
        }
    }
    lines.into_iter().map(|(label, keys)| (label, keys.join("   "))).collect()
}

fn list(ui: &mut Ui, caption: &str, lines: &[(&str, String)]) {
    ui.caption(caption);
    ui.spacing_mut().interact_size.y = 16.0;
    for (label, keys) in lines {
        ui.horizontal(|ui| {
            ui.label(RichText::new(*label).font(regular(13.5)));
            ui.at_right(|ui| {
                ui.add_space(24.0);
                ui.label(RichText::new(keys).font(bold(13.0)).color(ui.palette().accent));
            });
        });
    }
}
