//! The cards at the end of a match: the result, and why the core fell.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Response, RichText, Ui};
use egui_phosphor::bold as icon;

use super::ladder::portrait;
use crate::{
    duel::{Ancestry, Side, Verdict},
    game::{
        scenes::duel::session::{
            commands::{MatchCommand, StartMatch},
            current::{Match, Phase},
            ladder::Rung,
            next_match::Countdown,
            setup::Seat,
        },
        shell::{
            action::Actions,
            scene::{CANCEL, Go, MAIN_MENU, RESET, SAVE, SAVE_GIF},
            ui::{
                screen::Screen,
                theme::{Themed, bold},
                tooltips::Tipped,
                widgets::Widgets,
            },
        },
    },
    text::{capitalised, counted, grouped},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Card {
    Result,
    Explanation,
}

/// A card takes the keyboard once, as it appears, so that Enter presses its main button.
pub fn show_cards(mut screen: Screen, game: Res<Match>, countdown: Res<Countdown>, mut focused: Local<Option<Card>>) {
    let before = focused.take();
    let mut offer_keyboard = |ui: &Ui, card, button: Response| {
        if before != Some(card) && !ui.is_sizing_pass() {
            debug!("showing the {card:?} card");
            button.request_focus();
        }
        *focused = (!ui.is_sizing_pass()).then_some(card);
    };
    match (game.ancestry(), game.phase(), game.timeline().verdict()) {
        (Some(ancestry), phase, _) => screen.card("explanation", Align2::CENTER_TOP, 380.0, |ui, actions| {
            let done = explanation(ui, actions, &game, ancestry);
            // Until then, Space and Enter pause the replay.
            if phase == Phase::Over {
                offer_keyboard(ui, Card::Explanation, done);
            }
        }),
        (_, Phase::Over, Some(verdict)) => screen.card("result", Align2::CENTER_CENTER, 380.0, |ui, actions| {
            summary(ui, &game, verdict);
            ui.add_space(8.0);
            let next = what_next(ui, actions, &game, verdict);
            offer_keyboard(ui, Card::Result, next);
            if let Some(timer) = &countdown.0 {
                ui.note(format!("The next match starts in {:.0} s.", timer.remaining_secs().ceil()));
            }
        }),
        (_, Phase::CutShort, _) => screen.card("cut short", Align2::CENTER_BOTTOM, 380.0, |ui, _| {
            ui.note("The replay ends here, undecided. Take over a side to play on.");
        }),
        _ => {}
    }
}

/// Returns the main button.
fn what_next(ui: &mut Ui, actions: &mut Actions, game: &Match, verdict: Verdict) -> Response {
    let (next_rung, is_lesson) = (ladder_news(ui, game, verdict), game.setup().has_seat(&Seat::Pupil));
    let first_row = ui.horizontal(|ui| {
        let next = match next_rung {
            Some(rung) => {
                ui.primary(&format!("Play {}", capitalised(rung.opponent.name())), "The next rung of the ladder")
            }
            None if is_lesson => ui.primary("Start the ladder", "Play your first real match"),
            None => ui.primary("New match", "The same players, with the next seed"),
        };
        match next_rung {
            _ if !next.clicked() => {}
            Some(rung) => actions.trigger(StartMatch::Against(rung.opponent)),
            None if is_lesson => actions.trigger(StartMatch::Play),
            None => actions.trigger(MatchCommand::Next),
        }
        if ui.tool(icon::ARROW_COUNTER_CLOCKWISE, "Rematch", false, ("The same players and seed", &RESET)).clicked() {
            actions.run(&RESET);
        }
        if ui.tool(icon::HOUSE, "Menu", false, "Go to the main menu").named("Main menu").clicked() {
            actions.trigger(Go(MAIN_MENU));
        }
        next
    });
    ui.horizontal(|ui| {
        let has_fallen = !ran_out_of_time(game);
        let tip = "Replay the end, with the fatal cells lit";
        if has_fallen && ui.tool(icon::DETECTIVE, "Why did it fall?", false, tip).clicked() {
            actions.trigger(MatchCommand::Explain);
        }
        ui.action(actions, icon::FLOPPY_DISK, "Save replay", &SAVE);
        ui.action(actions, icon::FILM_STRIP, "GIF", &SAVE_GIF);
    });
    first_row.inner
}

/// After a win on the ladder it shows and returns the next rung, and after a loss it gives a hint.
fn ladder_news(ui: &mut Ui, game: &Match, verdict: Verdict) -> Option<&'static Rung> {
    let (rung, (person, _)) = (Rung::of(game.setup())?, game.setup().person_and_ai()?);
    let has_won = verdict.winner() == Some(person);
    if has_won && !game.has_shown_strip {
        ui.label(RichText::new("★ Won without the strip").font(bold(14.0)).color(ui.palette().warning));
    }
    ui.separator();
    match rung.next() {
        _ if !has_won => {
            ui.caption(&format!("How to beat {}", rung.opponent.name()));
            ui.label(rung.hint);
        }
        Some(next) => portrait(ui, "Next: rung", next, person.enemy()),
        None => ui.note("That was the top of the ladder. Nobody is left to beat."),
    }
    ui.add_space(8.0);
    rung.next().filter(|_| has_won)
}

