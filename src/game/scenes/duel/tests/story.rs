//! What someone watching is told, and shown.

use bevy_egui::egui::Rect;

use super::*;
use crate::{
    duel::News,
    game::{
        scenes::duel::{matches::Story, next_match::Countdown},
        shell::prelude::*,
    },
    text::grouped,
};

impl Game {
    fn watching_seed_4() -> Self {
        let mut game = Game::watching_standard();
        game.play_out();
        game
    }

    /// Plays the last stretch again at the first speed, and returns the greatest zoom on the way, over the first.
    fn zoom_through_the_kill(&mut self, on_the_way: impl Fn(&mut Game)) -> f64 {
        self.write("----------");
        self.frames(600);
        self.trigger(MatchCommand::Seek(self.on_show().timeline().length() - 60));
        on_the_way(self);
        let (first, mut greatest) = (self.get::<View>().zoom(), 0.0_f64);
        self.until(|game| {
            greatest = greatest.max(game.get::<View>().zoom());
            game.on_show().phase() == Phase::Over
        });
        greatest / first
    }
}

#[test]
fn the_bar_and_the_remarks_follow_the_match() {
    let mut game = Game::watching_seed_4();
    game.click("Pause");
    assert!(game.shows("Red has a 0% chance") && !game.shows("Red has no core left"), "no remark is under the card");
    assert!(!game.shows("Led for"), "only the last fall put Blue ahead");

    game.trigger(MatchCommand::Seek(1773));
    game.write("n");
    assert!(game.shows("Red has no core left"));

    game.trigger(MatchCommand::Seek(1745));
    game.until(|game| game.of_match::<Story>().odds.as_ref().unwrap().history().any(|(at, _)| at == 1740));
    game.frames(2);
    let chance = game.of_match::<Story>().odds.as_ref().unwrap().at(1745).unwrap();
    assert!(chance < 0.4 && game.shows(&format!("Red has a {:.0}% chance", 100.0 * chance)));

    let chronicle = &game.of_match::<Story>().chronicle;
    let mut remarks = (0..1774).filter_map(|generation| chronicle.remark(Side::Left, generation));
    let exposed = remarks.find(|remark| matches!(remark.news, News::Exposed { .. })).unwrap();
    game.trigger(MatchCommand::Seek(exposed.generation));
    assert!(game.shows("Red is out of blocks, with"));
    game.click_tool("Take over Red");
    assert!(
        game.of_match::<Story>()
            .odds
            .as_ref()
            .unwrap()
            .history()
            .all(|(generation, _)| generation <= exposed.generation)
    );
}

#[test]
fn the_camera_leans_in_on_the_kill_unless_it_was_moved_or_motion_is_reduced() {
    let mut game = Game::watching_seed_4();
    game.trigger(MatchCommand::Seek(0));
    assert!(game.zoom_through_the_kill(|_| {}) > 1.5);
    assert_eq!(game.zoom_through_the_kill(|game| game.press(Key::ArrowLeft)), 1.0);
    game.write("f");
    game.app.world_mut().resource_mut::<Settings>().reduced_motion = true;
    assert_eq!(game.zoom_through_the_kill(|_| {}), 1.0);
}

#[test]
fn the_wreck_of_a_core_takes_its_attackers_colour() {
    let timeline = play_match(Arena::standard(), 4, PerSide::default());
    let (wreck, core) = (timeline.latest(), Arena::standard().base(Side::Left).cores[0].area);
    let owners: Vec<_> = wreck.position().board().cells_in(core).map(|cell| wreck.owner(cell)).collect();
    assert!(!owners.is_empty() && owners.iter().all(|&owner| owner == Some(Side::Right)));
}

#[test]
fn the_explanation_labels_each_move_apart_and_leaves_the_board_clear() {
    let mut game = Game::watching_seed_4();
    game.click("Why did it fall?");
    assert!(game.shows(
        "Red last ran out of blocks at generation 1,522, after spending two blocks on Blue's ships and three on debris."
    ));
    game.until(|game| game.on_show().phase() == Phase::Over);
    game.frames(200);
    let board = game.get::<View>().screen_rect(Arena::standard().board());
    assert!(game.get::<View>().stage().contains_rect(board) && game.control("Done").bottom() < board.top());
    let moves = game.on_show().downfall().unwrap().moves.clone();
    let widgets = game.widgets();
    let label_of =
        |generation| widgets.iter().find(|(label, ..)| label.ends_with(&format!(" at {}", grouped(generation))));
    let labels: Vec<Rect> = moves.iter().map(|played| label_of(played.generation).unwrap().1).collect();
    assert!(labels.len() >= 3);
    for (index, label) in labels.iter().enumerate() {
        assert!(labels[..index].iter().all(|other| !other.intersects(*label)), "{labels:?}");
    }
}

#[test]
fn the_result_card_waits_while_the_pointer_moves() {
    let mut game = Game::watching_seed_4();
    for step in 0..40 {
        game.move_pointer(Vec2::splat(200.0 + step as f32));
        game.send(CursorMoved { window: game.window, position: Vec2::splat(200.0 + step as f32), delta: None });
        game.frames(30);
    }
    assert!(game.on_show().phase() == Phase::Over && game.get::<Countdown>().0.is_some());
    game.until(|game| game.on_show().setup().seed == 5);
}

#[test]
fn overtime_is_counted_down() {
    let mut game = Game::new(MAIN_MENU);
    let mut setup = watching(Arena::standard(), 1);
    setup.arena = setup.arena.edited(|spec| spec.ending.overtime_from = 300);
    game.begin(setup);
    assert!(game.shows("Clock: 0:10"));
    game.until(|game| game.on_show().generation() == 359);
    assert!(game.shows("Clock: +0:02") && game.shows("Overtime: no blocks"));
}

#[test]
fn recent_matches_say_whether_you_won() {
    let mut game = Game::new(MAIN_MENU);
    game.begin(MatchSetup::against(Strategy::Bruiser, Arena::fleet(), 1));
    game.play_out();
    game.press(Key::Escape);
    game.click_in_menu("Recent matches");
    assert!(game.shows("You lost at"));
}

#[test]
fn a_loss_on_time_is_explained_by_the_core_that_fell_earlier() {
    let mut setup = watching(Arena::named("arsenal").unwrap(), 1);
    let first_fall = play_match(&setup.arena, 1, PerSide::default()).falls()[0];
    setup.arena = setup.arena.edited(|spec| spec.ending.overtime_from = first_fall.generation + 20);
    let mut game = Game::new(MAIN_MENU);
    game.begin(setup);
    game.play_out();
    assert_eq!(game.on_show().timeline().length(), first_fall.generation + 20);
    game.click("Why did it fall?");
    game.until(|game| game.on_show().phase() == Phase::Over);
    assert_eq!(game.on_show().generation(), first_fall.generation);
    assert_eq!(game.on_show().downfall().unwrap().victim, first_fall.side);
    game.click("Done");
    game.until(|game| game.shows("Rematch"));
}
