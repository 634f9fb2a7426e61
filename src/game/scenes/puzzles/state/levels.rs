//! Going from one level to another, and keeping what was done in each.

use bevy::prelude::*;

use super::{
    attempt::Attempt, cursor::PieceCursor, level_editor::LevelEditor, playback::Playback, preview::UpdatePreview,
};
use crate::{
    files::Document,
    game::{
        platform::{jobs::OneSlice, today},
        scenes::puzzles::{PUZZLES, actions::*, progress::Progress},
        shell::{inbox::Inbox, prelude::*, view::WhenUpright},
    },
    life::Area,
    puzzle::{
        campaign::{self, CAMPAIGN},
        daily::daily,
        guide::Card,
        level::Level,
        run::Run,
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<NewCards>().add_observer(open).add_observer(open_daily);
    app.add_observer(move_in_campaign.run_if(in_state(PUZZLES)));
    app.add_systems(OnEnter(PUZZLES), resume.run_if(has_nothing_to_play));
    let keeping = (keep_attempt.run_if(resource_exists_and_changed::<Attempt>), record_result).chain();
    app.add_systems(Update, open_documents.in_set(PUZZLES).in_set(Frame::Receive));
    app.add_systems(Update, keeping.in_set(PUZZLES).in_set(Frame::Derive).after(UpdatePreview));
}

/// Triggered when the run on show reaches its end and has won.
#[derive(Event)]
pub struct Solved;

/// The reactions that this level has added to the field guide.
#[derive(Resource, Default, Deref)]
pub struct NewCards(Vec<&'static Card>);

/// Fits the view to a level, with a margin for the goals' labels and room under the board for the caption.
pub fn fit_view(view: &mut View, scene: Scene, level: &Level) {
    view.frame(scene, Area { height: level.board.height + 2, ..level.board }.grown(2));
}

fn open(
    wanted: On<OpenLevel>,
    mut commands: Commands,
    mut progress: ResMut<Progress>,
    mut cursor: ResMut<PieceCursor>,
    mut view: ResMut<View>,
) {
    let level = &wanted.0;
    debug!("opened the level {}", level.id);
    progress.adopt_old_entry(level);
    let attempt = Attempt::new(level.clone(), progress.pieces_in(level));
    let mut new_cards = NewCards::default();
    if !attempt.is_draft() {
        progress.current = Some(level.clone());
        new_cards.0 = progress.meet(Run::new(level, &level.solution).cards());
    }
    cursor.let_go();
    fit_view(&mut view, PUZZLES, level);
    view.set_when_upright(PUZZLES, WhenUpright::TurnsIfLarger);
    commands.insert_resource(attempt);
    commands.insert_resource(new_cards);
    commands.trigger(PlaybackCommand::Plan);
    commands.trigger(Go(PUZZLES));
}

/// A draft does not count if the editor has changed it since it was opened here.
fn has_nothing_to_play(attempt: Option<Res<Attempt>>, editor: Res<LevelEditor>) -> bool {
    attempt.is_none_or(|attempt| attempt.is_draft() && attempt.level() != editor.to_solve())
}

fn resume(mut commands: Commands, progress: Res<Progress>) {
    commands.trigger(OpenLevel(progress.current.as_ref().unwrap_or(&CAMPAIGN[0]).clone()));
}

fn open_documents(mut commands: Commands, mut inbox: ResMut<Inbox>) {
    for document in inbox.take(PUZZLES) {
        if let Document::Level(level) = document {
            commands.trigger(OpenLevel(*level));
        }
    }
}

fn open_daily(_: On<OpenDaily>, mut commands: Commands) {
    let date = today();
    commands.spawn(Job::start("Making today's puzzle", OneSlice::new(move || daily(date)), |level, commands| {
        commands.trigger(OpenLevel(level));
    }));
}

fn move_in_campaign(
    by: On<MoveInCampaign>,
    mut commands: Commands,
    mut actions: ResMut<Actions>,
    attempt: Res<Attempt>,
) {
    match campaign::index_of(attempt.level()).and_then(|index| CAMPAIGN.get(index.checked_add_signed(by.0)?)) {
        Some(level) => commands.trigger(OpenLevel(level.clone())),
        None => actions.run(&SHOW_MAP),
    }
}

fn keep_attempt(mut progress: ResMut<Progress>, attempt: Res<Attempt>) {
    progress.keep_pieces(attempt.level(), attempt.pieces());
}

fn record_result(
    mut commands: Commands,
    mut progress: ResMut<Progress>,
    mut new_cards: ResMut<NewCards>,
    mut was_over: Local<bool>,
    playback: Res<Playback>,
) {
    if std::mem::replace(&mut *was_over, playback.is_over()) || !playback.is_over() {
        return;
    }
    let run = playback.run();
    debug!("the run of {} has ended: {:?}", run.level.id, run.verdict);
    new_cards.0.extend(progress.meet(run.cards()));
    if playback.is_won() {
        progress.note_win(&run.level, run.pieces.len());
        commands.trigger(Solved);
    }
}
