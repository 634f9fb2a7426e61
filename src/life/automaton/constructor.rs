//! Von Neumann's 29-state automaton and its two extensions, with Golly's names and state numbers.

use Cell::{Confluent, Crossing, Ground, Sensitised};
use Direction::{East, North, South, West};
use Kind::{Ordinary, Special};
use Stage::{S, S000, S00, S0, S01, S1, S10, S11};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constructor {
    /// Von Neumann's own rule (1966).
    JvN29,
    /// Nobili's rule (1994), in which a confluent cell can cross two signals or store one.
    Nobili32,
    /// Hutton's rule (2008), in which a single wire builds relative to its own direction and then retracts.
    Hutton32,
}

impl Constructor {
    pub const ALL: [Self; 3] = [Self::JvN29, Self::Nobili32, Self::Hutton32];

    pub fn name(self) -> &'static str {
        match self {
            Self::JvN29 => "JvN29",
            Self::Nobili32 => "Nobili32",
            Self::Hutton32 => "Hutton32",
        }
    }

    pub fn states(self) -> usize {
        if self == Self::JvN29 { 29 } else { 32 }
    }

    /// The next state of a cell whose `neighbours` are in the order north, west, east, south.
    pub fn next(self, centre: u8, neighbours: [u8; 4]) -> u8 {
        let around = Neighbours(neighbours.map(Cell::decode));
        let next = match (self, Cell::decode(centre)) {
            (Self::Hutton32, Ground) => hutton_ground(around),
            (Self::Hutton32, Sensitised(stage)) => hutton_sensitised(stage, around),
            (Self::Hutton32, Cell::Wire(wire)) => hutton_wire(wire, around),
            (_, Ground) if around.pulses().next().is_some() => Sensitised(S),
            (_, Ground) => Ground,
            (_, Sensitised(stage)) => stage.read(around.pulses().next().is_some(), East),
            (_, Cell::Wire(wire)) => transmit(wire, around),
            (_, Confluent { .. } | Crossing { .. }) if around.pulsed_by(Special) => Ground,
            (Self::Nobili32, _) if around.form_nobili_crossing() => cross(around),
            (Self::Hutton32, Crossing { .. }) => cross(around),
            (Self::Hutton32, Cell::QUIET_CONFLUENT) if around.form_hutton_crossing() => cross(around),
            (Self::Nobili32, stored @ Confluent { .. }) if around.outputs() == 0 && !around.all_excited() => stored,
            (_, Confluent { pending, .. }) => Confluent { excited: pending, pending: around.all_excited() },
            (_, Crossing { .. }) => Confluent { excited: false, pending: around.all_excited() },
        };
        next.encode()
    }

    /// A state that a cell in state `centre` cannot tell from `state` on this side, whatever the other sides hold.
    /// The sides are numbered in the order of [`Self::next`].
    pub fn as_seen(self, centre: u8, side: usize, state: u8) -> u8 {
        let (centre, side, neighbour) = (Cell::decode(centre), Neighbours::SIDES[side], Cell::decode(state));
        let seen = match (centre, neighbour) {
            (_, Cell::Wire(wire)) if wire.direction == side.reversed() => neighbour,
            (Cell::Wire(wire), _) if self == Self::Hutton32 && wire.direction == side => match neighbour {
                Ground | Sensitised(_) => neighbour,
                Cell::Wire(Wire { kind: Special, excited: false, .. }) => Cell::quiet_wire(Special, side),
                // A tip tells ground from an obstacle, but all other obstacles are alike to it.
                _ => Cell::QUIET_CONFLUENT,
            },
            (Cell::Wire(_), _) if neighbour.emits_along(side) => Confluent { excited: true, pending: false },
            (Confluent { .. } | Crossing { .. }, Cell::Wire(_)) => Cell::quiet_wire(Ordinary, side),
            _ => Ground,
        };
        seen.encode()
    }
}

