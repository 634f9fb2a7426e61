//! Where a piece may go.

use super::level::Level;
use crate::{life::Area, pieces::Placement};

/// Cells that are further apart than this share no neighbour, so a piece is not disturbed in its first step.
const REACH: i64 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlacementError {
    #[error("the hand has no more of that piece")]
    NotInHand,
    #[error("a piece must lie wholly within a zone")]
    OutsideZones,
    #[error("it is too close to something else")]
    TooClose,
}

/// Checks whether a new piece may be added to those that are already `placed`.
pub fn judge(level: &Level, placed: &[Placement], new: Placement) -> Result<(), PlacementError> {
    let used = placed.iter().filter(|other| other.piece == new.piece).count();
    let (bounds, mut others) =
        (new.bounds(), level.cells.iter().copied().chain(placed.iter().flat_map(|other| other.cells())));
    let is_near = |other| {
        bounds.grown(REACH).contains(other) && new.cells().any(|cell| Area::around(cell, REACH).contains(other))
    };
    if used >= level.hand.iter().filter(|&&piece| piece == new.piece).count() {
        Err(PlacementError::NotInHand)
    } else if !level.zones.iter().any(|zone| zone.encloses(bounds)) {
        Err(PlacementError::OutsideZones)
    } else if others.any(is_near) {
        Err(PlacementError::TooClose)
    } else {
        Ok(())
    }
}

/// Returns every legal placement of one piece, when no other has been placed.
#[cfg(test)]
pub fn every_place(level: &Level, piece: crate::pieces::Piece) -> impl Iterator<Item = Placement> {
    let anchors = level.board.cells().filter(|&cell| level.zones.iter().any(|zone| zone.grown(REACH).contains(cell)));
    let places = anchors.flat_map(move |anchor| piece.facings().iter().map(move |facing| facing.shifted(anchor)));
    places.filter(|&place| judge(level, &[], place).is_ok())
}
