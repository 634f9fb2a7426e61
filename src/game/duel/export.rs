//! Saves the match as a replay, or a stretch of it as a GIF.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::bout::Bout;
use crate::{
    files,
    film::{DuelCut, film_duel},
    game::{
        Frame, Layout,
        action::{Action, on_action},
        dialogs::SaveAs,
        scene::{Overlay, Scene},
        ui::{Screen, Widgets},
    },
    text::whole_number,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stretch>();
    app.add_systems(
        Update,
        save_replay.run_if(on_action(Action::Save).and_then(in_state(Scene::Duel))).in_set(Frame::Commands),
    );
    app.add_systems(
        OnEnter(Overlay::Film),
        suggest_stretch.run_if(in_state(Scene::Duel).and_then(resource_exists::<Bout>)),
    );
    let is_asking = in_state(Overlay::Film).and_then(in_state(Scene::Duel));
    app.add_systems(EguiPrimaryContextPass, show_film_card.run_if(is_asking).in_set(Layout::Cards));
}

/// In generations, up to the one on show.
const SUGGESTED_LENGTH: u32 = 400;

/// As typed.
#[derive(Resource, Default)]
struct Stretch {
    from: String,
    to: String,
}

fn save_replay(mut saves: MessageWriter<SaveAs>, bout: Res<Bout>) {
    let (replay, name) = (bout.to_replay(), format!("duel-{}.json", bout.lineup().seed));
    saves.write(SaveAs::new("Save the replay", name, move |path, _| files::save(path, replay.to_json())));
}

fn suggest_stretch(mut stretch: ResMut<Stretch>, bout: Res<Bout>) {
    let to = bout.generation().max(SUGGESTED_LENGTH).min(bout.timeline().length());
    *stretch = Stretch { from: to.saturating_sub(SUGGESTED_LENGTH).to_string(), to: to.to_string() };
}

fn show_film_card(mut screen: Screen, mut stretch: ResMut<Stretch>, mut saves: MessageWriter<SaveAs>, bout: Res<Bout>) {
    screen.overlay("Save a GIF", 340.0, |ui, _| {
        let length = u64::from(bout.timeline().length());
        let parse_from = |text: &str| whole_number(text, 0..=length);
        ui.field("From generation", &mut stretch.from, "The first frame", parse_from);
        let from = parse_from(&stretch.from);
        let parse_to = |text: &str| whole_number(text, from.clone().unwrap_or(0)..=length);
        ui.field("To generation", &mut stretch.to, "The last frame", parse_to);
        let cut = from.clone().and_then(|from| Ok(DuelCut { from: from as u32, to: parse_to(&stretch.to)? as u32 }));
        if let Some(cut) = ui.confirm("Save the GIF", "Choose where the GIF goes", cut.ok()) {
            let (timeline, name) = (bout.timeline().clone(), format!("duel-{}.gif", bout.lineup().seed));
            saves.write(SaveAs::gif(name, move |file, progress| film_duel(&timeline, cut, file, progress)));
        }
    });
}
