//! Tells the main menu how far through the levels the player is.

use bevy::prelude::*;

use super::{PUZZLES, progress::Progress};
use crate::{
    game::shell::{menus::menu::Advice, scene::MAIN_MENU},
    puzzle::campaign::CAMPAIGN,
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(MAIN_MENU), advise);
}

fn advise(mut commands: Commands, progress: Res<Progress>) {
    let text = match (progress.solved(), CAMPAIGN.len()) {
        (0, all) => format!("{all} to solve"),
        (solved, all) if solved == all => "A new one each day".to_owned(),
        (solved, all) => format!("{solved} of {all} solved"),
    };
    commands.trigger(Advice { label: PUZZLES.menu.label, text });
}
