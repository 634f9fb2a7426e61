//! Drawing, erasing, selecting, moving and placing.

use bevy::prelude::*;

use super::sandbox::{SOUP_DENSITY, Sandbox};
use crate::{
    game::{
        Frame, Seed,
        action::{Action, Tool},
        keys::SceneKeys,
        notice::Notice,
        pointer::BoardInput,
        scene::Scene,
    },
    life::{Area, Cell, MAX_SIDE, PlaneFull, Shape, Turn},
    random,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hand>().add_message::<PickUp>();
    app.add_systems(
        Update,
        (obey, follow_pointer, declare_keys).chain().run_if(in_state(Scene::Life)).in_set(Frame::Commands),
    );
    app.add_systems(OnExit(Scene::Life), let_go);
}

/// Zoomed far out, one movement of the pointer can cross more cells than are worth drawing.
const LONGEST_LINE: usize = 200_000;
pub const NOTHING_SELECTED: &str = "Nothing is selected. Drag with the Select tool, or press Ctrl+A.";

/// Takes a shape in hand, to be placed by clicking.
#[derive(Message)]
pub struct PickUp(pub Shape);

#[derive(Resource, Default)]
pub struct Hand {
    tool: Tool,
    /// Centred on the origin. While there is one, clicks place it instead of using the tool.
    stamp: Option<Shape>,
    selection: Option<Area>,
    gesture: Option<Gesture>,
}

