//! Cards, the hold, forecasts and two people.

use super::*;
use crate::game::shell::prelude::*;

/// Against rookie, at a generation in which every card can be played and nothing is in flight.
fn ready_to_play() -> Game {
    let mut game = Game::new(MAIN_MENU);
    game.begin(quiet_setup(PlayerKind::Ai(Strategy::Rookie)));
    game
}

/// Arsenal with full pools.
fn quiet_setup(right: PlayerKind) -> MatchSetup {
    MatchSetup::new(&ready_arsenal(), PerSide { left: PlayerKind::Person, right }, 3)
}

fn two_people() -> Game {
    let mut game = Game::new(MAIN_MENU);
    game.begin(quiet_setup(PlayerKind::Person));
    game
}

#[test]
fn a_card_holds_the_match_and_the_ship_leaves_in_the_generation_that_was_forecast() {
    for (card, key, ship) in [
        ("Light ship", "1", Piece::light()),
        ("Middle ship", "2", Piece::built_in("middle")),
        ("Heavy ship", "3", Piece::built_in("heavy")),
    ] {
        for by_key in [false, true] {
            let mut game = ready_to_play();
            if by_key {
                game.write(key)
            } else {
                game.click(card)
            }
            let held_at = game.on_show().generation();
            game.hover(80, 20);
            game.frames(120);
            assert!(game.shows("Held") && game.on_show().generation() == held_at);
            let left = 12 - game.on_show().position().price(Side::Left, ship);
            assert!(game.shows(&format!("Leaves {left} for defence")));

            game.click_here(MouseButton::Left);
            game.frames(30);
            let shot = game.on_show().timeline().moves()[0];
            assert_eq!((shot.generation, shot.action), (held_at, Move::Fire(Shot { ship, row: 20, flipped: false })));
            assert!(!game.shows("Held") && game.on_show().generation() > held_at + 3);
        }
    }
}

#[test]
fn every_way_of_putting_a_piece_back_lets_the_match_go_on_and_plays_nothing() {
    let ways: [fn(&mut Game); 5] = [
        |game| game.press(Key::Escape),
        |game| game.write("2"),
        |game| game.write(" "),
        |game| game.click("Put back"),
        |game| game.click("Run"),
    ];
    for put_back in ways {
        let mut game = ready_to_play();
        game.write("2");
        let held_at = game.on_show().generation();
        put_back(&mut game);
        game.frames(30);
        assert!(game.on_show().generation() > held_at + 3 && game.place().1 == Overlay::None);
        assert_eq!(game.moves_of(Side::Left), []);
    }
}

#[test]
fn a_paused_match_stays_paused_when_the_piece_is_put_back() {
    let mut game = ready_to_play();
    for keys in [" ", "1", "1"] {
        game.write(keys);
    }
    assert!(game.get::<Clock>().is_paused() && !game.shows("Held"));
}

#[test]
fn a_ship_that_is_too_dear_is_waited_for_and_then_holds_the_match_at_any_speed() {
    let mut game = Game::new(MAIN_MENU);
    game.begin(in_arsenal(Strategy::Hoarder, 1));
    game.write("3");
    game.click_cell(80, 20);
    assert!(game.shows("not enough energy") && game.shows("Needs 1 more energy"));
    game.write("++++++++++");
    game.until(|game| game.shows("Held"));
    let ready_at = game.on_show().timeline().at(0).position().supplies(Side::Left).ship_ready_at;
    assert_eq!((game.on_show().generation(), game.moves_of(Side::Left)), (ready_at.max(24), vec![]));
}

#[test]
fn looking_at_a_card_that_is_too_dear_keeps_the_hold_and_so_does_a_step() {
    let mut setup = quiet_setup(PlayerKind::Ai(Strategy::Rookie));
    setup.arena = setup.arena.edited(|spec| spec.left.supplies.stock = Some([4, 12]));
    let mut game = Game::new(MAIN_MENU);
    game.begin(setup);
    game.write("1");
    let held_at = game.on_show().generation();
    game.write("3");
    game.write("n");
    game.frames(60);
    assert!(game.shows("Held") && game.on_show().generation() == held_at + 1);
    game.write(" ");
    game.until(|game| game.shows("Held"));
    assert_eq!(game.on_show().position().energy(Side::Left), Some(7));
}

#[test]
fn a_click_plays_the_piece_in_hand_wherever_it_falls() {
    let mut game = ready_to_play();
    game.click_cell(20, 30);
    assert!(game.shows("Held") && game.moves_of(Side::Left).is_empty(), "an empty hand only picks a ship up");
    game.click_cell(20, 30);
    game.frames(10);
    game.write("e");
    game.click_cell(120, 60);
    game.frames(10);
    assert_eq!(game.moves_of(Side::Left), [Move::Fire(Shot::light(30)), Move::Block(Cell::new(40, 60))]);
}

