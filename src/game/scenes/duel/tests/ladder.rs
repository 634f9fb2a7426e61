//! The lesson, the ladder and the record.

use super::*;
use crate::game::{
    scenes::duel::progress::{LADDER, Lesson, Step, Victory},
    shell::settings::Settings,
};

impl Game {
    fn step(&self) -> Step {
        self.of_match::<Lesson>().step(&self.on_show()).unwrap()
    }

    pub fn is_at_shield(&self) -> bool {
        matches!(self.step(), Step::Shield { .. })
    }

    /// Up to the moment at which the lesson waits for a block.
    pub fn lesson_until_the_shield(&mut self) {
        self.click("Play");
        self.write("1");
        self.hover(80, 30);
        self.click_here(MouseButton::Right);
        self.click_here(MouseButton::Left);
        self.until(|game| game.is_at_shield() && game.get::<Clock>().is_paused());
    }

    /// Sits down in place of an AI that has all but won.
    fn win_against(&mut self, opponent: Strategy, picks_up_a_ship: bool) {
        let players = PerSide { left: Strategy::Tactician, right: opponent };
        let mut matches = (1..).map(|seed| play_match(Arena::arsenal(), seed, players));
        let mut timeline = matches.find(|played| played.verdict() == Some(Verdict::Won(Side::Left))).unwrap();
        let setup = MatchSetup::against(opponent, timeline.latest().seed());
        timeline.cut_at(timeline.length() - 3);
        self.begin(setup.clone());
        let nearly_won = MatchBundle::at_end_of(timeline, setup);
        if picks_up_a_ship {
            self.write("1");
            self.until(|game| game.shows("Held"));
            self.settle_forecasts();
            self.press(Key::Escape);
        }
        let entity = self.on_show().entity;
        self.app.world_mut().entity_mut(entity).insert(nearly_won);
        self.play_out();
    }
}

#[test]
fn the_lesson_teaches_draining_and_striking_within_two_minutes_and_comes_only_once() {
    let mut game = Game::new(MAIN_MENU);
    game.set_frame_rate(10.0);
    game.lesson_until_the_shield();
    game.write("4");
    game.write("d");
    game.until(|game| game.step() == Step::Drain);
    for row in [8, 28, 58] {
        assert_eq!(game.step(), Step::Drain);
        game.write("1");
        game.until(|game| game.shows("Held"));
        game.click_cell(80, row);
    }
    game.write("1");
    game.until(|game| game.step() == Step::Strike);
    game.hover(80, 74);
    game.settle_forecasts();
    assert!(game.shows("Hits the bottom core"));
    game.click_here(MouseButton::Left);
    game.until(|game| game.step() == Step::Done);
    assert_eq!(game.on_show().position().standing_cores(Side::Right).count(), 2);
    assert!(game.on_show().generation() < 120 * 30 / 2, "half of the time is left for reading");

    let mut game = game.restart(MAIN_MENU);
    game.click("Play");
    assert_eq!(game.on_show().setup(), &MatchSetup::against(Strategy::Rookie, 2));
}

#[test]
fn no_step_of_the_lesson_is_passed_by_waiting_or_by_doing_something_else() {
    let mut game = Game::new(MAIN_MENU);
    game.set_frame_rate(10.0);
    game.click("Play");
    game.write("34");
    game.frames(100);
    assert_eq!(game.step(), Step::PickUp);
    game.write("1");
    game.press(Key::Escape);
    assert_eq!(game.step(), Step::PickUp);
    game.write("1");
    game.click_cell(80, 30);
    assert!(game.step() == Step::Flip && game.shows("Flip the ship first") && game.shows("A flips the ship"));
    game.write("a");
    game.frames(100);
    assert!(game.step() == Step::Fire { has_fired: false } && game.shows("Click or Enter fires"));

    let mut game = Game::new(MAIN_MENU);
    game.set_frame_rate(10.0);
    game.lesson_until_the_shield();
    game.write("4");
    game.click_cell(2, 2);
    game.until(|game| game.get::<Clock>().is_paused());
    assert!(game.is_at_shield() && game.notices().contains("Your line was touched"));
    assert_eq!(game.on_show().timeline().totals(Side::Left).1, 0, "the step starts again, with the energy back");
    game.write("ee");
    game.until(|game| game.step() == Step::Drain);

    game.write("1");
    game.click_cell(80, 30);
    game.frames(200);
    assert_eq!(game.step(), Step::Drain, "one ship drains nobody");
}

