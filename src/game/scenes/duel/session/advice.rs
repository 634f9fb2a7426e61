//! Tells the main menu where to begin, and how far up the ladder the player is.

use bevy::prelude::*;

use super::{
    ladder::{LADDER, Rung},
    record::Record,
};
use crate::{
    game::shell::{menus::menu::Advice, scene::MAIN_MENU},
    text::capitalised,
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(MAIN_MENU), advise);
}

fn advise(mut commands: Commands, record: Res<Record>) {
    let rung = Rung::reached(&record);
    let (watch, play) = match record.against(rung.opponent).victory {
        _ if !record.has_had_lesson => ("Start here", "Then a short lesson".to_owned()),
        Some(_) => ("Two AIs fight", format!("All {} beaten", LADDER.len())),
        None => ("Two AIs fight", format!("Rung {}: {}", rung.number(), capitalised(rung.opponent.name()))),
    };
    commands.trigger(Advice { label: "Watch", text: watch.to_owned() });
    commands.trigger(Advice { label: "Play", text: play });
}
