//! Something to tell the user. Any module can trigger one, and the shell shows it.

use std::fmt::Display;

use bevy::prelude::*;

use crate::text::sentence;

#[derive(Event, Clone, Debug)]
pub struct Notice {
    pub text: String,
    pub is_problem: bool,
}

impl Notice {
    pub fn news(text: impl Display) -> Self {
        Self { text: text.to_string(), is_problem: false }
    }

    pub fn problem(cause: impl Display) -> Self {
        Self { text: sentence(cause), is_problem: true }
    }
}

pub trait Report {
    /// Tells the user if something failed.
    fn report<T>(&mut self, outcome: Result<T, impl Display>) -> Option<T>;
}

impl Report for Commands<'_, '_> {
    fn report<T>(&mut self, outcome: Result<T, impl Display>) -> Option<T> {
        outcome.map_err(|cause| self.trigger(Notice::problem(cause))).ok()
    }
}
