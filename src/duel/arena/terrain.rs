//! An arena's terrain, laid out on its board: all its cells, those that the tide spares or brings back, and its
//! machines.

use std::sync::Arc;

use super::spec::{MachineSpec, Terrain};
use crate::{
    json::require,
    life::{Area, Cell, Grid, Rule, Shape},
    pattern::area_as_rle,
    pieces::{cells_of, check_name},
};

/// A position has one bit for each.
const MOST_MACHINES: usize = u16::BITS as usize;
/// Cells that are further than this from a pattern cannot disturb it.
const REGROWING_ROOM: i64 = 2;
const LONGEST_PERIOD: u32 = 240;

#[derive(Clone, Debug)]
pub struct LaidTerrain {
    pub cells: Grid,
    pub spared: Grid,
    pub machines: Arc<[Machine]>,
    /// The cells of each pattern that regrows, and the room that it needs.
    regrowing: Arc<[(Vec<Cell>, Area)]>,
}

#[derive(Debug)]
pub struct Machine {
    pub spec: MachineSpec,
    pub cells: Vec<Cell>,
    /// The box of its first cells.
    pub area: Area,
}

impl LaidTerrain {
    pub fn new(patterns: &[Terrain], blank: Grid) -> Result<Self, String> {
        let (board, mut machines, mut cell_count) = (blank.area(), Vec::new(), 0);
        let (mut all, mut spared, mut regrowing) = (blank.clone(), blank, Vec::new());
        for pattern in patterns {
            let cells = pattern.cells(board)?;
            cell_count += cells.len() as u64;
            require("terrain", cell_count <= board.size(), "no more cells in all than the board has")?;
            cells.iter().for_each(|&cell| all.set(cell, true));
            cells.iter().filter(|_| pattern.spared).for_each(|&cell| spared.set(cell, true));
            regrowing.extend(
                pattern.regrows.then(|| (cells.clone(), Area::round(cells.iter().copied()).grown(REGROWING_ROOM))),
            );
            if let Some(spec) = pattern.machine.clone() {
                check_name(&spec.name)?;
                require("period", (1..=LONGEST_PERIOD).contains(&spec.period), format!("from 1 to {LONGEST_PERIOD}"))?;
                require("terrain", machines.len() < MOST_MACHINES, format!("at most {MOST_MACHINES} machines"))?;
                machines.push(Machine { spec, area: Area::round(cells.iter().copied()), cells });
            }
        }
        Ok(Self { cells: all, spared, machines: machines.into(), regrowing: regrowing.into() })
    }

    pub fn regrow(&self, board: &mut Grid) {
        for (cells, room) in self.regrowing.iter() {
            if !board.any_in(*room) {
                cells.iter().for_each(|&cell| board.set(cell, true));
            }
        }
    }

    /// Refuses a machine that breaks down within its first period, with nothing but the terrain on the board.
    pub fn check_machines(&self) -> Result<(), String> {
        for machine @ Machine { spec, .. } in self.machines.iter() {
            let mut board = self.cells.clone();
            (0..spec.period).for_each(|_| board.step(Rule::LIFE));
            require("period", machine.is_whole(&board), format!("a time after which the {} is back", spec.name))?;
        }
        Ok(())
    }
}

impl Terrain {
    /// Returns its cells where they lie, if they are all on a board.
    pub fn cells(&self, board: Area) -> Result<Vec<Cell>, String> {
        let (at, corner) = (self.at, Cell::from(self.at));
        let cells = cells_of(&self.rle, board).map_err(|cause| format!("in the terrain at {at:?}, {cause}"))?;
        let fits = board.contains(corner) && cells.iter().all(|&cell| board.contains(cell + corner));
        require("terrain", fits, format!("on the board, which the pattern at {at:?} is not"))?;
        Ok(cells.into_iter().map(|cell| cell + corner).collect())
    }

    /// Makes terrain that the tide spares out of some cells of the board, if there are any.
    pub fn spared(shape: &Shape) -> Option<Self> {
        let bounds = shape.bounds()?;
        let rle = area_as_rle(shape, bounds).lines().last()?.to_owned();
        Some(Self { rle, at: bounds.corner().into(), spared: true, regrows: false, machine: None })
    }
}

impl Machine {
    /// This means something only in a generation that is a multiple of its period.
    pub fn is_whole(&self, board: &Grid) -> bool {
        self.cells.iter().all(|&cell| board.get(cell))
    }
}