#[test]
fn the_lesson_can_be_skipped() {
    let mut game = Game::new(MAIN_MENU);
    game.click("Play");
    game.click("Skip the lesson");
    assert_eq!(game.on_show().setup(), &MatchSetup::against(Strategy::Rookie, 2));
    assert!(game.get::<Record>().has_had_lesson && game.shows(Strategy::Rookie.about()));
}

#[test]
fn a_win_offers_the_next_rung_and_play_goes_on_from_there() {
    let mut game = Game::start(MAIN_MENU, 1, home_with(&[("record.json", r#"{"version": 2, "had_lesson": true}"#)]));
    let [first, second, third, fourth] = [0, 1, 2, 3].map(|rung| LADDER[rung].opponent);
    game.win_against(first, false);
    assert!(!game.shows("without the strip") && game.shows(second.about()));
    game.click(&format!("Play {}", capitalised(second.name())));
    assert_eq!(game.on_show().setup().players.right, PlayerKind::Ai(second));
    game.app.world_mut().resource_mut::<Settings>().strip = false;
    game.win_against(second, true);
    assert!(game.shows("Won without the strip"));

    let mut game = game.restart(MAIN_MENU);
    let victories = [first, second, third].map(|opponent| game.get::<Record>().against(opponent).victory);
    assert_eq!(victories, [Some(Victory::Aided), Some(Victory::Unaided), None]);
    game.click("The ladder");
    assert!(game.shows(&format!("{}: beat the one below first", capitalised(fourth.name()))));
    game.press(Key::Escape);
    game.click("Play");
    assert_eq!(game.on_show().setup().players.right, PlayerKind::Ai(third));

    game.play_out();
    assert!(game.shows(&format!("{} wins", capitalised(third.name()))) && game.shows(LADDER[2].hint));
    game.press(Key::Enter);
    assert_eq!(game.on_show().setup().players.right, PlayerKind::Ai(third));
    assert_eq!(game.get::<Clock>().rate(), 30.0, "the last match was hurried through");
}

#[test]
fn a_version_1_record_opens_and_its_wins_count_on_the_ladder() {
    let home = home_with(&[("record.json", include_str!("../../../../../tests/samples/record-v1.json"))]);
    let mut game = Game::start(MAIN_MENU, 1, home);
    let expected = Results { wins: 3, losses: 2, draws: 1, victory: Some(Victory::Aided) };
    assert_eq!(game.get::<Record>().against(Strategy::Classic), expected);
    game.click("Play");
    let above_classic = LADDER.iter().skip_while(|rung| rung.opponent != Strategy::Classic).nth(1).unwrap();
    assert_eq!(game.on_show().setup(), &MatchSetup::against(above_classic.opponent, 1));
    game.play_out();
    assert_eq!(game.restart(MAIN_MENU).get::<Record>().against(Strategy::Classic), expected);
}

#[test]
fn a_version_2_record_opens() {
    let home = home_with(&[("record.json", include_str!("../../../../../tests/samples/record-v2.json"))]);
    let game = Game::start(MAIN_MENU, 1, home);
    let results = [Strategy::Rookie, Strategy::Driller].map(|opponent| game.get::<Record>().against(opponent));
    let beaten = Results { wins: 2, losses: 1, draws: 0, victory: Some(Victory::Unaided) };
    assert_eq!(results, [beaten, Results { losses: 1, ..default() }]);
}

#[test]
fn a_win_at_the_top_is_not_a_win_over_all_eight() {
    let record = r#"{"version": 2, "had_lesson": true, "against": {"master": {"wins": 1, "victory": "aided"}}}"#;
    let mut game = Game::start(MAIN_MENU, 1, home_with(&[("record.json", record)]));
    assert!(game.shows("Rung 1: Rookie") && !game.shows("beaten"));
    game.click("Play");
    assert_eq!(game.on_show().setup().players.right, PlayerKind::Ai(Strategy::Rookie));
}

#[test]
fn the_result_of_practice_says_so_and_space_on_it_starts_nothing() {
    let mut game = Game::new(MAIN_MENU);
    game.begin(MatchSetup::against(Strategy::Classic, 7));
    game.frames(40);
    game.trigger(MatchCommand::Seek(2));
    game.click("Take over Red");
    game.press(Key::Escape);
    game.play_out();
    game.write(" ");
    assert!(game.shows("This was practice") && game.on_show().phase() == Phase::Over);
    game.click("Rematch");
    assert!(game.on_show().setup().counts);
}

#[test]
fn the_bar_gives_no_odds_before_there_is_an_estimate() {
    let mut game = Game::new(MAIN_MENU);
    game.actions().trigger(StartMatch::Watch(Arena::arsenal()));
    game.frames(1);
    assert!(game.shows("Take over Red") && !game.shows("% chance"));
    game.until(|game| game.shows("% chance"));
}
