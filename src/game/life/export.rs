//! Saves the board as a pattern, or its next generations as a GIF.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::sandbox::Sandbox;
use crate::{
    files,
    film::film_life,
    game::{
        Frame, Layout,
        action::{Action, on_action},
        dialogs::SaveAs,
        scene::{Overlay, Scene},
        ui::{Screen, Widgets},
        view::View,
    },
    pattern::Pattern,
    text::whole_number,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        save_pattern.run_if(on_action(Action::Save).and_then(in_state(Scene::Life))).in_set(Frame::Commands),
    );
    let is_asking = in_state(Overlay::Film).and_then(in_state(Scene::Life));
    app.add_systems(EguiPrimaryContextPass, show_film_card.run_if(is_asking).in_set(Layout::Cards));
}

fn file_name(sandbox: &Sandbox, extension: &str) -> String {
    let name = sandbox.notes().name.unwrap_or_default().to_lowercase();
    let words: Vec<_> = name
        .trim_end_matches(".rle")
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(5)
        .collect();
    format!("{}.{extension}", if words.is_empty() { "pattern".to_owned() } else { words.join("-") })
}

fn save_pattern(mut saves: MessageWriter<SaveAs>, sandbox: Res<Sandbox>) {
    let (universe, notes) = (sandbox.universe().clone(), sandbox.notes());
    saves.write(SaveAs::new("Save as RLE, or as plaintext with .cells", file_name(&sandbox, "rle"), move |path, _| {
        files::save_pattern(path, &Pattern::of(&universe, notes.clone()))
    }));
}

fn show_film_card(
    mut screen: Screen,
    mut saves: MessageWriter<SaveAs>,
    sandbox: Res<Sandbox>,
    view: Res<View>,
    mut typed: Local<Option<String>>,
) {
    screen.overlay("Save a GIF", 340.0, |ui, _| {
        ui.note("It starts from this generation, and shows what is in view.");
        let (typed, parse) =
            (typed.get_or_insert_with(|| "120".to_owned()), |text: &str| whole_number(text, 1..=20_000));
        ui.field("Generations", typed, "How long the GIF runs", parse);
        if let Some(generations) = ui.confirm("Save the GIF", "Choose where the GIF goes", parse(typed).ok()) {
            let universe = sandbox.universe().clone();
            let area = view.visible().intersection(universe.board.surface().extent());
            saves.write(SaveAs::gif(file_name(&sandbox, "gif"), move |file, progress| {
                film_life(universe.clone(), area, generations, file, progress)
            }));
        }
    });
}
