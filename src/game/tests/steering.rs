//! The boards that are made for a pointer, by keyboard alone.

use bevy::input::{
    ButtonState::{Pressed, Released},
    keyboard::Key::{self, ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter},
};

use super::Game;
use crate::{
    game::{
        scenes::life::LIFE,
        shell::{prelude::*, view::ViewCommand},
    },
    life::{Area, Cell, Shape},
    pattern::library,
};

impl Game {
    /// Leaves the mouse off the board, so that the cursor starts in the middle.
    fn with_cursor() -> Self {
        let mut game = Game::with_empty_board();
        game.move_pointer(bevy::math::Vec2::ZERO);
        game.frames(2);
        game.write("k");
        assert_eq!(game.cursor(), Cell::default());
        game
    }

    fn cursor(&self) -> Cell {
        self.get::<BoardPointer>().cell(self.get()).unwrap()
    }

    pub fn steer(&mut self, to: (i64, i64)) {
        let by = Cell::new(to.0, to.1) - self.cursor();
        for (key, count) in [(ArrowRight, by.x), (ArrowLeft, -by.x), (ArrowDown, by.y), (ArrowUp, -by.y)] {
            (0..count).for_each(|_| self.tap(key.clone()));
        }
        self.frames(3);
    }

    pub fn drag_by_keys(&mut self, from: (i64, i64), to: (i64, i64)) {
        self.steer(from);
        self.hold(Key::Shift, Pressed);
        self.steer(to);
        self.hold(Key::Shift, Released);
        self.frames(3);
    }
}

#[test]
fn the_keys_draw_select_move_and_place() {
    let mut game = Game::with_cursor();
    let row = |x, y, length| Shape::from_iter(Area::new(x, y, length, 1).cells());
    game.drag_by_keys((-3, 2), (1, 2));
    assert_eq!(game.shape(), row(-3, 2, 5));
    game.press(Enter);
    assert_eq!(game.shape(), row(-3, 2, 4));
    assert!(game.get::<Clock>().is_paused() && game.cursor() == Cell::new(1, 2));

    game.write("s");
    game.drag_by_keys((-4, 1), (1, 3));
    game.drag_by_keys((0, 2), (3, -5));
    assert_eq!(game.shape(), row(0, -5, 4));
    (0..3).for_each(|_| game.chord("z"));
    assert!(game.shape().is_empty(), "a stroke, a click and a move");

    game.tab_to("Place a glider");
    game.press(Enter);
    game.write("k");
    game.steer((5, 5));
    game.press(Enter);
    assert_eq!(game.shape(), library::named("Glider").shape.centred_on(Cell::new(5, 5)));
}

#[test]
fn the_cursor_stays_on_the_board_and_in_sight() {
    let mut game = Game::with_cursor();
    game.steer((-4, 3));
    game.write("]]]k");
    assert_eq!(game.cursor(), Cell::new(-4, 3));
    game.steer((30, -30));
    assert_eq!(game.cursor(), Cell::new(9, -10));
    let view = game.get::<View>();
    assert!(view.stage().expand(0.1).contains_rect(view.screen_rect(Area::new(9, -10, 1, 1))));
    game.trigger(ViewCommand::Pan(bevy_egui::egui::vec2(-900.0, 900.0)));
    assert!(game.get::<View>().visible().contains(game.cursor()));
}

#[test]
fn escape_the_mouse_and_another_scene_each_give_the_keys_their_usual_jobs_back() {
    let endings: [fn(&mut Game); 3] = [
        |game| game.press(Key::Escape),
        |game| game.hover(2, 2),
        |game| [MAIN_MENU, LIFE].into_iter().for_each(|scene| game.go(scene)),
    ];
    for end in endings {
        let mut game = Game::with_cursor();
        end(&mut game);
        game.frames(3);
        game.press(Enter);
        assert!(game.shape().is_empty() && !game.get::<Clock>().is_paused());
        assert_eq!(game.place(), (LIFE, Overlay::None));
    }
}
