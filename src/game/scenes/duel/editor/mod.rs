//! The arena editor: Life's drawing tools, on the board of a duel.

mod commands;
mod panel;
pub mod preview;
pub mod state;
mod storage;
mod toolbar;
mod view;

use bevy::prelude::*;

use self::state::ArenaEditor;
use crate::{
    files::Document,
    game::shell::{
        editing::{add_tools, tools::with_editing_keys},
        prelude::*,
    },
};

pub const ARENA_EDITOR: Scene = Scene(&DESCRIPTION);

static DESCRIPTION: Description = Description {
    name: "arena",
    title: "The arena editor",
    explanation: "Draw or place terrain between the two danger lines. It lives by Conway's rule, the tide spares it, \
                  and ships can break it. Select a core to drag it up or down. Run shows what the terrain does by \
                  itself. Then play the arena, save it, or copy a link for a friend. A side wins by destroying all \
                  the other's cores within three minutes.",
    menu: MenuButton { icon: icon::MOUNTAINS, label: "Arena editor", tip: "Make a battlefield of your own" },
    abilities: Abilities {
        saves: true,
        links: true,
        pastes_patterns: true,
        points_with_keys: true,
        starts_paused: true,
        ..Abilities::NONE
    },
    keys: ("Editing", with_editing_keys![]),
    pointer: &[("Use the tool", "Drag"), ("Erase", "Right drag")],
    fingers: &[("Use the tool", "One finger")],
    opens: |document| matches!(document, Document::Arena(_)),
    plugin,
    ..Description::PLAIN
};

fn plugin(app: &mut App) {
    add_tools::<ArenaEditor>(app, ARENA_EDITOR);
    app.add_plugins((storage::plugin, commands::plugin, preview::plugin, panel::plugin, toolbar::plugin, view::plugin));
}
