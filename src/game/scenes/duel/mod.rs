//! The duel, both as a scene and behind the main menu.

pub mod session;
#[cfg(test)]
mod tests;
mod ui;
mod view;

use bevy::prelude::*;
use egui_phosphor::bold as icon;

use self::{
    session::{
        commands::{PLAY, WATCH},
        controls::PLAYERS_KEYS,
        setup::WATCHING_SPEED,
    },
    ui::{recent::RECENT_MATCHES, setup::SET_UP},
};
use crate::{
    files::Document,
    game::shell::scene::{Abilities, Description, MenuFace, Scene, Switch},
};

pub const DUEL: Scene = Scene(&DESCRIPTION);

static DESCRIPTION: Description = Description {
    name: "duel",
    title: "The duel",
    explanation: "Two players guard a core each, on a board where cells live and die by Conway's Life. A player fires \
                  ships while its danger lines are clear, and drops a block on whatever touches them. Blocks come \
                  back ever more slowly, and the first to lose its core loses the match.",
    menu: MenuFace { icon: icon::SWORD, label: "The duel", tip: "Your match, as you left it" },
    starters: (
        "A new duel",
        &[
            (MenuFace { icon: icon::EYE, label: "Watch", tip: "Two AIs fight a duel" }, &WATCH),
            (
                MenuFace {
                    icon: icon::CROSSHAIR,
                    label: "Play",
                    tip: "You against an AI. The first match is a lesson",
                },
                &PLAY,
            ),
            (
                MenuFace {
                    icon: icon::SLIDERS_HORIZONTAL,
                    label: "Set up a match",
                    tip: "Choose the players, the arena and the seed",
                },
                &SET_UP,
            ),
            (
                MenuFace {
                    icon: icon::CLOCK_COUNTER_CLOCKWISE,
                    label: "Recent matches",
                    tip: "Watch a match again, or go on with one",
                },
                &RECENT_MATCHES,
            ),
        ],
    ),
    first_speed: WATCHING_SPEED,
    abilities: Abilities { steps_back: true, saves: true, films: true, backs_main_menu: true, ..Abilities::NONE },
    keys: ("Left player, right player", &PLAYERS_KEYS),
    pointer: &[("Aim", "Point"), ("Fire", "Click"), ("Flip the ship", "Right-click"), ("Block", "Click in your zone")],
    switches: (
        "In a duel",
        &[
            Switch {
                label: "Forecast",
                tip: "Show what your shot will do, and which ships threaten you",
                value: |settings| &mut settings.forecast,
            },
            Switch {
                label: "Block on contact",
                tip: "Your side drops a block on whatever touches its lines",
                value: |settings| &mut settings.automatic_blocks,
            },
            Switch {
                label: "Pause when my ship is ready",
                tip: "The match waits until you fire or run it",
                value: |settings| &mut settings.pause_when_ready,
            },
            Switch {
                label: "Show what the AIs weigh",
                tip: "The shots that tactician and master simulated",
                value: |settings| &mut settings.show_thinking,
            },
        ],
    ),
    opens: |document| matches!(document, Document::Replay(_)),
    plugin,
    ..Description::PLAIN
};

fn plugin(app: &mut App) {
    app.add_plugins((session::plugin, view::plugin, ui::plugin));
}
