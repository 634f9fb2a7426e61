//! Takes what is pasted to where it belongs: a text field, the scene's tools, or the scene that opens it.

use bevy::prelude::*;
use bevy_egui::{EguiInput, egui};

use super::{
    action::{Action, Shortcut::Command},
    keys::focus::Focus,
    overlay::Overlay,
    scene::Scene,
};
use crate::{
    duel::Replay,
    files::{NamedBytes, link},
    game::platform::{
        clipboard::{Pasted, ReadClipboard},
        notice::Report,
        transfer::Opened,
    },
    puzzle::level::Level,
};

pub fn plugin(app: &mut App) {
    app.add_observer(route);
}

pub static PASTE: Action = Action::new("Paste", &[Command("V")], |world| world.trigger(ReadClipboard));

/// For a scene that has the ability. The text is no link, level or replay.
#[derive(Event)]
pub struct PastePattern(pub String);

fn route(
    pasted: On<Pasted>,
    mut commands: Commands,
    mut typing: Single<&mut EguiInput>,
    focus: Res<Focus>,
    scene: Res<State<Scene>>,
    overlay: Res<State<Overlay>>,
) {
    let text = pasted.0.clone();
    let linked = link::read(&text);
    // No field takes a link, and one that is followed in a browser's address bar comes this way too.
    if *focus == Focus::Text && linked.is_none() {
        return typing.events.push(egui::Event::Paste(text));
    }
    let is_for_tools = scene.abilities.pastes_patterns && **overlay == Overlay::NONE;
    let document = match linked {
        Some(document) => document,
        None if is_for_tools && !Level::is_level(&text) && !Replay::is_replay(&text) => {
            return commands.trigger(PastePattern(text));
        }
        None => NamedBytes { name: "the clipboard".to_owned(), bytes: text.into_bytes() }.into_document(),
    };
    if let Some(document) = commands.report(document) {
        commands.trigger(Opened::new(document));
    }
}
