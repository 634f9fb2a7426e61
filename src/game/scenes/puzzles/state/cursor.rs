//! The piece that the player has picked up, and where it would go.

use bevy::prelude::*;

use super::attempt::Attempt;
use crate::{
    life::Cell,
    pieces::{Piece, Placement},
    puzzle::snaps::{Snap, near},
};

#[derive(Resource, Default)]
pub struct PieceCursor {
    /// The cell under the cursor, which the pointer and the arrow keys both move.
    cell: Cell,
    held: Option<HeldPiece>,
    pub ignores_snaps: bool,
    /// Whether the arrow keys moved the cursor last.
    pub uses_keyboard: bool,
}

/// A run has begun without this held piece, because the piece may not go where it was held.
#[derive(Event)]
pub struct StillInHand(pub Piece);

struct HeldPiece {
    /// The way that the piece faces while it is not snapped.
    facing: Placement,
    /// Where the piece lay, if it was lifted from the board. The attempt keeps it there until it is put down.
    lifted: Option<Placement>,
    has_moved: bool,
    snaps: Vec<Snap>,
    /// The kind of snap to prefer, of those within reach.
    preferred: Option<Snap>,
}

impl PieceCursor {
    pub fn cell(&self) -> Cell {
        self.cell
    }

    pub fn piece(&self) -> Option<Piece> {
        self.held.as_ref().map(|held| held.facing.piece)
    }

    pub fn lifted(&self) -> Option<Placement> {
        self.held.as_ref()?.lifted
    }

    /// Returns the attempt's pieces without the lifted one.
    pub fn other_pieces(&self, attempt: &Attempt) -> Vec<Placement> {
        attempt.pieces().iter().copied().filter(|&piece| Some(piece) != self.lifted()).collect()
    }

    /// Whether a piece was lifted from the board, and has been moved or turned since.
    pub fn has_moved_lifted_piece(&self) -> bool {
        self.held.as_ref().is_some_and(|held| held.lifted.is_some() && held.has_moved)
    }

    /// Holds a piece from the hand. A glider or ship starts out facing the way in which it has the most snaps.
    pub fn take(&mut self, piece: Piece, snaps: Vec<Snap>) {
        let uses = |facing: &Placement| snaps.iter().filter(|snap| snap.place.velocity() == facing.velocity()).count();
        let facing = piece.facings().iter().copied().rev().max_by_key(uses).unwrap_or(piece.at(default()));
        self.held = Some(HeldPiece { facing, lifted: None, has_moved: true, snaps, preferred: None });
    }

    pub fn lift(&mut self, piece: Placement, snaps: Vec<Snap>) {
        let preferred = snaps.iter().copied().find(|snap| snap.place == piece);
        self.held = Some(HeldPiece { facing: piece, lifted: Some(piece), has_moved: false, snaps, preferred });
    }

    pub fn let_go(&mut self) {
        self.held = None;
    }

    pub fn move_to(&mut self, cell: Cell) {
        if let Some(held) = self.held.as_mut().filter(|_| cell != self.cell) {
            held.has_moved = true;
        }
        self.cell = cell;
    }

    /// Follows the pointer, except onto a snapped boat: that lies beside its dot, and would jump away from a click.
    pub fn point_at(&mut self, cell: Cell) {
        self.uses_keyboard = false;
        let is_on_it = |snap: Snap| snap.is_beside_its_dot() && snap.place.bounds().contains(cell);
        if !self.snap().is_some_and(is_on_it) {
            self.move_to(cell);
        }
    }

    /// Turns the held piece, or moves a snapped still life on to its next reaction.
    pub fn turn(&mut self) {
        let is_still = self.held.as_ref().is_some_and(|held| held.facing.velocity() == Cell::default());
        self.reorient(is_still, Placement::turned);
    }

    /// Flips the held piece without changing its heading, or moves a snapped piece on to its next reaction.
    pub fn flip(&mut self) {
        self.reorient(true, Placement::flipped_along_its_way);
    }

    pub fn snaps(&self) -> impl Iterator<Item = Snap> {
        let held = self.held.iter().filter(|_| !self.ignores_snaps);
        held.flat_map(|held| held.snaps.iter().copied())
    }

    /// Counts the different reactions that are within reach.
    pub fn choices(&self) -> usize {
        self.within_reach().len()
    }

    pub fn snap(&self) -> Option<Snap> {
        let held = self.held.as_ref()?;
        if !held.has_moved {
            return held.preferred;
        }
        let choices = self.within_reach();
        let preferred = choices.iter().find(|snap| held.preferred.is_some_and(|other| snap.does_the_same_as(&other)));
        preferred.or(choices.first()).copied()
    }

    /// Returns where the held piece would go if it were put down now.
    pub fn place(&self) -> Option<Placement> {
        let held = self.held.as_ref()?;
        let unmoved = held.lifted.filter(|_| !held.has_moved);
        Some(unmoved.or(self.snap().map(|snap| snap.place)).unwrap_or_else(|| self.free_place(held.facing)))
    }

    /// Returns the snaps near the cursor, the best first. Those that would turn a glider or ship count only if none
    /// keeps its heading. Of two on one dot, the one that is flipped like the held piece wins.
    fn within_reach(&self) -> Vec<Snap> {
        let Some(HeldPiece { facing, .. }) = self.held else { return Vec::new() };
        let mut ahead: Vec<_> = self.snaps().filter(|snap| snap.place.velocity() == facing.velocity()).collect();
        ahead.sort_by_key(|snap| Placement { anchor: snap.place.anchor, ..facing } != snap.place);
        let ahead = near(ahead.into_iter(), self.cell);
        if ahead.is_empty() { near(self.snaps(), self.cell) } else { ahead }
    }

    fn free_place(&self, facing: Placement) -> Placement {
        let mut place = facing.shifted(self.cell - facing.bounds().centre());
        // A ship is placed in whole periods, since a shift of one cell would send it off the wall the other way.
        if !self.ignores_snaps {
            let Cell { x, y } = facing.velocity();
            place.anchor.x -= place.anchor.x.rem_euclid(x.abs().max(1));
            place.anchor.y -= place.anchor.y.rem_euclid(y.abs().max(1));
        }
        Placement::with_cells(place.piece, &place.cells().collect::<Vec<_>>()).unwrap_or(place)
    }

    fn reorient(&mut self, cycles: bool, change: fn(Placement) -> Placement) {
        let (choices, snap) = (self.within_reach(), self.snap());
        let Some(held) = &mut self.held else { return };
        held.has_moved = true;
        let index = choices.iter().position(|choice| snap.is_some_and(|snap| snap.does_the_same_as(choice)));
        let next = index.filter(|_| cycles).map(|index| (index + 1) % choices.len());
        held.preferred = next.map(|next| choices[next]).or(held.preferred);
        // The facing also changes after each full cycle of the reactions, since two facings can share a dot.
        if next.is_none_or(|next| next == 0) {
            held.facing = change(held.facing);
        }
    }
}
