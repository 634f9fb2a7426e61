//! Keeps the run on show in step with the pieces, the held one among them.

use bevy::prelude::*;

use super::{attempt::Attempt, cursor::PieceCursor, playback::Playback};
use crate::{
    game::{scenes::puzzles::PUZZLES, shell::prelude::*},
    puzzle::referee::judge,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<PieceCursor>();
    app.add_systems(Update, preview.in_set(PUZZLES).in_set(Frame::Derive).in_set(UpdatePreview));
}

/// Systems that run after this set see a playback that matches the present pieces.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UpdatePreview;

/// Includes the held piece in the run, if it may go where it is.
fn preview(
    mut playback: ResMut<Playback>,
    mut status: ResMut<SceneStatus>,
    cursor: Res<PieceCursor>,
    attempt: Res<Attempt>,
) {
    let mut pieces = cursor.other_pieces(&attempt);
    let place = cursor.place().filter(|&place| judge(attempt.level(), &pieces, place).is_ok());
    pieces.extend(place);
    playback.show(attempt.level(), &pieces);
    status.is_aiming = cursor.piece().is_some();
    status.can_cancel = status.is_aiming;
}
