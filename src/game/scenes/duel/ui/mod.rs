//! The duel's bars and cards.

mod advantage;
mod bot_log;
mod cards;
mod explanation;
mod faces;
mod fleet;
mod hud;
pub mod ladder;
mod lesson;
mod open_hand;
pub mod recent;
mod reset;
mod result;
pub mod setup;
mod timeline;
mod track;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::DUEL;
use crate::game::shell::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((setup::plugin, fleet::plugin, ladder::plugin, recent::plugin, reset::plugin));
    let strips = (timeline::show, bot_log::show, explanation::show, lesson::show, cards::show, open_hand::show).chain();
    let over_board = result::show_cards.run_if(in_state(Overlay::None));
    app.add_systems(
        EguiPrimaryContextPass,
        (
            (hud::show, advantage::show).chain().in_set(UiOrder::Header),
            strips.in_set(UiOrder::Strips),
            over_board.in_set(UiOrder::Cards),
        )
            .in_set(DUEL)
            .run_if(in_state(DUEL)),
    );
}
