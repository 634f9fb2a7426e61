//! What the user holds, and what drawing, erasing, selecting, moving and placing do to a board.

use std::error::Error;

use bevy::prelude::*;

use super::{
    board::EditableBoard,
    floating::Floating,
    tools::{Tool, ToolCommand},
};
use crate::{
    game::shell::pointer::BoardInput,
    life::{Area, Automaton, Cell, MAX_SIDE, PlaneFull, Shape, Turn},
    random,
};

pub const SOUP_DENSITY: f32 = 0.37;
pub const NOTHING_SELECTED: &str = "Nothing is selected. Drag with the Select tool, or press Ctrl+A.";
/// The most cells that one movement of the pointer draws. Zoomed far out, it can cross far more.
const LONGEST_LINE: usize = 200_000;

#[derive(Resource, Default)]
pub struct Hand {
    tool: Tool,
    /// The state that was chosen for Draw. Until one is, it draws state 1.
    pen: Option<u8>,
    /// The shape in hand, centred on the origin. While there is one, clicks place it instead of using the tool.
    stamp: Option<Shape>,
    /// How far the stamp has been nudged from the pointer.
    offset: Cell,
    selection: Option<Area>,
    /// What the selection has picked up, once it has been moved.
    floating: Option<Floating>,
    gesture: Option<Gesture>,
    /// The number of random fills so far, which seeds the next so that each is different.
    fills: u64,
}

enum Gesture {
    Stroke {
        last: Cell,
        state: u8,
    },
    Selecting {
        anchor: Cell,
    },
    /// The cells stay on the board until they are dropped.
    Moving {
        cells: Shape,
        from: Cell,
        to: Cell,
    },
}

impl Hand {
    /// Returns the chosen tool, or `None` while a stamp is in hand.
    pub fn tool(&self) -> Option<Tool> {
        self.stamp.is_none().then_some(self.tool)
    }

    /// The state that Draw draws under a rule.
    pub fn pen(&self, rule: &Automaton) -> u8 {
        self.pen.filter(|&state| usize::from(state) < rule.states()).unwrap_or(1)
    }

    pub fn stamp(&self) -> Option<&Shape> {
        self.stamp.as_ref()
    }

    pub fn holds_cells(&self) -> bool {
        self.stamp.is_some() || self.selection.is_some()
    }

    /// Returns the selected area. During a drag, that is where it would be dropped.
    pub fn selection(&self) -> Option<Area> {
        let (dx, dy) = self.ghost(None).map_or((0, 0), |(_, by)| (by.x, by.y));
        self.selection.map(|area| area.shifted(dx, dy))
    }

    /// Returns the selection's cells, if there is one. Cells that it only floats over are left out.
    pub fn selected(&self, target: &impl EditableBoard) -> Option<Result<Shape, PlaneFull>> {
        self.selection.map(|area| Ok(self.lift(area, target)?.cells))
    }

    #[cfg(test)]
    pub fn is_floating(&self) -> bool {
        self.floating.is_some()
    }

    /// Returns the cells that a click or a drop would add, and how far they are shifted.
    pub fn ghost(&self, pointer: Option<Cell>) -> Option<(&Shape, Cell)> {
        match &self.gesture {
            Some(Gesture::Moving { cells, from, to }) => Some((cells, Cell::new(to.x - from.x, to.y - from.y))),
            _ => self.stamp.as_ref().zip(pointer.map(|pointer| pointer + self.offset)),
        }
    }

    pub(super) fn follow(&mut self, input: BoardInput, target: &mut impl EditableBoard) -> Result<(), Box<dyn Error>> {
        match input {
            BoardInput::Hover(_) => {}
            BoardInput::Press(cell) => self.press(cell, false, target)?,
            BoardInput::RightPress(cell) => self.press(cell, true, target)?,
            BoardInput::Drag(cell) => self.drag(cell, target)?,
            BoardInput::Release => self.release(target)?,
        }
        Ok(())
    }

