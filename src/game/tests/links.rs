//! A link that is copied in one game, and pasted into another.

use super::{Game, home_with};
use crate::{
    duel::{Arena, PerSide, play_match},
    game::{
        platform::clipboard::{LastCopied, Pasted},
        scenes::{ant::ANT, duel::DUEL, life::LIFE, puzzles::PUZZLES},
        shell::prelude::*,
    },
};

/// Copies a link to what is on show, and returns another game, started in `scene`, with the link pasted in.
fn follow_link(game: &mut Game, scene: Scene) -> Game {
    game.click_tool("Copy link");
    let mut friend = Game::new(scene);
    friend.trigger(Pasted(game.get::<LastCopied>().0.clone()));
    friend.frames(4);
    friend
}

#[test]
fn a_match_goes_on_to_the_same_end_and_a_finished_one_is_a_replay() {
    let expected = play_match(Arena::fleet(), 4, PerSide::default());
    let mut game = Game::start(DUEL, 4, home_with(&[]));
    game.frames(600);
    let mut friend = follow_link(&mut game, MAIN_MENU);
    assert!(friend.on_show().generation() > 250 && !friend.on_show().setup().counts);
    friend.write("++++++++++");
    friend.until(|game| game.shows("Rematch"));
    assert_eq!(friend.on_show().timeline().moves(), expected.moves());

    let mut third = follow_link(&mut friend, DUEL);
    assert!(third.on_show().setup().is_replay() && third.on_show().generation() < 10);
    assert_eq!(third.on_show().timeline().moves(), expected.moves());

    third.write("++++++++++");
    third.until(|game| game.shows("From the start"));
    assert!(!third.shows("Rematch"));
    third.write("----------");
    third.click("From the start");
    assert!(third.on_show().setup().is_replay() && third.on_show().generation() < 10);
    assert_eq!(third.on_show().timeline().moves(), expected.moves());
}

#[test]
fn a_puzzle_and_a_pattern_arrive_whole_in_any_scene() {
    let mut game = Game::new(PUZZLES);
    game.press(bevy::input::keyboard::Key::PageDown);
    let friend = follow_link(&mut game, LIFE);
    assert_eq!((friend.place().0, friend.level()), (PUZZLES, game.level()));

    game.go(LIFE);
    game.drag((-9, -9), (-5, -9));
    game.write("n");
    let friend = follow_link(&mut game, ANT);
    assert_eq!((friend.place().0, friend.shape()), (LIFE, game.shape()));
    assert_eq!((friend.universe().spec(), friend.universe().generation), (game.universe().spec(), 1));
}

#[test]
fn a_damaged_link_is_explained_and_the_board_is_kept() {
    let mut game = Game::new(LIFE);
    let before = game.shape();
    game.click("Copy link");
    let link = game.get::<LastCopied>().0.clone();
    game.trigger(Pasted(link[..link.len() - 9].to_owned()));
    assert!(game.notices().contains("Cannot open the link: it is damaged") && game.shape() == before);
}
