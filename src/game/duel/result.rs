//! The cards at the end of a match: the result, and why the core fell.

use bevy::{input::keyboard::KeyboardInput, prelude::*};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, RichText, Ui},
};

use super::{
    bout::{Bout, Occasion, Phase},
    commands::DuelCommand,
};
use crate::{
    duel::{Ancestry, Side, Verdict},
    game::{
        Frame, Layout,
        action::{Action, Actions},
        clock::has_work,
        scene::{Overlay, Scene},
        ui::{Screen, Themed, Tipped, Widgets, bold, icon},
    },
    text::{counted, grouped},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Countdown>();
    app.add_systems(Update, count_down.run_if(in_state(Scene::Duel).and_then(has_work)).in_set(Frame::Derive));
    app.add_systems(
        EguiPrimaryContextPass,
        show_cards.run_if(in_state(Scene::Duel).and_then(in_state(Overlay::None))).in_set(Layout::Cards),
    );
}

/// In seconds.
const WAIT_FOR_NEXT_MATCH: f32 = 8.0;

/// Runs while the result of a match between AIs is left alone.
#[derive(Resource, Default)]
struct Countdown(Option<Timer>);

fn count_down(
    mut countdown: ResMut<Countdown>,
    (mut moves, mut keys): (MessageReader<CursorMoved>, MessageReader<KeyboardInput>),
    mut commands: MessageWriter<DuelCommand>,
    bout: Res<Bout>,
    time: Res<Time>,
) {
    let is_watching = bout.occasion() == Occasion::Match && !bout.lineup().has_person() && !bout.was_rewound();
    if moves.read().count() + keys.read().count() > 0 || !is_watching || bout.phase() != Phase::Over {
        countdown.0 = None;
    }
    if is_watching && bout.phase() == Phase::Over {
        let timer = countdown.0.get_or_insert_with(|| Timer::from_seconds(WAIT_FOR_NEXT_MATCH, TimerMode::Once));
        if timer.tick(time.delta()).just_finished() {
            commands.write(DuelCommand::Start(bout.lineup().next()));
        }
    }
}

fn show_cards(
    mut screen: Screen,
    bout: Res<Bout>,
    countdown: Res<Countdown>,
    mut commands: MessageWriter<DuelCommand>,
    mut has_been_focused: Local<bool>,
) {
    let verdict = bout.timeline().verdict().filter(|_| bout.phase() == Phase::Over);
    if let Some(ancestry) = bout.ancestry() {
        screen.card("explanation", Align2::CENTER_TOP, 380.0, |ui, actions| {
            explanation(ui, actions, &mut commands, &bout, ancestry)
        });
    } else if let Some(verdict) = verdict {
        screen.card("result", Align2::CENTER_CENTER, 340.0, |ui, actions| {
            summary(ui, &bout, verdict);
            ui.add_space(8.0);
            ui.horizontal(|ui| {
                let next = ui.primary("New match", "The same players, with the next seed");
                if !*has_been_focused && !ui.is_sizing_pass() {
                    debug!("showing the result card");
                    next.request_focus();
                    *has_been_focused = true;
                }
                if next.clicked() {
                    commands.write(DuelCommand::Start(bout.lineup().next()));
                }
                if ui
                    .tool(icon::ARROW_COUNTER_CLOCKWISE, "Rematch", false, ("The same players and seed", Action::Reset))
                    .clicked()
                {
                    actions.write(Action::Reset);
                }
                if ui.tool(icon::HOUSE, "Menu", false, "Go to the main menu").named("Main menu").clicked() {
                    actions.write(Action::Go(Scene::Title));
                }
            });
            ui.horizontal(|ui| {
                let has_fallen = Side::BOTH.iter().any(|&side| bout.shown().position().is_beaten(side));
                if has_fallen
                    && ui
                        .tool(icon::DETECTIVE, "Why did it fall?", false, "Replay the end, with the fatal cells lit")
                        .clicked()
                {
                    commands.write(DuelCommand::Explain);
                }
                ui.action(actions, icon::FLOPPY_DISK, "Save replay", Action::Save);
                ui.action(actions, icon::FILM_STRIP, "GIF", Action::Show(Overlay::Film));
            });
            if let Some(timer) = &countdown.0 {
                ui.note(format!("The next match starts in {:.0} s.", timer.remaining_secs().ceil()));
            }
        });
    } else if bout.phase() == Phase::Unfinished {
        screen.card("unfinished", Align2::CENTER_BOTTOM, 380.0, |ui, _| {
            ui.note("The replay ends here, undecided. Take over a side to play on.")
        });
    }
    *has_been_focused &= verdict.is_some();
}

fn summary(ui: &mut Ui, bout: &Bout, verdict: Verdict) {
    let palette = ui.palette();
    let headline = match verdict {
        Verdict::Won(side) if bout.name(side) == "You" => "You win".to_owned(),
        Verdict::Won(side) => format!("{} wins", palette.team_names[side]),
        Verdict::Draw => "A draw".to_owned(),
    };
    ui.label(RichText::new(headline).font(bold(32.0)).color(palette.of_owner(verdict.winner())));
    ui.label(format!("After {}", counted(bout.timeline().length(), "generation")));
    ui.add_space(4.0);
    ui.columns_const(|columns: &mut [Ui; 2]| {
        for (ui, side) in columns.iter_mut().zip(Side::BOTH) {
            let (shots, blocks) = bout.timeline().totals(side);
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(RichText::new(bout.name(side)).font(bold(16.0)).color(palette.teams[side]));
            ui.note(format!("{}, {}", counted(shots as u64, "shot"), counted(blocks as u64, "block")));
        }
    });
}

fn explanation(
    ui: &mut Ui,
    actions: &mut Actions,
    commands: &mut MessageWriter<DuelCommand>,
    bout: &Bout,
    ancestry: &Ancestry,
) {
    let count = |is_shot| ancestry.culprits.iter().filter(|played| played.is_shot() == is_shot).count() as u64;
    let last_shot = ancestry.culprits.iter().rfind(|played| played.is_shot()).map(|shot| {
        format!(
            " The last was {}'s ship at generation {}.",
            ui.palette().team_names[shot.side],
            grouped(shot.generation)
        )
    });
    ui.horizontal(|ui| {
        ui.caption(if bout.phase() == Phase::Over { "Why it fell" } else { "Why did it fall?" });
        ui.at_right(|ui| {
            if ui.push("Done", ("Stop explaining", Action::Cancel)).clicked() {
                actions.write(Action::Cancel);
            }
            if ui.push("Again", "Replay the last stretch").clicked() {
                commands.write(DuelCommand::Explain);
            }
        });
    });
    let (blocks, shots) = (counted(count(false), "block"), counted(count(true), "shot"));
    ui.note(format!(
        "The lit cells are the ancestors of the damage, fed by {shots} and {blocks}.{}",
        last_shot.unwrap_or_default()
    ));
}
