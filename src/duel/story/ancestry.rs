//! What hit a core: the fatal cells' parents, their parents, and so on back to the moves that added them.

use crate::{
    duel::{Fall, Played, Side, Timeline},
    life::{Area, Cell, Grid, Rule},
};

/// One step of this rule adds every neighbour of a set of cells to the set.
const SPREAD: Rule = Rule::new(&[1, 2, 3, 4, 5, 6, 7, 8], &[0, 1, 2, 3, 4, 5, 6, 7, 8]);

pub struct Ancestry {
    start: u32,
    /// The moves that the fatal cells descend from, oldest first.
    pub culprits: Vec<Played>,
    /// The ancestors in each generation from `start`, ending with the damage itself.
    generations: Vec<Grid>,
}

impl Ancestry {
    /// Follows the damage of a fall back to the start of the match. Only ancestors from generation `start` on are kept.
    pub fn trace(timeline: &Timeline, fall: Fall, start: u32) -> Self {
        let end = fall.generation;
        let (after, before) = (timeline.at(end), timeline.at(end - 1));
        let (mut ancestors, mut healthy_cores) = (after.position().board().blank(), after.position().board().blank());
        let fallen = after.position().base(fall.side).cores.iter().filter(|core| core.area == fall.core);
        fallen.flat_map(|core| core.damage(after.position().board(), end)).for_each(|cell| ancestors.set(cell, true));
        let cores = Side::BOTH.into_iter().flat_map(|side| before.position().standing_cores(side));
        cores.flat_map(Area::cells).for_each(|cell| healthy_cores.set(cell, true));

        let (mut generations, mut culprits) = (vec![ancestors.clone()], Vec::new());
        for (generation, board) in timeline.boards_backwards(end) {
            ancestors.step(SPREAD);
            let moves = timeline.moves_between(generation..generation + 1).iter();
            culprits.extend(moves.filter(|played| played.cells().any(|cell| ancestors.get(cell) && !board.get(cell))));
            ancestors.intersect_with(&board);
            ancestors.subtract(&healthy_cores);
            if generation >= start {
                generations.push(ancestors.clone());
            }
        }
        generations.reverse();
        culprits.reverse();
        Self { start, culprits, generations }
    }

    /// Whether a cell of a generation led to the kill.
    pub fn includes(&self, generation: u32, cell: Cell) -> bool {
        self.of(generation).is_some_and(|grid| grid.get(cell))
    }

    /// Whether a cell is within a few of one that led to the kill. A ship's sparks are not ancestors, but are near.
    pub fn is_near(&self, generation: u32, cell: Cell) -> bool {
        self.of(generation).is_some_and(|grid| grid.any_in(Area::around(cell, 4)))
    }

    /// The box of a generation's cells that led to the kill.
    pub fn bounds(&self, generation: u32) -> Option<Area> {
        self.of(generation).map(|grid| Area::round(grid.cells_in(grid.area()))).filter(|area| !area.is_empty())
    }

    fn of(&self, generation: u32) -> Option<&Grid> {
        self.generations.get(generation.checked_sub(self.start)? as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::duel::{Arena, DuelState, Move, PerSide, Shot};

    #[test]
    fn only_the_shot_that_hit_is_blamed() {
        let mut timeline = Timeline::new(DuelState::new(Arena::standard().clone(), 1));
        let fire = |row| Some(Move::Fire(Shot::light(row)));
        while timeline.verdict().is_none() {
            let moves = match timeline.length() {
                70 => PerSide { left: fire(44), right: fire(10) },
                90 => PerSide { left: None, right: Some(Arena::standard().base(Side::Right).block_at(20, 70)) },
                _ => PerSide::default(),
            };
            timeline.play(moves).unwrap();
        }
        let ancestry = Ancestry::trace(&timeline, timeline.falls()[0], 0);
        assert_eq!(ancestry.culprits, timeline.moves()[..1]);
        for cell in timeline.at(150).position().board().cells_in(Arena::standard().board()) {
            assert!(!ancestry.includes(150, cell) || (40..50).contains(&cell.y));
        }
        assert!(Arena::standard().board().cells().filter(|&cell| ancestry.includes(150, cell)).count() >= 7);
    }
}
