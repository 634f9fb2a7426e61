//! Something to tell the user. Any module can trigger one, and the shell shows it.

use std::fmt::Display;

use bevy::prelude::*;

use crate::text::sentence;

#[derive(Event, Clone, Debug)]
pub struct Notice {
    pub text: String,
    pub is_problem: bool,
    topic: Option<&'static str>,
}

impl Notice {
    pub fn news(text: impl Display) -> Self {
        Self { text: text.to_string(), is_problem: false, topic: None }
    }

    pub fn problem(cause: impl Display) -> Self {
        Self { text: sentence(cause), is_problem: true, topic: None }
    }

    /// Gives the notice a topic, so that it replaces any earlier notice on the same topic.
    pub fn about(self, topic: &'static str) -> Self {
        Self { topic: Some(topic), ..self }
    }

    pub fn replaces(&self, earlier: &Notice) -> bool {
        self.text == earlier.text || self.topic.is_some() && self.topic == earlier.topic
    }
}

pub trait ReportError {
    /// Tells the user if something failed.
    fn report<T>(&mut self, outcome: Result<T, impl Display>) -> Option<T>;
}

impl ReportError for Commands<'_, '_> {
    fn report<T>(&mut self, outcome: Result<T, impl Display>) -> Option<T> {
        outcome.map_err(|cause| self.trigger(Notice::problem(cause))).ok()
    }
}