    pub(super) fn act(
        &mut self,
        command: &ToolCommand,
        target: &mut impl EditableBoard,
        seed: u64,
    ) -> Result<(), Box<dyn Error>> {
        match (command, self.selection) {
            (&ToolCommand::Pick(tool), selection) => self.hold(tool, None, selection.filter(|_| tool == Tool::Select)),
            (&ToolCommand::PickState(state), _) => {
                self.pen = Some(state);
                self.hold(Tool::Draw, None, None);
            }
            (ToolCommand::PickUp(shape), _) => self.hold(self.tool, Some(shape.centred_on(default())), None),
            (ToolCommand::SelectAll, _) => {
                self.let_go();
                self.hold(Tool::Select, None, target.whole());
            }
            (&ToolCommand::Turn(turn), _) if self.stamp.is_some() => {
                self.stamp = self.stamp.as_ref().map(|stamp| turned_under(target.rule(), stamp, turn))
            }
            (&ToolCommand::Turn(turn), Some(area)) => self.turn_selection(area, turn, target)?,
            (&ToolCommand::Nudge(way), _) if self.stamp.is_some() => self.offset = self.offset + way,
            (&ToolCommand::Nudge(way), Some(area)) => self.shift_selection(area, way, target)?,
            (ToolCommand::Advance, _) if let Some(stamp) = &self.stamp => self.stamp = Some(next_phase(stamp, target)?),
            (ToolCommand::Advance, Some(area)) => {
                let next = next_phase(&self.lift(area, target)?.cells, target)?;
                self.move_selection(area, |_| next, |part| part, target)?;
                let bounds = self.floating.as_ref().and_then(|floating| floating.cells.bounds());
                self.selection = self.selection.into_iter().chain(bounds).reduce(Area::union);
            }
            (ToolCommand::Delete, Some(area)) => self.lift(area, target)?.delete(target)?,
            (ToolCommand::FillAtRandom, Some(area)) => self.fill(area, target, seed)?,
            (_, None) => return Err(NOTHING_SELECTED.into()),
        }
        Ok(())
    }

    /// Drops the stamp or the gesture or, with neither, the selection.
    pub(super) fn put_away(&mut self) {
        let was_busy = self.stamp.is_some() || self.gesture.is_some();
        self.hold(self.tool, None, self.selection.filter(|_| was_busy));
    }

    /// Goes back to state 1. Call this when the states come to mean something else.
    pub fn reset_pen(&mut self) {
        self.pen = None;
    }

    /// Drops the selection and any gesture. Call this when the board is replaced.
    pub fn let_go(&mut self) {
        (self.selection, self.floating, self.gesture) = (None, None, None);
    }

