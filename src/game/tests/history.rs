//! Back, and a window that goes out of sight.

use bevy::{prelude::*, window::WindowOccluded};

use super::Game;
use crate::{
    duel::{Arena, Strategy},
    game::{
        platform::Back,
        scenes::{
            duel::{
                DUEL,
                commands::{StartMatch, WATCH},
                matches::MatchSetup,
            },
            life::LIFE,
            puzzles::PUZZLES,
        },
        shell::prelude::*,
    },
};

#[test]
fn back_closes_a_card_and_then_leaves_the_scene() {
    let mut game = Game::new(PUZZLES);
    game.click("Levels");
    for place in [(PUZZLES, Overlay::None), (MAIN_MENU, Overlay::None), (MAIN_MENU, Overlay::None)] {
        game.click_here(MouseButton::Back);
        assert_eq!(game.place(), place);
    }
}

#[test]
fn a_persons_match_waits_from_when_it_is_hidden_and_a_watched_one_does_not() {
    let mut game = Game::new(DUEL);
    for has_person in [false, true] {
        if has_person {
            game.trigger(StartMatch::Chosen(Box::new(MatchSetup::against(Strategy::Rookie, Arena::fleet(), 1))));
        }
        game.frames(30);
        let (before, window) = (game.on_show().generation(), game.window);
        [true, false].into_iter().for_each(|occluded| game.send(WindowOccluded { window, occluded }));
        game.frames(30);
        assert_eq!([game.on_show().generation() == before, game.shows("Paused while you were away")], [has_person; 2]);
    }
}

#[test]
fn back_closes_a_drop_down_and_stays_in_the_scene() {
    let mut game = Game::new(LIFE);
    game.click("Presets");
    assert!(game.shows("HighLife"));
    game.click_here(MouseButton::Back);
    assert!(game.place().0 == LIFE && !game.shows("HighLife"));
}

#[test]
fn back_calls_off_the_search_for_a_match_to_watch() {
    let mut game = Game::new(MAIN_MENU);
    game.actions().run(&WATCH);
    game.app.world_mut().trigger(Back);
    game.frames(60);
    assert!(game.place().0 == MAIN_MENU && !game.get::<SceneStatus>().is_on_its_way && !game.shows("Finding"));
}
