//! The duel, both as a scene and behind the main menu.

mod challenge;
mod channel;
pub mod commands;
mod commentary;
pub mod designer;
mod designs;
pub mod editor;
mod emblems;
mod faces;
mod input;
pub mod matches;
mod next_match;
pub mod online;
mod person;
pub mod progress;
mod sound;
pub mod storage;
#[cfg(test)]
mod tests;
mod ui;
mod view;
mod words;

use bevy::prelude::*;

use self::{
    commands::{PLAY, WATCH},
    matches::WATCHING_SPEED,
    online::PLAY_A_FRIEND,
    person::PLAYERS_KEYS,
    progress::DAILY_DUEL,
    ui::{campaign::SHOW_CAMPAIGN, recent::RECENT_MATCHES, setup::SET_UP},
};
use crate::{
    files::Document,
    game::shell::{clock::has_work, prelude::*, scene::Switch},
};

pub const DUEL: Scene = Scene(&DESCRIPTION);

static DESCRIPTION: Description = Description {
    name: "duel",
    title: "The duel",
    explanation: "Two players guard their cores, on a board where cells live and die by Conway's Life. A player fires \
                  ships while its danger line is clear, and drops a block on whatever touches it. Drain the enemy's \
                  blocks, then send a finisher at a core. Meet their ships head on with a light one, stop them with a \
                  shield, or purge what gets through. Cells of either colour can break any core, and the tide washes \
                  still cells away. Destroy all their cores before time is up. In the arenas of Set up a match, it is \
                  enough to have more standing then, and some of those have simpler rules.",
    menu: MenuButton { icon: icon::SWORD, label: "The duel", tip: "Your match, as you left it" },
    in_main_menu: &[
        (MenuButton { icon: icon::EYE, label: "Watch", tip: "Eight AIs fight a knockout" }, &WATCH),
        (MenuButton { icon: icon::CROSSHAIR, label: "Play", tip: "A campaign of missions, with ships to win" }, &PLAY),
    ],
    in_own_menu: &[
        (
            MenuButton {
                icon: icon::SLIDERS_HORIZONTAL,
                label: "Set up a match",
                tip: "Choose the players and the arena",
            },
            &SET_UP,
        ),
        (
            MenuButton { icon: icon::MAP_TRIFOLD, label: "Missions", tip: "The campaign's map, and your ships" },
            &SHOW_CAMPAIGN,
        ),
        DAILY_DUEL,
        (
            MenuButton {
                icon: icon::CLOCK_COUNTER_CLOCKWISE,
                label: "Recent matches",
                tip: "Watch a match again, or go on with one",
            },
            &RECENT_MATCHES,
        ),
        PLAY_A_FRIEND,
    ],
    first_speed: WATCHING_SPEED,
    abilities: Abilities {
        steps_back: true,
        saves: true,
        films: true,
        links: true,
        is_backdrop: true,
        hides_tools: true,
        folds_transport: true,
        ..Abilities::NONE
    },
    keys: ("Left player, right player", &PLAYERS_KEYS),
    pointer: &[
        ("Pick up a piece", "Click its card"),
        ("Aim", "Point"),
        ("Play the piece", "Click"),
        ("Flip the ship", "Right-click"),
    ],
    fingers: &[
        ("Play a card", "Drag it on to the board"),
        ("Or", "Tap it, then the board"),
        ("Put it back", "Tap it again"),
        ("Rewind, save or share", "Pause"),
    ],
    switches: (
        "In a duel",
        &[
            Switch {
                label: "Stop the match while I aim",
                tip: "A card in hand stops the match. Otherwise it only slows it, in arenas with fleets",
                value: |settings| &mut settings.hold_while_aiming,
            },
            Switch {
                label: "Tell me what my move will do",
                tip: "Show what your piece will do, and which ships threaten you. Not in arenas with fleets",
                value: |settings| &mut settings.forecast,
            },
            Switch {
                label: "Rate every row for my ship",
                tip: "Show beside the pad what your ship would do on each row. Not in arenas with fleets",
                value: |settings| &mut settings.strip,
            },
            Switch {
                label: "Keep full speed while I aim",
                tip: "The match runs on at full speed while you have a piece in hand, as it always does for two people",
                value: |settings| &mut settings.real_time,
            },
            Switch {
                label: "Drop my blocks for me",
                tip: "Your side drops a block on whatever touches its lines",
                value: |settings| &mut settings.automatic_blocks,
            },
            Switch {
                label: "Pause when my ship is ready",
                tip: "After each move you pick up your ship again, so the match stops when that can leave",
                value: |settings| &mut settings.pause_when_ready,
            },
            Switch {
                label: "Show the shots that AIs consider",
                tip: "The shots that tactician and master simulated",
                value: |settings| &mut settings.show_thinking,
            },
        ],
    ),
    opens: |document| matches!(document, Document::Replay(_) | Document::Match(_) | Document::Challenge(_)),
    plugin,
    ..Description::PLAIN
};

fn plugin(app: &mut App) {
    app.add_plugins((
        matches::plugin,
        designs::plugin,
        person::plugin,
        progress::plugin,
        storage::plugin,
        challenge::plugin,
        channel::plugin,
        commands::plugin,
        online::plugin,
    ));
    app.add_plugins((input::plugin, view::plugin, sound::plugin, ui::plugin, next_match::plugin));
    let follow_the_match = (
        progress::lesson::follow_progress,
        progress::lesson::wait_for_answer,
        person::hold::update_hold,
        input::update_status,
        person::forecasts::look_ahead,
        next_match::count_down.run_if(has_work),
    );
    app.add_systems(Update, follow_the_match.chain().run_if(in_state(DUEL)).in_set(DUEL).in_set(Frame::Derive));
}
