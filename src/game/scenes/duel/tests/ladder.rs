//! The ladder and the record.

use super::*;
use crate::game::scenes::duel::progress::{LADDER, Victory};

impl Game {
    /// Sits down in place of an AI that has all but won.
    fn win_against(&mut self, opponent: Strategy, arena: &Arena) {
        let players = PerSide { left: Strategy::Tactician, right: opponent };
        let mut matches = (1..).map(|seed| play_match(arena, seed, players));
        let mut timeline = matches.find(|played| played.verdict() == Some(Verdict::Won(Side::Left))).unwrap();
        let setup = MatchSetup::new(arena, MatchSetup::against(opponent, 0).players, timeline.latest().seed());
        timeline.cut_at(timeline.length() - 3);
        self.begin(setup.clone());
        let entity = self.on_show().entity;
        self.app.world_mut().entity_mut(entity).insert(MatchBundle::at_end_of(timeline, setup));
        self.play_out();
    }

    /// Presses a button that leads to a match, and takes the fleet that is offered.
    pub fn start_by(&mut self, button: &str) {
        self.click(button);
        self.click("Start");
    }
}

#[test]
fn a_win_offers_the_next_rung_and_play_goes_on_from_there() {
    let mut game = Game::start(MAIN_MENU, 1, home_with(&[("record.json", r#"{"version": 2, "had_lesson": true}"#)]));
    let [first, second, third, fourth] = [0, 1, 2, 3].map(|rung| LADDER[rung].opponent);
    game.win_against(first, Arena::arsenal());
    assert!(game.shows(second.about(Arena::fleet())));
    game.start_by(&format!("Play {}", capitalised(second.name())));
    assert_eq!(game.on_show().setup().players.right, PlayerKind::Ai(second));
    game.win_against(second, Arena::fleet());

    let mut game = game.restart(MAIN_MENU);
    let victories = [first, second, third].map(|opponent| game.get::<Record>().against(opponent).victory);
    assert_eq!(victories, [Some(Victory::Aided), Some(Victory::Unaided), None]);
    game.click_in_menu("The ladder");
    assert!(game.shows(&format!("{}: beat the one below first", capitalised(fourth.name()))));
    game.press(Key::Escape);
    game.start_by("Play");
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
    game.start_by("Play");
    let above_classic = LADDER.iter().skip_while(|rung| rung.opponent != Strategy::Classic).nth(1).unwrap();
    assert_eq!(game.on_show().setup().players.right, PlayerKind::Ai(above_classic.opponent));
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
    assert!(game.shows("Against Rookie, rung 1 of 8") && !game.shows("beaten"));
    game.start_by("Play");
    assert_eq!(game.on_show().setup().players.right, PlayerKind::Ai(Strategy::Rookie));
}

#[test]
fn the_result_of_practice_says_so_and_space_on_it_starts_nothing() {
    let mut game = Game::new(MAIN_MENU);
    game.begin(MatchSetup::against(Strategy::Classic, 7));
    game.frames(40);
    game.trigger(MatchCommand::Seek(2));
    game.click_tool("Take over Red");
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
    game.actions().trigger(StartMatch::Chosen(Box::new(watching(Arena::arsenal(), 1))));
    game.frames(1);
    assert!(game.shows("Clock:") && !game.shows("% chance"));
    game.until(|game| game.shows("% chance"));
}