/// A few plain words for a legend, such as "ordinary wire east, excited".
pub fn state_name(state: u8) -> String {
    match Cell::decode(state) {
        Ground => "ground".into(),
        Sensitised(stage) => format!("sensitised {stage:?}"),
        Cell::Wire(Wire { kind, direction, excited }) => {
            format!("{kind:?} wire {direction:?}{}", if excited { ", excited" } else { "" }).to_lowercase()
        }
        Confluent { excited: false, pending: false } => "confluent".into(),
        Confluent { excited: false, pending: true } => "confluent, excited next".into(),
        Confluent { excited: true, pending: false } => "confluent, excited".into(),
        Confluent { excited: true, pending: true } => "confluent, excited now and next".into(),
        Crossing { vertical: false, .. } => "crossing, excited east-west".into(),
        Crossing { horizontal: false, .. } => "crossing, excited north-south".into(),
        Crossing { .. } => "crossing, excited both ways".into(),
    }
}

/// The way that a wire points, as a step on the board.
pub fn state_arrow(state: u8) -> Option<[i64; 2]> {
    let Cell::Wire(Wire { direction, .. }) = Cell::decode(state) else { return None };
    Some([[1, 0], [0, -1], [-1, 0], [0, 1]][direction as usize])
}

/// A colour for each kind of cell. All are mid-tones, so that they show on near-black and on near-white.
pub fn state_colour(state: u8) -> [u8; 3] {
    match Cell::decode(state) {
        Ground => [128, 128, 128],
        Sensitised(_) => [232, 60, 48],
        Cell::Wire(Wire { kind: Ordinary, excited: false, .. }) => [76, 108, 204],
        Cell::Wire(Wire { kind: Ordinary, excited: true, .. }) => [24, 164, 68],
        Cell::Wire(Wire { kind: Special, excited: false, .. }) => [140, 88, 188],
        Cell::Wire(Wire { kind: Special, excited: true, .. }) => [232, 68, 176],
        Cell::QUIET_CONFLUENT => [140, 124, 52],
        Confluent { .. } => [224, 116, 0],
        Crossing { .. } => [0, 156, 172],
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Direction {
    East,
    North,
    West,
    South,
}

impl Direction {
    const ALL: [Self; 4] = [East, North, West, South];

    fn left(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    fn reversed(self) -> Self {
        self.left().left()
    }

    fn right(self) -> Self {
        self.reversed().left()
    }

    fn is_horizontal(self) -> bool {
        matches!(self, East | West)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Ordinary,
    Special,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Wire {
    kind: Kind,
    direction: Direction,
    excited: bool,
}

/// A cell under construction, named for the bits it has read since the pulse that woke it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    S,
    S0,
    S1,
    S00,
    S01,
    S10,
    S11,
    S000,
}

impl Stage {
    const ALL: [Self; 8] = [S, S0, S1, S00, S01, S10, S11, S000];

    /// Von Neumann's tree of construction, whose directions are absolute when `forward` is east.
    fn read(self, bit: bool, forward: Direction) -> Cell {
        let (on_zero, on_one) = match self {
            S => (Sensitised(S0), Sensitised(S1)),
            S0 => (Sensitised(S00), Sensitised(S01)),
            S1 => (Sensitised(S10), Sensitised(S11)),
            S00 => (Sensitised(S000), Cell::quiet_wire(Ordinary, forward.reversed())),
            S01 => (Cell::quiet_wire(Ordinary, forward.right()), Cell::quiet_wire(Special, forward)),
            S10 => (Cell::quiet_wire(Special, forward.left()), Cell::quiet_wire(Special, forward.reversed())),
            S11 => (Cell::quiet_wire(Special, forward.right()), Cell::QUIET_CONFLUENT),
            S000 => (Cell::quiet_wire(Ordinary, forward), Cell::quiet_wire(Ordinary, forward.left())),
        };
        if bit { on_one } else { on_zero }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cell {
    Ground,
    Sensitised(Stage),
    Wire(Wire),
    /// It delays a signal by two steps, so `pending` holds what `excited` will be.
    Confluent {
        excited: bool,
        pending: bool,
    },
    /// It carries a signal on at least one axis, since an idle crossing is a quiet confluent cell.
    Crossing {
        horizontal: bool,
        vertical: bool,
    },
}

impl Cell {
    const QUIET_CONFLUENT: Self = Confluent { excited: false, pending: false };

    fn quiet_wire(kind: Kind, direction: Direction) -> Self {
        Self::Wire(Wire { kind, direction, excited: false })
    }

    /// A number that names no state reads as ground.
    fn decode(state: u8) -> Self {
        let offset_from = |first: u8| usize::from(state - first);
        let wire =
            |first, kind, excited| Self::Wire(Wire { kind, direction: Direction::ALL[offset_from(first)], excited });
        match state {
            0 | 32.. => Ground,
            1..=8 => Sensitised(Stage::ALL[offset_from(1)]),
            9..=12 => wire(9, Ordinary, false),
            13..=16 => wire(13, Ordinary, true),
            17..=20 => wire(17, Special, false),
            21..=24 => wire(21, Special, true),
            25..=28 => Confluent { excited: matches!(state, 27 | 28), pending: matches!(state, 26 | 28) },
            29..=31 => Crossing { horizontal: matches!(state, 29 | 31), vertical: matches!(state, 30 | 31) },
        }
    }

    fn encode(self) -> u8 {
        (0..32).find(|&state| Self::decode(state) == self).expect("every cell that a rule makes has a number")
    }

    /// Whether this is a confluent cell or a crossing that sends a signal along the axis of `direction`.
    fn emits_along(self, direction: Direction) -> bool {
        match self {
            Confluent { excited, .. } => excited,
            Crossing { horizontal, .. } if direction.is_horizontal() => horizontal,
            Crossing { vertical, .. } => vertical,
            Ground | Sensitised(_) | Self::Wire(_) => false,
        }
    }
}

#[derive(Clone, Copy)]
struct Neighbours([Cell; 4]);

impl Neighbours {
    const SIDES: [Direction; 4] = [North, West, East, South];

    fn on(self, side: Direction) -> Cell {
        let Self([north, west, east, south]) = self;
        match side {
            North => north,
            West => west,
            East => east,
            South => south,
        }
    }

    /// The wires that point at the centre, in the order that settles which of several steers under Hutton32.
    fn inputs(self) -> impl Iterator<Item = Wire> {
        Direction::ALL.into_iter().filter_map(move |direction| match self.on(direction.reversed()) {
            Cell::Wire(wire) if wire.direction == direction => Some(wire),
            _ => None,
        })
    }

    fn ordinary_inputs(self) -> impl Iterator<Item = Wire> {
        self.inputs().filter(|wire| wire.kind == Ordinary)
    }

    fn pulses(self) -> impl Iterator<Item = Wire> {
        self.inputs().filter(|wire| wire.excited)
    }

    fn pulsed_by(self, kind: Kind) -> bool {
        self.pulses().any(|wire| wire.kind == kind)
    }

    /// Counts the wires that do not point at the centre.
    fn outputs(self) -> usize {
        self.0.iter().filter(|cell| matches!(cell, Cell::Wire(_))).count() - self.inputs().count()
    }

    /// A confluent cell is an AND gate over its ordinary inputs, of which it needs at least one.
    fn all_excited(self) -> bool {
        self.pulsed_by(Ordinary) && self.ordinary_inputs().all(|wire| wire.excited)
    }

    fn form_nobili_crossing(self) -> bool {
        let horizontal = self.ordinary_inputs().filter(|wire| wire.direction.is_horizontal()).count();
        self.outputs() == 2 && self.ordinary_inputs().count() == 2 && horizontal == 1
    }

    fn form_hutton_crossing(self) -> bool {
        self.outputs() == 2 && self.inputs().count() == 2
    }
}

fn transmit(wire: Wire, around: Neighbours) -> Cell {
    if around.pulses().any(|pulse| pulse.kind != wire.kind) {
        return Ground;
    }
    let excited = around.pulses().any(|pulse| pulse.direction != wire.direction.reversed())
        || Direction::ALL.into_iter().any(|side| side != wire.direction && around.on(side).emits_along(side));
    Cell::Wire(Wire { excited, ..wire })
}

fn cross(around: Neighbours) -> Cell {
    let horizontal = around.pulses().any(|wire| wire.direction.is_horizontal());
    let vertical = around.pulses().any(|wire| !wire.direction.is_horizontal());
    if horizontal || vertical { Crossing { horizontal, vertical } } else { Cell::QUIET_CONFLUENT }
}

fn hutton_ground(around: Neighbours) -> Cell {
    match around.pulses().next() {
        None => Ground,
        Some(_) if around.pulsed_by(Ordinary) => Sensitised(S),
        Some(special) => Cell::quiet_wire(Ordinary, special.direction),
    }
}

/// The writing tip stays excited, ordinary for a one and special for a zero, so that it can give the direction.
fn hutton_sensitised(stage: Stage, around: Neighbours) -> Cell {
    let bit = around.pulsed_by(Ordinary);
    match (stage, around.pulses().next()) {
        // These arms match Golly where construction goes astray, with two tips at once or with none.
        (S01, Some(Wire { kind: Special, direction, .. })) if bit => {
            Confluent { excited: direction == West, pending: direction == North }
        }
        (S01, None) => Sensitised(S11),
        (S10, None) => Cell::quiet_wire(Special, East),
        (S11, None) => Cell::Wire(Wire { kind: Ordinary, direction: West, excited: true }),
        (S000, None) => Sensitised(S000),
        (_, tip) => stage.read(bit, tip.map_or(East, |tip| tip.direction)),
    }
}

/// A wire is a tip while it writes the cell ahead, and a one that follows the last bit retracts it.
fn hutton_wire(wire: Wire, around: Neighbours) -> Cell {
    let tip = |bit| Cell::Wire(Wire { kind: if bit { Ordinary } else { Special }, excited: true, ..wire });
    let transmitted = transmit(wire, around);
    let ahead = around.on(wire.direction);
    match (wire.kind, transmitted) {
        (Ordinary, Cell::Wire(Wire { excited: bit, .. })) => match (wire.excited, ahead, bit) {
            (_, Sensitised(S000) | Cell::Wire(Wire { kind: Special, excited: false, .. }), true) => Ground,
            (false, Sensitised(S01), true) | (true, Sensitised(S00), true) | (true, Sensitised(S11), false) => Ground,
            (true, Sensitised(S11), true) => Sensitised(S),
            (true, Ground | Sensitised(S | S0 | S1), _) => tip(bit),
            _ => transmitted,
        },
        (Special, _) if wire.excited => {
            let is_tip = around.ordinary_inputs().next().is_some();
            match ahead {
                Ground => Cell::Wire(Wire { excited: around.pulsed_by(Special), ..wire }),
                Sensitised(S | S0 | S1 | S00) if is_tip => tip(around.pulsed_by(Ordinary)),
                Sensitised(_) if is_tip && !around.pulsed_by(Ordinary) => Cell::quiet_wire(Ordinary, wire.direction),
                _ => transmitted,
            }
        }
        _ => transmitted,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_published_sequences_build_the_nine_kinds_of_cell() {
        let sequences = ["10000", "10001", "1001", "1010", "1011", "1100", "1101", "1110", "1111"];
        for rule in [Constructor::JvN29, Constructor::Nobili32] {
            let feed = |cell, bit| rule.next(cell, [0, if bit == '1' { 13 } else { 9 }, 0, 0]);
            assert_eq!(sequences.map(|bits| bits.chars().fold(0, feed)), [9, 10, 11, 12, 17, 18, 19, 20, 25]);
        }
    }

    #[test]
    fn a_signal_goes_straight_over_a_nobili_crossing() {
        let rule = Constructor::Nobili32;
        // A pulse from the west meets a quiet wire that runs north.
        let crossing = rule.next(25, [10, 13, 9, 10]);
        assert_eq!(state_name(rule.next(9, [0, crossing, 0, 0])), "ordinary wire east, excited");
        assert_eq!(state_name(rule.next(10, [0, 0, 0, crossing])), "ordinary wire north");
    }

    #[test]
    fn as_seen_loses_nothing() {
        let mut seed = 1_u64;
        for rule in Constructor::ALL {
            let mut random_state = || {
                seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                ((seed >> 33) % rule.states() as u64) as u8
            };
            for _ in 0..50_000 {
                let [centre, neighbours @ ..]: [u8; 5] = std::array::from_fn(|_| random_state());
                let seen = std::array::from_fn(|side| rule.as_seen(centre, side, neighbours[side]));
                assert_eq!(rule.next(centre, seen), rule.next(centre, neighbours), "{rule:?} {centre} {neighbours:?}");
            }
        }
    }
}
