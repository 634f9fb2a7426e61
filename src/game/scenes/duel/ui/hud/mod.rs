//! The one bar over the duel. It has each side once, and the clock between them. An upright screen has the sides
//! at its top and its foot instead.

mod half;
mod middle;
mod small;
mod status;
mod stocks;

use bevy::prelude::*;
use bevy_egui::egui::Align;

use self::{half::Half, middle::Middle};
use super::room::during_match;
use crate::{
    duel::Side,
    game::{
        scenes::duel::{
            channel::KnockoutMatch,
            faces::age_in_match,
            matches::{LocalPerson, Orders, Seat, Shown, Story},
            online::Attendance,
            progress::Score,
        },
        shell::{
            menus::transport::{menu_button, run_button},
            prelude::*,
            ui::screen_size::FINGER,
        },
    },
};

const HEIGHT: f32 = 60.0;
const STRIP_HEIGHT: f32 = 32.0;
/// The room for the button at each end, and for each half of what is between the sides.
const BUTTON_ROOM: f32 = 36.0;
const MIDDLE_ROOM: f32 = 108.0;

pub fn show(
    mut screen: Screen,
    game: Shown,
    extras: Shown<(&Story, Option<&KnockoutMatch>)>,
    people: Query<(&Seat, &Orders), With<LocalPerson>>,
    (score, attendance): (Res<Score>, Option<Res<Attendance>>),
    clock: Res<Clock>,
    settings: Res<Settings>,
) {
    let (story, knockout) = *extras;
    screen.top_bar("hud", HEIGHT, |ui, actions| {
        let bar = ui.max_rect();
        menu_button(ui, actions);
        ui.at_right(|ui| match attendance.filter(|_| !game.can_pause()) {
            Some(attendance) => during_match::button(ui, actions, &attendance.client),
            None => run_button(ui, actions, &clock, "Pausing brings up the timeline and the tools"),
        });
        for side in Side::BOTH.into_iter().filter(|_| !ui.is_upright()) {
            let half = Half { ui, bar, side, game: &game, palette: ui.palette() };
            let is_armed = people.iter().any(|(seat, orders)| seat.0 == side && orders.armed.is_some());
            let is_favourite = knockout.is_some_and(|game| game.favourite == Some(side));
            let age = age_in_match(game.generation(), &settings);
            match bar.width() / 2.0 - MIDDLE_ROOM {
                end if ui.is_small() => half.show_small(FINGER + 6.0..=end, is_favourite, age),
                end => half.show(BUTTON_ROOM..=end, is_armed, is_favourite, age),
            }
        }
        let knockout = knockout.map(|game| &game.knockout);
        let is_hurried = game.can_pause() && clock.rate() > 1.5 * clock.chosen_rate();
        Middle { ui, bar, game: &game, story, knockout, score: &score, is_hurried, is_paused: clock.is_paused() }
            .show();
    });
}

/// On an upright screen, shows each side that has no cards of its own at its end of the board.
pub fn show_ends(mut screen: Screen, game: Shown, knockout: Shown<Option<&KnockoutMatch>>, settings: Res<Settings>) {
    let is_upright = screen.context().is_upright();
    for side in Side::BOTH.into_iter().filter(|&side| is_upright && !game.setup().players[side].is_local()) {
        let edge = if side == game.setup().near_side() { Align::Max } else { Align::Min };
        screen.band(&format!("{side} end"), edge, STRIP_HEIGHT, |ui, _| {
            let (bar, age) = (ui.max_rect(), age_in_match(game.generation(), &settings));
            let is_favourite = knockout.is_some_and(|game| game.favourite == Some(side));
            Half { ui, bar, side, game: &game, palette: ui.palette() }.show_small(0.0..=bar.width(), is_favourite, age);
        });
    }
}
