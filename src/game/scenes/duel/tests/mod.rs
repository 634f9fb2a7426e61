#[cfg(unix)]
mod bots;
mod campaign;
mod challenge;
mod channel;
mod designer;
mod display;
mod editor;
mod fleet;
mod keeping;
mod lesson;
mod matches;
mod online;
mod playing;
mod scripted_person;
mod sound;
mod story;

use std::fs;

use bevy::{input::keyboard::Key, prelude::*};

use super::{
    DUEL,
    commands::{MatchCommand, StartMatch},
    matches::{Match, MatchBundle, MatchDataReadOnly, MatchSetup, OnShow, Phase, PlayerKind, Seat},
    person::{Forecasts, PlayerHand},
    progress::{OwnFleet, Record, Results, Score},
};
use crate::{
    duel::{Arena, Move, PerSide, Shot, Side, Strategy, Verdict, play_match, ready_arsenal},
    game::{
        shell::{cells::flashes::Flash, prelude::*},
        tests::{Game, home_with},
    },
    life::{Area, Cell},
    pieces::Piece,
    text::capitalised,
};

fn watching(arena: &Arena, seed: u64) -> MatchSetup {
    MatchSetup::new(arena, PerSide::from_fn(|_| PlayerKind::Ai(Strategy::Classic)), seed)
}

/// Begins with the choice of a fleet.
fn in_fleet(opponent: Strategy) -> StartMatch {
    StartMatch::AfterFleets(Box::new(MatchSetup::against(opponent, Arena::fleet(), 1)))
}

fn in_arsenal(opponent: Strategy, seed: u64) -> MatchSetup {
    MatchSetup::against(opponent, Arena::arsenal(), seed)
}

impl Game {
    /// Two classics in the standard arena, with seed 4. Blue wins at generation 1,774.
    pub fn watching_standard() -> Self {
        let mut game = Game::start(MAIN_MENU, 4, home_with(&[]));
        game.begin(watching(Arena::standard(), 4));
        game
    }

    fn shown_entity(&self) -> EntityRef<'_> {
        let world = self.app.world();
        world.try_query_filtered::<EntityRef, With<OnShow>>().unwrap().single(world).unwrap()
    }

    pub fn on_show(&self) -> Match<'_, 'static> {
        self.shown_entity().components::<MatchDataReadOnly>()
    }

    fn of_match<C: Component>(&self) -> &C {
        self.shown_entity().get().unwrap()
    }

    fn begin(&mut self, setup: MatchSetup) {
        self.trigger(StartMatch::Chosen(Box::new(setup)));
    }

    fn play_out(&mut self) {
        self.write("++++++++++");
        self.until(|game| game.on_show().phase() == Phase::Over);
        self.finish_jobs();
    }

    fn moves_of(&self, side: Side) -> Vec<Move> {
        let moves = self.on_show().timeline().moves().iter();
        moves.filter(|played| played.side == side).map(|played| played.action).collect()
    }

    /// They are worked out on another thread, so this waits without running many frames.
    fn settle_forecasts(&mut self) {
        self.frames(2);
        self.until(|game| {
            std::thread::sleep(std::time::Duration::from_millis(1));
            !game.app.world_mut().query::<&Forecasts>().iter(game.app.world()).any(Forecasts::is_pending)
        });
    }
}

#[test]
fn a_seed_gives_the_terminals_match_at_any_speed_and_frame_rate() {
    for (arena, left, frame_rate, faster) in [
        ("standard", Strategy::Classic, 5.0, "+"),
        ("standard", Strategy::Classic, 144.0, "++++++"),
        ("reef", Strategy::Tactician, 30.0, "++++"),
        ("arsenal", Strategy::Tactician, 20.0, "++++++"),
        ("fleet", Strategy::Master, 30.0, "++++++"),
        ("trident", Strategy::Master, 60.0, "++++++++++"),
    ] {
        let (arena, ais) = (Arena::named(arena).unwrap(), PerSide { left, right: Strategy::Classic });
        let mut game = Game::new(MAIN_MENU);
        game.begin(MatchSetup::new(arena, PerSide::from_fn(|side| PlayerKind::Ai(ais[side])), 4));
        game.set_frame_rate(frame_rate);
        game.write(faster);
        game.until(|game| game.on_show().phase() == Phase::Over);
        let (window, terminal) = (game.on_show().timeline(), play_match(arena, 4, ais));
        assert_eq!((window.moves(), window.latest()), (terminal.moves(), terminal.latest()));
    }
}

