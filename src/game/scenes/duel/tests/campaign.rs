//! Missions, the collection, the daily duel, and the record that came before them.

use jiff::{ToSpan, civil::date};

use super::*;
use crate::{
    campaign::{Mission, Occasion, Points, daily::duel_for, first_ships, tests::win},
    duel::Replay,
    game::{
        platform::{clipboard::LastCopied, store::Stored, today},
        scenes::{
            duel::{
                matches::MatchBegan,
                progress::{Victory, Wins},
            },
            life::LIFE,
        },
    },
    text::grouped,
};

const AFTER_LESSON: (&str, &str) = ("record.json", r#"{"version": 2, "had_lesson": true}"#);
const WINS: &str = include_str!("../../../../../tests/samples/campaign-v1.json");

impl Game {
    /// Wins the match that has just begun, by sitting down in the place of an AI that has all but won it.
    pub fn win_this_match(&mut self) -> Replay {
        let (setup, entity) = (self.on_show().setup().clone(), self.on_show().entity);
        let won = win(&setup.arena, setup.person_and_ai().unwrap().1, setup.seed).unwrap();
        let mut timeline = won.timeline.clone();
        timeline.cut_at(timeline.length() - 1);
        self.app.world_mut().entity_mut(entity).insert(MatchBundle::at_end_of(timeline, setup)).trigger(MatchBegan);
        self.play_out();
        won
    }

    /// Presses a button that leads to the map or to the choice of a fleet, and starts with what is offered there.
    pub fn start_by(&mut self, button: &str) {
        self.click(button);
        self.click("Start");
    }

    fn mission(&self) -> usize {
        self.on_show().setup().mission().unwrap().number()
    }
}

#[test]
fn a_win_gives_stars_and_a_ship_and_opens_the_next_mission_for_good() {
    let mut game = Game::start(MAIN_MENU, 1, home_with(&[AFTER_LESSON]));
    game.click("Play");
    game.click("Head on");
    assert!(game.shows("First win First blood"));
    game.press(Key::Enter);
    assert_eq!(game.place().1, Overlay::Campaign, "a mission that is not open does not start");
    game.start_by("First blood");
    let hand: Vec<_> = game.on_show().position().ships(Side::Left).collect();
    assert!(game.mission() == 1 && hand.len() == 3 && first_ships().iter().all(|ship| hand.contains(ship)));

    let won = game.win_this_match().timeline;
    let score = Points::of(&won, Side::Left).total();
    let stars = [true, won.latest().position().fallen_cores(Side::Left) == 0, won.length() <= 1350];
    assert!(game.shows("A new ship: Sidecar") && game.shows(&format!("{} points", grouped(score))));
    assert_eq!(game.get::<Record>().against(Strategy::Rookie), Results::default());
    [5, won.length()].into_iter().for_each(|generation| game.trigger(MatchCommand::Seek(generation)));
    assert!(game.shows("A new ship: Sidecar"), "the end of the timeline has the result");
    game.press(Key::Enter);
    game.press(Key::Enter);
    assert!(game.mission() == 2 && game.shows("Sidecar ship"));
    game.until(|game| game.shows("Met 0 of 5"));

    let mut game = game.restart(MAIN_MENU);
    let kept = game.get::<Wins>().of_mission(&Mission::all()[0]).unwrap();
    assert!((kept.stars, kept.best) == (stars, score) && game.shows("Mission 2 of 20: Head on"));
}

#[test]
fn a_loss_gives_a_hint_from_that_match_and_one_key_tries_again() {
    let mut game = Game::start(MAIN_MENU, 1, home_with(&[AFTER_LESSON]));
    game.start_by("Play");
    let seed = game.on_show().setup().seed;
    game.play_out();
    assert!(game.shows("You fired no ships") && !game.shows("Challenge a friend"));
    game.press(Key::Enter);
    assert!(game.place().1 == Overlay::None && game.mission() == 1 && game.on_show().phase() == Phase::Live);
    assert!(game.on_show().setup().seed != seed && *game.get::<Wins>() == Wins::default());
    assert_eq!(game.get::<Clock>().rate(), 30.0, "the last match was hurried through");
}

#[test]
fn a_mission_that_is_left_goes_on_for_its_stars_and_one_that_is_taken_over_earns_none() {
    let mut game = Game::start(MAIN_MENU, 1, home_with(&[AFTER_LESSON]));
    game.start_by("Play");
    game.frames(60);
    let mut game = game.restart(MAIN_MENU);
    game.click("Continue");
    game.finish_jobs();
    assert!(game.mission() == 1 && game.on_show().setup().counts);
    game.trigger(MatchCommand::Seek(2));
    game.trigger(MatchCommand::TakeOver(Side::Left));
    game.press(Key::Escape);
    game.win_this_match();
    assert!(game.shows("You win") && game.shows("This was practice") && *game.get::<Wins>() == Wins::default());
}

#[test]
fn stored_wins_open_either_way_at_a_fork_and_the_collection_opens_a_ship_in_life() {
    let mut game = Game::start(MAIN_MENU, 1, home_with(&[AFTER_LESSON, ("campaign.json", WINS)]));
    assert_eq!(game.get::<Wins>().to_json(), WINS.trim());
    assert!(game.shows("Mission 5 of 20: The battery"));
    game.click("Play");
    game.click("Slow water");
    assert!(!game.shows("First win") && game.shows("6 of 60 stars"));
    game.click("Your ships");
    assert!(game.shows("Win mission 3") && !game.shows("Win mission 4"));
    game.click("Turtle");
    assert!(game.shows("Dean Hickerson") && game.shows(&Piece::built_in("turtle").spec().story));
    game.click("Open in Life");
    let turtle: crate::life::Shape = Piece::built_in("turtle").at(default()).cells().collect();
    assert_eq!((game.place().0, game.shape().centred_on(default())), (LIFE, turtle.centred_on(default())));
}

#[test]
fn two_copies_of_the_game_keep_each_others_wins() {
    let mut one = Game::start(MAIN_MENU, 1, home_with(&[AFTER_LESSON]));
    let mut other = one.twin(MAIN_MENU);
    one.start_by("Play");
    one.win_this_match();
    other.click("Today");
    other.click("Today's duel");
    other.win_this_match();
    one.close();
    let game = other.restart(MAIN_MENU);
    assert!(game.get::<Wins>().of_mission(&Mission::all()[0]).is_some() && game.get::<Wins>().streak(today()) == 1);
}

#[test]
fn a_record_on_the_old_ladder_is_a_head_start_and_is_still_shown() {
    let samples = [
        (include_str!("../../../../../tests/samples/record-v1.json"), Strategy::Classic, (3, 2, 1, Victory::Aided)),
        (include_str!("../../../../../tests/samples/record-v2.json"), Strategy::Rookie, (2, 1, 0, Victory::Unaided)),
    ];
    for (record, opponent, (wins, losses, draws, victory)) in samples {
        let mut game = Game::start(MAIN_MENU, 1, home_with(&[("record.json", record)]));
        let expected = Results { wins, losses, draws, victory: Some(victory) };
        game.click("Play");
        game.click("Your ladder");
        assert!(game.shows("You beat 1 rung") && game.shows(&format!("Won {wins}, lost {losses}")));
        game.start_by("Missions");
        assert!(game.mission() == 3 && game.on_show().setup().arena.fleet_of(Side::Left).len() == 4);
        game.play_out();
        assert_eq!(game.restart(MAIN_MENU).get::<Record>().against(opponent), expected);
    }
}

#[test]
fn the_daily_duel_is_the_same_for_everybody_and_its_result_is_copied_with_the_streak() {
    let days = [1, 2, 4].map(|ago| format!(r#""{}":900"#, today() - ago.days())).join(",");
    let wins = format!(r#"{{"version":1,"missions":{{}},"days":{{{days}}}}}"#);
    let mut game = Game::start(
        MAIN_MENU,
        77,
        home_with(&[("campaign.json", &wins), ("fleet.json", r#"{"version":1,"ships":["rake"]}"#)]),
    );
    assert!(game.shows("Duel to win"));
    game.click("Today");
    assert!(game.shows("streak of 2 days"));
    game.click("Today's duel");
    let (setup, duel) = (game.on_show().setup().clone(), duel_for(today()));
    assert_eq!((&setup.arena, setup.occasion), (&duel.arena.dealt(duel.seed()), Some(Occasion::Daily(today()))));

    let won = game.win_this_match().timeline;
    game.click("Copy result");
    let (copied, score) = (game.get::<LastCopied>().0.clone(), grouped(Points::of(&won, Side::Left).total()));
    let lines: Vec<_> = copied.lines().collect();
    assert!(
        lines[0].starts_with("Beaconfall daily duel") && lines[1].ends_with(&format!("{score} points")),
        "{copied}"
    );
    assert!(lines[2].chars().count() == won.falls().len() && lines[2].ends_with('💥') && lines[3] == "Streak: 3 days");
    game.click("Try again");
    assert_eq!(game.on_show().setup(), &setup);
    assert!(game.restart(MAIN_MENU).shows("Duel won"));
}

#[test]
fn a_streak_ends_with_a_missed_day_and_an_old_duel_cannot_mend_it() {
    let wins = Wins::from_json(WINS).unwrap();
    assert_eq!([1, 2, 3, 4].map(|day| wins.streak(date(2027, 1, day))), [2, 3, 3, 0]);

    let (mut game, old) = (Game::new(MAIN_MENU), duel_for(today() - 3.days()));
    game.begin(MatchSetup::against(old.opponent, &old.arena, old.seed()));
    game.win_this_match();
    assert!(game.shows("You win") && *game.get::<Wins>() == Wins::default());
}

#[test]
fn every_mission_and_its_result_fit_the_smallest_window() {
    let mut game = Game::start(MAIN_MENU, 1, home_with(&[AFTER_LESSON]));
    game.resize(960.0, 540.0, 1.0);
    game.frames(6);
    game.click("Play");
    // The view leans in on the kill, which takes some cores out of sight.
    let assert_fits = |game: &mut Game| {
        let screen = game.context().viewport_rect();
        let outside: Vec<_> = game
            .widgets()
            .into_iter()
            .filter(|(name, rect, _)| !screen.contains_rect(*rect) && !name.ends_with("'s core"))
            .collect();
        assert!(outside.is_empty(), "{outside:?}");
    };
    for mission in Mission::all().iter().rev() {
        game.click(mission.name());
        assert!(game.shows(&mission.about));
        assert_fits(&mut game);
    }
    game.click("Start");
    game.win_this_match();
    assert_fits(&mut game);
}

#[test]
fn a_mission_that_is_won_is_played_again_and_a_loss_leads_back_to_the_map_with_the_stars_kept() {
    let mut game = Game::start(MAIN_MENU, 1, home_with(&[AFTER_LESSON]));
    game.start_by("Play");
    game.win_this_match();
    let wins = game.get::<Wins>().clone();
    game.click("Play again");
    assert!(game.mission() == 1 && game.on_show().phase() == Phase::Live);
    game.play_out();
    game.click("Missions");
    assert!(game.place().1 == Overlay::Campaign && *game.get::<Wins>() == wins);
}
