//! The controls, and the keys that the two people who may be playing have for them.

use bevy::{input::keyboard::Key, prelude::*};

use self::Control::*;
use super::hold::Hold;
use crate::{
    duel::{
        Card, MOST_CARDS,
        Side::{self, Left, Right},
    },
    game::{
        scenes::duel::matches::{Match, OnShow},
        shell::{
            action::{
                Action,
                Shortcut::{Named, Position},
            },
            clock::RUN_OR_STOP,
            view::{PAN_DOWN, PAN_UP},
        },
    },
};

/// What a person can do by key or by button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Up,
    Down,
    Flip,
    /// Picks up the ship on a card, counting from 0, or puts it back.
    Ship(usize),
    /// Picks up a card, or puts it back.
    Toggle(Card),
    LastShip,
    /// Plays the piece in hand, or picks up the last ship.
    Play,
    /// Plays a card, or picks it up if it is not in hand.
    PickUpOrPlay(Card),
    PutBack,
}

/// A control has been used, on the keys or the cards of one side.
#[derive(Event)]
pub struct Pressed(pub Side, pub Control);

fn press(world: &mut World, side: Side, control: Control) {
    world.trigger(Pressed(side, control));
}

fn press_if_held(world: &mut World, control: Control, otherwise: &Action) {
    let is_held = world.query_filtered::<&Hold, With<OnShow>>().iter(world).any(|hold| *hold != Hold::Free);
    if is_held { press(world, Left, control) } else { otherwise.apply(world) }
}

/// One side's keys.
pub struct Keys {
    pub ships: [Action; MOST_CARDS],
    up: Action,
    down: Action,
    play: Action,
    pub flip: Action,
    pub block: Action,
    pub purge: Action,
}

const SHIP: &str = "Pick up a ship";
const UP: &str = "Aim up";
const DOWN: &str = "Aim down";
const PLAY: &str = "Play the piece";
const FLIP: &str = "Flip the ship";
const BLOCK: &str = "Block (press twice)";
const PURGE: &str = "Purge (press twice)";

pub static LEFT_KEYS: Keys = Keys {
    ships: [
        Action::new(SHIP, &[Position(KeyCode::Digit1, "1")], |world| press(world, Left, Ship(0))),
        Action::new(SHIP, &[Position(KeyCode::Digit2, "2")], |world| press(world, Left, Ship(1))),
        Action::new(SHIP, &[Position(KeyCode::Digit3, "3")], |world| press(world, Left, Ship(2))),
        Action::new(SHIP, &[Position(KeyCode::Digit4, "4")], |world| press(world, Left, Ship(3))),
    ],
    up: Action::new(UP, &[Position(KeyCode::KeyW, "W")], |world| press(world, Left, Up)).repeating(),
    down: Action::new(DOWN, &[Position(KeyCode::KeyS, "S")], |world| press(world, Left, Down)).repeating(),
    play: Action::new(PLAY, &[Position(KeyCode::KeyD, "D")], |world| press(world, Left, Play)),
    flip: Action::new(FLIP, &[Position(KeyCode::KeyA, "A")], |world| press(world, Left, Flip)),
    block: Action::new(BLOCK, &[Position(KeyCode::KeyE, "E")], |world| press(world, Left, PickUpOrPlay(Card::Block))),
    purge: Action::new(PURGE, &[Position(KeyCode::KeyQ, "Q")], |world| press(world, Left, PickUpOrPlay(Card::Purge))),
};

pub static RIGHT_KEYS: Keys = Keys {
    ships: [
        Action::new(SHIP, &[Position(KeyCode::Digit7, "7")], |world| press(world, Right, Ship(0))),
        Action::new(SHIP, &[Position(KeyCode::Digit8, "8")], |world| press(world, Right, Ship(1))),
        Action::new(SHIP, &[Position(KeyCode::Digit9, "9")], |world| press(world, Right, Ship(2))),
        Action::new(SHIP, &[Position(KeyCode::Digit0, "0")], |world| press(world, Right, Ship(3))),
    ],
    up: Action::new(UP, &[Position(KeyCode::KeyI, "I")], |world| press(world, Right, Up)).repeating(),
    down: Action::new(DOWN, &[Position(KeyCode::KeyK, "K")], |world| press(world, Right, Down)).repeating(),
    play: Action::new(PLAY, &[Position(KeyCode::KeyJ, "J")], |world| press(world, Right, Play)),
    flip: Action::new(FLIP, &[Position(KeyCode::KeyL, "L")], |world| press(world, Right, Flip)),
    block: Action::new(BLOCK, &[Position(KeyCode::KeyU, "U")], |world| press(world, Right, PickUpOrPlay(Card::Block))),
    purge: Action::new(PURGE, &[Position(KeyCode::KeyO, "O")], |world| press(world, Right, PickUpOrPlay(Card::Purge))),
};

/// While the match is held or slowed these aim and play. At other times they do what they do in every scene.
static WHILE_HELD: [Action; 3] = [
    Action::new(UP, &[Named(Key::ArrowUp, "↑")], |world| press_if_held(world, Up, &PAN_UP)).repeating(),
    Action::new(DOWN, &[Named(Key::ArrowDown, "↓")], |world| press_if_held(world, Down, &PAN_DOWN)).repeating(),
    Action::new(PLAY, &[Named(Key::Enter, "Enter")], |world| press_if_held(world, Play, &RUN_OR_STOP)),
];

pub static PLAYERS_KEYS: [&Action; 23] = {
    let Keys { ships: [one, two, three, four], up: w, down: s, flip: a, play: d, block: e, purge: q } = &LEFT_KEYS;
    let Keys { ships: [seven, eight, nine, zero], up: i, down: k, flip: l, play: j, block: u, purge: o } = &RIGHT_KEYS;
    let [up, down, enter] = &WHILE_HELD;
    [one, two, three, four, w, s, a, d, e, q, seven, eight, nine, zero, i, k, l, j, u, o, up, down, enter]
};

impl Keys {
    /// Returns the keys to show to a side's person. Somebody who plays alone is shown the left ones.
    pub fn of(game: &Match, side: Side) -> &'static Keys {
        if side == Left || game.setup().is_only_local(side) { &LEFT_KEYS } else { &RIGHT_KEYS }
    }
}
