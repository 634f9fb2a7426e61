//! An editor's drafts: the one in hand with its undo, and what is waiting to be written.

use std::collections::HashMap;

use super::losses::Losses;
use crate::life::Undoable;

/// Tells one draft from another, however each is edited. They count from 0, in the order in which they were opened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DraftId(pub usize);

/// One history runs through all the drafts, so that undo takes back the opening of one too.
pub struct DraftHistory<T> {
    states: Undoable<(DraftId, T)>,
    drafts: usize,
    /// Whether the present edit has changed anything yet, and so has an undo step already.
    is_editing: bool,
}

#[derive(Clone, Copy)]
pub enum UndoStep {
    Back,
    Forward,
}

impl<T: Clone + PartialEq> DraftHistory<T> {
    pub fn new(draft: T) -> Self {
        Self { states: Undoable::new((DraftId(0), draft)), drafts: 1, is_editing: false }
    }

    pub fn id(&self) -> DraftId {
        self.states.0
    }

    pub fn now(&self) -> &T {
        &self.states.1
    }

    pub fn can_undo(&self) -> bool {
        self.states.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.states.can_redo()
    }

    pub fn open(&mut self, draft: T) {
        self.states.set((DraftId(self.drafts), draft));
        (self.drafts, self.is_editing) = (self.drafts + 1, false);
    }

    pub fn begin_edit(&mut self) {
        self.is_editing = false;
    }

    /// Changes the draft as a part of the edit that was last begun. Returns whether that made any difference.
    pub fn set(&mut self, draft: T) -> bool {
        if draft == *self.now() {
            return false;
        } else if std::mem::replace(&mut self.is_editing, true) {
            self.states.1 = draft;
        } else {
            self.states.set((self.id(), draft));
        }
        true
    }

    /// Returns the draft as it was, if the step has changed it. A step to another draft changes neither.
    pub fn step(&mut self, step: UndoStep) -> Option<T> {
        let (id, before) = self.states.clone();
        match step {
            UndoStep::Back => self.states.undo(),
            UndoStep::Forward => self.states.redo(),
        }
        self.is_editing = false;
        (self.id() == id && *self.now() != before).then_some(before)
    }
}

/// The drafts that are waiting to be written.
pub struct DraftsToKeep<T> {
    pub(super) changed: HashMap<DraftId, T>,
    /// A draft as it was before edits that have destroyed much of it.
    pub(super) earlier: Vec<(DraftId, T)>,
    losses: (DraftId, Losses<T>),
}

impl<T> Default for DraftsToKeep<T> {
    fn default() -> Self {
        Self { changed: HashMap::new(), earlier: Vec::new(), losses: (DraftId(0), Losses::None) }
    }
}

impl<T> DraftsToKeep<T> {
    pub fn note_change(&mut self, id: DraftId, draft: T) {
        self.changed.insert(id, draft);
    }

    /// Call this with an edit's counts of cells. `before` gives the draft without that edit, and its population. Once a
    /// draft has lost many cells, it is kept as it was.
    pub fn note_cells(&mut self, id: DraftId, removed: u64, added: u64, before: impl FnOnce() -> (T, u128)) {
        if self.losses.0 != id || removed == 0 && added > 0 {
            self.losses = (id, Losses::None);
        }
        if removed > 0 {
            self.earlier.extend(self.losses.1.add(removed.into(), before).map(|draft| (id, draft)));
        }
    }
}
