//! How boards look, for the window and for GIFs alike.

pub mod colours;
pub mod looping;
pub mod roles;
mod states;
