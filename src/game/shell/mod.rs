//! What the scenes share. Nothing here names a scene, apart from the main menu.

pub mod action;
pub mod backup;
pub mod cells;
pub mod chart;
pub mod clock;
pub mod editing;
pub mod files;
pub mod gallery;
pub mod gif;
pub mod history;
pub mod idle;
pub mod inbox;
pub mod keys;
pub mod links;
pub mod menus;
pub mod overlay;
pub mod palette;
pub mod paste;
pub mod pictures;
pub mod pointer;
pub mod prelude;
pub mod quit;
pub mod scene;
pub mod seed;
pub mod settings;
pub mod sound;
pub mod ui;
mod unsaved;
pub mod view;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((action::plugin, overlay::plugin, scene::plugin, inbox::plugin, settings::plugin));
    app.add_plugins((clock::plugin, history::plugin, idle::plugin, view::plugin, cells::plugin, ui::plugin));
    app.add_plugins((
        files::plugin,
        paste::plugin,
        links::plugin,
        gif::plugin,
        pictures::plugin,
        chart::plugin,
        quit::plugin,
        backup::plugin,
        unsaved::plugin,
    ));
    app.add_plugins((keys::plugin, pointer::plugin, editing::plugin, sound::plugin, menus::plugin));
}
