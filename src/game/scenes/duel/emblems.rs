//! The sign by which each kind of player is known.

use bevy_egui::egui::{Align2, Color32, Painter, Rect};

use super::matches::PlayerKind;
use crate::{
    duel::{AnyAi, Replay, Strategy, design::Emblem},
    game::shell::prelude::*,
};

pub const PERSON: &str = icon::USER;
pub const BOT: &str = icon::ROBOT;

pub fn of_ai(ai: Strategy) -> &'static str {
    match ai.design(true) {
        Some(design) => of_design(design.emblem),
        None if ai == Strategy::Master => icon::CROWN,
        None => icon::STRATEGY,
    }
}

pub fn of_any(ai: &AnyAi) -> &'static str {
    match ai {
        AnyAi::BuiltIn(ai) => of_ai(*ai),
        AnyAi::Designed(design) => of_design(design.emblem),
    }
}

pub fn of_design(emblem: Emblem) -> &'static str {
    match emblem {
        Emblem::Bug => icon::BUG,
        Emblem::Skull => icon::SKULL,
        Emblem::Lightning => icon::LIGHTNING,
        Emblem::Magnet => icon::MAGNET,
        Emblem::Sword => icon::SWORD,
        Emblem::Egg => icon::EGG_CRACK,
        Emblem::Pig => icon::PIGGY_BANK,
        Emblem::Screwdriver => icon::SCREWDRIVER,
        Emblem::Meteor => icon::METEOR,
        Emblem::Dice => icon::DICE_FIVE,
        Emblem::Metronome => icon::METRONOME,
        Emblem::Coins => icon::COINS,
        Emblem::Sailboat => icon::SAILBOAT,
        Emblem::Hammer => icon::HAMMER,
        Emblem::Crosshair => icon::CROSSHAIR,
        Emblem::Shield => icon::SHIELD,
        Emblem::Broom => icon::BROOM,
        Emblem::Anchor => icon::ANCHOR,
    }
}

/// A replay has only names, so those are what decide.
pub fn of_player(player: &PlayerKind) -> &'static str {
    match player {
        PlayerKind::Bot(_) => BOT,
        _ if let Some(design) = player.design() => of_design(design.emblem),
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
