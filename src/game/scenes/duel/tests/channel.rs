//! Watch, and the instant replay of a kill.

use super::*;
use crate::{
    duel::drama::is_exploding,
    game::scenes::duel::{channel::KnockoutMatch, matches::MainMatch, progress::Picks},
};

impl Game {
    fn tune_in(&mut self) {
        self.click("Watch");
        self.wait_for_introduction();
    }

    /// The search runs on another thread, so this waits without running many frames.
    fn wait_for_introduction(&mut self) {
        self.until(|game| {
            std::thread::sleep(std::time::Duration::from_millis(2));
            game.shows("Just watch")
        });
        self.frames(2);
    }

    fn winner(&self) -> Side {
        self.on_show().timeline().verdict().unwrap().winner().unwrap()
    }

    /// Runs a match at the speed that it starts with, from shortly before its kill to the start of the replay.
    fn at_an_instant_replay() -> Self {
        let mut game = Game::new(MAIN_MENU);
        let whole = play_match(Arena::fleet(), 4, PerSide::default());
        let mut nearly = whole.clone();
        nearly.cut_at(whole.length() - 20);
        game.app.world_mut().spawn((MainMatch, MatchBundle::at_end_of(nearly, MatchSetup::watching(4))));
        game.until(|game| game.on_show().instant_replay().is_some());
        game
    }
}

#[test]
fn watch_introduces_two_reactive_ais_and_something_explodes_within_ten_seconds() {
    for seed in 50..60 {
        let mut game = Game::start(MAIN_MENU, seed, home_with(&[]));
        game.set_frame_rate(20.0);
        game.tune_in();
        let (began, setup) = (game.get::<Time<Real>>().elapsed_secs(), game.on_show().setup().clone());
        for side in Side::BOTH {
            let PlayerKind::Ai(ai) = setup.players[side] else { panic!("only AIs play") };
            let brings = |ship: &Piece| format!("{} brings the {}", capitalised(ai.name()), ship.name());
            assert!(!ai.searches() && game.shows(ai.about(&setup.arena)));
            assert!(setup.arena.fleet_of(side).iter().all(|ship| game.shows(&brings(ship))));
        }
        assert_eq!(game.on_show().generation(), 0);
        game.until(|game| is_exploding(game.on_show().position()));
        // This leaves a second for finding the match, which the game's own clock does not measure here.
        assert!(game.get::<Time<Real>>().elapsed_secs() - began < 9.0, "seed {seed}");
    }
}

#[test]
fn left_alone_it_crowns_a_champion_and_begins_again() {
    let mut game = Game::new(MAIN_MENU);
    game.set_frame_rate(5.0);
    game.tune_in();
    game.write("++++++++");
    let (mut beaten, mut arenas) = (Vec::new(), Vec::new());
    for number in 0..7 {
        assert_eq!(game.shows("The bracket"), number > 0);
        game.until(|game| game.shows("Watch again"));
        let (setup, winner) = (game.on_show().setup().clone(), game.winner());
        assert!(Side::BOTH.iter().all(|&side| !beaten.contains(&setup.players[side])));
        assert_eq!(game.shows(&format!("{} is the champion", game.on_show().name(winner))), number == 6);
        beaten.push(setup.players[winner.enemy()].clone());
        arenas.push(setup.arena.name().to_owned());
        game.wait_for_introduction();
    }
    assert!(arenas.array_windows().all(|[before, after]| before != after) && game.shows("QUARTER-FINAL 1"));
    assert_eq!(*game.get::<Picks>(), Picks::default());
}

#[test]
fn a_pick_counts_once_and_is_kept() {
    let home = home_with(&[("picks.json", include_str!("../../../../../tests/samples/picks-v1.json"))]);
    let (mut game, mut right) = (Game::start(MAIN_MENU, 2, home), 4);
    game.tune_in();
    for (all, side) in (8..).zip([Side::Left, Side::Right, Side::Left]) {
        assert!(game.shows(&format!("{right} right out of {}", all - 1)));
        game.click(&format!("Pick {} to win", game.on_show().name(side)));
        game.play_out();
        game.click("Watch again");
        game.play_out();
        right += u32::from(game.winner() == side);
        assert_eq!(game.shows("You called it"), game.winner() == side);
        assert!(game.shows(&format!("{right} right out of {all}")));
        game.wait_for_introduction();
    }
    assert_eq!(*game.restart(MAIN_MENU).get::<Picks>(), Picks { right, wrong: 10 - right });
}

#[test]
fn watch_goes_on_with_its_match_and_one_that_is_taken_over_leaves_the_knockout() {
    let mut game = Game::new(MAIN_MENU);
    game.tune_in();
    game.click(&format!("Pick {} to win", game.on_show().name(Side::Right)));
    game.frames(60);
    let (first, players) = (game.on_show().entity, game.on_show().setup().players.clone());
    assert!(game.on_show().generation() > 45, "the opening is a lull, and is hurried");
    game.go(MAIN_MENU);
    game.click("Watch");
    assert!(game.on_show().entity == first && !game.shows("Just watch"));

    game.click_tool("Take over Red");
    game.press(Key::Escape);
    game.play_out();
    assert_eq!((game.count::<With<KnockoutMatch>>(), game.get::<Picks>()), (0, &Picks::default()));
    game.go(MAIN_MENU);
    game.tune_in();
    assert_eq!(game.on_show().setup().players, players);
}

#[test]
fn the_instant_replay_keeps_the_fatal_ship_in_a_close_view_and_then_gives_the_result() {
    let mut game = Game::at_an_instant_replay();
    let (shot, played) =
        (game.on_show().instant_replay().unwrap().fatal_shot.unwrap(), game.on_show().timeline().clone());
    game.frames(1);
    assert!(game.on_show().generation() < shot.generation + 5 && !game.shows("Rematch"));
    assert!(game.shows(&format!("{} ship makes the kill", shot.action.card().name())));
    let mut frames = 0;
    game.until(|game| {
        frames += 1;
        let (view, position) = (game.get::<View>(), game.on_show().position());
        if let Some(ship) = position.flights().find(|flight| flight.launch == shot).filter(|_| frames > 45) {
            assert!(view.visible().encloses(ship.body) && view.visible().width < 120);
        }
        game.shows("Rematch")
    });
    assert!((4 * 60..8 * 60).contains(&frames) && game.on_show().timeline().latest() == played.latest());
    assert!(game.shows(&format!("{} ship led to the kill", shot.action.card().name())));
    assert_eq!(game.get::<Score>().wins[game.winner()], 1);
    game.until(|game| game.on_show().setup().seed != 4);
}

#[test]
fn a_click_or_escape_skips_the_instant_replay() {
    let skips: [fn(&mut Game); 2] = [|game| game.click_cell(80, 45), |game| game.press(Key::Escape)];
    for skip in skips {
        let mut game = Game::at_an_instant_replay();
        game.frames(2);
        skip(&mut game);
        assert!(game.shows("Rematch") && game.place().1 == Overlay::None);
    }
}

#[test]
fn space_holds_the_introduction_and_enter_starts_the_match_running() {
    let mut game = Game::new(MAIN_MENU);
    game.tune_in();
    game.write(" ");
    game.frames(600);
    assert!(game.shows("Just watch") && game.shows("Paused"));
    game.press(Key::Enter);
    game.frames(30);
    assert!(!game.shows("Just watch") && game.on_show().generation() > 10);
}
