//! Undo and redo of whole states, within a memory budget.

use std::collections::VecDeque;

use super::{
    Universe,
    history::{BUDGET, cost},
};

/// The latest state is kept whatever its size.
pub struct Undo<T> {
    past: VecDeque<T>,
    future: Vec<T>,
}

impl<T> Default for Undo<T> {
    fn default() -> Self {
        Self { past: VecDeque::new(), future: Vec::new() }
    }
}

impl<T: AsRef<Universe>> Undo<T> {
    /// Call with the state that an edit replaces.
    pub fn remember(&mut self, state: T) {
        self.future.clear();
        let mut bytes: usize = self.past.iter().chain([&state]).map(|state| cost(state.as_ref())).sum();
        while let Some(oldest) = self.past.pop_front_if(|_| bytes > BUDGET) {
            bytes -= cost(oldest.as_ref());
        }
        self.past.push_back(state);
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self, current: &mut T) {
        if let Some(state) = self.past.pop_back() {
            self.future.push(std::mem::replace(current, state));
        }
    }

    pub fn redo(&mut self, current: &mut T) {
        if let Some(state) = self.future.pop() {
            self.past.push_back(std::mem::replace(current, state));
        }
    }
}
