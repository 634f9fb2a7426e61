//! Tells the main menu what comes next under Watch and Play, and offers it the day's duel.

use bevy::prelude::*;

use super::{campaign::Campaign, record::Record, wins::Wins};
use crate::{
    campaign::{Mission, daily},
    game::{
        platform::today,
        shell::{
            menus::{main_menu::Advice, today::DailyNews},
            prelude::*,
        },
    },
    text::{capitalised, counted, grouped},
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(MAIN_MENU), (advise, offer_daily));
}

pub const DAILY_DUEL: MenuEntry = (
    MenuButton { icon: icon::SWORD, label: "Today's duel", tip: "The same board, fleets and opponent for everybody" },
    &PLAY_DAILY,
);
static PLAY_DAILY: Action = Action::new("Today's duel", &[], |world| world.trigger(PlayDaily));

#[derive(Event)]
pub struct PlayDaily;

fn advise(mut commands: Commands, record: Res<Record>, wins: Res<Wins>) {
    let (campaign, all) = (Campaign::new(&wins, &record), Mission::all().len());
    let play = match campaign.next() {
        _ if !record.has_had_lesson => "Begins with a short lesson".to_owned(),
        Some(mission) => format!("Mission {} of {all}: {}", mission.number(), mission.name()),
        None => format!("All {all} won, with {} of {} stars", campaign.stars(), 3 * all),
    };
    let watch =
        if record.has_had_lesson { "Eight AIs fight a knockout" } else { "Start here: eight AIs fight a knockout" };
    commands.trigger(Advice { label: "Watch", text: watch.to_owned() });
    commands.trigger(Advice { label: "Play", text: play });
}

fn offer_daily(mut commands: Commands, wins: Res<Wins>) {
    let (standing, mut text) = match wins.of_day(today()) {
        Some(best) => ("Duel won", format!("Won with {} points", grouped(best))),
        None => ("Duel to win", format!("Against {}", capitalised(daily::duel_for(today()).opponent.name()))),
    };
    if let streak @ 1.. = wins.streak(today()) {
        text += &format!(" · streak of {}", counted(streak as u64, "day"));
    }
    commands.trigger(DailyNews { entry: DAILY_DUEL, standing, text });
}