#[test]
fn a_click_keeps_the_row_that_the_keys_have_aimed() {
    let mut game = ready_to_play();
    game.hover(80, 30);
    game.write("1");
    game.write("ww");
    game.click_here(MouseButton::Left);
    game.frames(10);
    assert_eq!(game.moves_of(Side::Left), [Move::Fire(Shot::light(28))]);
}

#[test]
fn the_arrows_aim_and_enter_fires_only_while_the_match_is_held() {
    let mut game = ready_to_play();
    let view = game.get::<View>().visible();
    game.write("1");
    [Key::ArrowUp, Key::ArrowUp, Key::ArrowUp, Key::ArrowDown, Key::Enter].into_iter().for_each(|key| game.press(key));
    game.frames(10);
    assert_eq!((game.moves_of(Side::Left), game.get::<View>().visible()), (vec![Move::Fire(Shot::light(42))], view));
    [Key::ArrowUp, Key::Enter].into_iter().for_each(|key| game.press(key));
    assert!(game.get::<Clock>().is_paused() && game.get::<View>().visible() != view);
}

#[test]
fn the_forecast_is_in_words_and_the_strip_agrees_with_it_on_every_row() {
    let mut game = ready_to_play();
    game.write("1");
    game.settle_forecasts();
    assert!(game.shows("Costs Blue 1 energy"));
    game.write("3");
    for row in (5..=84).step_by(9) {
        game.hover(80, row);
        game.settle_forecasts();
        let forecasts = game.app.world_mut().query::<&Forecasts>().single(game.app.world()).unwrap();
        let (aimed, strip) = (&forecasts.aimed.get().unwrap().1.forecast, forecasts.strip.get().unwrap().1);
        assert_eq!((strip.len(), &strip[row as usize - 5]), (80, &(row, aimed.clone())));
    }
    assert!(game.shows("drains them"));
    game.click_tool("Options");
    game.click("Rate every row for my ship");
    assert!(!game.shows("drains them"));
}

#[test]
fn taking_over_starts_with_the_match_held() {
    let mut game = Game::new(MAIN_MENU);
    game.begin(watching(Arena::arsenal(), 1));
    game.write("t");
    game.until(|game| game.on_show().generation() > 70);
    game.until(|game| game.on_show().position().reload_progress(Side::Right) < 0.2);
    game.click("Take over Blue");
    let taken_at = game.on_show().generation();
    game.frames(60);
    assert!(game.shows("Held") && game.shows("Not yet") && game.on_show().generation() == taken_at);
    game.write(" ");
    game.until(|game| game.shows("Held"));
    let held_at = game.on_show().generation();
    game.frames(60);
    game.click_cell(80, 84);
    game.frames(10);
    let shot = game.on_show().timeline().moves().iter().rfind(|played| played.side == Side::Right).unwrap();
    assert_eq!((shot.generation, shot.action), (held_at, Move::Fire(Shot::light(84))));
}

#[test]
fn in_real_time_nothing_holds_the_match() {
    let mut game = ready_to_play();
    game.click_tool("Options");
    game.click("Keep full speed while I aim");
    game.press(Key::Escape);
    game.write("2");
    let picked_at = game.on_show().generation();
    game.frames(60);
    assert!(!game.shows("Held") && game.on_show().generation() >= picked_at + 14);
}

#[test]
fn two_people_share_the_keyboard_in_real_time_and_each_mark_says_whose_it_is() {
    let mut game = two_people();
    game.write("3wwad");
    game.write("8kkkkkkkkkkkkkkkkkkkkj");
    game.frames(60);
    game.write(" ");
    game.settle_forecasts();
    assert_eq!(
        game.moves_of(Side::Left),
        [Move::Fire(Shot { ship: Piece::built_in("heavy"), row: 42, flipped: true })]
    );
    assert_eq!(
        game.moves_of(Side::Right),
        [Move::Fire(Shot { ship: Piece::built_in("middle"), row: 64, flipped: false })]
    );
    for mark in ["RED'S HEAVY SHIP", "BLUE'S MIDDLE SHIP", "Red has energy", "Blue has energy"] {
        assert!(game.shows(mark), "{mark}");
    }
    let mut place_of = |text| game.widgets().into_iter().find(|(label, ..)| label.starts_with(text)).unwrap().1;
    assert!(place_of("RED'S").right() < place_of("BLUE'S").left());
    assert!(game.shows("Will cost Blue") || game.shows("hit Blue's"));

    // Blue's block starts at the place that stops the heavy ship.
    game.write("uu ");
    game.until(|game| game.on_show().generation() > 170);
    assert_eq!(game.moves_of(Side::Right)[1..], [Arena::standard().base(Side::Right).block_at(40, 38)]);
    assert!(!game.on_show().position().board().any_in(Arena::standard().base(Side::Right).band(14..=80)));
}