    fn press(&mut self, cell: Cell, erases: bool, target: &mut impl EditableBoard) -> Result<(), PlaneFull> {
        let surface = target.extent();
        match (&self.stamp, self.tool, self.selection) {
            (Some(_), ..) if erases => self.stamp = None,
            (Some(stamp), ..) if surface.contains(cell) => {
                let Cell { x, y } = cell + self.offset;
                target.edit(&default(), &stamp.shifted(x, y))?
            }
            (Some(_), ..) => {}
            (_, Tool::Select, Some(area)) if area.contains(cell) && !erases => {
                self.gesture = Some(Gesture::Moving { cells: self.lift(area, target)?.cells, from: cell, to: cell });
            }
            (_, Tool::Select, _) if !erases => {
                self.let_go();
                self.gesture = Some(Gesture::Selecting { anchor: cell });
            }
            _ if surface.contains(cell) => {
                // As in Golly, a stroke that starts on a cell in the pen's own state erases.
                let pen = self.pen(target.rule());
                let state =
                    if !erases && self.tool == Tool::Draw && target.board().state(cell) != pen { pen } else { 0 };
                self.gesture = Some(Gesture::Stroke { last: cell, state });
                target.begin_edit();
                self.drag(cell, target)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn drag(&mut self, cell: Cell, target: &mut impl EditableBoard) -> Result<(), PlaneFull> {
        let surface = target.extent();
        match &mut self.gesture {
            Some(Gesture::Stroke { last, state }) => {
                let line = std::mem::replace(last, cell).line_to(cell).take(LONGEST_LINE);
                let cells = line.filter(|&cell| surface.contains(cell)).map(|cell| (cell, target.board().state(cell)));
                let changed: Vec<_> = cells.filter(|(_, old)| old != state).collect();
                if !changed.is_empty() {
                    let drawn = Shape::of_states(changed.iter().map(|&(cell, _)| (cell, *state)));
                    target.amend(&Shape::of_states(changed), &drawn)?;
                }
            }
            &mut Some(Gesture::Selecting { anchor }) => self.select(Area::spanning(anchor, cell), surface),
            Some(Gesture::Moving { to, .. }) => *to = cell,
            None => {}
        }
        Ok(())
    }

    fn release(&mut self, target: &mut impl EditableBoard) -> Result<(), Box<dyn Error>> {
        match (self.gesture.take(), self.selection) {
            (Some(Gesture::Moving { from, to, .. }), Some(area)) if from != to => {
                self.shift_selection(area, to - from, target)
            }
            _ => Ok(()),
        }
    }

    /// Returns the floating selection if the board has not changed since, or else lifts the cells in the area.
    fn lift(&self, area: Area, target: &impl EditableBoard) -> Result<Floating, PlaneFull> {
        let floating = self.floating.as_ref().filter(|floating| floating.is_current(target));
        floating.map_or_else(|| Floating::lifted_from(area, target), |floating| Ok(floating.clone()))
    }

    fn move_selection(
        &mut self,
        area: Area,
        moved: impl FnOnce(&Shape) -> Shape,
        movement: impl Fn(Area) -> Area,
        target: &mut impl EditableBoard,
    ) -> Result<(), Box<dyn Error>> {
        let mut floating = self.lift(area, target)?;
        let push = floating.move_to(&moved(&floating.cells), &movement, target)?;
        self.select(movement(area).shifted(push.x, push.y), Area::EVERYWHERE);
        self.floating = Some(floating);
        Ok(())
    }

    fn select(&mut self, area: Area, surface: Area) {
        self.selection = Some(area.intersection(surface)).filter(|area| !area.is_empty());
    }

    fn shift_selection(&mut self, area: Area, by: Cell, target: &mut impl EditableBoard) -> Result<(), Box<dyn Error>> {
        self.move_selection(area, |cells| cells.shifted(by.x, by.y), |part| part.shifted(by.x, by.y), target)
    }

    fn turn_selection(
        &mut self,
        area: Area,
        turn: Turn,
        target: &mut impl EditableBoard,
    ) -> Result<(), Box<dyn Error>> {
        if target.rule().is_hexagonal() {
            // A turned parallelogram is no longer an area, so the selection closes round its cells.
            let cells = turned_under(target.rule(), &self.lift(area, target)?.cells, turn).centred_on(area.centre());
            let bounds = cells.bounds().unwrap_or(area);
            return self.move_selection(area, |_| cells, |_| bounds, target);
        }
        let Cell { x, y } = area.centre() - turned(area, turn).centre();
        self.move_selection(
            area,
            |cells| cells.turned(turn).shifted(x, y),
            |part| turned(part, turn).shifted(x, y),
            target,
        )
    }

    fn fill(&mut self, area: Area, target: &mut impl EditableBoard, seed: u64) -> Result<(), Box<dyn Error>> {
        if area.width.max(area.height) > MAX_SIDE {
            return Err("a random fill is at most 16,384 cells a side".into());
        }
        self.fills += 1;
        let soup = Shape::soup(area, SOUP_DENSITY, &mut random::stream(seed, &[self.fills]));
        let soup = target.rule().with_random_states(soup, seed.wrapping_add(self.fills));
        Ok(target.edit(&target.board().shape_in(area)?, &soup)?)
    }

    fn hold(&mut self, tool: Tool, stamp: Option<Shape>, selection: Option<Area>) {
        let floating = self.floating.take().filter(|_| selection == self.selection);
        *self = Self { tool, stamp, offset: default(), selection, floating, gesture: None, ..*self };
    }
}

/// Turns an area about the origin, in the way that a shape turns.
fn turned(area: Area, turn: Turn) -> Area {
    let corners = Shape::from_iter([area.corner(), Cell::new(area.columns().end - 1, area.rows().end - 1)]);
    corners.turned(turn).bounds().unwrap_or_default()
}

fn turned_under(rule: &Automaton, shape: &Shape, turn: Turn) -> Shape {
    match rule.is_hexagonal() {
        true => Shape::of_states(shape.states().map(|(cell, state)| (turn.of_hexagon(cell), state))),
        false => shape.turned(turn),
    }
}

fn next_phase(shape: &Shape, target: &impl EditableBoard) -> Result<Shape, Box<dyn Error>> {
    let mut universe = target.alone(shape)?;
    universe.step()?;
    let next = universe.board.shape_in(Area::EVERYWHERE)?;
    if next.is_empty() { Err("it has no next phase, because nothing would be left alive".into()) } else { Ok(next) }
}
