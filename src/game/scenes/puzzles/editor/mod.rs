//! The level editor: Life's drawing tools, on a board with zones, goals and a hand.

pub mod drafts;
mod panel;
mod toolbar;
mod view;
pub mod workbench;

use bevy::prelude::*;
use egui_phosphor::bold as icon;

use self::{
    drafts::Places,
    workbench::{Marking, Workbench, unsolved},
};
use super::{
    FIRST_SPEED, SPEEDS,
    export::COPY_LEVEL,
    levels::{OpenLevel, Solved, frame},
    playback::{Playback, PlaybackCommand, RUN_OR_PLAN},
};
use crate::{
    game::{
        platform::{
            notice::{Notice, Report},
            store::Store,
        },
        schedule::Frame,
        shell::{
            action::Action,
            editing::{
                add_tools,
                hand::{Hand, NOTHING_SELECTED},
                tools::{
                    ADVANCE, DELETE, DRAW, ERASE, FILL, FLIP, MIRROR, NUDGE_DOWN, NUDGE_LEFT, NUDGE_RIGHT, NUDGE_UP,
                    ROTATE_LEFT, ROTATE_RIGHT, SELECT, SELECT_ALL, ToolCommand,
                },
            },
            paste::PastePattern,
            scene::{Abilities, Description, Go, MenuFace, MenuRow, REDO, Redo, Reset, Scene, UNDO, Undo},
            view::View,
        },
    },
    life::Area,
    pattern::Pattern,
    puzzle::level::{Level, LevelError, Part, id_for},
};

pub const EDITOR: Scene = Scene(&DESCRIPTION);

static DESCRIPTION: Description = Description {
    name: "editor",
    title: "The level editor",
    explanation: "Draw or place what is on the board at the start. Select an area to make it a zone, where pieces may \
                  go, or a goal. Fill the hand. Then solve the level once: that proves it, sets its par, and lets you \
                  save it or copy it for a friend.",
    menu: MenuFace { icon: icon::WRENCH, label: "Level editor", tip: "Make a puzzle of your own" },
    menu_row: MenuRow::Unlisted,
    speeds: SPEEDS,
    first_speed: FIRST_SPEED,
    abilities: Abilities {
        steps_back: true,
        saves: true,
        links: true,
        pastes_patterns: true,
        points_with_keys: true,
        starts_paused: true,
        ..Abilities::NONE
    },
    keys: (
        "Editing",
        &[
            &RUN_OR_PLAN,
            &DRAW,
            &ERASE,
            &SELECT,
            &SELECT_ALL,
            &ROTATE_LEFT,
            &ROTATE_RIGHT,
            &MIRROR,
            &FLIP,
            &NUDGE_LEFT,
            &NUDGE_UP,
            &NUDGE_DOWN,
            &NUDGE_RIGHT,
            &ADVANCE,
            &DELETE,
            &FILL,
            &COPY_LEVEL,
            &UNDO,
            &REDO,
        ],
    ),
    pointer: &[("Use the tool", "Drag"), ("Erase", "Right drag")],
    plugin,
    ..Description::PLAIN
};

/// Opens a copy of a level in the editor.
#[derive(Event)]
pub struct EditLevel(pub Level);

/// Makes the selection a zone or a goal.
#[derive(Event)]
struct MarkSelection(Marking);

#[derive(Event)]
struct Solve;

static NEW_LEVEL: Action = Action::new("Start a new level", &[], |world| world.trigger(EditLevel(Level::blank())));

fn plugin(app: &mut App) {
    add_tools::<Workbench>(app, EDITOR);
    app.add_plugins((drafts::plugin, panel::plugin, toolbar::plugin, view::plugin));
    app.add_observer(edit_level).add_observer(keep_solution);
    app.add_observer(mark_selection.run_if(in_state(EDITOR))).add_observer(solve.run_if(in_state(EDITOR)));
    app.add_observer(paste_pattern.run_if(in_state(EDITOR)));
    app.add_observer((|_: On<Undo>, mut bench: ResMut<Workbench>| bench.undo()).run_if(in_state(EDITOR)));
    app.add_observer((|_: On<Redo>, mut bench: ResMut<Workbench>| bench.redo()).run_if(in_state(EDITOR)));
    app.add_observer(
        (|_: On<Reset>, mut commands: Commands| commands.trigger(PlaybackCommand::Plan)).run_if(in_state(EDITOR)),
    );
    app.add_systems(Update, preview.in_set(EDITOR).in_set(Frame::Derive));
}

fn preview(
    mut commands: Commands,
    mut playback: ResMut<Playback>,
    mut view: ResMut<View>,
    mut framed: Local<Area>,
    bench: Res<Workbench>,
) {
    if playback.follow(bench.level(), &[]) {
        commands.trigger(PlaybackCommand::Plan);
    }
    if std::mem::replace(&mut *framed, bench.level().board) != bench.level().board {
        frame(&mut view, EDITOR, bench.level());
    }
}

fn edit_level(
    wanted: On<EditLevel>,
    mut commands: Commands,
    mut bench: ResMut<Workbench>,
    places: Res<Places>,
    store: Res<Store>,
) {
    let level = Level { chapter: None, id: id_for(&wanted.0.title), ..wanted.0.clone() };
    if unsolved(&level) != *bench.to_solve() {
        places.farewell(&bench, &store).into_iter().for_each(|notice| commands.trigger(notice));
        bench.open(level);
    }
    commands.trigger(Go(EDITOR));
}

fn mark_selection(wanted: On<MarkSelection>, mut commands: Commands, mut bench: ResMut<Workbench>, hand: Res<Hand>) {
    let selection = hand.selection().map(|area| area.intersection(bench.level().board));
    match selection.filter(|area| !area.is_empty()) {
        Some(area) => drop(commands.report(bench.mark(wanted.0, area))),
        None => commands.trigger(Notice::problem(NOTHING_SELECTED)),
    }
}

fn solve(_: On<Solve>, mut commands: Commands, bench: Res<Workbench>) {
    let draft = bench.to_solve().clone();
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

fn keep_solution(_: On<Solved>, mut bench: ResMut<Workbench>, playback: Res<Playback>) {
    let run = playback.run();
    if run.level == *bench.to_solve() {
        bench.prove(run.pieces.clone());
    }
}

fn paste_pattern(pasted: On<PastePattern>, mut commands: Commands, bench: Res<Workbench>) {
    let shape = Pattern::parse(&pasted.0).map_err(|cause| cause.to_string()).and_then(|pattern| {
        let size = pattern.cells.bounds().ok_or("it has no live cells")?;
        let Area { width, height, .. } = bench.level().board;
        if size.width > width || size.height > height {
            return Err(format!("it is {} x {}, and this board only {width} x {height}", size.width, size.height));
        }
        pattern.into_shape().map_err(|cause| cause.to_string())
    });
    if let Some(shape) = commands.report(shape.map_err(|cause| format!("Cannot paste the clipboard: {cause}"))) {
        commands.trigger(ToolCommand::PickUp(shape));
    }
}
