//! Saving: what the files hold, and what a long job may not do.

use std::{fs, path::Path};

use bevy::{input::keyboard::Key, prelude::*, window::WindowCloseRequested};

use super::{Game, home_with};
use crate::{
    files::disk,
    film::{Film, film_ant, film_duel, film_life},
    game::{
        scenes::{
            ant::{ANT, run::AntRun},
            duel::DUEL,
            life::LIFE,
        },
        shell::prelude::*,
    },
    life::Area,
    look::colours::BoardColours,
    pattern::library,
};

fn frames_in(path: &Path) -> usize {
    gif::DecodeOptions::new().read_info(fs::File::open(path).unwrap()).unwrap().into_iter().map(Result::unwrap).count()
}

#[test]
fn the_one_card_films_each_scenes_own_run() {
    type Filming = fn(&Game) -> Film;
    let films: [(_, _, Filming); 3] = [
        (DUEL, "To generation", |game| {
            let names = crate::duel::PerSide::from_fn(|_| "classic".to_owned());
            film_duel(game.on_show().timeline().clone(), names, 0..=12, &BoardColours::NIGHT)
        }),
        (LIFE, "Generations", |game| {
            film_life(game.universe().clone(), Area::centred(20, 20), None, 12, &BoardColours::NIGHT)
        }),
        (ANT, "Steps", |game| film_ant(game.get::<AntRun>().colony().clone(), 12, &BoardColours::NIGHT)),
    ];
    for (scene, field, film) in films {
        let mut game = Game::new(scene);
        game.frames(40);
        game.trigger(ClockCommand::Stop);
        game.chord("g");
        if scene == LIFE {
            game.click("What is in view");
        }
        // The ant's own form has a field of the same name, so this one is reached by key.
        game.tab_to(field);
        game.write("12");
        game.press(Key::Enter);
        let path = game.home().join("run.gif");
        game.choose_path(&path);
        let mut expected = film(&game);
        (0..expected.frames()).for_each(|_| expected.add_frame());
        assert!(fs::read(&path).unwrap() == expected.into_bytes() && frames_in(&path) > 6, "{scene:?}");
    }
}

/// Starts a game that is saving a GIF which would take minutes to finish.
fn with_endless_gif() -> Game {
    let mut game = Game::new(LIFE);
    game.fill("Grid size", "12000");
    game.fill("Rule", "B1/S1");
    game.chord("g");
    game.fill("Generations", "20000");
    game.fill("Path", "long.gif");
    game.until(|game| game.app.world_mut().query::<&Job>().iter(game.app.world()).any(Job::would_be_cut_short));
    game
}

fn saved_files(home: &Path) -> Vec<String> {
    Game::files_in(home).into_iter().filter(|name| !name.ends_with(".json")).collect()
}

#[test]
fn a_long_job_holds_up_no_save_and_leaves_nothing_when_cancelled() {
    let mut game = with_endless_gif();
    game.chord("s");
    game.fill("Path", "board.rle.gz");
    game.until(|game| game.notices().contains("board.rle.gz"));
    let saved = disk::read(&game.home().join("board.rle.gz")).unwrap();
    assert!(
        saved.bytes.starts_with(b"\x1f\x8b")
            && saved.into_pattern(&default()).unwrap().cells == library::named("Pulsar").shape.clone().into()
    );

    game.click("Cancel the job");
    game.finish_jobs();
    assert_eq!(saved_files(game.close().path()), ["board.rle.gz"]);
}

#[test]
fn closing_during_a_gif_offers_to_wait_and_else_keeps_the_frames_so_far() {
    let mut game = with_endless_gif();
    game.send(WindowCloseRequested { window: game.window });
    game.frames(4);
    game.click("Stay");
    assert!(!game.has_quit);
    game.chord("q");
    game.click("Close now");
    assert!(game.has_quit);
    let home = game.kill();
    assert_eq!(saved_files(home.path()), ["long.gif"]);
    assert!((1..241).contains(&frames_in(&home.path().join("long.gif"))));
}

#[test]
fn a_typed_name_gets_its_extension_and_never_replaces_a_file_by_habit() {
    let mut game = Game::start(LIFE, 1, home_with(&[("mine.rle", "old")]));
    game.chord("s");
    game.fill("Path", "mine.gif");
    assert!(game.shows("cannot be written as .gif"));
    game.fill("Path", "mine");
    assert!(game.shows("already there") && fs::read_to_string(game.home().join("mine.rle")).unwrap() == "old");
    game.press(Key::Enter);
    game.finish_jobs();
    let saved = disk::read(&game.home().join("mine.rle")).unwrap().into_pattern(&default()).unwrap();
    assert_eq!((saved.into_shape().unwrap(), game.place().1), (library::named("Pulsar").shape.clone(), Overlay::None));
}
