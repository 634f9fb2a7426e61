//! Carries out whatever replaces or rewinds the Life board.

use bevy::prelude::*;

use super::{
    form::Form,
    sandbox::{Sandbox, Start},
};
use crate::{
    files::Document,
    game::{
        Frame,
        action::Action,
        clock::Clock,
        notice::Notice,
        scene::{Open, Scene},
        view::View,
    },
    life::{Rule, Surface},
    text::counted,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<LifeCommand>();
    app.add_systems(Update, (open_documents, obey).chain().run_if(in_state(Scene::Life)).in_set(Frame::Commands));
}

#[derive(Message, Clone, Debug)]
pub enum LifeCommand {
    Choose(Start),
    Reshape(Surface),
    SetRule(Rule),
    Seek(u64),
}

fn open_documents(
    mut opened: MessageReader<Open>,
    mut sandbox: ResMut<Sandbox>,
    mut clock: ResMut<Clock>,
    mut view: ResMut<View>,
    mut notices: MessageWriter<Notice>,
) {
    for Open(document) in opened.read() {
        if let Document::Pattern { universe, notes, left_out } = document {
            debug!("opened a pattern of {} cells", universe.board.population());
            sandbox.open(universe.clone(), notes.clone());
            if *left_out > 0 {
                notices.write(Notice::problem(format!(
                    "Left out {} beyond the pattern's own grid",
                    counted(*left_out, "cell")
                )));
            }
            clock.set_paused(Scene::Life, true);
            view.frame(Scene::Life, sandbox.home());
        }
    }
}

fn obey(
    (mut commands, mut actions): (MessageReader<LifeCommand>, MessageReader<Action>),
    (mut sandbox, form): (ResMut<Sandbox>, Res<Form>),
    (mut clock, mut view): (ResMut<Clock>, ResMut<View>),
    mut notices: MessageWriter<Notice>,
) {
    let (surface, mut refit, mut outcomes) = (sandbox.board().surface(), false, Vec::new());
    for command in commands.read() {
        match command.clone() {
            LifeCommand::Choose(start) => {
                outcomes.push(sandbox.choose(start));
                refit = true;
            }
            LifeCommand::Reshape(surface) => outcomes.push(sandbox.reshape(surface)),
            LifeCommand::SetRule(rule) => sandbox.set_rule(rule),
            LifeCommand::Seek(generation) => {
                sandbox.seek(generation);
            }
        }
    }
    for action in actions.read() {
        match action {
            Action::Reset if !form.is_valid() => {
                notices.write(Notice::problem("Correct the size or the rule first. The board is kept"));
            }
            Action::Reset => {
                outcomes.push(sandbox.reset());
                clock.set_paused(Scene::Life, true);
                refit = true;
            }
            Action::StepBack => {
                let earlier = sandbox.universe().generation.checked_sub(1);
                if !earlier.is_some_and(|generation| sandbox.seek(generation)) {
                    notices.write(Notice::news("No earlier generation is remembered."));
                }
            }
            Action::Undo | Action::Redo => {
                let start = sandbox.start().clone();
                match action {
                    Action::Undo if sandbox.can_undo() => sandbox.undo(),
                    Action::Redo if sandbox.can_redo() => sandbox.redo(),
                    _ => continue,
                }
                clock.set_paused(Scene::Life, true);
                refit |= start != *sandbox.start();
            }
            Action::Fit => refit = true,
            _ => {}
        }
    }
    notices.write_batch(outcomes.into_iter().filter_map(|outcome| {
        outcome.map_or_else(|limit| Some(Notice::problem(limit)), |remark| remark.map(Notice::news))
    }));
    if refit || surface != sandbox.board().surface() {
        view.frame(Scene::Life, sandbox.home());
    }
}
