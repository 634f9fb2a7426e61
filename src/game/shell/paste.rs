//! Takes what is pasted to where it belongs: a text field, the scene's tools, or the scene that opens it.

use bevy::prelude::*;
use bevy_egui::{EguiInput, egui};

use super::{action::Shortcut::Command, keys::focus::Focus, links::Invited, prelude::*};
use crate::{
    files::{NamedBytes, contents},
    game::platform::{
        clipboard::{Pasted, ReadClipboard},
        transfer::Opened,
    },
};

pub fn plugin(app: &mut App) {
    app.add_observer(route);
}

pub static PASTE: Action = Action::new("Paste", &[Command("V")], |world| world.trigger(ReadClipboard));

/// Pasted text for a scene that has `pastes_patterns`. It is not a link, a rule or one of the game's JSON files.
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
    if let Some(invite) = contents::invite(&text) {
        return commands.trigger(Invited(invite));
    }
    let (is_link, is_rule) = (contents::is_link(&text), contents::is_rule(&text));
    // A link never goes into a field, because one that is entered in a browser's address bar arrives as a paste too.
    if *focus == Focus::Text && !is_link && !is_rule {
        return typing.events.push(egui::Event::Paste(text));
    } else if scene.abilities.pastes_patterns
        && **overlay == Overlay::None
        && !is_link
        && !contents::is_json(&text)
        && !is_rule
    {
        return commands.trigger(PastePattern(text));
    }
    let name = if is_link { "the link" } else { "the clipboard" };
    let document = NamedBytes { name: name.to_owned(), bytes: text.into_bytes() }.into_document();
    if let Some(document) = commands.report(document) {
        commands.trigger(Opened::new(document));
    }
}