enum Gesture {
    Stroke {
        last: Cell,
        alive: bool,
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
    /// `None` while a stamp is in hand.
    pub fn tool(&self) -> Option<Tool> {
        self.stamp.is_none().then_some(self.tool)
    }

    pub fn stamp(&self) -> Option<&Shape> {
        self.stamp.as_ref()
    }

    /// Where it is being dragged to, if it is.
    pub fn selection(&self) -> Option<Area> {
        let (dx, dy) = self.ghost(None).map_or((0, 0), |(_, by)| (by.x, by.y));
        self.selection.map(|area| area.shifted(dx, dy))
    }

    /// The cells that a click or a drop would add, and how far they are shifted.
    pub fn ghost(&self, pointer: Option<Cell>) -> Option<(&Shape, Cell)> {
        match &self.gesture {
            Some(Gesture::Moving { cells, from, to }) => Some((cells, Cell::new(to.x - from.x, to.y - from.y))),
            _ => self.stamp.as_ref().zip(pointer),
        }
    }

    fn press(&mut self, cell: Cell, erases: bool, sandbox: &mut Sandbox) -> Result<(), PlaneFull> {
        let surface = sandbox.board().surface().extent();
        match (&self.stamp, self.tool, self.selection) {
            (Some(_), ..) if erases => self.stamp = None,
            (Some(stamp), ..) if surface.contains(cell) => sandbox.edit(&default(), &stamp.shifted(cell.x, cell.y))?,
            (Some(_), ..) => {}
            (_, Tool::Select, Some(area)) if area.contains(cell) && !erases => {
                self.gesture = Some(Gesture::Moving { cells: sandbox.board().shape_in(area), from: cell, to: cell });
            }
            (_, Tool::Select, _) if !erases => {
                (self.selection, self.gesture) = (None, Some(Gesture::Selecting { anchor: cell }))
            }
            _ if surface.contains(cell) => {
                // As in Golly, a stroke that starts on a live cell erases.
                let alive = !erases && self.tool == Tool::Draw && !sandbox.board().get(cell);
                self.gesture = Some(Gesture::Stroke { last: cell, alive });
                sandbox.begin_edit();
                self.drag(cell, sandbox)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn drag(&mut self, cell: Cell, sandbox: &mut Sandbox) -> Result<(), PlaneFull> {
        let surface = sandbox.board().surface().extent();
        match &mut self.gesture {
            Some(Gesture::Stroke { last, alive }) => {
                let line = std::mem::replace(last, cell).line_to(cell).take(LONGEST_LINE);
                let changed: Shape =
                    line.filter(|&cell| surface.contains(cell) && sandbox.board().get(cell) != *alive).collect();
                match (changed.is_empty(), *alive) {
                    (true, _) => {}
                    (false, true) => sandbox.amend(&default(), &changed)?,
                    (false, false) => sandbox.amend(&changed, &default())?,
                }
            }
            &mut Some(Gesture::Selecting { anchor }) => self.select(Area::spanning(anchor, cell), surface),
            Some(Gesture::Moving { to, .. }) => *to = cell,
            None => {}
        }
        Ok(())
    }

    fn release(&mut self, sandbox: &mut Sandbox) -> Result<(), PlaneFull> {
        let moved = self.selection();
        if let (Some(Gesture::Moving { cells, from, to }), Some(moved)) = (self.gesture.take(), moved)
            && from != to
        {
            // The board may have run on meanwhile, so it is what lies there now that goes.
            let removed = sandbox.board().shape_in(self.selection.unwrap_or_default());
            sandbox.edit(&removed, &cells.shifted(to.x - from.x, to.y - from.y))?;
            self.select(moved, Area::EVERYWHERE);
        }
        Ok(())
    }

    fn select(&mut self, area: Area, surface: Area) {
        self.selection = Some(area.intersection(surface)).filter(|area| !area.is_empty());
    }

    fn turn_selection(&mut self, area: Area, turn: Turn, sandbox: &mut Sandbox) -> Result<(), PlaneFull> {
        let corners = Shape::from_iter([area.corner(), Cell::new(area.columns().end - 1, area.rows().end - 1)]);
        let turned = corners.turned(turn).bounds().unwrap_or_default();
        let (dx, dy) = (area.centre().x - turned.centre().x, area.centre().y - turned.centre().y);
        let cells = sandbox.board().shape_in(area);
        sandbox.edit(&cells, &cells.turned(turn).shifted(dx, dy))?;
        self.select(turned.shifted(dx, dy), Area::EVERYWHERE);
        Ok(())
    }

    fn act(&mut self, action: Action, sandbox: &mut Sandbox, seed: u64) -> Result<(), Box<dyn std::error::Error>> {
        match (action, self.selection) {
            (Action::Pick(tool), _) => {
                *self = Self { tool, selection: self.selection.filter(|_| tool == Tool::Select), ..default() }
            }
            (Action::Cancel, _) if self.stamp.is_some() || self.gesture.is_some() => {
                (self.stamp, self.gesture) = (None, None)
            }
            (Action::Cancel | Action::Reset, _) => (self.selection, self.gesture) = (None, None),
            (Action::SelectAll, _) => {
                let selection = sandbox.board().surface().area().or_else(|| sandbox.board().bounds());
                *self = Self { tool: Tool::Select, selection, ..default() };
            }
            (Action::Turn(turn), _) if self.stamp.is_some() => {
                self.stamp = self.stamp.as_ref().map(|stamp| stamp.turned(turn))
            }
            (Action::Turn(turn), Some(area)) => self.turn_selection(area, turn, sandbox)?,
            (Action::Delete, Some(area)) => sandbox.edit(&sandbox.board().shape_in(area), &default())?,
            (Action::FillAtRandom, Some(area)) if area.width.max(area.height) > MAX_SIDE => {
                return Err("a random fill is at most 16,384 cells a side".into());
            }
            (Action::FillAtRandom, Some(area)) => {
                let soup = Shape::soup(area, SOUP_DENSITY, &mut random::stream(seed, &[sandbox.revision()]));
                sandbox.edit(&sandbox.board().shape_in(area), &soup)?;
            }
            (Action::Turn(_) | Action::Delete | Action::FillAtRandom, None) => return Err(NOTHING_SELECTED.into()),
            _ => {}
        }
        Ok(())
    }
}

fn obey(
    (mut actions, mut picked_up): (MessageReader<Action>, MessageReader<PickUp>),
    (mut hand, mut sandbox): (ResMut<Hand>, ResMut<Sandbox>),
    mut notices: MessageWriter<Notice>,
    seed: Res<Seed>,
) {
    for &action in actions.read() {
        notices.write_batch(hand.act(action, &mut sandbox, seed.0).err().map(Notice::problem));
    }
    if let Some(PickUp(shape)) = picked_up.read().last() {
        *hand = Hand { tool: hand.tool, stamp: Some(shape.centred_on(default())), ..default() };
    }
}

fn follow_pointer(
    mut inputs: MessageReader<BoardInput>,
    mut hand: ResMut<Hand>,
    mut sandbox: ResMut<Sandbox>,
    mut notices: MessageWriter<Notice>,
) {
    for &input in inputs.read() {
        let result = match input {
            BoardInput::Hover(_) => Ok(()),
            BoardInput::Press(cell) => hand.press(cell, false, &mut sandbox),
            BoardInput::RightPress(cell) => hand.press(cell, true, &mut sandbox),
            BoardInput::Drag(cell) => hand.drag(cell, &mut sandbox),
            BoardInput::Release => hand.release(&mut sandbox),
        };
        notices.write_batch(result.err().map(Notice::problem));
    }
}

fn declare_keys(mut keys: ResMut<SceneKeys>, hand: Res<Hand>) {
    keys.can_cancel = hand.stamp.is_some() || hand.selection.is_some();
}

fn let_go(mut hand: ResMut<Hand>) {
    hand.gesture = None;
}
