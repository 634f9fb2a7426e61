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
    /// The ancestors are kept from generation `start` on.
    pub fn trace(timeline: &Timeline, fall: Fall, start: u32) -> Self {
        let end = fall.generation;
        let (after, before) = (timeline.at(end), timeline.at(end - 1));
        let (mut ancestors, mut healthy_cores) = (after.position().board().blank(), after.position().board().blank());
        after.position().damage(fall.side, fall.core).for_each(|cell| ancestors.set(cell, true));
        let cores = Side::BOTH.into_iter().flat_map(|side| before.position().standing_cores(side));
        cores.flat_map(Area::cells).for_each(|cell| healthy_cores.set(cell, true));

        let mut duel = timeline.at(0);
        let mut boards = Vec::new();
        for _ in 0..end {
            boards.push(duel.position().board().clone());
            timeline.retrace(&mut duel);
        }
        let (mut generations, mut culprits) = (vec![ancestors.clone()], Vec::new());
        for (generation, board) in (0..end).zip(&boards).rev() {
            ancestors.step(SPREAD);
            let moves = timeline.moves_between(generation..generation + 1).iter();
            culprits.extend(moves.filter(|played| played.cells().any(|cell| ancestors.get(cell) && !board.get(cell))));
            ancestors.intersect_with(board);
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
        let index = generation.checked_sub(self.start);
        index.and_then(|index| self.generations.get(index as usize)).is_some_and(|grid| grid.get(cell))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::duel::{Arena, BOARD, Duel, Move, PerSide, Shot};

    #[test]
    fn only_the_shot_that_hit_is_blamed() {
        let mut timeline = Timeline::new(Duel::new(Arena::standard().clone(), 1));
        let fire = |row| Some(Move::Fire(Shot::light(row)));
        while timeline.verdict().is_none() {
            let moves = match timeline.length() {
                70 => PerSide { left: fire(44), right: fire(10) },
                90 => PerSide { left: None, right: Some(Move::block_at(Side::Right, 20, 70)) },
                _ => PerSide::default(),
            };
            timeline.play(moves).unwrap();
        }
        let ancestry = Ancestry::trace(&timeline, timeline.falls()[0], 0);
        assert_eq!(ancestry.culprits, timeline.moves()[..1]);
        for cell in timeline.at(150).position().board().cells_in(BOARD) {
            assert!(!ancestry.includes(150, cell) || (40..50).contains(&cell.y));
        }
        assert!(BOARD.cells().filter(|&cell| ancestry.includes(150, cell)).count() >= 7);
    }
}
