//! The colour and the icon of each kind of goal, on the board and in the panels.

use bevy_egui::egui::Color32;

use crate::{game::shell::prelude::*, puzzle::level::Aim};

pub fn colour_of(aim: Aim, palette: &Palette) -> Color32 {
    match aim {
        Aim::Protect => palette.teams.right,
        Aim::Destroy => palette.teams.left,
        Aim::Clear => palette.warning,
    }
}

pub fn icon_of(aim: Aim) -> &'static str {
    match aim {
        Aim::Protect => icon::SHIELD,
        Aim::Destroy => icon::CROSSHAIR,
        Aim::Clear => icon::BROOM,
    }
}
