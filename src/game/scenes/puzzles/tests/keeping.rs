//! No star is lost, and none is given for another level.

use super::*;

impl Game {
    fn stars(&self, level: &Level) -> usize {
        self.get::<Progress>().stars(level)
    }
}

fn friends_level() -> Level {
    Level { id: "mine".to_owned(), chapter: None, ..CAMPAIGN[0].clone() }
}

#[test]
fn a_copy_that_has_not_looked_since_it_started_keeps_the_other_copys_stars() {
    let mut first = Game::new(PUZZLES);
    let mut waiting = first.twin(MAIN_MENU);
    first.solve();
    first.close();
    waiting.trigger(OpenLevel(friends_level()));
    waiting.solve();
    let game = waiting.restart(PUZZLES);
    assert_eq!([&CAMPAIGN[0], &friends_level()].map(|level| game.stars(level)), [3, 3]);
}

#[test]
fn a_level_with_another_zone_goal_or_hand_has_no_stars_yet() {
    let mut game = Game::new(PUZZLES);
    game.trigger(OpenLevel(friends_level()));
    game.solve();
    let changes: [fn(&mut Level); 3] = [
        |level| level.zones[0].width += 1,
        |level| level.goals[0].area.width += 1,
        |level| level.hand.push(level.hand[0]),
    ];
    for change in changes {
        let mut level = friends_level();
        change(&mut level);
        game.trigger(OpenLevel(level.clone()));
        assert_eq!((game.stars(&level), game.placed()), (0, vec![]));
    }
    assert_eq!(game.stars(&friends_level()), 3);
}

#[test]
fn stars_under_a_version_1_name_go_to_their_level() {
    let level = friends_level();
    let mut checksum = flate2::Crc::new();
    checksum.update(serde_json::json!([level.cells, level.generations, 1]).to_string().as_bytes());
    let stored = format!(r#"{{"version": 1, "levels": {{"mine/{:08x}": {{"best": 1}}}}}}"#, checksum.sum());
    let mut game = Game::start(PUZZLES, 1, home_with(&[("puzzles.json", &stored)]));
    game.trigger(OpenLevel(level.clone()));
    assert_eq!(game.restart(PUZZLES).stars(&level), 3);
}

#[test]
fn a_damaged_file_is_set_aside_and_new_stars_are_kept() {
    let mut game = Game::start(PUZZLES, 1, home_with(&[("puzzles.json", "{\"version\": 1, \"lev")]));
    game.solve();
    let game = game.restart(PUZZLES);
    assert!(game.stars(&CAMPAIGN[0]) == 3 && game.home().join("puzzles.old-1.json").exists());

    let one_bad_part = r#"{"version": 1, "current": {"id": 3}, "levels": {"first-light": {"best": 1}}}"#;
    assert_eq!(Game::start(PUZZLES, 1, home_with(&[("puzzles.json", one_bad_part)])).stars(&CAMPAIGN[0]), 3);
}
