//! How much of the window the board has, what else is on show, and the words on the board.

use super::*;
use crate::{
    duel::{DuelState, Timeline, reflex_block},
    game::scenes::duel::matches::MainMatch,
    pieces::Duty,
};

impl Game {
    fn boards_share(&mut self) -> f32 {
        self.frames(12);
        let board = self.get::<View>().screen_rect(self.on_show().setup().arena.board());
        assert!(self.get::<View>().stage().contains_rect(board));
        board.area() / self.context().viewport_rect().area()
    }

    fn controls(&mut self) -> usize {
        self.widgets().iter().filter(|(.., is_control)| *is_control).count()
    }

    fn has_tools_up(&mut self) -> bool {
        self.frames(12);
        self.shows("Timeline")
    }
}

#[test]
fn the_board_has_three_quarters_of_the_window_when_watching_and_two_thirds_when_playing() {
    let mut game = Game::new(MAIN_MENU);
    for (width, height) in [(1280.0, 720.0), (1920.0, 1080.0), (1366.0, 768.0), (3840.0, 2160.0)] {
        game.resize(width, height, 1.0);
        for arena in Arena::all() {
            game.begin(watching(arena, 1));
            assert!(game.boards_share() >= 0.75 && game.controls() == 2, "{} at {width}", arena.name());
            for right in [PlayerKind::Ai(default()), PlayerKind::Person] {
                game.begin(MatchSetup::new(arena, PerSide { left: PlayerKind::Person, right }, 1));
                assert!(game.boards_share() >= 0.65, "{} at {width}", arena.name());
            }
        }
        game.trigger(StartMatch::Lesson);
        assert!(game.boards_share() >= 0.65 && game.controls() <= 11, "the lesson at {width}");
    }
}

#[test]
fn the_tools_come_up_on_pause_on_t_and_for_the_pointer_but_not_for_a_piece_in_hand() {
    let mut game = Game::new(DUEL);
    assert!(!game.has_tools_up());
    for key in [" ", "t"] {
        for is_up in [true, false] {
            game.write(key);
            assert_eq!(game.has_tools_up(), is_up);
        }
    }
    for (y, is_up) in [(650.0, false), (710.0, true), (650.0, true), (400.0, false)] {
        game.move_pointer(Vec2::new(640.0, y));
        assert_eq!(game.has_tools_up(), is_up, "at {y}");
    }
    game.begin(MatchSetup::new(
        &ready_arsenal(),
        PerSide { left: PlayerKind::Person, right: PlayerKind::Ai(default()) },
        1,
    ));
    game.write("1");
    game.move_pointer(Vec2::new(640.0, 710.0));
    assert!(!game.has_tools_up() && game.shows("Held"));
}

#[test]
fn the_speed_keys_say_what_they_did_under_the_menu_too() {
    let mut game = Game::new(DUEL);
    game.write("+");
    assert!(game.shows("Speed: 60 gen/s"));
    game.frames(120);
    assert!(!game.shows("Speed:"));
    game.press(Key::Escape);
    game.write("--");
    assert!(game.shows("Speed: 15 gen/s") && game.get::<Clock>().rate() == 15.0);
}

#[test]
fn the_clock_counts_real_seconds_down() {
    let mut game = Game::new(MAIN_MENU);
    game.begin(MatchSetup::against(Strategy::Rookie, Arena::fleet(), 1));
    assert!(game.shows("Clock: 4:27"));
    game.frames(10 * 60);
    assert!(game.shows("Clock: 4:17"));
}

#[test]
fn a_ships_name_and_the_blocks_that_it_costs_are_written_where_it_is() {
    let mut game = Game::new(MAIN_MENU);
    let mut timeline = Timeline::new(DuelState::new(Arena::fleet().dealt(1), 1));
    let ship =
        timeline.latest().position().ships(Side::Left).max_by_key(|ship| ship.spec().duty == Duty::Drain).unwrap();
    while timeline.length() < 600 {
        let (duel, shot) = (timeline.latest(), Move::Fire(Shot { ship, row: 70, flipped: false }));
        let right = reflex_block(duel.position(), Side::Right, &mut duel.player_stream(Side::Right));
        timeline.play(PerSide { left: (timeline.length() == 60).then_some(shot), right }).unwrap();
    }
    let blocks: Vec<_> = timeline.moves().iter().copied().filter(|played| played.is_block()).take(2).collect();
    game.app.world_mut().spawn((MainMatch, MatchBundle::at_end_of(timeline, MatchSetup::watching(1))));
    game.frames(2);
    game.write(" ");
    let launch = game.on_show().timeline().moves()[0];
    for (played, words) in
        [(launch, capitalised(ship.name())), (blocks[0], "-1 block".into()), (blocks[1], "-2 blocks".into())]
    {
        game.trigger(MatchCommand::Seek(played.generation + 1));
        game.frames(10);
        let (_, label, _) = game.widgets().into_iter().find(|(label, ..)| *label == words).expect(&words);
        assert!(game.get::<View>().screen_rect(played.bounds.grown(16)).intersects(label), "{words}");
    }
}

#[test]
fn set_up_shows_the_opponents_from_the_weakest_up() {
    let mut game = Game::new(MAIN_MENU);
    game.click_in_menu("Set up a match");
    let cards = Strategy::BY_STRENGTH.map(|ai| game.control(&capitalised(ai.name())));
    assert!(cards.is_sorted_by_key(|card| (card.top() as i32, card.left() as i32)));
    for label in ["Hunter", "Strait", "Start", "Start"] {
        game.click(label);
    }
    let setup = game.on_show().setup();
    assert_eq!((setup.person_and_ai(), setup.arena.name()), (Some((Side::Left, Strategy::Hunter)), "strait"));
}
