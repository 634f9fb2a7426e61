//! The lesson.

use super::*;
use crate::game::scenes::duel::progress::Step;

impl Game {
    fn in_step(step: Step) -> Self {
        let mut game = Game::new(MAIN_MENU);
        game.set_frame_rate(10.0);
        game.click("Play");
        game.trigger(MatchCommand::BeginStep(step));
        game
    }

    fn until_the_lesson_waits(&mut self) {
        self.until(|game| game.get::<Clock>().is_paused());
    }

    /// Plays on until a step is done, checking all the while that the lesson counts blocks as the bar does.
    fn until_done(&mut self, button: &str) {
        self.until(|game| {
            let said = game.widgets().into_iter().find_map(|(label, ..)| {
                let count = label.split("Blue has ").nth(1)?.split_once(" block")?.0;
                if count == "no" { Some(0) } else { count.parse().ok() }
            });
            assert!(said.is_none() || said == game.on_show().position().blocks(Side::Right));
            game.shows(button)
        });
    }
}

#[test]
fn the_lesson_teaches_each_move_within_a_minute_of_play_and_comes_only_once() {
    let mut game = Game::in_step(Step::Fire);
    let mut generations = 0;
    for (waits, card, (x, y), outcome) in [
        (false, "Light ship", (80, 30), "Blue has 5 blocks left"),
        (true, "Light ship", (80, 36), "Met: 3 for 8"),
        (true, "Block", (50, 42), "A clean shield"),
        (true, "Purge", (38, 36), "Purged just in time"),
        (false, "X66 ship", (80, 30), "a finisher on its way"),
    ] {
        if waits {
            game.until_the_lesson_waits();
        }
        game.click(card);
        game.click_cell(x, y);
        game.until_done("Next step");
        assert!(game.shows(outcome), "{outcome}");
        generations += game.on_show().generation();
        game.press(Key::Enter);
    }
    game.click("Pushalong ship");
    game.click_cell(80, 52);
    game.until_done("Start the campaign");
    assert_eq!(game.on_show().position().standing_cores(Side::Right).count(), 2);
    assert!(generations + game.on_show().generation() < 60 * 15);

    let mut game = game.restart(MAIN_MENU);
    game.start_by("Play");
    assert_eq!(game.on_show().setup().players.right, PlayerKind::Ai(Strategy::Rookie));
}

#[test]
fn an_attack_that_gets_through_comes_again_and_passes_no_step() {
    for (step, key) in [(Step::Meet, "1"), (Step::Shield, "e"), (Step::Purge, "q")] {
        let mut game = Game::in_step(step);
        game.until_the_lesson_waits();
        let waited_at = game.on_show().generation();
        game.write(key);
        game.click_cell(2, 84);
        game.until(|game| game.notices().contains("Here it comes again"));
        game.until_the_lesson_waits();
        assert!(game.on_show().generation().abs_diff(waited_at) < 4 && !game.shows("Next step"));
        assert_eq!(game.moves_of(Side::Left), [], "the wasted move is taken back");
    }
}

#[test]
fn no_step_is_passed_by_waiting_or_with_another_card() {
    for (step, other_keys) in [(Step::Fire, "234eq"), (Step::Drain, "1eq"), (Step::Finish, "1eq")] {
        let mut game = Game::in_step(step);
        game.write(other_keys);
        assert!(game.shows("This step is for another card") && !game.shows("Slowed"));
        game.frames(300);
        assert!(game.shows("Skip the lesson") && game.on_show().timeline().moves().is_empty());
    }
}

#[test]
fn a_finisher_that_misses_changes_what_the_lesson_says_and_another_still_does_it() {
    let mut game = Game::in_step(Step::Finish);
    for row in [37, 23] {
        game.until(|game| game.shows("Pick up the pushalong"));
        assert!(game.shows(if row == 37 { "Blue has 1 block left" } else { "Blue has no blocks left" }));
        game.click("Pushalong ship");
        game.click_cell(80, row);
        game.frames(30);
    }
    game.until_done("Start the campaign");
}

#[test]
fn the_lesson_can_be_skipped() {
    let mut game = Game::new(MAIN_MENU);
    game.click("Play");
    game.click("Skip the lesson");
    assert!(game.get::<Record>().has_had_lesson && game.shows("First blood"));
    game.press(Key::Enter);
    assert_eq!(game.on_show().setup().players.right, PlayerKind::Ai(Strategy::Rookie));
}

#[test]
fn the_lesson_goes_on_after_taking_over_and_after_leaving() {
    let mut game = Game::in_step(Step::Shield);
    game.until_the_lesson_waits();
    game.trigger(MatchCommand::TakeOver(Side::Right));
    game.trigger(MatchCommand::Seek(5));
    game.click_tool("Take over Red");
    assert!(game.shows("Step 3"));
    let mut game = game.restart(MAIN_MENU);
    game.click("Continue");
    game.finish_jobs();
    assert!(game.shows("Step 3") && game.on_show().setup().players.right == PlayerKind::Trainer);
    assert_eq!(
        Game::files_in(&game.home().join("matches")).iter().filter(|name| name.starts_with("playing")).count(),
        2
    );
}

#[test]
fn a_lesson_from_an_earlier_release_goes_on_as_a_plain_match() {
    let mut stored: serde_json::Value =
        serde_json::from_str(include_str!("../../../../../tests/samples/unfinished-v2.json")).unwrap();
    stored["lesson"] = serde_json::json!([3, 9]);
    let mut game = Game::start(MAIN_MENU, 1, home_with(&[("matches/playing-1798180000000.json", &stored.to_string())]));
    game.click("Continue");
    game.finish_jobs();
    assert!(
        game.on_show().setup().players.left == PlayerKind::Person
            && stored["replay"]["generations"] == game.on_show().generation()
    );
}

#[test]
fn the_lesson_waits_only_once_for_a_ship_wherever_the_answer_is_aimed() {
    for row in (28..46).step_by(2) {
        let mut game = Game::in_step(Step::Meet);
        game.until_the_lesson_waits();
        game.write("1");
        game.click_cell(80, row);
        game.until(|game| {
            assert!(!game.get::<Clock>().is_paused(), "row {row}");
            game.shows("Next step") || game.notices().contains("Here it comes again")
        });
    }
}