/// Whether the clock ended the match, and not a falling core.
fn ran_out_of_time(game: &Match) -> bool {
    let end = game.timeline().latest().position();
    let is_at_limit = [end.rules().overtime_from, end.rules().draw_at].contains(&end.generation());
    is_at_limit && !Side::BOTH.iter().any(|&side| end.is_beaten(side))
}

fn summary(ui: &mut Ui, game: &Match, verdict: Verdict) {
    let palette = ui.palette();
    let (headline, colour) = match verdict {
        Verdict::Won(side) if game.setup().is_only_person(side) => ("You win".to_owned(), palette.accent),
        Verdict::Won(side) if game.setup().is_only_person(side.enemy()) => {
            (format!("{} wins", game.name(side)), palette.teams[side])
        }
        Verdict::Won(side) => (format!("{} wins", palette.team_names[side]), palette.teams[side]),
        Verdict::Draw => ("A draw".to_owned(), palette.faint),
    };
    ui.label(RichText::new(headline).font(bold(32.0)).color(colour));
    let how = if verdict != Verdict::Draw && ran_out_of_time(game) { "Ahead on cores after" } else { "After" };
    ui.label(format!("{how} {}", counted(game.timeline().length(), "generation")));
    ui.add_space(4.0);
    ui.columns_const(|columns: &mut [Ui; 2]| {
        for (ui, side) in columns.iter_mut().zip(Side::BOTH) {
            let (shots, blocks) = game.timeline().totals(side);
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(RichText::new(game.name(side)).font(bold(16.0)).color(palette.teams[side]));
            ui.note(format!("{}, {}", counted(shots as u64, "shot"), counted(blocks as u64, "block")));
            let end = game.timeline().latest().position();
            if end.cores(side).count() > 1 {
                ui.note(format!("{} standing", counted(end.standing_cores(side).count() as u64, "core")));
            }
        }
    });
}

/// Returns the main button.
fn explanation(ui: &mut Ui, actions: &mut Actions, game: &Match, ancestry: &Ancestry) -> Response {
    let count = |is_shot| ancestry.culprits.iter().filter(|played| played.is_shot() == is_shot).count() as u64;
    let last_shot = ancestry.culprits.iter().rfind(|played| played.is_shot()).map(|shot| {
        format!(
            " The last was {}'s ship at generation {}.",
            ui.palette().team_names[shot.side],
            grouped(shot.generation)
        )
    });
    let heading = ui.horizontal(|ui| {
        ui.caption(if game.phase() == Phase::Over { "Why it fell" } else { "Why did it fall?" });
        ui.at_right(|ui| {
            let done = ui.plain_button("Done", ("Stop explaining", &CANCEL));
            if done.clicked() {
                actions.run(&CANCEL);
            }
            if ui.plain_button("Again", "Replay the last stretch").clicked() {
                actions.trigger(MatchCommand::Explain);
            }
            done
        })
    });
    let (blocks, shots) = (counted(count(false), "block"), counted(count(true), "shot"));
    ui.note(format!(
        "The lit cells are the ancestors of the damage, fed by {shots} and {blocks}.{}",
        last_shot.unwrap_or_default()
    ));
    heading.inner
}
