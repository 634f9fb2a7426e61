//! What a rule and its states are called, and the colours that it asks for.

use super::{
    Automaton,
    constructor::{self, Constructor},
    marked::Marks,
};
use crate::{
    life::{Cell, Rule},
    text::counted,
};

#[derive(Default)]
pub struct Legend {
    pub explanation: String,
    /// Any list may be shorter than the number of states.
    pub names: Vec<Option<String>>,
    pub colours: Vec<Option<[u8; 3]>>,
    pub arrows: Vec<Option<Cell>>,
}

/// The states from 1 on that `History` has, and then those that `Super` adds before its labels and markers.
const MARKS: [(&str, [u8; 3]); 12] = [
    ("alive", [94, 234, 190]),
    ("was alive", [52, 64, 140]),
    ("marked, alive", [225, 245, 255]),
    ("marked, dead", [230, 80, 80]),
    ("alive since the start", [255, 214, 70]),
    ("boundary", [125, 132, 150]),
    ("second mark, alive", [255, 150, 230]),
    ("second mark, dead", [150, 50, 130]),
    ("third trail, alive", [90, 190, 255]),
    ("third trail, was alive", [30, 90, 130]),
    ("fourth trail, alive", [255, 170, 80]),
    ("fourth trail, was alive", [130, 80, 30]),
];

impl Legend {
    pub fn of_fading(explanation: String, states: usize) -> Self {
        let fading =
            (2..states).map(|state| if states == 3 { "dying".to_owned() } else { format!("dying {}", state - 1) });
        let names = ["dead", "alive"].map(str::to_owned).into_iter().chain(fading).map(Some).collect();
        let fate = format!(
            " One that does not survive takes {} to fade. Meanwhile it does not count, and nothing is born there.",
            counted(states as u64 - 2, "generation")
        );
        Self { explanation: explanation + if states > 2 { &fate } else { "" }, names, ..Self::default() }
    }

    pub fn of_marks(explanation: String, marks: Marks) -> Self {
        let entry = |state: usize| match MARKS.get(state.wrapping_sub(1)) {
            _ if state == 0 => ("dead".to_owned(), None),
            Some(&(name, colour)) => (name.to_owned(), Some(colour)),
            None if state % 2 == 1 => (format!("label {}, alive", (state - 11) / 2), None),
            None => (format!("marker {}, dead", (state - 12) / 2), None),
        };
        let (names, colours) = (0..marks.states()).map(entry).map(|(name, colour)| (Some(name), colour)).unzip();
        Self {
            explanation: explanation + " Cells leave a trail, and a boundary kills what touches it.",
            names,
            colours,
            ..Self::default()
        }
    }

    pub fn of_constructor(rule: Constructor) -> Self {
        let states = || 0..rule.states() as u8;
        let difference = match rule {
            Constructor::JvN29 => "",
            Constructor::Nobili32 => " Renato Nobili's three more states let signals cross.",
            Constructor::Hutton32 => " In Tim Hutton's version signals cross, and a wire draws back by itself.",
        };
        Self {
            explanation: "John von Neumann's automaton. Pulses run along wires, and where a wire ends they spell out \
                          a new cell, so a machine can build another."
                .to_owned()
                + difference,
            names: states().map(|state| Some(constructor::state_name(state))).collect(),
            colours: states().map(|state| Some(constructor::state_colour(state))).collect(),
            arrows: states().map(|state| constructor::state_arrow(state).map(Cell::from)).collect(),
        }
    }
}

impl Automaton {
    /// A few sentences for someone who has not met the rule.
    pub fn explanation(&self) -> String {
        match self {
            Automaton::Life(rule) => Rule::explanation(*rule),
            Automaton::General(general) => general.legend.explanation.clone(),
        }
    }

    /// A few words for the kind of rule.
    pub fn family(&self) -> String {
        let kind = match self {
            _ if self.has_marks() => "with trails",
            _ if self.range() > 1 => "Larger than Life",
            _ if self.is_hexagonal() => "hexagonal",
            _ if self.has_fading() && self.states() > 2 => "Generations",
            _ if self.has_fading() => return "two states".to_owned(),
            _ => "a rule table",
        };
        if self.states() > 2 { format!("{kind}, {} states", self.states()) } else { kind.to_owned() }
    }

    pub fn state_name(&self, state: u8) -> Option<&str> {
        match self {
            Automaton::Life(_) => ["dead", "alive"].get(usize::from(state)).copied(),
            Automaton::General(general) => general.legend.names.get(usize::from(state))?.as_deref(),
        }
    }

    /// The way that each state points, if any does.
    pub fn arrows(&self) -> &[Option<Cell>] {
        self.general().map_or(&[], |general| &general.legend.arrows)
    }

    pub fn state_colour(&self, state: u8) -> Option<[u8; 3]> {
        *self.general()?.legend.colours.get(usize::from(state))?
    }
}
