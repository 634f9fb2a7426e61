use super::*;
use crate::game::{platform::jobs::Job, shell::menus::settings::SETTINGS};

impl Game {
    fn go_to(&mut self, generation: &str) {
        self.fill("Generation", generation);
        self.frames(2);
        self.finish_jobs();
    }

    fn with_glider_on_the_plane() -> Self {
        let mut game = Game::new(LIFE);
        game.click("Open plane");
        game.choose("Glider");
        game
    }
}

fn glider_after(generations: i64) -> Shape {
    library::named("Glider").shape.shifted(-generations / 4, -generations / 4)
}

#[test]
fn a_typed_generation_is_reached_forward_and_back_and_drawn_on_exactly() {
    let mut game = Game::with_glider_on_the_plane();
    for (typed, generation) in [("2^60", 1 << 60), ("1,000", 1000), ("2^59", 1 << 59)] {
        game.go_to(typed);
        assert_eq!((game.universe().generation, game.shape()), (generation as u64, glider_after(generation)));
    }
    game.go_to("soon");
    assert!(game.notices().contains("not a whole number") && game.universe().generation == 1 << 59);

    game.write("f");
    let beside = Cell::new(-(1 << 57) + 5, -(1 << 57) - 3);
    game.click_cell(beside.x, beside.y);
    assert_eq!(game.shape(), glider_after(1 << 59).cells().chain([beside]).collect());
    game.act(&UNDO);
    assert_eq!(game.shape(), glider_after(1 << 59));
    game.go_to("100");
    assert_eq!(game.shape(), glider_after(100));
}

#[test]
fn the_speed_keys_go_on_into_leaps_which_step_and_back_follow() {
    let mut game = Game::with_glider_on_the_plane();
    game.write(&"+".repeat(14));
    assert_eq!(game.get::<Clock>().speed_label(), "2^22 a step");
    for (key, generation) in [("n", 1 << 22), ("n", 2 << 22), ("b", 1 << 22)] {
        game.write(key);
        game.until(|game| game.universe().generation == generation as u64);
        assert_eq!(game.shape(), glider_after(generation));
    }
    game.press(Key::Space);
    game.until(|game| game.universe().generation >= 5 << 22);
    assert_eq!(game.shape(), glider_after(game.universe().generation as i64));
}

#[test]
fn a_long_leap_shows_its_progress_and_cancelling_keeps_the_board() {
    let mut game = Game::new(LIFE);
    game.fill("Grid size", "2000");
    game.click("Presets");
    game.click("Seeds");
    game.trigger(BoardCommand::Choose(Start::Soup(crate::game::scenes::life::start::RandomSoup::plain(1))));
    let soup = game.shape();
    game.fill("Generation", "1,000,000,000");
    game.until(|game| game.shows("Going to 1,000,000,000"));
    game.frames(2);
    game.click("Cancel the job");
    game.until(|game| game.count::<With<Job>>() == 0);
    assert!(game.universe().generation == 0 && game.shape() == soup && game.get::<Clock>().is_paused());
}

#[test]
fn the_setting_forces_an_engine_and_is_kept() {
    let mut game = Game::with_glider_on_the_plane();
    game.act(&SETTINGS);
    game.click("HashLife");
    let mut game = game.restart(LIFE);
    game.write("nnnn");
    game.until(|game| game.universe().generation == 4);
    assert!(matches!(game.universe().board, Board::Tree(_)) && game.shape() == glider_after(4));
}

#[test]
fn a_vast_tree_opens_runs_is_edited_kept_and_saved() {
    let blocks = (4..=50)
        .fold("[M2]\n$$..**$..**$\n".to_owned(), |text, level| text + &format!("{level} {0} {0} {0} {0}\n", level - 3));
    let mut game = Game::new(LIFE);
    let [opened, saved] = ["blocks.mc", "saved.mc"].map(|name| game.home().join(name));
    fs::write(&opened, blocks).unwrap();
    game.drop_file(&opened);
    assert!(game.shows("7.923 × 10^28") && game.get::<View>().visible().width > 1 << 50);
    game.chord("a");
    game.press(Key::Delete);
    assert!(game.notices().contains("over the limit of 4.3 million"));

    game.write("d");
    game.app.world_mut().resource_mut::<View>().frame_part(LIFE, Area::EVERYWHERE, Area::centred(20, 20));
    game.frames(2);
    game.click_cell(2, 3);
    assert_eq!(game.universe().board.population(), (1 << 96) - 1);
    let mut game = game.restart(LIFE);
    assert_eq!(game.universe().board.population(), (1 << 96) - 1);
    game.write("n");
    game.until(|game| game.universe().generation == 1);
    game.click("Save");
    game.choose_path(&saved);
    game.click("Reset");
    game.drop_file(&saved);
    assert_eq!((game.universe().generation, game.universe().board.population()), (1, 1 << 96));
}

#[test]
fn plaintext_is_offered_only_for_a_board_that_it_can_hold() {
    for (generation, fits) in [("1,000", true), ("100,000", false)] {
        let mut game = Game::new(LIFE);
        game.choose("R-pentomino");
        game.go_to(generation);
        game.chord("s");
        game.until(|game| game.shows("Save as RLE"));
        assert_eq!(game.shows(".cells"), fits);
        let path = game.home().join("debris.cells");
        game.choose_path(&path);
        assert_eq!((path.exists(), game.shows("a pattern this large")), (fits, !fits));
    }
}
