//! Version 4 of `board.json` and of each drawing. These structs are frozen.
//! Version 3 lacks only `rule_file`, `states` and `has_marks`, and version 2 `soup` as well.

use std::sync::Arc;

use base64::prelude::*;
use serde::{Deserialize, Serialize};

use super::SavedBoard;
use crate::{
    game::{
        platform::store::Unreadable,
        scenes::life::start::{self, BoardKind, DrawingId, RandomSoup},
    },
    json,
    life::{self, Area, Automaton, Cell, LiveCells, MAX_SIDE, RuleSpec, Shape, Symmetry, Word},
    pattern::{Notes, Pattern, Unlinked, library, macrocell},
};

/// The x and y of a row of 64 cells, and their bits from the left.
type Words = Vec<(i64, i64, u64)>;
/// A byte for each of those cells in base 64, unless they are all in state 1.
type States = Option<String>;
/// The nodes of a macrocell file, which take the place of the words when the board is a tree.
type Tree = Option<String>;

#[derive(Serialize, Deserialize)]
pub struct Board {
    pub version: u64,
    pub rule: String,
    /// The text of the `.rule` file that defines the rule, if one does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule_file: Option<String>,
    pub generation: u64,
    pub name: Option<String>,
    pub comments: Vec<String>,
    pub words: Words,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: States,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tree: Tree,
    pub start: Start,
    /// What the starting soup is like. With none, it fills the grid to 37%.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub soup: Option<Soup>,
    pub drawing_file: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Soup {
    size: Option<u64>,
    density: u64,
    symmetry: Symmetry,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Start {
    Library(String),
    Soup(u64),
    Empty,
    Opened(Snapshot),
    /// `None` means that the drawing has not run, and so is the board itself.
    Drawn(Option<Snapshot>),
}

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    generation: u64,
    words: Words,
    #[serde(skip_serializing_if = "Option::is_none")]
    states: States,
    #[serde(skip_serializing_if = "Option::is_none")]
    tree: Tree,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    has_marks: bool,
}

impl Board {
    pub fn step_up(self) -> Result<SavedBoard, Unreadable> {
        let (name, surface) = RuleSpec::split(&self.rule)?;
        let rule = match &self.rule_file {
            Some(file) => Automaton::from_rule_file(file)?,
            None => name.parse()?,
        };
        let spec = RuleSpec { rule, surface };
        let pattern = Pattern {
            cells: cells_of(self.words, self.states, self.tree)?,
            spec,
            generation: self.generation,
            ..Pattern::default()
        };
        let universe = Unlinked::from(pattern).link(None)?.to_universe()?;
        let id = DrawingId::unique();
        let kind = match self.start {
            Start::Library(name) => {
                library::find(&name).map(start::Start::Library).map_or(BoardKind::Drawing(id), BoardKind::Pattern)
            }
            Start::Soup(seed) => {
                let Soup { size, density, symmetry } =
                    self.soup.unwrap_or(Soup { size: None, density: 37, symmetry: Symmetry::None });
                json::require(
                    "soup.size",
                    size.is_none_or(|side| (1..=MAX_SIDE as u64).contains(&side)),
                    "a grid's side",
                )?;
                let soup = life::Soup { density, symmetry, seed };
                BoardKind::Pattern(start::Start::Soup(RandomSoup { size, soup }))
            }
            Start::Empty => BoardKind::Pattern(start::Start::Empty),
            Start::Opened(snapshot) => BoardKind::Pattern(start::Start::Opened(snapshot.step_up()?)),
            Start::Drawn(Some(snapshot)) => BoardKind::DrawingRun(id, snapshot.step_up()?),
            Start::Drawn(None) => BoardKind::Drawing(id),
        };
        let notes = Arc::new(Notes { name: self.name, comments: self.comments });
        Ok(SavedBoard { universe, kind, notes, drawing_file: self.drawing_file })
    }

    pub fn of(live: &SavedBoard) -> Self {
        let (words, states, tree) = stored(&live.universe.board.cells());
        Self {
            version: 4,
            rule: live.universe.spec().to_string(),
            generation: live.universe.generation,
            name: live.notes.name.clone(),
            comments: live.notes.comments.clone(),
            words,
            states,
            tree,
            rule_file: live.universe.rule.source().map(str::to_owned),
            start: match &live.kind {
                BoardKind::Pattern(start) | BoardKind::EditedPattern(_, start) => match start {
                    start::Start::Library(entry) => Start::Library(entry.name.clone()),
                    start::Start::Soup(random) => Start::Soup(random.soup.seed),
                    start::Start::Empty => Start::Empty,
                    start::Start::Opened(snapshot) => Start::Opened(Snapshot::of(snapshot)),
                },
                BoardKind::Drawing(_) => Start::Drawn(None),
                BoardKind::DrawingRun(_, snapshot) => Start::Drawn(Some(Snapshot::of(snapshot))),
            },
            soup: match live.kind.start() {
                Some(&start::Start::Soup(RandomSoup { size, soup })) => {
                    Some(Soup { size, density: soup.density, symmetry: soup.symmetry })
                }
                _ => None,
            },
            drawing_file: live.drawing_file.clone(),
        }
    }
}

impl Snapshot {
    fn step_up(self) -> Result<Arc<start::Snapshot>, Unreadable> {
        Ok(Arc::new(start::Snapshot {
            cells: cells_of(self.words, self.states, self.tree)?,
            generation: self.generation,
            has_marks: self.has_marks,
        }))
    }

    fn of(live: &start::Snapshot) -> Self {
        let (words, states, tree) = stored(&live.cells);
        Self { generation: live.generation, words, states, tree, has_marks: live.has_marks }
    }
}

fn stored(cells: &LiveCells) -> (Words, States, Tree) {
    let has_states = cells.highest_state() > 1;
    match cells {
        LiveCells::Listed(shape) => {
            let states =
                has_states.then(|| BASE64_STANDARD.encode(Vec::from_iter(shape.states().map(|(_, state)| state))));
            (shape.words().iter().map(|word| (word.x, word.y, word.bits)).collect(), states, None)
        }
        LiveCells::Tree(tree) => (Words::new(), None, Some(macrocell::nodes_of(tree, has_states))),
    }
}

fn cells_of(words: Words, states: States, tree: Tree) -> Result<LiveCells, Unreadable> {
    if let Some(nodes) = tree {
        return Ok(macrocell::tree_from(&nodes)?);
    }
    let checked = |(x, y, bits)| Area::EVERYWHERE.contains(Cell::new(x, y)).then_some(Word { x, y, bits });
    let shape: Option<Shape> = words.into_iter().map(checked).collect();
    let shape = shape.ok_or("it has cells beyond the plane's limit")?;
    let Some(states) = states.map(|states| BASE64_STANDARD.decode(states)).transpose()? else {
        return Ok(shape.into());
    };
    let is_whole = states.len() as u64 == shape.population() && !states.contains(&0);
    json::require("states", is_whole, "a state from 1 to 255 for each cell")?;
    Ok(shape.with_states(states).into())
}
