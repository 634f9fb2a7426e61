//! The test: its button, its opponents and its result.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Align2, Label, Rect, RichText, Sense, Ui, pos2, vec2};

use super::menu::menu_with_icon;
use crate::{
    duel::AnyAi,
    game::{
        scenes::duel::{
            designer::{
                commands::Field,
                testing::{Opponents, StopTest, TEST, TestRun},
                workbench::Workbench,
            },
            emblems,
        },
        shell::{
            prelude::*,
            ui::{
                layouts::{at_most, scrolling},
                screen_size::FINGER,
            },
        },
    },
    text::{clipped, counted},
    workshop::{Challenge, MATCHES, Score},
};

/// On a large screen, and on a small one.
const HEIGHTS: [f32; 2] = [150.0, 2.0 * FINGER + 12.0];
const LABEL_WIDTH: f32 = 96.0;

pub fn show(mut screen: Screen, bench: Res<Workbench>, run: Option<Res<TestRun>>, opponents: Res<Opponents>) {
    let height = HEIGHTS[usize::from(screen.context().is_small())];
    let last_test = bench.last_test();
    let run = run.as_deref().filter(|run| run.is_of(&bench) || run.draft == bench.draft() && last_test.is_none());
    screen.band("test", Align::Max, height, |ui, actions| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.horizontal(|ui| buttons(ui, actions, run, &bench, &opponents));
        let Some(run) = run else {
            return ui.note(match last_test {
                Some((names, Score { wins, matches })) => {
                    format!("In its last test it won {wins} of {matches} against {}.", names.join(", "))
                }
                None => format!("Test plays {MATCHES} matches, to see how good your design is."),
            });
        };
        let words = result(run, &bench);
        (!run.is_running()).then(|| ui.say(&words));
        let words = RichText::new(words).font(regular(if ui.is_small() { 12.0 } else { 14.0 }));
        scrolling(ui, at_most(ui.available_height()), |ui| {
            ui.add(Label::new(words).wrap());
            if !ui.is_small() {
                bar(ui, "This version", run.report.score());
                run.last_score.into_iter().for_each(|score| bar(ui, "Last version", score));
            }
            if run.test.opponents.len() > 1 {
                let against = |(index, ai): (usize, &AnyAi)| {
                    format!("{} {}", ai.display_name(), percent(run.report.score_against(index).share()))
                };
                ui.note(Vec::from_iter(run.test.opponents.iter().enumerate().map(against)).join(", "));
            }
        });
    });
}

fn buttons(ui: &mut Ui, actions: &mut Actions, run: Option<&TestRun>, bench: &Workbench, opponents: &Opponents) {
    if run.is_some_and(|run| run.is_running() && run.is_of(bench)) {
        ui.primary("Stop", "End the test here").clicked().then(|| actions.trigger(StopTest));
    } else if ui.primary("Test", (format!("Play {MATCHES} matches").as_str(), &TEST)).clicked() {
        actions.run(&TEST);
    }
    let (first, others) = (opponents.first(), opponents.len() - 1);
    let name = clipped(&first.display_name(), if ui.is_small() { 9 } else { 16 });
    let label = match others {
        0 if ui.is_small() => name,
        0 => format!("Against {name}"),
        _ => format!("{} AIs", opponents.len()),
    };
    if ui.tool(emblems::of_any(&first), &label, false, "Choose the opponents").named("Opponents").clicked() {
        actions.trigger(Show(Overlay::TestOpponents));
    }
    let has_lost = run.is_some_and(|run| run.report.worst_loss().is_some());
    let ways = [
        (has_lost, "Its worst loss", Field::WorstLoss),
        (true, "A match, on the whole screen", Field::AgainstOpponent),
        (true, "Enter it in the knockout", Field::InKnockout),
        (true, "Play against it yourself", Field::AgainstUser),
    ];
    let ways = ways.into_iter().filter(|&(is_offered, ..)| is_offered).map(|(_, words, way)| (words.to_owned(), way));
    menu_with_icon(ui, icon::EYE, "Watch", "See it fight", ways).into_iter().for_each(|way| actions.trigger(way));
    if has_lost && !ui.is_small() && ui.tool(icon::SKULL, "Worst loss", false, "Watch the test's worst match").clicked()
    {
        actions.trigger(Field::WorstLoss);
    }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

fn result(run: &TestRun, bench: &Workbench) -> String {
    let (score, test) = (run.report.score(), &run.test);
    if score.matches == 0 {
        return if run.is_running() { "Playing…" } else { "Stopped before the first result." }.to_owned();
    }
    let [low, high] = score.interval().map(percent);
    let lead = if run.is_of(bench) { "Won" } else { "Before your change it won" };
    let so_far = if run.is_running() { " so far" } else { "" };
    let whom =
        if let [only] = &test.opponents[..] { format!(" against {}", only.display_name()) } else { String::new() };
    let won = format!(
        "{lead} {} of {}{whom}{so_far}: {}, likely {low} to {high}.",
        score.wins,
        score.matches,
        percent(score.share())
    );
    if !run.report.is_complete() || !run.is_of(bench) {
        return won;
    }
    let comparison = run.last_score.map(|last| {
        let how = match score.differs_from(last) {
            true if score.share() > last.share() => "Better than",
            true => "Worse than",
            false => "Too close to tell from",
        };
        format!(" {how} the last version's {}.", percent(last.share()))
    });
    let challenge = Challenge::tried_by(test).map(|challenge| match () {
        () if challenge.is_passed_by(&test.design, &run.report) => " That passes the challenge!".to_owned(),
        () if challenge.allows(&test.design) => format!(" Its challenge takes {} wins.", challenge.least_wins),
        () => format!(" Its challenge allows {}.", counted(challenge.most_rules as u64, "rule")),
    });
    won + &challenge.unwrap_or_default() + &comparison.unwrap_or_default()
}

/// Draws a score on a scale from none to all, with the range that it is likely to lie in.
fn bar(ui: &mut Ui, name: &str, score: Score) {
    let ((rect, response), palette) =
        (ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover()), ui.palette());
    response.named(&format!("{name}: {}", percent(score.share())));
    let (painter, scale) = (ui.painter(), rect.with_min_x(rect.left() + LABEL_WIDTH).shrink2(vec2(4.0, 3.0)));
    let at = |share: f64| scale.left() + scale.width() * share as f32;
    painter.text(rect.left_center(), Align2::LEFT_CENTER, name, regular(13.0), palette.faint);
    painter.rect_filled(scale, 3, palette.ground);
    painter.vline(at(0.5), rect.y_range(), (1.0, palette.faint));
    let [low, high] = score.interval().map(at);
    painter.rect_filled(Rect::from_x_y_ranges(low..=high, scale.y_range()), 3, palette.faded(palette.accent, 0.5));
    painter.circle_filled(pos2(at(score.share()), rect.center().y), 5.0, palette.accent);
}
