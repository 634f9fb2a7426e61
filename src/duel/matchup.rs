//! A match in progress: the position, the dealer's seed, and which side each live cell came from.

use super::{
    Arena, MatchEvent, Move, PerSide, Played, Position, Refusal, Side, chance::Purpose, dealer::deal, events, judge,
};
use crate::{
    life::{Area, Cell, Grid, Rule},
    pattern::Notes,
    random::Stream,
};

/// Run on one side's cells alone, this marks every cell that has two or three of them for parents, and keeps the rest.
const MAJORITY: Rule = Rule::new(&[2, 3], &[0, 1, 2, 3, 4, 5, 6, 7, 8]);

#[derive(Clone, Debug, PartialEq)]
pub struct Duel {
    position: Position,
    seed: u64,
    colours: PerSide<Grid>,
}

impl Duel {
    /// `arena` is taken as it is, so its reefs should have been dealt.
    pub fn new(arena: Arena, seed: u64) -> Self {
        let deals = PerSide::from_fn(|side| deal(&arena.rules, seed, side, None));
        let position = Position::opening(arena, deals);
        let colours = PerSide::from_fn(|side| {
            let mut colour = position.board().blank();
            let cores = position.arena().core_boxes(side);
            cores.flat_map(|core| position.board().words_in(core)).for_each(|word| colour.set(word, true));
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

    /// `None` for a neutral or a dead cell.
    pub fn owner(&self, cell: Cell) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.colours[side].get(cell))
    }

    /// Names the board, for when it is taken out of the match.
    pub fn notes(&self) -> Notes {
        let comment =
            format!("From a Beaconfall duel in the {} arena, seed {}.", self.position.arena().name(), self.seed);
        Notes { name: Some("Duel position".to_owned()), comments: vec![comment] }
    }

    /// The chance that a player may use in this generation.
    pub fn player_stream(&self, side: Side) -> Stream {
        Purpose::Player.stream(self.seed, side, self.position.generation())
    }

    pub fn as_played(&self, side: Side, action: Move) -> Played {
        Played {
            generation: self.position.generation(),
            side,
            action,
            placement: self.position.placement(side, action),
        }
    }

    /// Judges both moves on the same board, adds them, and steps. If either is illegal, nothing happens.
    pub fn play(&mut self, moves: PerSide<Option<Move>>) -> Result<Vec<MatchEvent>, (Side, Refusal)> {
        let moves = Side::BOTH.into_iter().filter_map(|side| Some((side, moves[side]?)));
        for (side, action) in moves.clone() {
            judge(&self.position, side, action).map_err(|refusal| (side, refusal))?;
        }
        let before = self.position.clone();
        let mut report = Vec::new();
        for (side, action) in moves {
            let played = self.as_played(side, action);
            for cell in played.cells() {
                self.colours[side].set(cell, true);
                self.colours[side.enemy()].set(cell, false);
            }
            self.position.play(side, action, self.seed);
            report.push(played.into());
        }
        self.step();
        report.extend(events::between(&before, &self.position));
        for event in &report {
            if let MatchEvent::CoreFell { side, core } = *event {
                self.hand_over(core.grown(1), side.enemy());
            }
        }
        Ok(report)
    }

    pub(super) fn concede(&mut self, gives_up: PerSide<bool>) -> MatchEvent {
        MatchEvent::Decided(self.position.concede(gives_up))
    }

    /// So that a wreck bursts in its attacker's colour, and does not look self-inflicted.
    fn hand_over(&mut self, area: Area, side: Side) {
        for word in self.position.board().words_in(area) {
            self.colours[side].set(word, true);
            self.colours[side.enemy()].set(word, false);
        }
    }

    fn step(&mut self) {
        let before = self.position.board().clone();
        self.position.step();
        for side in Side::BOTH {
            let colour = &mut self.colours[side];
            let mut others = before.clone();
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
        duel::{BOARD, Shot, play_match, reflex_block},
        pieces::Piece,
    };

    #[test]
    fn newborn_cells_take_their_parents_majority_colour() {
        let timeline = play_match(Arena::named("reef").unwrap(), 3, PerSide::default());
        let quiet = (0..timeline.length() - 1).step_by(7).filter(|&at| timeline.moves_between(at..at + 1).is_empty());
        for generation in quiet {
            let (before, after) = (timeline.at(generation), timeline.at(generation + 1));
            for cell in after.position.board().cells_in(BOARD) {
                let has_majority =
                    |side: &Side| cell.neighbours().filter(|&cell| before.owner(cell) == Some(*side)).count() >= 2;
                let survived = before.position.board().get(cell);
                let expected = if survived { before.owner(cell) } else { Side::BOTH.into_iter().find(has_majority) };
                assert_eq!(after.owner(cell), expected);
            }
        }
    }

    /// The cells left when one ship has met the right side's defence.
    fn leftovers(shot: Shot, defence: impl Fn(&Duel) -> Option<Move>) -> u64 {
        let mut arena = Arena::arsenal().clone();
        (arena.rules.first_reload, arena.rules.stock) = ([0, 0], Some([12, 12]));
        let mut duel = Duel::new(arena, shot.row as u64);
        for generation in 0..200 {
            duel.play(PerSide { left: (generation == 0).then_some(Move::Fire(shot)), right: defence(&duel) }).unwrap();
        }
        duel.position.board().population() - 48
    }

    #[test]
    fn a_block_at_the_contact_annihilates_a_light_ship() {
        let reflex = |duel: &Duel| reflex_block(duel.position(), Side::Right, &mut duel.player_stream(Side::Right));
        assert!(Arena::standard().field.shots(Piece::LIGHT).all(|shot| leftovers(shot, reflex) == 0));
    }

    #[test]
    fn a_standing_block_beside_its_row_stops_any_ship() {
        for ship in [Piece::LIGHT, Piece::MIDDLE, Piece::HEAVY] {
            for shot in [false, true].map(|flipped| Shot { ship, row: 20, flipped }) {
                let shield = |duel: &Duel| {
                    (duel.position.generation() == 0).then(|| duel.position.field().shield(Side::Right, shot))
                };
                assert_eq!(leftovers(shot, shield), 0);
            }
        }
    }
}
