use std::fs;

use bevy::{input::keyboard::Key, prelude::*};

use super::{
    bout::{Bout, Lineup, Occasion, Phase, Player},
    commands::DuelCommand,
    foresight::Foresight,
    orders::Orders,
    players::Controller,
    scores::{Record, Results, Score},
};
use crate::{
    duel::{Arena, Move, PerSide, Prospect, Shot, Side, Strategy, Verdict, play_match},
    game::{
        action::Action,
        clock::Clock,
        scene::{Overlay, Scene},
        tests::Game,
    },
    life::Cell,
};

impl Game {
    fn bout(&self) -> &Bout {
        self.get()
    }

    fn begin(&mut self, lineup: Lineup) {
        self.send(DuelCommand::Start(lineup));
        self.frames(3);
    }

    fn play_out(&mut self) {
        self.write("++++++++++");
        self.until(|game| game.bout().phase() == Phase::Over);
        self.finish_jobs();
    }

    fn with_orders<T>(&mut self, read: impl Fn(&Orders) -> T) -> T {
        let mut controllers = self.app.world_mut().query::<&Controller>();
        controllers.iter(self.app.world()).find_map(Controller::orders).map(read).unwrap()
    }

    /// Points at a row, and reads what the forecast shows.
    fn forecast_on(&mut self, row: i32) -> (Prospect, f32) {
        self.hover(80, row);
        self.frames(2);
        let forecast = &self.app.world_mut().query::<&Foresight>().single(self.app.world()).unwrap().forecast;
        (forecast.prospect, forecast.gain)
    }
}

#[test]
fn a_seed_gives_the_terminals_match_at_any_speed_and_frame_rate() {
    for (arena, left, frame_rate, faster) in [
        ("standard", Strategy::Classic, 5.0, "+"),
        ("standard", Strategy::Classic, 144.0, "++++++"),
        ("reef", Strategy::Tactician, 30.0, "++++"),
        ("trident", Strategy::Master, 60.0, "++++++++++"),
    ] {
        let (arena, ais) = (Arena::named(arena).unwrap(), PerSide { left, right: Strategy::Classic });
        let mut game = Game::new(Scene::Title);
        game.begin(Lineup { players: PerSide::from_fn(|side| Player::Ai(ais[side])), arena, seed: 4 });
        game.set_frame_rate(frame_rate);
        game.write(faster);
        game.until(|game| game.bout().phase() == Phase::Over);
        let (window, terminal) = (game.bout().timeline(), play_match(arena, 4, ais));
        assert_eq!((window.moves(), window.latest()), (terminal.moves(), terminal.latest()));
    }
}

#[test]
fn the_kill_is_slowed_then_scored_kept_and_followed_by_the_next_match() {
    let mut game = Game::start(Scene::Duel, 4, tempfile::tempdir().unwrap());
    game.write("++++++++++");
    game.until(|game| game.bout().phase() == Phase::Aftermath);
    game.frames(100);
    assert_eq!(game.bout().phase(), Phase::Aftermath);
    game.until(|game| game.shows("Blue wins"));
    assert_eq!(game.get::<Score>().wins, PerSide { left: 0, right: 1 });
    game.until(|game| game.bout().lineup().seed == 5);

    let mut game = game.restart(Scene::Title);
    game.click("Recent matches");
    game.click("Classic against classic, standard");
    game.finish_jobs();
    assert_eq!((game.place().0, game.bout().occasion(), game.bout().lineup().seed), (Scene::Duel, Occasion::Replay, 4));
}

#[test]
fn a_person_who_follows_the_forecast_beats_classic() {
    const MATCHES: u32 = 7;
    let mut game = Game::new(Scene::Title);
    game.click("Settings");
    game.click("Pause when my ship is ready");
    for seed in 0..MATCHES {
        game.begin(Lineup::against(Player::Ai(Strategy::Classic), 900 + u64::from(seed)));
        game.write("++++++++++");
        loop {
            game.until(|game| game.get::<Clock>().is_paused() || game.bout().timeline().verdict().is_some());
            if game.bout().timeline().verdict().is_some() {
                break;
            }
            let rows = (5..=84).step_by(6).chain(41..=48).map(|row| (row, game.forecast_on(row).1));
            let (best, _) = rows.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
            game.hover(80, best);
            game.button(MouseButton::Left, bevy::input::ButtonState::Pressed);
            game.button(MouseButton::Left, bevy::input::ButtonState::Released);
            game.frames(2);
        }
        game.frames(2);
    }
    let Results { wins, losses, draws } = game.restart(Scene::Title).get::<Record>().against(Strategy::Classic);
    assert!(wins + losses + draws == MATCHES && wins > MATCHES / 2, "won {wins} and lost {losses}");
}

#[test]
fn two_people_share_the_keyboard_under_the_referee() {
    let mut game = Game::new(Scene::Title);
    game.click("Set up a match");
    let right_person =
        game.widgets().into_iter().filter(|(name, ..)| name == "Person").map(|(_, rect, _)| rect.center());
    game.point_at(right_person.max_by(|a, b| a.y.total_cmp(&b.y)).unwrap());
    game.click_here(MouseButton::Left);
    game.click("Start");
    game.write("wwade");
    game.write("kkkkkkkkkkj");
    game.until(|game| game.bout().timeline().moves().len() == 3);
    let moves = |side| {
        game.bout()
            .timeline()
            .moves()
            .iter()
            .filter(|played| played.side == side)
            .map(|played| played.action)
            .collect::<Vec<_>>()
    };
    assert_eq!(moves(Side::Left), [Move::Block(Cell::new(40, 42)), Move::Fire(Shot { row: 42, flipped: true })]);
    assert_eq!(moves(Side::Right), [Move::Fire(Shot { row: 54, flipped: false })]);
}

