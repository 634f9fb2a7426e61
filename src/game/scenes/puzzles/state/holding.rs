//! The piece that the player has picked up, and where it would go.

use bevy::prelude::*;

use crate::{
    life::Cell,
    pieces::{Piece, Placement},
    puzzle::snaps::{Snap, near},
};

#[derive(Resource, Default)]
pub struct Holding {
    /// The pointer and the arrow keys both move it.
    cursor: Cell,
    held: Option<Held>,
    pub ignores_snaps: bool,
    /// Whether the arrow keys moved the cursor last.
    pub is_steered: bool,
}

/// A run has begun without this held piece, because the piece may not go where it was held.
#[derive(Event)]
pub struct StillInHand(pub Piece);

struct Held {
    /// How it is turned while it is not snapped.
    facing: Placement,
    /// Where it lay. It is still in the attempt until it is put down.
    lifted: Option<Placement>,
    has_moved: bool,
    snaps: Vec<Snap>,
    /// The kind of snap to prefer, of those within reach.
    preferred: Option<Snap>,
}

impl Holding {
    pub fn cursor(&self) -> Cell {
        self.cursor
    }

    pub fn piece(&self) -> Option<Piece> {
        self.held.as_ref().map(|held| held.facing.piece)
    }

    pub fn lifted(&self) -> Option<Placement> {
        self.held.as_ref()?.lifted
    }

    /// Whether a piece was lifted from the board, and has been moved or turned since.
    pub fn has_moved_one(&self) -> bool {
        self.held.as_ref().is_some_and(|held| held.lifted.is_some() && held.has_moved)
    }

    /// A mover starts out facing the way in which it has most to do.
    pub fn take(&mut self, piece: Piece, snaps: Vec<Snap>) {
        let uses = |facing: &Placement| snaps.iter().filter(|snap| snap.place.velocity() == facing.velocity()).count();
        let facing = piece.facings().iter().copied().rev().max_by_key(uses).unwrap_or(piece.at(default()));
        self.held = Some(Held { facing, lifted: None, has_moved: true, snaps, preferred: None });
    }

    pub fn lift(&mut self, piece: Placement, snaps: Vec<Snap>) {
        let preferred = snaps.iter().copied().find(|snap| snap.place == piece);
        self.held = Some(Held { facing: piece, lifted: Some(piece), has_moved: false, snaps, preferred });
    }

    pub fn let_go(&mut self) {
        self.held = None;
    }

    pub fn move_to(&mut self, cell: Cell) {
        if let Some(held) = self.held.as_mut().filter(|_| cell != self.cursor) {
            held.has_moved = true;
        }
        self.cursor = cell;
    }

    /// A boat lies beside its dot, and must not jump away from a pointer that comes to click on the boat itself.
    pub fn point_at(&mut self, cell: Cell) {
        self.is_steered = false;
        let is_on_it = |snap: Snap| snap.is_beside_its_handle() && snap.place.bounds().contains(cell);
        if !self.snap().is_some_and(is_on_it) {
            self.move_to(cell);
        }
    }

    /// A snapped still life goes on to its next reaction instead.
    pub fn turn(&mut self) {
        let is_still = self.held.as_ref().is_some_and(|held| held.facing.velocity() == Cell::default());
        self.reface(is_still, Placement::turned);
    }

    /// Any snapped piece goes on to its next reaction instead. A mover keeps its heading.
    pub fn flip(&mut self) {
        self.reface(true, Placement::flipped_along_its_way);
    }

    pub fn snaps(&self) -> impl Iterator<Item = Snap> {
        let held = self.held.iter().filter(|_| !self.ignores_snaps);
        held.flat_map(|held| held.snaps.iter().copied())
    }

    /// How many different reactions are within reach.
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

    /// Where the piece would go now.
    pub fn place(&self) -> Option<Placement> {
        let held = self.held.as_ref()?;
        let unmoved = held.lifted.filter(|_| !held.has_moved);
        Some(unmoved.or(self.snap().map(|snap| snap.place)).unwrap_or_else(|| self.free_place(held.facing)))
    }

    /// A mover turns to a snap only if there is none for the way that it flies. Of two on one dot, it takes the one
    /// that is flipped as it is.
    fn within_reach(&self) -> Vec<Snap> {
        let Some(Held { facing, .. }) = self.held else { return Vec::new() };
        let mut ahead: Vec<_> = self.snaps().filter(|snap| snap.place.velocity() == facing.velocity()).collect();
        ahead.sort_by_key(|snap| Placement { anchor: snap.place.anchor, ..facing } != snap.place);
        let ahead = near(ahead.into_iter(), self.cursor);
        if ahead.is_empty() { near(self.snaps(), self.cursor) } else { ahead }
    }

    fn free_place(&self, facing: Placement) -> Placement {
        let mut place = facing.shifted(self.cursor - facing.bounds().centre());
        // A ship goes by whole periods, since one cell more would send it off the wall the other way.
        if !self.ignores_snaps {
            let Cell { x, y } = facing.velocity();
            place.anchor.x -= place.anchor.x.rem_euclid(x.abs().max(1));
            place.anchor.y -= place.anchor.y.rem_euclid(y.abs().max(1));
        }
        Placement::with_cells(place.piece, &place.cells().collect::<Vec<_>>()).unwrap_or(place)
    }

    fn reface(&mut self, cycles: bool, change: fn(Placement) -> Placement) {
        let (choices, snap) = (self.within_reach(), self.snap());
        let Some(held) = &mut self.held else { return };
        held.has_moved = true;
        let index = choices.iter().position(|choice| snap.is_some_and(|snap| snap.does_the_same_as(choice)));
        let next = index.filter(|_| cycles).map(|index| (index + 1) % choices.len());
        held.preferred = next.map(|next| choices[next]).or(held.preferred);
        // Each time round it changes too, since two facings can share a dot.
        if next.is_none_or(|next| next == 0) {
            held.facing = change(held.facing);
        }
    }
}
