//! Playing with fingers alone.

use bevy::input::touch::TouchPhase::{Ended, Moved, Started};
use bevy_egui::egui::{Pos2, vec2};

use super::Game;
use crate::{
    duel::{Arena, Move, Side, Strategy},
    game::{
        scenes::{
            duel::{commands::StartMatch, matches::MatchSetup},
            puzzles::PUZZLES,
        },
        shell::scene::MAIN_MENU,
    },
    life::Cell,
};

impl Game {
    fn swipe(&mut self, points: &[Pos2]) {
        for (index, &point) in points.iter().enumerate() {
            self.touch(1, if index == 0 { Started } else { Moved }, point);
            self.frames(2);
        }
        self.touch(1, Ended, points[points.len() - 1]);
        self.frames(5);
    }

    fn tap_on(&mut self, label: &str) {
        let middle = self.control(label).center();
        self.swipe(&[middle]);
    }
}

#[test]
fn a_finger_draws_and_a_pinch_does_not() {
    let mut game = Game::with_empty_board();
    game.swipe(&[game.middle_of(0, 0), game.middle_of(2, 0)]);
    game.swipe(&[game.middle_of(5, 5)]);
    let drawn = [(0, 0), (1, 0), (2, 0), (5, 5)].map(|(x, y)| Cell::new(x, y)).into_iter().collect();
    assert_eq!(game.shape(), drawn);

    let (one, other) = (game.middle_of(-5, -5), game.middle_of(3, -5));
    let apart = vec2(60.0, 0.0);
    for (id, phase, point) in [
        (1, Started, one),
        (2, Started, other),
        (1, Moved, one - apart),
        (2, Ended, other),
        (1, Moved, one),
        (1, Ended, one),
    ] {
        game.touch(id, phase, point);
        game.frames(2);
    }
    assert_eq!(game.shape(), drawn);
}

fn against_rookie(arena: &Arena) -> Game {
    let mut game = Game::new(MAIN_MENU);
    let setup = MatchSetup::new(arena, MatchSetup::against(Strategy::Rookie, Arena::fleet(), 1).players, 1);
    game.trigger(StartMatch::Chosen(Box::new(setup)));
    game.frames(260);
    game
}

fn rows_fired(game: &Game) -> Vec<i64> {
    let own = game.on_show().timeline().moves().iter().filter(|played| played.side == Side::Left);
    own.filter_map(|played| if let Move::Fire(shot) = played.action { Some(shot.row) } else { None }).collect()
}

#[test]
fn with_a_forecast_one_touch_aims_a_ship_and_a_second_fires_it_along_that_row() {
    let mut game = against_rookie(Arena::arsenal());
    game.tap_on("Light ship");
    game.swipe(&[game.middle_of(80, 60)]);
    game.swipe(&[game.middle_of(80, 70), game.middle_of(80, 40), game.middle_of(80, 20)]);
    assert!(rows_fired(&game).is_empty());
    game.swipe(&[game.middle_of(81, 22)]);
    game.frames(20);
    assert_eq!(rows_fired(&game), [20]);
}

#[test]
fn in_fleet_a_ship_is_fired_where_the_finger_lifts() {
    let mut game = against_rookie(Arena::fleet());
    for rows in [&[60][..], &[70, 40, 20]] {
        game.tap_on("Light ship");
        game.swipe(&Vec::from_iter(rows.iter().map(|&row| game.middle_of(80, row))));
        game.frames(80);
    }
    assert_eq!(rows_fired(&game), [60, 20]);
}

#[test]
fn hints_follow_the_device_that_pointed_last() {
    let mut game = against_rookie(Arena::fleet());
    game.tap_on("Light ship");
    assert!(game.shows("Tap, or drag and let go"));
    game.hover(80, 30);
    game.frames(3);
    assert!(game.shows("Click or Enter fires"));
}

#[test]
fn the_lesson_names_no_key_to_a_finger() {
    let mut game = Game::new(MAIN_MENU);
    game.tap_on("Play");
    assert!(game.shows("light ship (tap its card)") && game.shows("Then tap the board"));
}

#[test]
fn a_puzzle_is_solved_by_tapping_or_by_dragging_from_the_hand() {
    for drags in [false, true] {
        let mut game = Game::new(PUZZLES);
        let place = game.level().solution[0];
        let target = game.middle_of(place.anchor.x, place.anchor.y);
        if drags {
            let card = game.control("Block").center();
            game.swipe(&[card, card + vec2(20.0, 0.0), card.lerp(target, 0.5), target]);
        } else {
            game.tap_on("Block");
            game.swipe(&[target]);
            assert!(game.placed().is_empty());
            game.swipe(&[target]);
        }
        assert_eq!(game.placed().len(), 1);
        game.tap_on("Try it");
        game.until(|game| game.shows("Solved"));
    }
}
