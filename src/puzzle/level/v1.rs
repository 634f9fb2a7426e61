//! Version 1 of a level. These structs are frozen: they share no type with the live game.

use serde::{Deserialize, Serialize};

use super::{Aim, Goal, LevelError, limits::PIECE_NAMES};
use crate::{
    life::{Area, Cell},
    pieces::{Piece, Placement},
};

/// Coordinates are small and unsigned, so that no sum of them can overflow.
type Point = [u16; 2];
/// The top left cell, the width and the height.
type Rectangle = [u16; 4];

#[derive(Serialize, Deserialize)]
pub struct Level {
    version: u64,
    id: String,
    chapter: Option<u32>,
    title: String,
    #[serde(default)]
    sentence: String,
    #[serde(default)]
    hint: String,
    width: u16,
    height: u16,
    generations: u32,
    cells: Vec<Point>,
    zones: Vec<Rectangle>,
    protect: Vec<Rectangle>,
    destroy: Vec<Rectangle>,
    clear: Vec<Rectangle>,
    hand: Vec<String>,
    solution: Vec<Placed>,
}

#[derive(Serialize, Deserialize)]
struct Placed {
    piece: String,
    cells: Vec<Point>,
}

impl Level {
    pub fn step_up(self) -> Result<super::Level, LevelError> {
        let unknown = |field, limits: &str| LevelError::OutOfLimits { field, limits: limits.to_owned() };
        let hand = self.hand.iter().map(|name| Piece::named(name)).collect::<Option<_>>();
        let recognise = |placed: &Placed| Placement::with_cells(Piece::named(&placed.piece)?, &cells(&placed.cells));
        let solution = self.solution.iter().map(recognise).collect::<Option<_>>();
        let goals = [(Aim::Protect, &self.protect), (Aim::Destroy, &self.destroy), (Aim::Clear, &self.clear)];
        let goals = goals.into_iter().flat_map(|(aim, areas)| areas.iter().map(move |at| Goal { aim, area: area(at) }));
        Ok(super::Level {
            board: area(&[0, 0, self.width, self.height]),
            generations: self.generations,
            cells: cells(&self.cells),
            zones: self.zones.iter().map(area).collect(),
            goals: goals.collect(),
            hand: hand.ok_or_else(|| unknown("hand", PIECE_NAMES))?,
            solution: solution.ok_or_else(|| unknown("solution", "pieces, each with the cells of its name"))?,
            id: self.id,
            chapter: self.chapter,
            title: self.title,
            sentence: self.sentence,
            hint: self.hint,
        })
    }

    pub fn of(live: &super::Level) -> Self {
        let areas = |aim| live.goals.iter().filter(|goal| goal.aim == aim).map(|goal| rectangle(&goal.area)).collect();
        let placed =
            |at: &Placement| Placed { piece: at.piece.name().to_owned(), cells: at.cells().map(point).collect() };
        Self {
            version: 1,
            id: live.id.clone(),
            chapter: live.chapter,
            title: live.title.clone(),
            sentence: live.sentence.clone(),
            hint: live.hint.clone(),
            width: live.board.width as u16,
            height: live.board.height as u16,
            generations: live.generations,
            cells: live.cells.iter().copied().map(point).collect(),
            zones: live.zones.iter().map(rectangle).collect(),
            protect: areas(Aim::Protect),
            destroy: areas(Aim::Destroy),
            clear: areas(Aim::Clear),
            hand: live.hand.iter().map(|piece| piece.name().to_owned()).collect(),
            solution: live.solution.iter().map(placed).collect(),
        }
    }
}

fn cells(points: &[Point]) -> Vec<Cell> {
    points.iter().map(|point| point.map(i64::from).into()).collect()
}

fn area(rectangle: &Rectangle) -> Area {
    let [x, y, width, height] = rectangle.map(i64::from);
    Area::new(x, y, width, height)
}

fn point(cell: Cell) -> Point {
    [cell.x as u16, cell.y as u16]
}

fn rectangle(area: &Area) -> Rectangle {
    [area.x, area.y, area.width, area.height].map(|number| number as u16)
}
