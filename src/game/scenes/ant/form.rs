//! The ant's set-up form.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    ant::{EdgeBehaviour, MAX_SIDE, MAX_STEPS, Setup, TurnRule},
    game::shell::ui::{layouts::Layouts, widgets::Widgets},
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

/// The first board's length, and the ant's start along it. They leave room for the highway to get under way.
const FIRST_ROWS: [u64; 2] = [80, 33];
const FIRST_COLUMNS: [u64; 2] = [110, 68];

/// The run that a valid form asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RunPlan {
    /// The board's set-up. Its `start` is ignored if `starts_at_random` is set.
    pub board: Setup,
    pub starts_at_random: bool,
    pub steps: u64,
}

impl RunPlan {
    /// What the scene opens on, while the form waits with Langton's own ant.
    pub fn showpiece() -> Self {
        let board = Setup { rule: "LLRR".parse().expect("it is a turn rule"), start: (60, 76), ..Setup::new(120, 152) };
        Self { board, starts_at_random: false, steps: 1_200_000 }
    }

    pub fn setup(self, chance: &mut Stream) -> Setup {
        if self.starts_at_random { Setup { start: self.board.random_start(chance), ..self.board } } else { self.board }
    }
}

/// The form's fields as they were typed, valid or not.
#[derive(Resource)]
pub struct AntForm {
    rows: Dimension,
    columns: Dimension,
    steps: String,
    starts_at_random: bool,
    rule: String,
    edges: EdgeBehaviour,
}

/// The board's length along one axis, and the ant's start along it, counted from 1.
struct Dimension {
    length: String,
    start: String,
    /// The share of the length at which the start stays, until the user types a start.
    share: Option<f64>,
}

impl Default for AntForm {
    fn default() -> Self {
        Self {
            rows: Dimension::new(FIRST_ROWS),
            columns: Dimension::new(FIRST_COLUMNS),
            steps: "12,000".to_owned(),
            starts_at_random: false,
            rule: "RL".to_owned(),
            edges: default(),
        }
    }
}

fn side(text: &str) -> Result<u64, NumberError> {
    whole_number(text, 1..=MAX_SIDE)
}

fn steps(text: &str) -> Result<u64, NumberError> {
    whole_number(text, 1..=MAX_STEPS)
}

impl Dimension {
    fn new([length, start]: [u64; 2]) -> Self {
        Self { length: length.to_string(), start: start.to_string(), share: Some(start as f64 / length as f64) }
    }

    fn parse_start(length: &str, text: &str) -> Result<u64, NumberError> {
        whole_number(text, 1..=side(length).unwrap_or(MAX_SIDE))
    }

    /// Returns the start counted from 0, if it is valid.
    fn start(&self) -> Option<i32> {
        Some(Self::parse_start(&self.length, &self.start).ok()? as i32 - 1)
    }

    fn ask_for_length(&mut self, ui: &mut Ui, label: &str, tip: &str) {
        ui.field(label, &mut self.length, tip, side);
        if let (Some(share), Ok(length)) = (self.share, side(&self.length)) {
            self.start = (share * length as f64).round().max(1.0).to_string();
        }
    }

    fn ask_for_start(&mut self, ui: &mut Ui, label: &str, tip: &str) {
        let is_used = ui.is_enabled();
        let check = |text: &str| if is_used { Self::parse_start(&self.length, text) } else { Ok(1) };
        if ui.field(label, &mut self.start, tip, check).changed() {
            self.share = None;
        }
    }
}

impl AntForm {
    /// Returns `None` unless every field is valid.
    pub fn read(&self) -> Option<RunPlan> {
        let blank = Setup::new(side(&self.rows.length).ok()? as i32, side(&self.columns.length).ok()? as i32);
        let start = if self.starts_at_random { blank.start } else { (self.rows.start()?, self.columns.start()?) };
        let board = Setup { start, rule: self.rule.parse().ok()?, edges: self.edges, ..blank };
        Some(RunPlan { board, starts_at_random: self.starts_at_random, steps: steps(&self.steps).ok()? })
    }

    pub fn show(&mut self, ui: &mut Ui) {
        self.rows.ask_for_length(ui, "Rows", "The board's height, from 1 to 4,096");
        self.columns.ask_for_length(ui, "Columns", "The board's width, from 1 to 4,096");
        ui.field("Steps", &mut self.steps, "How long the run lasts", steps);
        ui.switch(&mut self.starts_at_random, "Random start", "Start on any cell of the board");
        ui.add_enabled_ui(!self.starts_at_random, |ui| {
            self.rows.ask_for_start(ui, "Starting row", "From 1 at the top");
            self.columns.ask_for_start(ui, "Starting column", "From 1 at the left");
        });
        ui.field("Turn rule", &mut self.rule, "A turn, L or R, for each colour", str::parse::<TurnRule>);
        ui.row(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (rule, tip) in RULES {
                if ui.plain_button(rule, tip).clicked() {
                    rule.clone_into(&mut self.rule);
                }
            }
        });
        ui.caption("At an edge");
        ui.choice(&mut self.edges, EDGES);
    }
}
