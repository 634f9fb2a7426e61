//! What an edit does to the sandbox: it makes a drawing, goes on with one, or begins to destroy one.

use bevy::prelude::*;

use super::{DrawingId, Outgoing, Sandbox};
use crate::{
    game::{
        scenes::life::start::Start,
        shell::editing::{board::EditableBoard, losses::Losses},
    },
    life::{Board, PlaneFull, Rule, Shape},
};

impl EditableBoard for Sandbox {
    fn board(&self) -> &Board {
        &self.now.universe.board
    }

    fn version(&self) -> (u64, u64) {
        (self.revision, self.now.universe.generation)
    }

    fn rule(&self) -> Rule {
        self.now.universe.rule
    }

    fn begin_edit(&mut self) {
        self.now.remember(self.now.clone());
    }

    fn amend(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull> {
        let lost = u128::from(removed.population());
        if lost == 0 && !added.is_empty() {
            self.losses = Losses::None;
        } else if added.is_empty() && matches!(self.losses, Losses::None) && lost == self.board().population() {
            // It is wiped at one go, so its own file keeps it.
            self.leave(&self.now.clone());
        } else {
            self.note_loss(lost);
        }
        self.rearrange(removed, added)
    }

    /// On a torus the cells wrap round.
    fn rearrange(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull> {
        // A drawing that has run stays among the drawings when what it became is edited.
        if self.now.start.is_drawn() && !self.now.shows_drawing() && self.run_began_empty.is_none() {
            self.leave(&self.now.clone());
            self.now.drawing = None;
        }
        let board = &mut self.now.universe.board;
        let is_cut = board.surface().torus().zip(added.bounds()).is_some_and(|(torus, bounds)| !torus.encloses(bounds));
        let wrapped = is_cut.then(|| added.cells().map(|cell| board.wrapped(cell)).collect());
        board.remove(removed)?;
        if let Err(limit) = board.add(wrapped.as_ref().unwrap_or(added)) {
            board.add(removed)?;
            return Err(limit);
        }
        self.note_edit(added.is_empty());
        Ok(())
    }
}

impl Sandbox {
    /// Call before an edit that destroys so many cells.
    pub(super) fn note_loss(&mut self, lost: u128) {
        if lost > 0 && self.now.shows_drawing() {
            let now = || (self.now.to_saved(), self.now.universe.board.population());
            self.outgoing.extend(self.losses.add(lost, now).map(Outgoing::Earlier));
        }
    }

    /// An edit makes the board the starting configuration, unless it only disturbs a run of something else.
    fn note_edit(&mut self, may_be_empty: bool) {
        self.note_change();
        self.history.edited(&self.now.universe);
        if matches!(self.now.start, Start::Library(_)) {
            self.now.notes = default();
        }
        let becomes_start = self.run_began_empty != Some(false);
        if becomes_start && may_be_empty && self.is_empty() {
            // What was wiped stays among the drawings.
            self.losses = Losses::None;
            (self.now.start, self.now.drawing, self.now.notes) = (Start::Empty, None, default());
            return;
        }
        if self.now.drawing.is_none() {
            self.now.drawing = Some(DrawingId(self.revision));
        }
        if becomes_start {
            self.now.start = Start::AsItStands;
        }
    }
}
