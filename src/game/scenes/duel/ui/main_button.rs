//! The button on a card over the board that has the keyboard.

use bevy_egui::egui::{Key, Response};

use crate::game::shell::{clock::RUN_OR_STOP, prelude::*};

/// Space pauses, as it does everywhere else in a duel, though egui takes it for a click on such a button.
pub fn is_pressed(button: &Response, actions: &mut Actions) -> bool {
    let is_space = button.clicked() && button.ctx.input(|input| input.key_pressed(Key::Space));
    if is_space {
        actions.run(&RUN_OR_STOP);
    }
    button.clicked() && !is_space
}
