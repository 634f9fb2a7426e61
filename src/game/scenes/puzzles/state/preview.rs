//! Keeps the run on show in step with the pieces, the held one among them.

use bevy::prelude::*;

use super::{attempt::Attempt, holding::Holding, playback::Playback};
use crate::{
    game::{scenes::puzzles::PUZZLES, schedule::Frame, shell::scene::SceneStatus},
    pieces::Placement,
    puzzle::referee::judge,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Holding>();
    app.add_systems(Update, preview.in_set(PUZZLES).in_set(Frame::Derive).in_set(Previewing));
}

/// After this, the playback is of the pieces as they stand.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Previewing;

/// The pieces on the board, without the one that is lifted.
pub fn standing(attempt: &Attempt, holding: &Holding) -> Vec<Placement> {
    attempt.pieces().iter().copied().filter(|&piece| Some(piece) != holding.lifted()).collect()
}

/// The paths on show are those with the held piece, if it may go where it is.
fn preview(
    mut playback: ResMut<Playback>,
    mut status: ResMut<SceneStatus>,
    holding: Res<Holding>,
    attempt: Res<Attempt>,
) {
    let mut pieces = standing(&attempt, &holding);
    let place = holding.place().filter(|&place| judge(attempt.level(), &pieces, place).is_ok());
    pieces.extend(place);
    playback.follow(attempt.level(), &pieces);
    status.is_aiming = holding.piece().is_some();
    status.can_cancel = status.is_aiming;
}
