//! Version 2 of `board.json`, and of each kept drawing. These structs are frozen: they share no type with the live game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::SavedBoard;
use crate::{
    game::{platform::store::Unreadable, scenes::life::start},
    life::{Area, Cell, Shape, Word},
    pattern::{Notes, Pattern, library},
};

/// The x and y of a row of 64 cells, and their bits from the left.
type Words = Vec<(i64, i64, u64)>;

#[derive(Serialize, Deserialize)]
pub struct Board {
    pub version: u64,
    pub rule: String,
    pub generation: u64,
    pub name: Option<String>,
    pub comments: Vec<String>,
    pub words: Words,
    pub start: Start,
    pub drawing_file: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Start {
    Library(String),
    Soup(u64),
    Empty,
    Opened(Snapshot),
    /// `None` is the board as it stands.
    Drawn(Option<Snapshot>),
}

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    generation: u64,
    words: Words,
}

impl Board {
    pub fn step_up(self) -> Result<SavedBoard, Unreadable> {
        let pattern = Pattern {
            shape: shape_of(self.words)?,
            spec: self.rule.parse()?,
            generation: self.generation,
            ..Pattern::default()
        };
        let universe = pattern.to_universe()?;
        let start = match self.start {
            Start::Library(name) => library::find(&name).map_or(start::Start::AsItStands, start::Start::Library),
            Start::Soup(seed) => start::Start::Soup(seed),
            Start::Empty => start::Start::Empty,
            Start::Opened(snapshot) => start::Start::Opened(snapshot.step_up()?),
            Start::Drawn(Some(snapshot)) => start::Start::Drawn(snapshot.step_up()?),
            Start::Drawn(None) => start::Start::AsItStands,
        };
        let notes = Arc::new(Notes { name: self.name, comments: self.comments });
        Ok(SavedBoard { universe, start, notes, drawing_file: self.drawing_file })
    }

    pub fn of(live: &SavedBoard) -> Self {
        Self {
            version: 2,
            rule: live.universe.spec().to_string(),
            generation: live.universe.generation,
            name: live.notes.name.clone(),
            comments: live.notes.comments.clone(),
            words: words_of(live.universe.board.words_in(Area::EVERYWHERE)),
            start: match &live.start {
                start::Start::Library(entry) => Start::Library(entry.name.clone()),
                start::Start::Soup(seed) => Start::Soup(*seed),
                start::Start::Empty => Start::Empty,
                start::Start::Opened(snapshot) => Start::Opened(Snapshot::of(snapshot)),
                start::Start::Drawn(snapshot) => Start::Drawn(Some(Snapshot::of(snapshot))),
                start::Start::AsItStands => Start::Drawn(None),
            },
            drawing_file: live.drawing_file.clone(),
        }
    }
}

impl Snapshot {
    fn step_up(self) -> Result<Arc<start::Snapshot>, Unreadable> {
        Ok(Arc::new(start::Snapshot { shape: shape_of(self.words)?, generation: self.generation }))
    }

    fn of(live: &start::Snapshot) -> Self {
        Self { generation: live.generation, words: words_of(live.shape.words().iter().copied()) }
    }
}

fn words_of(words: impl Iterator<Item = Word>) -> Words {
    words.map(|word| (word.x, word.y, word.bits)).collect()
}

fn shape_of(words: Words) -> Result<Shape, Unreadable> {
    let checked = |(x, y, bits)| Area::EVERYWHERE.contains(Cell::new(x, y)).then_some(Word { x, y, bits });
    Ok(words.into_iter().map(checked).collect::<Option<_>>().ok_or("it has cells beyond the plane's limit")?)
}