#[test]
fn the_kill_is_slowed_then_scored_kept_and_followed_by_the_next_match() {
    let mut game = Game::watching_standard();
    game.write("++++++++++");
    game.until(|game| game.on_show().phase() == Phase::Aftermath);
    game.frames(100);
    assert_eq!(game.on_show().phase(), Phase::Aftermath);
    game.until(|game| game.shows("Blue wins"));
    assert_eq!(game.get::<Score>().wins, PerSide { left: 0, right: 1 });
    game.until(|game| game.on_show().setup().seed == 5);

    let mut game = game.restart(MAIN_MENU);
    game.click_in_menu("Recent matches");
    let rows = game.widgets().into_iter().filter(|(name, ..)| name.starts_with("Classic against classic, standard"));
    game.point_at(rows.map(|(_, rect, _)| rect.center()).max_by(|a, b| a.y.total_cmp(&b.y)).unwrap());
    game.click_here(MouseButton::Left);
    game.finish_jobs();
    assert!(game.place().0 == DUEL && game.on_show().setup().is_replay());
    assert_eq!(game.on_show().timeline().moves(), play_match(Arena::standard(), 4, default()).moves());
}

#[test]
fn a_finished_match_is_explained_rewound_and_taken_over() {
    let mut game = Game::watching_standard();
    game.play_out();
    let original = game.on_show().timeline().clone();
    game.click("Why did it fall?");
    assert!(!game.on_show().downfall().unwrap().moves.is_empty() && game.on_show().phase() == Phase::Past);
    game.press(Key::Escape);

    game.click_tool("Timeline");
    let middle = game.on_show().generation();
    assert!(middle.abs_diff(original.length() / 2) < 10);
    assert_eq!(game.on_show().shown(), &original.at(middle));
    game.click_tool("Take over Red");
    game.press(Key::Escape);
    game.play_out();
    let branch = game.on_show().timeline();
    assert_eq!(branch.moves_between(0..middle), original.moves_between(0..middle));
    assert!(!branch.moves_between(middle..u32::MAX).iter().any(|played| played.side == Side::Left && played.is_shot()));
    assert_eq!(branch.verdict(), Some(Verdict::Won(Side::Right)));
    assert_eq!(game.get::<Record>().against(Strategy::Classic), Results::default());
}

#[test]
fn a_saved_replay_opens_and_a_damaged_one_keeps_the_match() {
    let mut game = Game::new(DUEL);
    game.frames(400);
    game.write(" ");
    let (path, saved) = (game.home().join("match.json"), game.on_show().timeline().clone());
    game.chord("s");
    game.choose_path(&path);

    let damaged = game.home().join("damaged.json");
    fs::write(&damaged, &fs::read(&path).unwrap()[..300]).unwrap();
    game.drop_file(&damaged);
    assert!(game.notices().contains("cut short"));
    assert_eq!(game.on_show().shown(), saved.latest());

    game.go(MAIN_MENU);
    game.chord("o");
    game.choose_path(&path);
    game.until(|game| game.on_show().phase() == Phase::CutShort);
    assert_eq!(game.on_show().shown(), saved.latest());
}

#[test]
fn a_match_is_set_up_by_keyboard_alone() {
    let mut game = Game::new(MAIN_MENU);
    for label in ["More", "Set up a match", "Red, on the left", "Tactician", "Reef", "Start"] {
        game.tab_to(label);
        game.press(Key::Enter);
    }
    let MatchSetup { players, arena, .. } = game.on_show().setup();
    assert_eq!((game.place().0, &players.left, arena.name()), (DUEL, &PlayerKind::Ai(Strategy::Tactician), "reef"));
}

#[test]
fn a_step_flashes_for_what_it_reports_and_a_seek_for_nothing() {
    let mut game = Game::watching_standard();
    game.until(|game| game.on_show().timeline().moves().len() == 1);
    assert_eq!(game.count::<With<Flash>>(), 2);
    game.write(" ");
    game.until(|game| game.count::<With<Flash>>() == 0);
    let shot_at = game.on_show().timeline().moves()[0].generation;
    for generation in [shot_at, shot_at + 1, shot_at] {
        game.trigger(MatchCommand::Seek(generation));
        assert_eq!(game.count::<With<Flash>>(), 0);
    }
    game.write("n");
    assert_eq!(game.count::<With<Flash>>(), 2);
}

#[test]
fn a_kill_that_is_watched_again_counts_once() {
    let mut game = Game::watching_standard();
    game.play_out();
    game.trigger(MatchCommand::Seek(1700));
    game.until(|game| game.on_show().phase() == Phase::Over);
    assert_eq!(game.get::<Score>().wins, PerSide { left: 0, right: 1 });
    assert_eq!(Game::files_in(&game.close().path().join("matches")).len(), 1);
}
