//! Runs the arena with nobody playing, to show what its terrain does. Any edit goes back to the start.

use bevy::prelude::*;

use super::{ARENA_EDITOR, state::ArenaEditor};
use crate::{
    duel::{DuelState, PerSide},
    game::shell::prelude::*,
    life::Area,
};

pub fn plugin(app: &mut App) {
    let reset = |_: On<Reset>, mut commands: Commands| commands.remove_resource::<Preview>();
    app.add_observer(reset.run_if(in_state(ARENA_EDITOR)));
    app.add_systems(FixedUpdate, step.in_set(ARENA_EDITOR).in_set(Stepping));
    app.add_systems(Update, follow_edits.in_set(ARENA_EDITOR).in_set(Frame::Derive));
}

#[derive(Resource)]
pub struct Preview {
    pub duel: DuelState,
    /// Why the arena cannot be played, if its layout shows that.
    pub problem: Option<String>,
    version: (u64, u64),
}

fn follow_edits(
    mut commands: Commands,
    editor: Res<ArenaEditor>,
    preview: Option<Res<Preview>>,
    (mut clock, mut view): (ResMut<Clock>, ResMut<View>),
    mut framed: Local<Area>,
) {
    if preview.is_some_and(|preview| preview.version == editor.version()) {
        return;
    }
    let (duel, problem) = (DuelState::new(editor.arena().clone(), 0), editor.arena().check_playable().err());
    commands.insert_resource(Preview { duel, problem, version: editor.version() });
    clock.set_paused(ARENA_EDITOR, true);
    if std::mem::replace(&mut *framed, editor.extent()) != editor.extent() {
        view.frame(ARENA_EDITOR, editor.extent());
    }
}

fn step(mut preview: If<ResMut<Preview>>, mut clock: ResMut<Clock>) {
    while clock.take() {
        _ = preview.duel.play(PerSide::default());
    }
}
