//! A small value, with what it was before each change.

use std::ops::Deref;

pub struct Undoable<T> {
    now: T,
    past: Vec<T>,
    undone: Vec<T>,
}

impl<T: PartialEq> Undoable<T> {
    pub fn new(now: T) -> Self {
        Self { now, past: Vec::new(), undone: Vec::new() }
    }

    /// Returns whether that was a change.
    pub fn set(&mut self, value: T) -> bool {
        let is_change = value != self.now;
        if is_change {
            self.past.push(std::mem::replace(&mut self.now, value));
            self.undone.clear();
        }
        is_change
    }

    /// As a part of the last change.
    pub fn amend(&mut self, value: T) {
        self.now = value;
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        self.undone.extend(self.past.pop().map(|value| std::mem::replace(&mut self.now, value)));
    }

    pub fn redo(&mut self) {
        self.past.extend(self.undone.pop().map(|value| std::mem::replace(&mut self.now, value)));
    }
}

impl<T> Deref for Undoable<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.now
    }
}
