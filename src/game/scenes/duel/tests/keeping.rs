//! No match is lost or swapped, whatever is pressed.

use serde_json::{Value, json};

use super::*;
use crate::game::scenes::duel::storage::archive::kept_matches;

const REEF_REPLAY: &str = include_str!("../../../../../tests/samples/replay-v1-reef.json");

/// A person has fired once against classic, and paused.
fn match_under_way() -> Game {
    let mut game = Game::new(MAIN_MENU);
    game.begin(MatchSetup::against(Strategy::Classic, Arena::fleet(), 7));
    game.write("1");
    game.until(|game| game.shows("Slowed"));
    game.click_cell(80, 20);
    game.until(|game| game.on_show().timeline().totals(Side::Left).0 == 1 && game.on_show().generation() > 120);
    game.write(" ");
    game
}

#[test]
fn a_match_that_was_left_is_continued_and_still_counts() {
    for end in [Game::close, Game::kill] {
        let game = match_under_way();
        let (setup, left) = (game.on_show().setup().clone(), game.on_show().timeline().clone());
        let mut game = Game::start(MAIN_MENU, 2, end(game));
        // Watching something else in between must not push it out.
        game.click("Watch");
        game.frames(20);
        let mut game = game.restart(MAIN_MENU);
        game.click("Continue");
        game.finish_jobs();
        assert_eq!((game.on_show().setup(), game.on_show().shown()), (&setup, left.latest()));
        assert!(game.get::<Clock>().is_paused() && game.on_show().timeline().moves() == left.moves());

        game.write(" ");
        game.play_out();
        let game = game.restart(MAIN_MENU);
        let Results { wins, losses, .. } = game.get::<Record>().against(Strategy::Classic);
        let files = Game::files_in(&game.home().join("matches"));
        assert!(wins + losses == 1 && !files.iter().any(|name| name.starts_with("playing")), "{files:?}");
    }
}

#[test]
fn continue_brings_a_running_match_back_paused() {
    let mut game = match_under_way();
    game.write(" ");
    game.go(MAIN_MENU);
    game.click("Continue");
    assert!(game.place().0 == DUEL && game.get::<Clock>().is_paused());
}

#[test]
fn a_match_that_another_has_replaced_goes_on_from_the_recent_matches() {
    let mut game = match_under_way();
    let left = game.on_show().shown().clone();
    game.begin(MatchSetup::watching(9));
    game.press(Key::Escape);
    game.click_in_menu("Recent matches");
    game.click(&format!("You against classic, fleet: Unfinished at {}", left.position().generation()));
    game.finish_jobs();
    assert_eq!((game.on_show().shown(), game.on_show().phase()), (&left, Phase::Live));
}

#[test]
fn taking_over_from_the_past_leaves_the_old_attempt_among_the_recent_matches() {
    let mut game = match_under_way();
    let length = game.on_show().generation();
    game.trigger(MatchCommand::Seek(10));
    game.click_tool("Take over Red");
    game.click("Pause");
    let lengths = [game.on_show().generation(), length];
    let game = game.restart(MAIN_MENU);
    let kept = kept_matches(game.get()).into_iter().map(|kept| kept.summary(game.get()).unwrap().generations);
    assert_eq!(kept.collect::<Vec<_>>(), lengths);
}

#[test]
fn an_unfinished_match_of_version_1_or_2_is_continued() {
    for (sample, arena) in [
        (include_str!("../../../../../tests/samples/unfinished-v1.json"), Arena::standard()),
        (include_str!("../../../../../tests/samples/unfinished-v2.json"), Arena::arsenal()),
    ] {
        let mut game = Game::start(MAIN_MENU, 1, home_with(&[("matches/playing-1798180000000.json", sample)]));
        game.click("Continue");
        game.finish_jobs();
        let stored: Value = serde_json::from_str(sample).unwrap();
        let seats = PerSide { left: PlayerKind::Person, right: PlayerKind::Ai(Strategy::Classic) };
        assert_eq!(game.on_show().setup(), &MatchSetup::new(arena, seats, stored["replay"]["seed"].as_u64().unwrap()));
        assert_eq!(json!(game.on_show().generation()), stored["replay"]["generations"]);
    }
}

#[test]
fn reset_asks_before_it_wipes_a_live_match() {
    let mut game = match_under_way();
    let before = game.on_show().shown().clone();
    game.click("Reset");
    game.click("Keep the match");
    assert_eq!(game.on_show().shown(), &before);
    game.chord("r");
    game.press(Key::Enter);
    assert!(
        game.on_show().generation() < 3
            && game.on_show().setup() == &MatchSetup::against(Strategy::Classic, Arena::fleet(), 7)
    );
}

