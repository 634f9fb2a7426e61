//! All of a duel in one generation: the position, the dealer's seed, and which side each live cell came from.

use std::borrow::Cow;

use super::{Arena, MatchEvent, Move, PerSide, Position, Refusal, Side, chance::ChanceUse, events, judge};
use crate::{
    life::{Cell, Grid, Rule},
    pattern::Notes,
    pieces::Core,
    random::Stream,
};

/// Run on one side's cells alone, this marks every cell that has two or three of them for parents, and keeps the rest.
const MAJORITY: Rule = Rule::new(&[2, 3], &[0, 1, 2, 3, 4, 5, 6, 7, 8]);

#[derive(Clone, Debug, PartialEq)]
pub struct DuelState {
    position: Position,
    seed: u64,
    colours: PerSide<Grid>,
}

impl DuelState {
    /// The arena is taken as it is, so it should come from [`Arena::dealt`].
    pub fn new(arena: Arena, seed: u64) -> Self {
        let position = Position::opening(arena, seed);
        let colours = PerSide::from_fn(|side| {
            let (mut colour, cores) = (position.board().blank(), &position.base(side).cores);
            let machines = position.arena().machines().iter().filter(|machine| machine.spec.side == side);
            let cells = machines.flat_map(|machine| machine.cells.iter().copied());
            cores.iter().flat_map(Core::starting_cells).chain(cells).for_each(|cell| colour.set(cell, true));
            colour
        });
        Self { position, seed, colours }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Returns whose a cell is. A neutral or a dead cell is nobody's.
    pub fn owner(&self, cell: Cell) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.colours[side].get(cell))
    }

    /// Names the board, for when it is taken out of the match.
    pub fn notes(&self) -> Notes {
        let comment =
            format!("From a Beaconfall duel in the {} arena, seed {}.", self.position.arena().name(), self.seed);
        Notes { name: Some("Duel position".to_owned()), comments: vec![comment] }
    }

    /// Returns the random numbers that a player may use in this generation.
    pub fn player_stream(&self, side: Side) -> Stream {
        ChanceUse::Player.stream(self.seed, side, self.position.generation())
    }

    /// Judges both moves on the same board, adds them, and steps. If either is illegal, nothing happens.
    pub fn play(&mut self, moves: PerSide<Option<Move>>) -> Result<Vec<MatchEvent>, (Side, Refusal)> {
        let made = Side::BOTH.into_iter().filter_map(|side| Some((side, moves[side]?)));
        for (side, action) in made.clone() {
            judge(&self.position, side, action).map_err(|refusal| (side, refusal))?;
        }
        let before = self.position.clone();
        let mut report = Vec::new();
        for played in made.map(|(side, action)| before.played(side, action)) {
            played.cells().for_each(|cell| self.paint(cell, played.side));
            report.push(played.into());
        }
        self.position.make_moves(moves, Some(self.seed));
        let parents =
            if report.is_empty() { Cow::Borrowed(before.board()) } else { Cow::Owned(self.position.board().clone()) };
        self.position.step();
        self.inherit_colours(&parents);
        report.extend(events::between(&before, &self.position));
        for event in &report {
            if let MatchEvent::CoreFell { side, core } = *event {
                // A wreck bursts in its attacker's colour, so that it does not look self-inflicted.
                let wreck: Vec<_> = self.position.board().cells_in(core.grown(1)).collect();
                wreck.into_iter().for_each(|cell| self.paint(cell, side.enemy()));
            }
        }
        Ok(report)
    }

    pub(super) fn concede(&mut self, gives_up: PerSide<bool>) -> MatchEvent {
        MatchEvent::Decided(self.position.concede(gives_up))
    }

    fn paint(&mut self, cell: Cell, side: Side) {
        self.colours[side].set(cell, true);
        self.colours[side.enemy()].set(cell, false);
    }

    /// Gives each newborn cell the colour of most of its parents. `parents` is the board from just before the step.
    fn inherit_colours(&mut self, parents: &Grid) {
        for side in Side::BOTH {
            let (colour, mut others) = (&mut self.colours[side], parents.clone());
            // A purge may have taken some of its cells.
            colour.intersect_with(parents);
            others.subtract(colour);
            colour.step(MAJORITY);
            colour.subtract(&others);
            colour.intersect_with(self.position.board());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        duel::{play_match, ready_arsenal, reflex_block},
        pieces::Piece,
    };

    #[test]
    fn newborn_cells_take_their_parents_majority_colour() {
        let timeline = play_match(Arena::named("reef").unwrap(), 3, PerSide::default());
        let quiet = (0..timeline.length() - 1).step_by(7).filter(|&at| timeline.moves_between(at..at + 1).is_empty());
        for generation in quiet {
            let (before, after) = (timeline.at(generation), timeline.at(generation + 1));
            for cell in after.position.board().cells_in(after.position.board().area()) {
                let has_majority =
                    |side: &Side| cell.neighbours().filter(|&cell| before.owner(cell) == Some(*side)).count() >= 2;
                let survived = before.position.board().get(cell);
                let expected = if survived { before.owner(cell) } else { Side::BOTH.into_iter().find(has_majority) };
                assert_eq!(after.owner(cell), expected);
            }
        }
    }

    #[test]
    fn a_block_at_the_contact_annihilates_a_light_ship() {
        let arena = ready_arsenal();
        for shot in arena.base(Side::Left).shots(Piece::light()) {
            let mut duel = DuelState::new(arena.clone(), shot.row as u64);
            for generation in 0..200 {
                let right = reflex_block(duel.position(), Side::Right, &mut duel.player_stream(Side::Right));
                duel.play(PerSide { left: (generation == 0).then_some(Move::Fire(shot)), right }).unwrap();
            }
            assert_eq!(duel.position.board().population(), 6 * 8, "only the cores are left");
        }
    }
}
