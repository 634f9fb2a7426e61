//! The helpers that tests of puzzles and of the editor share.

mod editing;
mod keeping;
mod playing;

use bevy::{input::keyboard::Key, prelude::*};

use super::{
    PUZZLES,
    actions::OpenLevel,
    progress::Progress,
    state::{Attempt, PieceCursor, Playback},
    ui::tray::name_of,
};
use crate::{
    game::{
        scenes::life::LIFE,
        shell::scene::MAIN_MENU,
        tests::{Game, home_with},
    },
    life::Area,
    pieces::Placement,
    puzzle::{
        campaign::{CAMPAIGN, named},
        level::Level,
    },
};

impl Game {
    fn at_level(id: &str) -> Self {
        let mut game = Game::new(PUZZLES);
        game.trigger(OpenLevel(named(id).unwrap().clone()));
        game
    }

    pub fn level(&self) -> Level {
        self.get::<Attempt>().level().clone()
    }

    pub fn placed(&self) -> Vec<Placement> {
        self.get::<Attempt>().pieces().to_vec()
    }

    /// Takes a piece's card, turns it, points at its dot, and presses X until it is the one wanted.
    fn place_as(&mut self, wanted: Placement) {
        self.click(&name_of(wanted.piece));
        self.hover(0, 0);
        self.frames(2);
        for _ in 0..4 {
            if self.get::<PieceCursor>().place().unwrap().velocity() != wanted.velocity() {
                self.write("r");
            }
        }
        let snap = self.get::<PieceCursor>().snaps().find(|snap| snap.place == wanted);
        let dot = snap.map_or(wanted.bounds().centre(), |snap| snap.dot);
        for cell in std::iter::once(dot).chain(Area::around(dot, 2).cells()) {
            self.hover(cell.x, cell.y);
            for _ in 0..6 {
                self.frames(2);
                if self.get::<PieceCursor>().place() == Some(wanted) {
                    let is_last = self.placed().len() + 1 == self.level().par();
                    assert!(!is_last || !self.shows("gets in the way"), "{wanted:?} in {}", self.level().id);
                    return self.click_here(MouseButton::Left);
                }
                self.write("x");
            }
        }
        panic!("{wanted:?} cannot be reached in {}", self.level().id);
    }

    fn run_to_the_end(&mut self) {
        self.write(" ");
        self.until(|game| game.get::<Playback>().is_over());
        self.frames(4);
    }

    fn solve(&mut self) {
        self.level().solution.into_iter().for_each(|piece| self.place_as(piece));
        self.run_to_the_end();
        assert!(self.shows("That is par."), "{}", self.level().id);
    }
}
