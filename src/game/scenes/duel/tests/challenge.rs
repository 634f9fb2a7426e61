//! "Beat this", from one person's result card to another's.

use super::*;
use crate::{
    campaign::{Mission, Points, tests::win},
    files::link::{self, Purpose},
    game::{
        platform::clipboard::{LastCopied, Pasted},
        scenes::duel::progress::Wins,
    },
    text::grouped,
};

fn friend_given(link: String) -> Game {
    let mut friend = Game::start(MAIN_MENU, 99, home_with(&[]));
    friend.trigger(Pasted(link));
    friend.finish_jobs();
    friend
}

#[test]
fn a_friend_sees_the_score_plays_the_same_start_and_watches_how_it_was_done() {
    let mut game = Game::new(MAIN_MENU);
    game.trigger(in_fleet(Strategy::Spender));
    game.click("Start");
    let won = game.win_this_match().timeline;
    let score = grouped(Points::of(&won, Side::Left).total());
    game.click("Challenge a friend");

    let mut friend = friend_given(game.get::<LastCopied>().0.clone());
    assert!(friend.place() == (DUEL, Overlay::Challenge) && friend.shows(&format!("{score} points")));
    friend.press(Key::Enter);
    assert_eq!(friend.on_show().timeline().at(0), won.at(0));
    assert!(
        friend.on_show().setup().players == game.on_show().setup().players
            && friend.shows(&format!("To beat: {score}"))
    );
    friend.play_out();
    assert!(friend.shows(&format!("The score to beat is {score}")));
    friend.click("Watch theirs");
    friend.play_out();
    assert_eq!(friend.on_show().timeline().moves(), won.moves());
    assert!(friend.shows(&format!("After {}", game.on_show().setup().clock_time(won.length()))));

    friend.click("Beat this");
    friend.finish_jobs();
    friend.click("Play the same start");
    friend.frames(60);
    let mut friend = friend.restart(MAIN_MENU);
    friend.click("Continue");
    friend.finish_jobs();
    friend.write(" ");
    friend.win_this_match();
    assert!(friend.shows(&format!("That ties with {score}")));
}

#[test]
fn a_forged_win_opens_only_as_a_replay() {
    let forged = win(Arena::fleet(), Strategy::Rookie, 1).unwrap().to_json().replace("rookie", "admiral");
    let mut friend = friend_given(link::write("", Purpose::Beat, &forged).unwrap());
    assert!(friend.notices().contains("does not play as admiral does") && !friend.shows("points"));
    assert!(friend.place() == (DUEL, Overlay::None) && friend.on_show().setup().is_replay());
}

#[test]
fn a_challenge_in_a_mission_that_is_not_open_earns_no_stars() {
    let mission = &Mission::all()[6];
    let won = win(&mission.arena(&[Piece::built_in("schick")]).unwrap(), mission.scenario.opponent, 1).unwrap();
    let mut friend = friend_given(link::write("", Purpose::Beat, &won.to_json()).unwrap());
    friend.click("Play the same start");
    friend.win_this_match();
    assert!(friend.shows("It earns no stars") && *friend.get::<Wins>() == Wins::default());
}

#[test]
fn a_version_3_unfinished_match_goes_on_with_its_score_to_beat() {
    let kept = include_str!("../../../../../tests/samples/unfinished-v3.json");
    let mut game = Game::start(MAIN_MENU, 1, home_with(&[("matches/playing-1798900000000.json", kept)]));
    game.click("Continue");
    game.finish_jobs();
    let (setup, moves) = (game.on_show().setup(), game.on_show().timeline().moves().len());
    assert!(setup.score_to_beat.is_some() && setup.counts && moves == kept.matches("\"piece\"").count());
}
