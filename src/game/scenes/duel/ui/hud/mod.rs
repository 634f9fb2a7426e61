//! The one bar over the duel. It has each side once, and the clock between them.

mod half;
mod middle;
mod status;
mod stocks;

use bevy::prelude::*;

use self::{half::Half, middle::Middle};
use super::faces::age_in_match;
use crate::{
    duel::Side,
    game::{
        scenes::duel::{
            channel::KnockoutMatch,
            matches::{LocalPerson, Orders, Seat, Shown, Story},
            progress::Score,
        },
        shell::{clock::RUN_OR_STOP, overlay::MENU, prelude::*},
    },
};

const HEIGHT: f32 = 60.0;
/// The room for the button at each end, and for each half of what is between the sides.
const BUTTON_ROOM: f32 = 36.0;
const MIDDLE_ROOM: f32 = 108.0;

pub fn show(
    mut screen: Screen,
    game: Shown,
    extras: Shown<(&Story, Option<&KnockoutMatch>)>,
    people: Query<(&Seat, &Orders), With<LocalPerson>>,
    score: Res<Score>,
    clock: Res<Clock>,
    settings: Res<Settings>,
) {
    let (story, knockout) = *extras;
    screen.top_bar("hud", HEIGHT, |ui, actions| {
        let bar = ui.max_rect();
        if ui.icon_button(icon::LIST, ("Menu", &MENU)).clicked() {
            actions.run(&MENU);
        }
        let (face, name) = if clock.is_paused() { (icon::PLAY, "Run") } else { (icon::PAUSE, "Pause") };
        let tip = ("Pausing brings up the timeline and the tools", &RUN_OR_STOP);
        if ui.at_right(|ui| ui.icon_button(face, tip)).named(name).clicked() {
            actions.run(&RUN_OR_STOP);
        }
        for side in Side::BOTH {
            let half = Half { ui, bar, side, game: &game, palette: ui.palette() };
            let is_armed = people.iter().any(|(seat, orders)| seat.0 == side && orders.armed.is_some());
            let is_favourite = knockout.is_some_and(|game| game.favourite == Some(side));
            let age = age_in_match(game.generation(), &settings);
            half.show(BUTTON_ROOM..=bar.width() / 2.0 - MIDDLE_ROOM, is_armed, is_favourite, age);
        }
        let knockout = knockout.map(|game| &game.knockout);
        let is_hurried = clock.rate() > 1.5 * clock.chosen_rate();
        Middle { ui, bar, game: &game, story, knockout, score: &score, is_hurried, is_paused: clock.is_paused() }
            .show();
    });
}
