//! The level being made, which lasts from one start to the next.

use bevy::prelude::*;

use crate::{
    game::{
        platform::{
            kept::{self, Kept},
            storage::{Folder, Key},
            store::{Stored, Unreadable},
        },
        scenes::puzzles::undoable::Undoable,
        schedule::{Ending, Keep},
        shell::editing::board::EditableBoard,
    },
    life::{Area, Board, PlaneFull, Shape, Surface},
    puzzle::level::{Aim, Goal, Level, LevelError, id_for, limits},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(kept::plugin::<Draft>);
    let level = app.world().resource::<Draft>().0.clone();
    app.insert_resource(Workbench { board: board_of(&level), level: Undoable::new(level), is_editing: false });
    app.add_systems(Keep, keep_draft.after(Ending::Actions).before(Ending::Save));
}

#[derive(Resource)]
pub struct Workbench {
    level: Undoable<Level>,
    /// The level's cells, for the tools.
    board: Board,
    /// Whether the edit in hand has changed anything yet, and so has its own undo.
    is_editing: bool,
}

/// A zone, or a goal with its aim.
pub type Marking = Option<Aim>;

/// The workbench's level, as it is kept.
#[derive(Resource, Clone, PartialEq)]
struct Draft(Level);

impl Workbench {
    pub fn level(&self) -> &Undoable<Level> {
        &self.level
    }

    pub fn to_solve(&self) -> Level {
        Level { solution: Vec::new(), ..self.level.clone() }
    }

    /// One that would pass a limit is refused.
    pub fn change(&mut self, change: impl FnOnce(&mut Level)) -> Result<(), LevelError> {
        self.begin_edit();
        self.go_on_changing(change)
    }

    /// As a part of the edit that was last begun.
    pub fn go_on_changing(&mut self, change: impl FnOnce(&mut Level)) -> Result<(), LevelError> {
        let mut level = self.level.clone();
        change(&mut level);
        level.id = id_for(&level.title);
        limits::check(&level)?;
        self.store(level);
        Ok(())
    }

    pub fn mark(&mut self, marking: Marking, area: Area) -> Result<(), LevelError> {
        self.change(|level| match marking {
            None if !level.zones.contains(&area) => level.zones.push(area),
            None => {}
            Some(aim) => {
                level.goals.retain(|goal| goal.area != area);
                level.goals.push(Goal { aim, area });
                level.goals.sort_by_key(|goal| goal.aim);
            }
        })
    }

    pub fn undo(&mut self) {
        self.level.undo();
        (self.board, self.is_editing) = (board_of(&self.level), false);
    }

    pub fn redo(&mut self) {
        self.level.redo();
        (self.board, self.is_editing) = (board_of(&self.level), false);
    }

    fn store(&mut self, level: Level) {
        self.board = board_of(&level);
        if self.is_editing {
            self.level.amend(level);
        } else {
            self.is_editing = self.level.set(level);
        }
    }
}

impl EditableBoard for Workbench {
    fn board(&self) -> &Board {
        &self.board
    }

    fn extent(&self) -> Area {
        self.level.board
    }

    fn whole(&self) -> Option<Area> {
        Some(self.level.board)
    }

    fn begin_edit(&mut self) {
        self.is_editing = false;
    }

    fn amend(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull> {
        let mut board = self.board.clone();
        board.remove(removed)?;
        board.add(&added.words().iter().filter_map(|word| word.within(self.level.board)).collect())?;
        self.store(Level { cells: board.shape_in(Area::EVERYWHERE)?.cells().collect(), ..self.level.clone() });
        Ok(())
    }

    /// Zones and goals are cut off at the board's edge, as cells are.
    fn carry(&mut self, from: Area, movement: impl Fn(Area) -> Area) {
        let mut level = self.level.clone();
        let stays_on_board = |area: &mut Area| {
            if from.encloses(*area) {
                *area = movement(*area).intersection(level.board);
            }
            !area.is_empty()
        };
        level.zones.retain_mut(stays_on_board);
        level.goals.retain_mut(|goal| stays_on_board(&mut goal.area));
        self.store(level);
    }
}

/// On the plane, because a bounded board has its middle at the origin and a level has its corner there.
fn board_of(level: &Level) -> Board {
    Board::with_shape(Surface::Plane, &level.cells.iter().copied().collect()).expect("a level is far within the plane")
}

/// Whichever has changed: the workbench here, or the draft by another copy of the game.
fn keep_draft(mut draft: ResMut<Draft>, mut bench: ResMut<Workbench>) {
    if draft.0 == *bench.level {
        return;
    }
    if draft.is_changed() && !draft.is_added() {
        bench.begin_edit();
        bench.store(draft.0.clone());
    } else {
        draft.0 = bench.level.clone();
    }
}

impl Default for Draft {
    fn default() -> Self {
        Self(Level::blank())
    }
}

impl Stored for Draft {
    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        Ok(Self(Level::draft_from_json(text)?))
    }
}

impl Kept for Draft {
    fn key() -> Key {
        Key::new(Folder::Data, "level-draft.json")
    }
}
