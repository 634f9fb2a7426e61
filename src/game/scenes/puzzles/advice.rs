//! Tells the main menu how far through the levels the player is, and offers it the day's puzzle.

use bevy::prelude::*;

use super::{PUZZLES, actions::OpenDaily, progress::Progress};
use crate::{
    game::{
        platform::today,
        shell::{
            menus::{main_menu::Advice, today::DailyNews},
            prelude::*,
        },
    },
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
    let is_done = progress.has_solved_daily(today());
    let text = if is_done { "Solved" } else { "Not solved yet" }.to_owned();
    commands.trigger(DailyNews {
        entry: DAILY,
        standing: if is_done { "Puzzle solved" } else { "Puzzle to solve" },
        text,
    });
}
