//! The duel's bars and cards.

mod hud;
mod lesson;
pub mod recent;
mod reset;
mod result;
pub mod setup;
mod timeline;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::DUEL;
use crate::game::{schedule::Layout, shell::overlay::Overlay};

pub fn plugin(app: &mut App) {
    app.add_plugins((setup::plugin, recent::plugin, reset::plugin));
    let cards = (lesson::show_card, result::show_cards).chain().run_if(in_state(Overlay::NONE));
    app.add_systems(
        EguiPrimaryContextPass,
        (hud::show.in_set(Layout::Header), timeline::show.in_set(Layout::Strips), cards.in_set(Layout::Cards))
            .in_set(DUEL)
            .run_if(in_state(DUEL)),
    );
}
