//! Matches as entities, open seats, and content from new files.

use std::task::Poll;

use super::*;
use crate::{
    duel::{Player, PlayerTurn, canyon},
    game::{
        scenes::duel::matches::{Ai, seats::answered_by},
        shell::view::View,
    },
};

#[test]
fn the_menus_duel_is_a_second_match_and_the_first_waits_with_its_piece_in_hand() {
    let mut game = Game::new(MAIN_MENU);
    game.begin(MatchSetup::new(
        &ready_arsenal(),
        PerSide { left: PlayerKind::Person, right: PlayerKind::Ai(default()) },
        1,
    ));
    game.write("2");
    let (first, held) = (game.on_show().entity, game.on_show().shown().clone());
    game.go(MAIN_MENU);
    game.frames(100);
    assert!(
        game.count::<With<MatchSetup>>() == 2 && game.on_show().entity != first && game.on_show().generation() > 20
    );
    game.go(DUEL);
    assert_eq!((game.count::<With<MatchSetup>>(), game.count::<With<Seat>>()), (1, 2));
    assert!(game.on_show().entity == first && game.on_show().shown() == &held && game.shows("Held"));
}

#[test]
fn any_component_can_answer_for_a_seat() {
    #[derive(Component)]
    struct FiresOnRow(i64);

    impl Player for FiresOnRow {
        fn answer(&mut self, _: PlayerTurn) -> Poll<Option<Move>> {
            Poll::Ready(Some(Move::Fire(Shot::light(self.0))))
        }
    }

    let mut game = Game::new(DUEL);
    let world = game.app.world_mut();
    let (seat, _) = world.query::<(Entity, &Seat)>().iter(world).find(|(_, seat)| seat.0 == Side::Left).unwrap();
    world.entity_mut(seat).remove::<Ai>().insert(answered_by(FiresOnRow(9)));
    game.until(|game| game.moves_of(Side::Left).len() == 2);
    assert_eq!(game.moves_of(Side::Left), [Move::Fire(Shot::light(9)); 2]);
}

#[test]
fn a_person_fires_a_new_ship_in_a_new_arena_and_the_match_is_kept_saved_and_replayed() {
    let mut game = Game::new(MAIN_MENU);
    game.begin(MatchSetup::new(&canyon(), PerSide { left: PlayerKind::Person, right: PlayerKind::Ai(default()) }, 1));
    let board = game.get::<View>().screen_rect(Area::new(0, 0, 200, 70));
    assert!(game.get::<View>().stage().contains_rect(board) && board.width() > 900.0);
    game.click("Turtle ship");
    game.until(|game| game.shows("Held"));
    game.settle_forecasts();
    game.click_cell(180, 34);
    game.frames(10);

    let mut game = game.restart(MAIN_MENU);
    game.click("Continue");
    game.finish_jobs();
    assert_eq!(game.moves_of(Side::Left), [Move::Fire(Shot { ship: canyon().ships()[1], row: 34, flipped: false })]);
    game.write(" ");
    game.play_out();
    let (path, played) = (game.home().join("match.json"), game.on_show().timeline().clone());
    game.chord("s");
    game.choose_path(&path);
    game.drop_file(&path);
    game.play_out();
    assert!(game.on_show().setup().is_replay() && game.on_show().timeline().latest() == played.latest());
}