#[test]
fn a_block_snaps_to_the_shield_from_near_by_and_is_free_elsewhere() {
    let mut game = two_people();
    game.write("3d");
    game.frames(20);
    game.write(" u");
    for (depth, row, expected) in
        [(40, 44, (40, 47)), (33, 50, (40, 47)), (90, 45, (40, 47)), (40, 55, (40, 55)), (20, 47, (20, 47))]
    {
        game.hover(Arena::standard().base(Side::Right).column(depth), row);
        game.frames(3);
        let mut hands = game.app.world_mut().query::<(&Seat, &PlayerHand)>();
        let (_, hand) = hands.iter(game.app.world()).find(|(plays, _)| plays.0 == Side::Right).unwrap();
        assert_eq!(
            hand.aimed(game.on_show().position(), Side::Right),
            Some(Arena::standard().base(Side::Right).block_at(expected.0, expected.1))
        );
    }
}

#[test]
fn a_shot_at_a_pad_under_still_debris_is_refused_or_given_up() {
    for right in [PlayerKind::Ai(Strategy::Rookie), PlayerKind::Person] {
        let mut setup = quiet_setup(right);
        setup.arena = setup
            .arena
            .edited(|spec| spec.terrain = crate::json::read(r#"[{"rle": "2o$2o!", "at": [46, 44]}]"#).unwrap());
        let mut game = Game::new(MAIN_MENU);
        game.begin(setup);
        game.write("1");
        game.write("d");
        game.until(|game| game.shows("launch pad is not clear."));
        game.frames(200);
        assert!(game.on_show().generation() < 120 && !game.shows("Armed") && game.moves_of(Side::Left).is_empty());
    }
}

#[test]
fn a_refused_block_says_why_and_stays_in_hand() {
    let mut game = ready_to_play();
    game.write("e");
    game.click_cell(9, 44);
    assert!(game.shows("A block cannot cover a core.") && game.shows("Held"));
}

#[test]
fn where_ships_are_dealt_the_first_card_is_the_dealt_one() {
    let mut game = Game::new(MAIN_MENU);
    game.click_in_menu("Settings");
    game.click("Pause when my ship is ready");
    game.begin(MatchSetup::new(
        Arena::standard(),
        PerSide { left: PlayerKind::Person, right: PlayerKind::Ai(Strategy::Classic) },
        7,
    ));
    for row in [20, 70] {
        game.until(|game| game.shows("Held"));
        assert_eq!(game.on_show().generation(), game.on_show().position().supplies(Side::Left).ship_ready_at);
        game.click_cell(80, row);
    }
    game.frames(10);
    assert_eq!(game.moves_of(Side::Left), [20, 70].map(|row| Move::Fire(Shot::light(row))));
    assert!(game.shows("Light ship") && !game.shows("Heavy ship"));
}

#[test]
fn a_note_stands_in_for_the_strip_until_that_is_worked_out() {
    let mut game = ready_to_play();
    game.tap(Key::Character("1".into()));
    game.until(|game| game.shows("Rating every row") || game.shows("The strip's key"));
    assert!(!game.shows("The strip's key"));
    game.settle_forecasts();
    assert!(game.shows("The strip's key") && !game.shows("Rating every row"));
}

#[test]
fn the_strips_key_hides_no_core_at_any_size() {
    let mut game = ready_to_play();
    game.write("1");
    game.settle_forecasts();
    for (width, height) in [(960.0, 540.0), (1280.0, 720.0), (1024.0, 768.0), (2560.0, 1440.0)] {
        for percent in [100, 130] {
            game.app.world_mut().resource_mut::<Settings>().interface_scale = percent;
            game.resize(width, height, 1.0);
            game.frames(5);
            let (_, key, _) = game.widgets().into_iter().find(|(label, ..)| label == "The strip's key").unwrap();
            for (core, _) in Side::BOTH.into_iter().flat_map(|side| game.on_show().position().cores(side)) {
                assert!(!key.intersects(game.get::<View>().screen_rect(core)), "{width}x{height} at {percent}%");
            }
        }
    }
}

#[test]
fn the_result_of_practice_says_so_and_space_on_it_starts_nothing() {
    let mut game = Game::new(MAIN_MENU);
    game.begin(MatchSetup::against(Strategy::Classic, Arena::fleet(), 7));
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
