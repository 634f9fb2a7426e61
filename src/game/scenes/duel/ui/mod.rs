//! The duel's bars and cards.

mod bot_log;
mod bracket;
mod briefing;
pub mod campaign;
mod cards;
mod challenge;
mod collection;
mod explanation;
mod fleet;
mod hud;
mod instant_replay;
mod introduction;
mod lesson;
mod main_button;
mod map;
mod message;
mod old_ladder;
mod portrait;
pub mod recent;
mod reset;
mod result;
mod reward;
mod room;
mod rule_lights;
pub mod setup;
mod timeline;
mod track;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{DUEL, channel::is_scouting};
use crate::game::shell::{menus::tools::are_tools_shown, prelude::*};

pub fn plugin(app: &mut App) {
    app.add_plugins((setup::plugin, fleet::plugin, recent::plugin, reset::plugin, room::plugin));
    app.add_plugins((campaign::plugin, challenge::plugin, collection::plugin, old_ladder::plugin));
    let strips = (
        room::during_match::show_bracket,
        timeline::show.run_if(are_tools_shown),
        rule_lights::show,
        bot_log::show,
        explanation::show,
        instant_replay::show,
        lesson::show,
        hud::show_ends,
        cards::show,
    )
        .chain();
    let over_board = (introduction::show, room::during_match::show_sign_if_waiting, result::show_cards)
        .chain()
        .run_if(in_state(Overlay::None));
    let wait = introduction::show_wait.run_if(is_scouting).after(result::show_cards);
    app.add_systems(EguiPrimaryContextPass, wait.in_set(DUEL).in_set(UiOrder::Cards));
    app.add_systems(
        EguiPrimaryContextPass,
        (hud::show.in_set(UiOrder::Header), strips.in_set(UiOrder::Strips), over_board.in_set(UiOrder::Cards))
            .in_set(DUEL)
            .run_if(in_state(DUEL)),
    );
}
