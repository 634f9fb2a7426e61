//! Opens, plays and shares the editor's arena.

use bevy::prelude::*;

use super::{
    ARENA_EDITOR,
    state::{ArenaEditor, in_plain_words},
};
use crate::{
    campaign::{PERSON, Scenario},
    duel::{PerSide, Strategy},
    files::{Document, FileKind, link::Purpose},
    game::{
        scenes::duel::{
            commands::StartMatch,
            matches::{MatchSetup, PlayerKind, Seeds},
        },
        shell::{
            editing::{draft_files::DraftFiles, drafts::UndoStep, paste_within},
            files::save_as::SaveAs,
            inbox::Inbox,
            links::{CopyLink, LinkTo},
            prelude::*,
        },
    },
    text::slug,
};

pub fn plugin(app: &mut App) {
    let is_open = || in_state(ARENA_EDITOR);
    app.add_observer(edit).add_observer(try_out).add_observer(paste_within::<ArenaEditor>.run_if(is_open()));
    app.add_observer(save.run_if(is_open())).add_observer(link.run_if(is_open()));
    app.add_observer((|_: On<Undo>, mut editor: ResMut<ArenaEditor>| editor.step(UndoStep::Back)).run_if(is_open()));
    app.add_observer((|_: On<Redo>, mut editor: ResMut<ArenaEditor>| editor.step(UndoStep::Forward)).run_if(is_open()));
    app.add_systems(Update, open_documents.in_set(ARENA_EDITOR).in_set(Frame::Receive));
}

#[derive(Event)]
pub struct EditArena(pub Scenario);

/// Starts a match in the editor's arena.
#[derive(Event, Clone, Copy)]
pub enum TryArena {
    Play,
    Watch,
}

fn open_documents(mut commands: Commands, mut inbox: ResMut<Inbox>) {
    for document in inbox.take(ARENA_EDITOR) {
        if let Document::Arena(scenario) = document {
            commands.trigger(Notice::news(format!("Opened {}. Press Play it to fight there.", scenario.name)));
            commands.trigger(EditArena(*scenario));
        }
    }
}

fn edit(
    wanted: On<EditArena>,
    mut commands: Commands,
    mut editor: ResMut<ArenaEditor>,
    files: Res<DraftFiles<Scenario>>,
    store: Res<Store>,
) {
    if wanted.0 != *editor.scenario() {
        files.notice_on_leaving(editor.draft(), &store).into_iter().for_each(|notice| commands.trigger(notice));
        editor.open(wanted.0.clone());
    }
}

/// Returns the arena if it can be played, and otherwise tells the user why not.
fn playable<'a>(editor: &'a ArenaEditor, commands: &mut Commands) -> Option<&'a Scenario> {
    commands.report(editor.scenario().check().map_err(in_plain_words)).map(|()| editor.scenario())
}

fn try_out(how: On<TryArena>, mut commands: Commands, editor: Res<ArenaEditor>, seeds: Res<Seeds>) {
    let Some(scenario) = playable(&editor, &mut commands) else { return };
    let own = match *how {
        TryArena::Play => PlayerKind::Person,
        TryArena::Watch => PlayerKind::Ai(Strategy::Admiral),
    };
    let players = PerSide::facing(PERSON, own, PlayerKind::Ai(scenario.opponent));
    commands.trigger(StartMatch::AfterFleets(Box::new(MatchSetup::new(editor.arena(), players, seeds.next()))));
}

fn save(_: On<Save>, mut commands: Commands, editor: Res<ArenaEditor>) {
    if let Some(scenario) = playable(&editor, &mut commands) {
        let (stem, file) = (slug(&scenario.name, "arena"), scenario.to_json());
        commands.trigger(SaveAs::new("Save the arena", &stem, FileKind::ARENA, move |_| Ok(file.clone().into())));
    }
}

fn link(_: On<CopyLink>, mut commands: Commands, editor: Res<ArenaEditor>) {
    if let Some(scenario) = playable(&editor, &mut commands) {
        commands.trigger(LinkTo { what: "arena", purpose: Purpose::Open, file: scenario.to_json() });
    }
}