#[test]
fn an_edited_replay_keeps_its_arena_through_taking_over_and_reset() {
    let mut replay: Value = serde_json::from_str(REEF_REPLAY).unwrap();
    replay["arena"]["core_rows"] = json!([10, 70]);
    replay["arena"]["neutral_cells"] = json!([[70, 5], [71, 5], [70, 6], [71, 6]]);
    (replay["moves"], replay["generations"], replay["winner"]) = (json!([]), json!(30), json!(null));
    let mut game = Game::start(MAIN_MENU, 1, home_with(&[("edited.json", &replay.to_string())]));
    game.drop_file(&game.home().join("edited.json"));
    let opening = game.on_show().timeline().at(0);
    game.click_tool("Take over Red");
    game.press(Key::Escape);
    game.frames(20);
    game.click("Reset");
    game.click("Start again");
    assert!(game.on_show().timeline().at(0) == opening && !game.on_show().setup().counts);
    assert_eq!(game.on_show().setup().players.left, PlayerKind::Person);
}

#[test]
fn no_seed_comes_twice_after_an_old_replay() {
    let mut game = Game::start(DUEL, 11, home_with(&[("old.json", REEF_REPLAY)]));
    let mut seeds = vec![game.on_show().setup().seed];
    for _ in 0..3 {
        game.drop_file(&game.home().join("old.json"));
        assert_eq!(game.on_show().setup().seed, 12);
        game.trigger(MatchCommand::Next);
        seeds.push(game.on_show().setup().seed);
    }
    assert_eq!(seeds, [11, 13, 14, 15]);
}

#[test]
fn two_copies_of_the_game_both_add_to_the_record() {
    let first = Game::new(MAIN_MENU);
    let second = first.twin(MAIN_MENU);
    let homes = [first, second].map(|mut game| {
        game.begin(MatchSetup::against(Strategy::Classic, Arena::fleet(), 7));
        game.play_out();
        game.close()
    });
    let game = Game::start(MAIN_MENU, 1, homes[0].clone());
    assert_eq!(game.get::<Record>().against(Strategy::Classic), Results { losses: 2, ..default() });
}

#[test]
fn taking_over_the_other_side_leaves_the_match_that_counts_and_says_so() {
    let mut game = match_under_way();
    let (setup, left) = (game.on_show().setup().clone(), game.on_show().shown().clone());
    game.click_tool("Take over Blue");
    assert!(game.notices().contains("counts for nothing"));
    game.frames(30);
    let mut game = game.restart(MAIN_MENU);
    game.click_in_menu("Recent matches");
    assert!(game.shows("Two people, fleet (practice)"));
    game.click(&format!("You against classic, fleet: Unfinished at {}", left.position().generation()));
    game.finish_jobs();
    assert_eq!((game.on_show().setup(), game.on_show().shown()), (&setup, &left));
}

#[test]
fn after_a_restart_the_duel_is_as_it_was_left() {
    let mut watching = Game::start(DUEL, 1, home_with(&[]));
    watching.frames(60);
    watching.write(" ");
    let mut replaying = Game::start(MAIN_MENU, 1, home_with(&[("old.json", REEF_REPLAY)]));
    (0..2).for_each(|_| replaying.drop_file(&replaying.home().join("old.json")));
    for game in [match_under_way(), watching, replaying] {
        let left = game.on_show().timeline().latest().clone();
        let mut game = game.restart(crate::game::scenes::life::LIFE);
        game.press(Key::Escape);
        game.click("The duel");
        assert_eq!(game.on_show().timeline().latest(), &left);
        let mut game = game.restart(MAIN_MENU);
        game.click("Continue");
        game.finish_jobs();
        assert!(game.on_show().timeline().latest() == &left && kept_matches(game.get()).len() == 1);
    }
}

#[test]
fn continue_offers_the_match_that_was_last_on_show_and_none_from_before_a_result() {
    let mut game = match_under_way();
    let first = game.on_show().shown().clone();
    game.begin(MatchSetup::against(Strategy::Rookie, Arena::fleet(), 8));
    game.frames(30);
    game.press(Key::Escape);
    game.click_in_menu("Recent matches");
    game.click(&format!("You against classic, fleet: Unfinished at {}", first.position().generation()));
    game.finish_jobs();
    let mut game = game.restart(MAIN_MENU);
    assert!(game.shows("You against classic"));

    game.click("Watch");
    game.frames(30);
    game.begin(MatchSetup::against(Strategy::Classic, Arena::fleet(), 9));
    game.play_out();
    assert!(!game.restart(MAIN_MENU).shows("Continue"));
}

#[test]
fn a_damaged_record_is_set_aside_and_new_results_are_kept() {
    let mut game = Game::start(MAIN_MENU, 1, home_with(&[("record.json", "{\"vers")]));
    assert!(game.notices().contains("record.json"));
    game.begin(MatchSetup::against(Strategy::Classic, Arena::fleet(), 7));
    game.play_out();
    let game = game.restart(MAIN_MENU);
    assert!(
        game.get::<Record>().against(Strategy::Classic).losses == 1 && game.home().join("record.old-1.json").exists()
    );
}
