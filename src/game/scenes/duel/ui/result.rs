//! The card at the end of a match.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Response, RichText, Ui};
use egui_phosphor::bold as icon;

use super::{knockout_result, ladder::portrait, main_button::is_pressed};
use crate::{
    duel::{Deed, Feat, Side, Verdict},
    game::{
        scenes::duel::{
            channel::KnockoutMatch,
            commands::{MatchCommand, StartMatch},
            commentary::{Commentator, outcome},
            matches::{Match, Phase, PlayerKind, Seeds, Shown, Story},
            next_match::Countdown,
            progress::{Picks, Record, Rung},
        },
        shell::{
            prelude::*,
            scene::{RESET, SAVE, SAVE_GIF},
        },
    },
    text::{capitalised, counted, sentence},
};

/// The result takes the keyboard once, as it appears, so that Enter presses its main button.
pub fn show_cards(
    mut screen: Screen,
    game: Shown,
    extras: Shown<(&Story, Option<&KnockoutMatch>)>,
    countdown: Res<Countdown>,
    (record, picks, seeds): (Res<Record>, Res<Picks>, Res<Seeds>),
    mut has_keyboard: Local<bool>,
) {
    let (had_keyboard, (story, knockout)) = (std::mem::take(&mut *has_keyboard), *extras);
    let width = if knockout.is_some_and(|game| game.knockout.is_final()) { 700.0 } else { 440.0 };
    match (game.phase(), game.timeline().verdict()) {
        _ if game.downfall().is_some() => {}
        (Phase::Over, Some(verdict)) => screen.card("result", Align2::CENTER_CENTER, width, |ui, actions| {
            summary(ui, &game, verdict, story);
            if knockout.is_none() {
                totals(ui, &game, story);
            }
            ui.add_space(8.0);
            let next = match knockout.zip(verdict.winner()) {
                Some((knockout, winner)) => knockout_result::show(ui, actions, knockout, winner, &picks),
                None => what_next(ui, actions, &game, verdict, &record, seeds.next()),
            };
            keepsakes(ui, actions, &game);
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

/// Shows the buttons, and returns the main one.
fn what_next(
    ui: &mut Ui,
    actions: &mut Actions,
    game: &Match,
    verdict: Verdict,
    record: &Record,
    next_seed: u64,
) -> Response {
    let (next_rung, is_lesson) = (ladder_news(ui, game, verdict, record), game.setup().has_player(&PlayerKind::Pupil));
    let first_row = ui.horizontal(|ui| {
        let next = match next_rung {
            Some(rung) => {
                ui.primary(&format!("Play {}", capitalised(rung.opponent.name())), "The next rung of the ladder")
            }
            None if is_lesson => ui.primary("Start the ladder", "Play your first real match"),
            None => ui.primary("New match", "The same players, with the next seed"),
        };
        match next_rung {
            _ if !is_pressed(&next, actions) => {}
            Some(rung) => actions.trigger(StartMatch::Against(rung.opponent)),
            None if is_lesson => actions.trigger(StartMatch::Play),
            None => actions.trigger(MatchCommand::Next),
        }
        if ui.tool(icon::ARROW_COUNTER_CLOCKWISE, "Rematch", false, ("The same players and seed", &RESET)).clicked() {
            actions.run(&RESET);
        }
        let sequel = || Box::new(game.setup().sequel(next_seed));
        let has_fleet =
            game.setup().has_local_person() && game.setup().arena.has_fleets() && next_rung.is_none() && !is_lesson;
        if has_fleet && ui.tool(icon::CARDS, "Fleet", false, "Change your fleet for a new match").clicked() {
            actions.trigger(StartMatch::AfterFleets(sequel()));
        }
        if ui.tool(icon::HOUSE, "Menu", false, "Go to the main menu").named("Main menu").clicked() {
            actions.trigger(Go(MAIN_MENU));
        }
        next
    });
    first_row.inner
}

fn keepsakes(ui: &mut Ui, actions: &mut Actions, game: &Match) {
    ui.horizontal(|ui| {
        let has_fallen = !game.timeline().falls().is_empty();
        let tip = "Replay the last core's fall, with the fatal cells lit";
        if has_fallen && ui.tool(icon::DETECTIVE, "Why did it fall?", false, tip).clicked() {
            actions.trigger(MatchCommand::Explain);
        }
        ui.action(actions, icon::FLOPPY_DISK, "Save replay", &SAVE);
        ui.action(actions, icon::FILM_STRIP, "GIF", &SAVE_GIF);
    });
}

/// After a win on the ladder it shows and returns the next rung, and after a loss it gives a hint.
fn ladder_news(ui: &mut Ui, game: &Match, verdict: Verdict, record: &Record) -> Option<&'static Rung> {
    let (rung, (person, _)) = (Rung::met_in(game.setup())?, game.setup().person_and_ai()?);
    let has_won = verdict.winner() == Some(person);
    if !game.setup().counts {
        ui.note("This was practice, since it was taken over or came from a link. Rematch plays it for the ladder.");
        ui.add_space(4.0);
        return None;
    }
    let next = rung.next().or(Rung::to_beat(record));
    ui.separator();
    match next {
        _ if !has_won => {
            ui.caption(&format!("How to beat {}", rung.opponent.name()));
            ui.label(rung.hint);
        }
        Some(next) => portrait(ui, "Next: rung", next, person.enemy()),
        None => ui.note("That was the top of the ladder. Nobody is left to beat."),
    }
    ui.add_space(8.0);
    next.filter(|_| has_won)
}

/// Whether the clock ended the match, and not a falling core.
fn ran_out_of_time(game: &Match) -> bool {
    let end = game.timeline().latest().position();
    let is_at_limit = [end.ending().overtime_from, end.ending().draw_at].contains(&end.generation());
    is_at_limit && !Side::BOTH.iter().any(|&side| end.is_beaten(side))
}

fn summary(ui: &mut Ui, game: &Match, verdict: Verdict, story: &Story) {
    let palette = ui.palette();
    let (headline, colour) = outcome(game, verdict, palette);
    ui.label(RichText::new(headline).font(bold(32.0)).color(colour));
    let how = if verdict != Verdict::Draw && ran_out_of_time(game) { "Ahead on cores after" } else { "After" };
    let (length, time) = (game.timeline().length(), |generations| game.setup().clock_time(generations));
    let lead =
        game.timeline().ahead_from().map(|generation| format!(" Led for the last {}.", time(length - generation)));
    let story_line = format!("{how} {} ({}).{}", time(length), counted(length, "generation"), lead.unwrap_or_default());
    ui.note(story_line);
    for side in Side::BOTH {
        if let Some(reason) = &game.timeline().forfeits()[side] {
            ui.problem(sentence(format!("{} forfeited: {reason}", game.name(side))));
        }
    }
    if let Some(downfall) = game.last_fallen_core().and_then(|_| story.downfall(game.timeline())) {
        ui.label(Commentator::new(game, palette).downfall_in_short(downfall));
    }
}

fn totals(ui: &mut Ui, game: &Match, story: &Story) {
    let palette = ui.palette();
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
            if end.arena().has_fleets() {
                defence(story.chronicle.feats(end.generation()), side).into_iter().for_each(|line| ui.note(line));
            }
        }
    });
}

/// Says how a side did at meeting, shielding and purging.
fn defence(feats: &[Feat], side: Side) -> [String; 3] {
    let (mut met, mut spent, mut broken, mut shields, mut purges, mut in_time) = (0, 0, 0, 0, 0, 0);
    for feat in feats.iter().filter(|feat| feat.side == side) {
        match feat.deed {
            Deed::Met { ours, theirs } => (met, spent, broken) = (met + 1, spent + ours, broken + theirs),
            Deed::Shielded { .. } => shields += 1,
            Deed::Purged { .. } => (purges, in_time) = (purges + 1, in_time + u32::from(feat.deed.is_good())),
        }
    }
    let count = |count: u32, noun| counted(count, noun);
    [
        if met == 0 {
            "Met no ships".to_owned()
        } else {
            format!("Met {}: {spent} energy for {broken}", count(met, "ship"))
        },
        if shields == 0 { "No clean shields".to_owned() } else { count(shields, "clean shield") },
        if purges == 0 {
            "No purges".to_owned()
        } else {
            format!("{}, {in_time} just in time", count(purges, "purge"))
        },
    ]
}
