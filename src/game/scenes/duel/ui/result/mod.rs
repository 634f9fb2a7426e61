//! The card at the end of a match.

mod buttons;
mod knockout;
mod spoils;
mod summary;

use bevy::prelude::*;
use bevy_egui::egui::Align2;

use self::{
    spoils::Spoils,
    summary::{summary, totals},
};
use super::room::controls;
use crate::game::{
    scenes::duel::{
        challenge::OpenChallenge,
        channel::KnockoutMatch,
        faces::age_before_match,
        matches::{Phase, Seeds, Shown, Story},
        next_match::Countdown,
        online::{Attendance, OnlineMatch},
        progress::{Hints, MissionRewards, Picks, Wins},
    },
    shell::{
        prelude::*,
        ui::screen_size::{FINGER, ScreenSize},
    },
};

const NOTE_HEIGHT: f32 = 24.0;

type Extras<'a> =
    (&'a Story, Option<&'a KnockoutMatch>, Option<&'a MissionRewards>, Option<&'a Hints>, Has<OnlineMatch>);

/// The result takes the keyboard once, as it appears, so that Enter presses its main button.
pub fn show_cards(
    mut screen: Screen,
    game: Shown,
    extras: Shown<Extras>,
    (countdown, challenge, attendance): (Res<Countdown>, Option<Res<OpenChallenge>>, Option<Res<Attendance>>),
    (wins, picks, seeds): (Res<Wins>, Res<Picks>, Res<Seeds>),
    (settings, time): (Res<Settings>, Res<Time<Real>>),
    mut has_keyboard: Local<bool>,
) {
    let (had_keyboard, (story, knockout, rewards, hints, is_online)) = (std::mem::take(&mut *has_keyboard), *extras);
    let room = attendance.as_ref().filter(|_| is_online).and_then(|attendance| attendance.client.room());
    let is_low = screen.context().screen_size() == ScreenSize::Sideways;
    let width = if is_low || knockout.is_some_and(|game| game.knockout.is_final()) { 700.0 } else { 460.0 };
    let age = age_before_match(time.elapsed_secs(), &settings);
    match (game.phase(), game.timeline().verdict()) {
        _ if game.downfall().is_some() => {}
        (Phase::Over, Some(verdict)) => screen.card("result", Align2::CENTER_CENTER, width, |ui, actions| {
            let winner = knockout.zip(verdict.winner());
            ui.above_footer(
                FINGER + NOTE_HEIGHT * if room.is_some() { 2.0 } else { f32::from(countdown.0.is_some()) },
                |ui| {
                    summary(ui, &game, verdict, story);
                    if knockout.is_none() && game.setup().mission().is_none() {
                        totals(ui, &game, story);
                    }
                    let challenge = challenge.as_deref().filter(|challenge| challenge.is_played_in(game.setup()));
                    Spoils { game: &game, story, rewards, hints, wins: &wins, can_watch_theirs: challenge.is_some() }
                        .show(ui, actions, age);
                    ui.add_space(8.0);
                    winner.into_iter().for_each(|(knockout, winner)| knockout::show_news(ui, knockout, winner, &picks));
                },
            );
            room.into_iter().for_each(|(room, you)| controls::say_prospects(ui, room, you));
            let next = ui.horizontal(|ui| {
                let next = match (winner, room) {
                    (Some((knockout, _)), _) => knockout::what_next(ui, actions, knockout),
                    (_, Some((room, you))) => controls::after_match(ui, actions, room, you),
                    _ => buttons::what_next(ui, actions, &game, rewards),
                };
                ui.folded(icon::DOTS_THREE, "", "More choices", |ui| {
                    if winner.is_none() && room.is_none() {
                        buttons::other_ways(ui, actions, &game, rewards, seeds.next());
                    }
                    if ui.is_list() {
                        buttons::keepsakes(ui, actions, &game);
                    }
                });
                next
            });
            let next = next.inner;
            if !ui.is_small() {
                ui.horizontal(|ui| buttons::keepsakes(ui, actions, &game));
            }
            *has_keyboard = !ui.is_sizing_pass();
            if *has_keyboard && !had_keyboard {
                debug!("showing the Result card");
                next.request_focus();
            }
            if let Some(seconds) = countdown.0 {
                ui.note(format!("The next match starts in {:.0} s.", seconds.ceil()));
            }
        }),
        (Phase::CutShort, _) => screen.card("cut short", Align2::CENTER_BOTTOM, 380.0, |ui, _| {
            ui.note("The replay ends here, undecided. Pause, and take over a side to play on.");
        }),
        _ => {}
    }
}
