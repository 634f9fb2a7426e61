//! The sign by which each kind of player is known.

use bevy_egui::egui::{Align2, Color32, Painter, Rect};

use super::matches::PlayerKind;
use crate::{
    duel::{Replay, Strategy},
    game::shell::prelude::*,
};

pub const PERSON: &str = icon::USER;
pub const BOT: &str = icon::ROBOT;

pub fn of_ai(ai: Strategy) -> &'static str {
    match ai {
        Strategy::Rookie => icon::EGG_CRACK,
        Strategy::Hoarder => icon::PIGGY_BANK,
        Strategy::Driller => icon::SCREWDRIVER,
        Strategy::Volley => icon::METEOR,
        Strategy::Classic => icon::DICE_FIVE,
        Strategy::Steady => icon::METRONOME,
        Strategy::Spender => icon::COINS,
        Strategy::Cruiser => icon::SAILBOAT,
        Strategy::Bruiser => icon::HAMMER,
        Strategy::Hunter => icon::CROSSHAIR,
        Strategy::Warden => icon::SHIELD,
        Strategy::Sweeper => icon::BROOM,
        Strategy::Admiral => icon::ANCHOR,
        Strategy::Tactician => icon::STRATEGY,
        Strategy::Master => icon::CROWN,
    }
}

/// A replay has only names, so those are what decide.
pub fn of_player(player: &PlayerKind) -> &'static str {
    match player {
        PlayerKind::Bot(_) => BOT,
        _ if Replay::is_person(player.name()) => PERSON,
        _ if player.name() == PlayerKind::Trainer.name() => icon::GRADUATION_CAP,
        _ => of_name(player.name()),
    }
}

/// Returns the emblem of the AI with this name, and otherwise a bot's.
pub fn of_name(name: &str) -> &'static str {
    Strategy::named(name).map_or(BOT, of_ai)
}

pub fn paint(painter: &Painter, rect: Rect, emblem: &str, colour: Color32) {
    let ground = painter.ctx().palette().panel.lerp_to_gamma(colour, 0.15);
    painter.circle(rect.center(), rect.height() / 2.0 - 1.0, ground, (1.5, colour));
    painter.text(rect.center(), Align2::CENTER_CENTER, emblem, icons_font((rect.height() * 0.55).round()), colour);
}
