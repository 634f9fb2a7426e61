//! Playing in the fleet arena.

use super::*;
use crate::{
    duel::Deed,
    game::scenes::duel::{
        matches::{Orders, Story},
        progress::OwnFleet,
    },
};

const FLEET: [&str; 6] = ["pushalong", "turtle", "schick", "heavy", "x66", "coe"];

/// A person with full energy, against a side that fires only when the test says so.
fn against_a_puppet() -> Game {
    let arena = Arena::fleet()
        .edited(|spec| (spec.left.supplies.stock, spec.left.supplies.first_reload) = (Some([16; 2]), [0; 2]));
    let with_fleet = |arena: Arena, side| arena.with_fleet(side, FLEET.map(str::to_owned).to_vec()).unwrap();
    let players = PerSide { left: PlayerKind::Person, right: PlayerKind::Trainer };
    let mut game = Game::new(MAIN_MENU);
    game.begin(MatchSetup::new(&Side::BOTH.into_iter().fold(arena, with_fleet), players, 3));
    game
}

impl Game {
    /// Has the puppet fire the first ship of its fleet, and returns that.
    fn attack(&mut self, row: i64) -> Piece {
        let ship = self.on_show().position().ships(Side::Right).nth(1).unwrap();
        let mut seats = self.app.world_mut().query::<(&Seat, &mut Orders)>();
        let (_, mut orders) = seats.iter_mut(self.app.world_mut()).find(|(seat, _)| seat.0 == Side::Right).unwrap();
        orders.armed = Some(Shot { ship, row, flipped: false });
        self.until(|game| game.on_show().position().incoming(Side::Left).count() == 1);
        self.frames(2);
        ship
    }

    fn mark(&mut self, text: &str) -> bevy_egui::egui::Pos2 {
        self.widgets()
            .into_iter()
            .find(|(label, ..)| label.starts_with(text))
            .unwrap_or_else(|| panic!("{text}"))
            .1
            .center()
    }

    fn generations_in(&mut self, frames: usize) -> u32 {
        let before = self.on_show().generation();
        self.frames(frames);
        self.on_show().generation() - before
    }

    fn fleet_in_play(&self, side: Side) -> Vec<&'static str> {
        let mut names: Vec<_> = self.on_show().setup().arena.fleet_of(side).into_iter().map(Piece::name).collect();
        names.sort_unstable();
        names
    }
}

#[test]
fn the_scene_opens_on_two_classics_in_fleet_with_both_hands_open_and_no_odds() {
    let mut game = Game::new(DUEL);
    game.frames(200);
    assert_eq!(game.on_show().setup(), &watching(Arena::fleet(), 1));
    for (side, name) in [(Side::Left, "Red"), (Side::Right, "Blue")] {
        for ship in Vec::from_iter(game.on_show().position().ships(side)) {
            assert!(game.shows(&format!("{name} holds {}", ship.name())));
        }
    }
    assert!(game.shows("Tide in") && !game.shows("%"));
}

#[test]
fn a_card_in_hand_slows_the_match_and_an_option_holds_it() {
    let mut game = against_a_puppet();
    let full_speed = game.generations_in(240);
    game.write("1");
    let slowed = game.generations_in(240);
    assert!(game.shows("Slowed") && slowed > 0 && slowed * 6 < full_speed, "{slowed} of {full_speed}");
    game.settle_forecasts();
    assert!(!game.shows("strip") && !game.shows("Costs") && !game.shows("%"));
    assert!(game.app.world_mut().query::<&Forecasts>().single(game.app.world()).unwrap().flight.get().is_some());
    game.press(Key::Escape);
    assert!(game.generations_in(240).abs_diff(full_speed) < 3);

    game.click_tool("Options");
    game.click("Stop the match while I aim");
    game.press(Key::Escape);
    game.write("1");
    assert!(game.generations_in(240) == 0 && game.shows("Held"));
}

#[test]
fn a_ship_is_met_in_two_clicks_on_its_mark_and_the_trade_is_shown() {
    let mut game = against_a_puppet();
    let ship = game.attack(30);
    game.click("Light ship");
    let mark = game.mark("A light ship here meets");
    game.hover(80, 70);
    game.settle_forecasts();
    assert!(game.shows("Reaches their line"));
    game.point_at(mark);
    game.settle_forecasts();
    assert!(game.shows(&format!("Meets the {} ship", ship.name())));
    game.click_here(MouseButton::Left);
    let price = game.on_show().position().price(Side::Right, ship);
    game.until(|game| game.shows(&format!("Met: 3 for {price}")));
    assert!(!game.shows("A light ship here") && game.on_show().position().incoming(Side::Left).count() == 0);
}

#[test]
fn a_shield_and_a_purge_are_played_by_keys_alone() {
    let mut game = against_a_puppet();
    let ship = game.attack(60);
    game.until(|game| game.shows("A block here stops"));
    game.write("ee");
    game.until(|game| game.shows("A clean shield"));
    let feats = game.of_match::<Story>().chronicle.feats(u32::MAX);
    assert!(feats[0].deed == Deed::Shielded { ship: ship.name() } && game.moves_of(Side::Left).len() == 1);

    game.write("q");
    let aimed = |game: &mut Game| {
        let hand = game.app.world_mut().query::<&PlayerHand>().single(game.app.world()).unwrap();
        hand.aimed(game.on_show().position(), Side::Left)
    };
    let Some(Move::Purge(first)) = aimed(&mut game) else { panic!("no purge is in hand") };
    game.write("wwaad");
    game.frames(20);
    assert_eq!(game.moves_of(Side::Left)[1], Move::Purge(first + Cell::new(-20, -2)));
    assert!(game.shows("Red has energy 16, blocks 6, purges 2") && game.shows("Purged 0 cells"));
}

