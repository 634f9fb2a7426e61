//! The first match, which teaches by doing.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Align2};

use super::{
    bout::{Bout, BoutBegan, Occasion, Phase},
    commands::DuelCommand,
    players::Controller,
    scores::Record,
};
use crate::{
    duel::{Played, Shot, Side},
    game::{
        Frame, Layout,
        scene::{Overlay, Scene},
        ui::{Screen, Widgets},
    },
};

pub(super) fn plugin(app: &mut App) {
    let is_on = || {
        in_state(Scene::Duel)
            .and_then(|bout: Res<Bout>| bout.occasion() == Occasion::Lesson && bout.phase() == Phase::Live)
    };
    app.init_resource::<Lesson>().add_observer(restart);
    app.add_systems(Update, follow_progress.run_if(is_on()).in_set(Frame::Derive));
    app.add_systems(
        EguiPrimaryContextPass,
        show_card.run_if(is_on().and_then(in_state(Overlay::None))).in_set(Layout::Cards),
    );
}

/// The first shot should miss the core, or the lesson would end early.
const PRACTICE_ROWS_END: i32 = 30;
const TRAINER_SHOT: Shot = Shot { row: 45, flipped: false };

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Step {
    #[default]
    Aim,
    Flip,
    Fire,
    Defend,
    Shield,
    Win,
}

impl Step {
    const ALL: [Step; 6] = [Step::Aim, Step::Flip, Step::Fire, Step::Defend, Step::Shield, Step::Win];

    fn text(self) -> &'static str {
        match self {
            Step::Aim => "You are on the left. Point at the upper part of the board, or hold W, to aim there.",
            Step::Flip => "Right-click, or press A, to flip your ship. A flipped ship crashes differently.",
            Step::Fire => "Click in the open field, or press D, to fire.",
            Step::Defend => {
                "A ship is coming! When it touches your danger line, your side drops a block by itself. Watch."
            }
            Step::Shield => {
                "Blocks are few, and you cannot fire while a line is touched. Click in your own zone, or press E, to \
                 place one early: just beside a ship's path, it stops the ship short of the line."
            }
            Step::Win => {
                "Now aim at the enemy core until the forecast says Core hit, and fire. Real opponents will block."
            }
        }
    }
}

#[derive(Resource, Default)]
struct Lesson {
    step: Step,
    /// The generation in which the step began.
    since: u32,
}

fn restart(_: On<BoutBegan>, mut lesson: ResMut<Lesson>, bout: Res<Bout>) {
    if bout.occasion() == Occasion::Lesson && bout.generation() == 0 {
        *lesson = default();
    }
}

fn follow_progress(mut lesson: ResMut<Lesson>, mut players: Query<&mut Controller>, bout: Res<Bout>) {
    let Some(aim) = players.iter().find_map(|controller| Some(controller.orders()?.aim)) else { return };
    let moves = bout.timeline().moves_between(lesson.since.min(bout.generation())..bout.generation());
    let has = |side, is_shot| moves.iter().any(|played: &Played| played.side == side && played.is_shot() == is_shot);
    let is_done = match lesson.step {
        Step::Aim => aim.row < PRACTICE_ROWS_END,
        Step::Flip => aim.flipped,
        Step::Fire => has(Side::Left, true),
        Step::Defend => {
            has(Side::Right, true) && has(Side::Left, false) && !bout.shown().position().has_contact(Side::Left)
        }
        Step::Shield => has(Side::Left, false),
        Step::Win => false,
    };
    if is_done {
        *lesson = Lesson { step: Step::ALL[lesson.step as usize + 1], since: bout.generation() };
    } else if lesson.step == Step::Defend {
        // The trainer fires again if its ship was shot down on the way.
        let is_idle = !bout.recent_moves(200).iter().any(|played| played.side == Side::Right);
        for mut controller in &mut players {
            if let Controller::Trainer(orders) = &mut *controller {
                orders.armed = is_idle.then_some(TRAINER_SHOT);
            }
        }
    }
}

fn show_card(
    mut screen: Screen,
    lesson: Res<Lesson>,
    bout: Res<Bout>,
    mut record: ResMut<Record>,
    mut commands: MessageWriter<DuelCommand>,
) {
    screen.card("lesson", Align2::CENTER_BOTTOM, 460.0, |ui, _| {
        ui.horizontal(|ui| {
            ui.caption(&format!("Lesson: step {} of {}", lesson.step as usize + 1, Step::ALL.len()));
            ui.at_right(|ui| {
                if ui.push("Skip the lesson", "Go straight to a match against rookie").clicked() {
                    record.finish_lesson();
                    commands.write(DuelCommand::Start(bout.lineup().next()));
                }
            });
        });
        ui.label(lesson.step.text());
    });
}
