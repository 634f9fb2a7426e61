//! Carries out the editor's commands, and keeps the run on show in step with the level.

use bevy::prelude::*;

use super::EDITOR;
use crate::{
    game::{
        scenes::puzzles::{
            actions::{EditLevel, MarkSelection, OpenLevel, PlayDraft, PlaybackCommand},
            state::{LevelEditor, Playback, Solved, level_editor::unsolved, levels::fit_view},
        },
        shell::{
            editing::{draft_files::DraftFiles, drafts::UndoStep, hand::NOTHING_SELECTED, paste_within},
            prelude::*,
        },
    },
    life::Area,
    puzzle::level::{Level, LevelError, Part, id_for},
};

pub fn plugin(app: &mut App) {
    app.add_observer(edit_level).add_observer(keep_solution);
    app.add_observer(mark_selection.run_if(in_state(EDITOR))).add_observer(play_draft.run_if(in_state(EDITOR)));
    app.add_observer(paste_within::<LevelEditor>.run_if(in_state(EDITOR)));
    app.add_observer(
        (|_: On<Undo>, mut editor: ResMut<LevelEditor>| editor.step(UndoStep::Back)).run_if(in_state(EDITOR)),
    );
    app.add_observer(
        (|_: On<Redo>, mut editor: ResMut<LevelEditor>| editor.step(UndoStep::Forward)).run_if(in_state(EDITOR)),
    );
    let reset = |_: On<Reset>, mut commands: Commands| commands.trigger(PlaybackCommand::Plan);
    app.add_observer(reset.run_if(in_state(EDITOR)));
    app.add_systems(Update, preview.in_set(EDITOR).in_set(Frame::Derive));
}

fn preview(
    mut commands: Commands,
    mut playback: ResMut<Playback>,
    mut view: ResMut<View>,
    mut framed: Local<Area>,
    editor: Res<LevelEditor>,
) {
    if playback.show(editor.level(), &[]) {
        commands.trigger(PlaybackCommand::Plan);
    }
    if std::mem::replace(&mut *framed, editor.level().board) != editor.level().board {
        fit_view(&mut view, EDITOR, editor.level());
    }
}

fn edit_level(
    wanted: On<EditLevel>,
    mut commands: Commands,
    mut editor: ResMut<LevelEditor>,
    files: Res<DraftFiles<Level>>,
    store: Res<Store>,
) {
    let level = Level { chapter: None, id: id_for(&wanted.0.title), ..wanted.0.clone() };
    if unsolved(&level) != *editor.to_solve() {
        files.notice_on_leaving(editor.draft(), &store).into_iter().for_each(|notice| commands.trigger(notice));
        editor.open(level);
    }
    commands.trigger(Go(EDITOR));
}

fn mark_selection(wanted: On<MarkSelection>, mut commands: Commands, mut editor: ResMut<LevelEditor>, hand: Res<Hand>) {
    let selection = hand.selection().map(|area| area.intersection(editor.level().board));
    match selection.filter(|area| !area.is_empty()) {
        Some(area) => drop(commands.report(editor.mark(wanted.0, area))),
        None => commands.trigger(Notice::problem(NOTHING_SELECTED)),
    }
}

fn play_draft(_: On<PlayDraft>, mut commands: Commands, editor: Res<LevelEditor>) {
    let draft = editor.to_solve().clone();
    match draft.check_playable() {
        Ok(()) => commands.trigger(OpenLevel(draft)),
        Err(fault) => commands.trigger(Notice::problem(with_remedy(fault)).about("what the level lacks")),
    }
}

fn with_remedy(fault: LevelError) -> String {
    let remedy = match fault {
        LevelError::Lacks(Part::Zone) => "Drag Select round an area, and press Zone",
        LevelError::Lacks(Part::Goal) => "Drag Select round a core, and press Protect or Destroy",
        LevelError::Lacks(Part::Hand) => "Press + beside a piece, at the top of the panel",
        LevelError::Trivial => "Send something at a core, or add a target that the player must hit",
        _ => return fault.to_string(),
    };
    format!("{fault}. {remedy}")
}

fn keep_solution(_: On<Solved>, mut editor: ResMut<LevelEditor>, playback: Res<Playback>) {
    let run = playback.run();
    if run.level == *editor.to_solve() {
        editor.add_solution(run.pieces.clone());
    }
}