#[test]
fn a_purge_says_what_it_would_take_and_takes_that() {
    let mut game = against_a_puppet();
    game.write("e");
    game.click_cell(30, 20);
    game.frames(20);
    game.click("Purge");
    game.hover(36, 28);
    game.frames(2);
    assert!(game.shows("Takes 4 cells"));
    game.click_here(MouseButton::Left);
    game.frames(20);
    assert!(game.shows("Purged 4 cells") && !game.on_show().position().board().get(Cell::new(30, 20)));
}

#[test]
fn a_fleet_is_chosen_from_cards_and_is_ready_the_next_time() {
    let mut game = Game::new(MAIN_MENU);
    game.trigger(in_fleet(Strategy::Rookie));
    game.click("Rake ship");
    game.press(Key::Tab);
    assert!(game.shows("Take 1 out") && game.place().1 == Overlay::Fleet);
    game.click("Dart ship, chosen");
    game.click("Start");
    let chosen = ["heavy", "hivenudger", "pushalong", "rake", "schick", "sidecar"];
    assert!(game.fleet_in_play(Side::Left) == chosen && game.on_show().setup().counts);
    let theirs = game.fleet_in_play(Side::Right);
    game.trigger(MatchCommand::Next);
    assert!(game.fleet_in_play(Side::Left) == chosen && game.fleet_in_play(Side::Right) != theirs);

    let mut game = game.restart(MAIN_MENU);
    game.trigger(in_fleet(Strategy::Rookie));
    game.click("Start");
    assert_eq!(game.fleet_in_play(Side::Left), chosen);
}

#[test]
fn two_people_choose_in_turn() {
    let mut game = Game::new(MAIN_MENU);
    game.trigger(StartMatch::AfterFleets(Box::new(MatchSetup::new(
        Arena::fleet(),
        PerSide::from_fn(|_| PlayerKind::Person),
        1,
    ))));
    game.click("Start");
    assert!(game.shows("Blue, choose your fleet"));
    ["Coe ship", "Dart ship, chosen", "Start"].into_iter().for_each(|label| game.click(label));
    assert_eq!(Side::BOTH.map(|side| game.fleet_in_play(side).contains(&"coe")), [false, true]);
}

#[test]
fn a_version_1_fleet_opens_and_one_with_an_unknown_ship_gives_way_to_the_suggestion() {
    let sample = include_str!("../../../../../tests/samples/fleet-v1.json");
    for (stored, first) in [(sample.to_owned(), "blinker puffer"), (sample.replace("dart", "sloop"), "dart")] {
        let mut game = Game::start(MAIN_MENU, 1, home_with(&[("fleet.json", &stored)]));
        assert_eq!(game.get::<OwnFleet>().0.len(), 6);
        game.trigger(in_fleet(Strategy::Classic));
        game.press(Key::Enter);
        assert_eq!(game.fleet_in_play(Side::Left)[0], first);
    }
}

#[test]
fn the_result_card_counts_each_sides_feats() {
    let mut game = Game::new(MAIN_MENU);
    let ais = PerSide { left: Strategy::Admiral, right: Strategy::Classic };
    let has_purge = |&seed: &u64| {
        let played = play_match(Arena::fleet(), seed, ais);
        played.latest().position().supplies(Side::Left).purges < 3 && played.ahead_from().is_some()
    };
    game.begin(MatchSetup::new(
        Arena::fleet(),
        PerSide::from_fn(|side| PlayerKind::Ai(ais[side])),
        (1..).find(has_purge).unwrap(),
    ));
    game.play_out();
    game.frames(10);
    let purges = game.moves_of(Side::Left).into_iter().filter(|action| matches!(action, Move::Purge(_))).count();
    assert!(
        purges > 0
            && game.shows(&format!("{purges} purge"))
            && game.shows("No purges")
            && game.shows("No clean shields")
    );
    let feats = game.of_match::<Story>().chronicle.feats(u32::MAX).iter().filter(|feat| feat.side == Side::Left);
    let met = feats.filter(|feat| matches!(feat.deed, Deed::Met { .. })).count();
    assert!(met > 0 && game.shows(&format!("Met {met} ship")));
    let from = game.on_show().timeline().ahead_from().unwrap();
    let time = game.on_show().setup().clock_time(game.on_show().timeline().length() - from);
    assert!(game.shows(&format!("Led for the last {time}")));
}

#[test]
fn every_card_is_on_the_screen_and_clear_of_the_others_at_any_size() {
    let mut game = Game::new(MAIN_MENU);
    for (width, height, percent) in
        [(960.0, 540.0, 100), (960.0, 540.0, 130), (1280.0, 720.0, 130), (2560.0, 1440.0, 100)]
    {
        game.app.world_mut().resource_mut::<Settings>().interface_scale = percent;
        game.resize(width, height, 1.0);
        for (start, least) in [(StartMatch::Lesson, 6), (in_fleet(Strategy::Rookie), 21)] {
            game.trigger(start);
            game.frames(5);
            let is_card = |label: &str| label.contains(" ship") || ["Block", "Purge", "Flip", "Start"].contains(&label);
            let cards: Vec<_> =
                game.widgets().into_iter().filter(|(label, _, is_control)| *is_control && is_card(label)).collect();
            assert!(cards.len() >= least);
            let is_chooser = game.place().1 == Overlay::Fleet;
            for (name, rect, _) in &cards {
                let is_clear =
                    cards.iter().all(|(other, place, _)| other == name || !place.shrink(1.0).intersects(*rect));
                let is_inside = game.context().viewport_rect().contains_rect(*rect);
                assert!(is_inside && (is_clear || is_chooser), "{name} at {width} and {percent}%");
            }
        }
    }
}