#[test]
fn a_refused_move_says_why_and_an_armed_shot_can_be_cancelled() {
    let mut game = Game::new(Scene::Title);
    game.begin(Lineup::against(Player::Ai(Strategy::Rookie), 1));
    game.write(" ");
    game.click_cell(9, 44);
    assert_eq!(
        game.with_orders(|orders| orders.complaint.as_ref().unwrap().text.clone()),
        "A block cannot cover a core."
    );
    game.click_cell(80, 20);
    assert_eq!(game.with_orders(|orders| orders.armed), Some(Shot { row: 20, flipped: false }));
    game.press(Key::Escape);
    assert_eq!((game.with_orders(|orders| orders.armed), game.place().1), (None, Overlay::None));
}

#[test]
fn the_lesson_is_won_within_two_minutes_of_game_time_and_comes_only_once() {
    let mut game = Game::new(Scene::Title);
    game.set_frame_rate(10.0);
    game.click("Play");
    game.hover(80, 15);
    game.click_here(MouseButton::Right);
    game.click_here(MouseButton::Left);
    game.until(|game| game.shows("STEP 5"));
    game.click_cell(40, 20);
    game.until(|game| game.shows("STEP 6"));
    let row = (30..60).find(|&row| game.forecast_on(row).0 == Prospect::CoreHit).unwrap();
    game.click_cell(80, row);
    game.until(|game| game.shows("You win"));
    assert!(game.get::<Time>().elapsed_secs() < 60.0);

    let mut game = game.restart(Scene::Title);
    game.click("Play");
    assert_eq!(game.bout().lineup().players.right, Player::Ai(Strategy::Classic));
}

#[test]
fn the_lesson_can_be_skipped() {
    let mut game = Game::new(Scene::Title);
    game.click("Play");
    game.click("Skip the lesson");
    assert_eq!((game.bout().occasion(), game.get::<Record>().has_had_lesson()), (Occasion::Match, true));
}

#[test]
fn a_finished_match_is_explained_rewound_and_taken_over() {
    let mut game = Game::start(Scene::Duel, 4, tempfile::tempdir().unwrap());
    game.play_out();
    let original = game.bout().timeline().clone();
    game.click("Why did it fall?");
    assert!(!game.bout().ancestry().unwrap().culprits.is_empty() && game.bout().phase() == Phase::Past);
    game.press(Key::Escape);

    game.click("Timeline");
    let middle = game.bout().generation();
    assert!(middle.abs_diff(original.length() / 2) < 10);
    assert_eq!(game.bout().shown(), &original.at(middle));
    game.click("Take over Red");
    game.play_out();
    let branch = game.bout().timeline();
    assert_eq!(branch.moves_between(0..middle), original.moves_between(0..middle));
    assert!(!branch.moves_between(middle..u32::MAX).iter().any(|played| played.side == Side::Left && played.is_shot()));
    assert_eq!(branch.verdict(), Some(Verdict::Won(Side::Right)));
    assert_eq!(game.get::<Record>().against(Strategy::Classic), Results::default());

    let generation = game.bout().generation();
    game.click("Open in Life");
    assert_eq!(game.place().0, Scene::Life);
    game.act(Action::Go(Scene::Duel));
    assert_eq!(game.bout().generation(), generation);
}

#[test]
fn a_saved_replay_opens_and_a_damaged_one_keeps_the_match() {
    let mut game = Game::new(Scene::Duel);
    game.frames(400);
    game.write(" ");
    let (path, saved) = (game.home().join("match.json"), game.bout().timeline().clone());
    game.chord("s");
    game.choose_path(&path);

    let damaged = game.home().join("damaged.json");
    fs::write(&damaged, &fs::read(&path).unwrap()[..300]).unwrap();
    game.drop_file(&damaged);
    assert!(game.notices().contains("cut short"));
    assert_eq!(game.bout().shown(), saved.latest());

    game.act(Action::Go(Scene::Ant));
    game.chord("o");
    game.choose_path(&path);
    game.until(|game| game.bout().phase() == Phase::Unfinished);
    assert_eq!(game.bout().shown(), saved.latest());
}

#[test]
fn a_version_1_record_opens() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("record.json"), include_str!("../../../tests/samples/record-v1.json")).unwrap();
    let game = Game::start(Scene::Title, 1, home);
    assert_eq!(game.get::<Record>().against(Strategy::Classic), Results { wins: 3, losses: 2, draws: 1 });
}

#[test]
fn a_match_is_set_up_by_keyboard_alone() {
    let mut game = Game::new(Scene::Title);
    for label in ["Set up a match", "Tactician", "Reef", "Start"] {
        game.tab_to(label);
        game.press(Key::Enter);
    }
    let Lineup { players, arena, .. } = game.bout().lineup();
    assert_eq!((game.place().0, players.left, arena.name()), (Scene::Duel, Player::Ai(Strategy::Tactician), "reef"));
}
