//! Tells the main menu how far through the levels the player is, and offers it the day's puzzle.

use bevy::prelude::*;
use egui_phosphor::bold as icon;

use super::{PUZZLES, actions::OpenDaily, progress::Progress, state::levels::today};
use crate::{
    game::shell::{menus::main_menu::Advice, prelude::*},
    puzzle::campaign::CAMPAIGN,
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(MAIN_MENU), advise);
}

pub const DAILY: MenuEntry = (
    MenuButton {
        icon: icon::CALENDAR_STAR,
        label: "Today's puzzle",
        tip: "A new one each day, the same for everybody",
    },
    &OPEN_DAILY,
);
static OPEN_DAILY: Action = Action::new("Today's puzzle", &[], |world| world.trigger(OpenDaily));

fn advise(mut commands: Commands, progress: Res<Progress>) {
    let text = match (progress.solved(), CAMPAIGN.len()) {
        (0, all) => format!("{all} to solve"),
        (solved, all) if solved == all => format!("All {all} solved"),
        (solved, all) => format!("{solved} of {all} solved"),
    };
    commands.trigger(Advice { label: PUZZLES.menu.label, text });
    let standing = if progress.has_solved_daily(today()) { "solved" } else { "not solved yet" };
    commands.trigger(Advice { label: DAILY.0.label, text: format!("{}: {standing}", today().strftime("%A")) });
}
