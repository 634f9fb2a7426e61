//! Something to tell the user. Any module can send one, and the interface shows it.

use std::fmt::Display;

use bevy::prelude::*;

use crate::text::sentence;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Notice>();
}

#[derive(Message, Clone, Debug)]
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
