//! Undo and redo of whole values.

use std::{
    collections::VecDeque,
    ops::{Deref, DerefMut},
};

use super::{
    Universe,
    history::{BUDGET, cost},
};

/// A value with its earlier and undone states. A change made through `DerefMut` joins the latest undo step.
pub struct Undoable<T> {
    now: T,
    past: VecDeque<T>,
    undone: Vec<T>,
    /// Gives the bytes that a past state counts against the memory budget.
    cost: fn(&T) -> usize,
}

impl<T: AsRef<Universe>> Undoable<T> {
    /// Forgets the oldest states once they outgrow the memory budget. One undo step is kept whatever its size.
    pub fn within_budget(now: T) -> Self {
        Self { cost: |state| cost(state.as_ref()), ..Self::new(now) }
    }
}

impl<T> Undoable<T> {
    /// Keeps every state, which suits small values.
    pub fn new(now: T) -> Self {
        Self { now, past: VecDeque::new(), undone: Vec::new(), cost: |_| 0 }
    }

    /// Begins an undo step that leads back to `earlier`.
    pub fn remember(&mut self, earlier: T) {
        self.undone.clear();
        let mut bytes: usize = self.past.iter().chain([&earlier]).map(self.cost).sum();
        while let Some(oldest) = self.past.pop_front_if(|_| bytes > BUDGET) {
            bytes -= (self.cost)(&oldest);
        }
        self.past.push_back(earlier);
    }

    /// Replaces the value, as an undo step of its own.
    pub fn set(&mut self, value: T) {
        let earlier = std::mem::replace(&mut self.now, value);
        self.remember(earlier);
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        self.undone.extend(self.past.pop_back().map(|state| std::mem::replace(&mut self.now, state)));
    }

    pub fn redo(&mut self) {
        self.past.extend(self.undone.pop().map(|state| std::mem::replace(&mut self.now, state)));
    }
}

impl<T> Deref for Undoable<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.now
    }
}

impl<T> DerefMut for Undoable<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.now
    }
}
