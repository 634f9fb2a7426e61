//! The ant's set-up form.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    ant::{EdgeBehaviour, MAX_SIDE, MAX_STEPS, Setup, TurnRule},
    game::ui::Widgets,
    random::Stream,
    text::{NumberError, whole_number},
};

const RULES: [(&str, &str); 4] = [
    ("RL", "Langton's own ant"),
    ("RLR", "It grows chaotically"),
    ("LLRR", "It grows symmetrically"),
    ("LRRRRRLLR", "It fills a square"),
];
const EDGES: [(&str, EdgeBehaviour, &str); 3] = [
    ("Wrap round", EdgeBehaviour::Wrap, "At an edge, come back in at the opposite one"),
    ("Turn back", EdgeBehaviour::Reverse, "At an edge, turn about on the spot"),
    ("Skip move", EdgeBehaviour::Turn, "At an edge, skip the move and turn again"),
];

/// As typed. Rows and columns count from 1.
#[derive(Resource)]
pub struct Form {
    rows: String,
    columns: String,
    steps: String,
    row: String,
    column: String,
    starts_at_random: bool,
    rule: String,
    edges: EdgeBehaviour,
}

impl Default for Form {
    /// Room and steps enough for the highway to get well under way.
    fn default() -> Self {
        let [rows, columns, steps, row, column, rule] = ["80", "110", "12,000", "33", "68", "RL"].map(str::to_owned);
        Self { rows, columns, steps, row, column, starts_at_random: false, rule, edges: default() }
    }
}

fn side(text: &str) -> Result<u64, NumberError> {
    whole_number(text, 1..=MAX_SIDE)
}

fn steps(text: &str) -> Result<u64, NumberError> {
    whole_number(text, 1..=MAX_STEPS)
}

/// A row or a column of a board with the typed `length`.
fn place(text: &str, length: &str) -> Result<u64, NumberError> {
    whole_number(text, 1..=side(length).unwrap_or(MAX_SIDE))
}

impl Form {
    /// The set-up and the number of steps, if every field is good.
    pub fn read(&self, rng: &mut Stream) -> Option<(Setup, u64)> {
        let board = Setup::new(side(&self.rows).ok()? as i32, side(&self.columns).ok()? as i32);
        let start = if self.starts_at_random {
            board.random_start(rng)
        } else {
            (place(&self.row, &self.rows).ok()? as i32 - 1, place(&self.column, &self.columns).ok()? as i32 - 1)
        };
        Some((Setup { start, rule: self.rule.parse().ok()?, edges: self.edges, ..board }, steps(&self.steps).ok()?))
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.field("Rows", &mut self.rows, "The board's height, from 1 to 4,096", side);
        ui.field("Columns", &mut self.columns, "The board's width, from 1 to 4,096", side);
        ui.field("Steps", &mut self.steps, "How long the run lasts", steps);
        ui.switch(&mut self.starts_at_random, "Random start", "Start on any cell of the board");
        ui.add_enabled_ui(!self.starts_at_random, |ui| {
            let check = |text: &str, length| if self.starts_at_random { Ok(1) } else { place(text, length) };
            ui.field("Starting row", &mut self.row, "From 1 at the top", |text| check(text, &self.rows));
            ui.field("Starting column", &mut self.column, "From 1 at the left", |text| check(text, &self.columns));
        });
        ui.field("Turn rule", &mut self.rule, "A turn, L or R, for each colour", str::parse::<TurnRule>);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (rule, tip) in RULES {
                if ui.push(rule, tip).clicked() {
                    rule.clone_into(&mut self.rule);
                }
            }
        });
        ui.choice(&mut self.edges, EDGES);
    }
}
