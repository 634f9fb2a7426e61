//! Playing with fingers alone.

use bevy::input::touch::TouchPhase::{Canceled, Ended, Moved, Started};
use bevy_egui::egui::{Pos2, vec2};

use super::Game;
use crate::{
    duel::{Arena, Move, PerSide, Side, Strategy},
    game::{
        scenes::{
            duel::{
                commands::StartMatch,
                matches::{MatchSetup, PlayerKind},
            },
            puzzles::PUZZLES,
        },
        shell::{pointer::finger::REACH, prelude::*},
    },
    life::{Area, Cell},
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

    /// Returns where a finger must be to hold a piece over a cell.
    fn under(&self, x: i64, y: i64) -> Pos2 {
        self.middle_of(x, y) + vec2(0.0, REACH)
    }

    fn carry(&mut self, card: &str, to: Pos2) {
        let from = self.control(card).center();
        self.swipe(&[from, from.lerp(to, 0.2), from.lerp(to, 0.6), to]);
    }

    fn hold_phone(&mut self, (width, height): (f32, f32)) {
        self.resize(width, height, 3.0);
        self.frames(6);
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

const UPRIGHT: (f32, f32) = (390.0, 844.0);
const SIDEWAYS: (f32, f32) = (844.0, 390.0);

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
    game.swipe(&[game.middle_of(80, 70), game.under(80, 40), game.under(80, 20)]);
    assert!(rows_fired(&game).is_empty());
    game.swipe(&[game.middle_of(81, 22)]);
    game.frames(20);
    assert_eq!(rows_fired(&game), [20]);
}

#[test]
fn in_fleet_a_ship_is_fired_where_a_finger_taps_or_above_where_it_ends_a_drag() {
    let mut game = against_rookie(Arena::fleet());
    for rows in [&[60][..], &[70, 40, 20]] {
        game.tap_on("Light ship");
        let place = |&row| if rows.len() == 1 { game.middle_of(80, row) } else { game.under(80, row) };
        game.swipe(&Vec::from_iter(rows.iter().map(place)));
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
    for (drags, screen) in
        [false, true].into_iter().flat_map(|drags| [(1280.0, 720.0), UPRIGHT, SIDEWAYS].map(|screen| (drags, screen)))
    {
        let mut game = Game::new(PUZZLES);
        game.hold_phone(screen);
        let board = game.get::<View>().screen_rect(game.level().board);
        assert_eq!(board.height() > board.width(), screen == UPRIGHT, "it turns to be larger");
        let place = game.level().solution[0];
        let target = game.middle_of(place.anchor.x, place.anchor.y);
        if drags {
            game.carry("Block", game.under(place.anchor.x, place.anchor.y));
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

#[test]
fn upright_a_persons_side_is_at_the_foot_and_a_card_is_played_by_dragging_it() {
    for (side, arena) in [(Side::Left, Arena::fleet()), (Side::Right, Arena::fleet()), (Side::Left, Arena::arsenal())] {
        let mut game = Game::new(MAIN_MENU);
        game.hold_phone(UPRIGHT);
        let players =
            PerSide::from_fn(|other| if other == side { PlayerKind::Person } else { PlayerKind::Ai(Strategy::Rookie) });
        game.trigger(StartMatch::Chosen(Box::new(MatchSetup::new(arena, players, 1))));
        game.frames(260);
        let [own, theirs] = [side, side.enemy()].map(|side| game.get::<View>().screen_rect(arena.base(side).zone()));
        assert!(theirs.bottom() < own.top() && own.bottom() < game.control("Light ship").top() && own.width() > 330.0);
        game.carry("Light ship", game.under(80, 23));
        game.frames(10);
        let shot =
            game.on_show().timeline().moves().iter().find(|played| played.side == side && played.is_shot()).copied();
        assert!(matches!(shot.unwrap().action, Move::Fire(shot) if shot.row == 23));
    }
}

#[test]
fn a_card_that_is_dragged_back_or_taken_by_the_system_is_not_played() {
    let mut game = against_rookie(Arena::fleet());
    game.hold_phone(UPRIGHT);
    let (card, board) = (game.control("Light ship").center(), game.under(80, 30));
    game.swipe(&[card, card.lerp(board, 0.5), board, card]);
    assert!(!game.get::<SceneStatus>().is_aiming);
    for (phase, point) in [(Started, card), (Moved, card.lerp(board, 0.5)), (Moved, board), (Canceled, board)] {
        game.touch(1, phase, point);
        game.frames(3);
    }
    game.frames(30);
    assert!(rows_fired(&game).is_empty());
}

#[test]
fn an_unsteady_tap_only_picks_a_card_up_and_turning_the_phone_keeps_it_in_hand() {
    let mut game = against_rookie(Arena::fleet());
    game.hold_phone(UPRIGHT);
    let card = game.control("Light ship").center();
    game.swipe(&[card, card + vec2(4.0, -12.0)]);
    game.hold_phone(SIDEWAYS);
    assert!(rows_fired(&game).is_empty());
    game.swipe(&[game.middle_of(80, 60)]);
    game.frames(10);
    assert_eq!(rows_fired(&game), [60]);
}

#[test]
fn neither_the_finger_nor_a_label_covers_a_purge_that_is_aimed() {
    let mut game = against_rookie(Arena::fleet());
    game.hold_phone(UPRIGHT);
    let card = game.control("Purge").center();
    game.touch(1, Started, card);
    for (x, y) in [(30, 45), (20, 6), (12, 37), (25, 80)] {
        let finger = game.under(x, y);
        game.touch(1, Moved, finger);
        game.frames(6);
        let aim = game.get::<View>().screen_rect(Area::around(Cell::new(x, y), 3));
        let labels: Vec<_> = game.widgets().into_iter().filter(|(name, ..)| name.starts_with("Takes")).collect();
        assert!(aim.distance_to_pos(finger) > 30.0 && labels.len() == 1);
        assert!(!labels[0].1.intersects(aim) && labels[0].1.distance_to_pos(finger) > 20.0, "at {x}, {y}");
    }
}

#[test]
fn two_people_share_a_touch_screen() {
    let mut game = Game::new(MAIN_MENU);
    game.hold_phone(UPRIGHT);
    let setup = MatchSetup::new(Arena::fleet(), PerSide::from_fn(|_| PlayerKind::Person), 1);
    game.trigger(StartMatch::Chosen(Box::new(setup)));
    game.frames(260);
    let mut cards: Vec<_> =
        game.widgets().into_iter().filter(|(name, ..)| name == "Light ship").map(|it| it.1.center()).collect();
    cards.sort_by(|one, other| other.y.total_cmp(&one.y));
    for (card, row) in cards.into_iter().zip([20, 70]) {
        game.swipe(&[card, card.lerp(game.under(80, row), 0.5), game.under(80, row)]);
        game.frames(10);
    }
    let moves = game.on_show().timeline().moves().iter();
    let shots = moves
        .filter_map(|played| if let Move::Fire(shot) = played.action { Some((played.side, shot.row)) } else { None });
    assert_eq!(Vec::from_iter(shots), [(Side::Left, 20), (Side::Right, 70)]);
}

#[test]
fn a_pattern_is_placed_above_the_finger_that_drags_it() {
    let mut game = Game::with_empty_board();
    game.hold_phone(UPRIGHT);
    game.tap_on("Place");
    game.tap_on("Block");
    game.swipe(&[game.middle_of(-5, -5), game.middle_of(0, 0), game.under(3, 2)]);
    assert!(game.shape().population() == 4 && game.shape().cells().any(|cell| cell == Cell::new(3, 2)));
}
