//! Making an arena, and passing it on.

use super::*;
use crate::{
    campaign::Scenario,
    game::{
        platform::clipboard::{LastCopied, Pasted},
        scenes::duel::editor::{ARENA_EDITOR, preview::Preview, state::ArenaEditor},
    },
    life::Shape,
};

const SAMPLE: &str = include_str!("../../../../../tests/samples/arena-v1.json");

impl Game {
    fn scenario(&self) -> Scenario {
        self.get::<ArenaEditor>().scenario().clone()
    }

    fn terrain(&self) -> Shape {
        self.get::<ArenaEditor>().board().shape()
    }
}

#[test]
fn an_arena_is_drawn_kept_and_played_by_a_friend_from_a_link_or_a_file() {
    let mut game = Game::new(ARENA_EDITOR);
    game.drag((90, 20), (91, 20));
    game.drag((90, 21), (91, 21));
    game.click("Place a pulsar");
    game.click_cell(92, 70);
    game.fill("Name", "Pulsar pass");
    game.click("One right core fewer");
    game.click("Classic");
    game.click("Warden");
    let (made, terrain) = (game.scenario(), game.terrain());
    assert_eq!((made.name.as_str(), made.opponent, made.right.cores.len()), ("Pulsar pass", Strategy::Warden, 2));
    assert!(terrain.population() >= 4 + 48);

    let mut game = game.restart(ARENA_EDITOR);
    assert_eq!(game.scenario(), made);
    let file = game.home().join("mine.json");
    game.click("Save");
    game.choose_path(&file);
    game.click("Link");
    for by_link in [true, false] {
        let mut friend = Game::new(MAIN_MENU);
        if by_link {
            friend.trigger(Pasted(game.get::<LastCopied>().0.clone()))
        } else {
            friend.drop_file(&file)
        }
        friend.start_by("Play it");
        let start = friend.on_show().timeline().at(0);
        assert_eq!(start.position().board().cells_in(Area::new(60, 0, 64, 100)).collect::<Shape>(), terrain);
        assert_eq!(friend.on_show().setup().person_and_ai(), Some((Side::Left, Strategy::Warden)));
        assert_eq!(start.position().left_alone(300).board().population(), start.position().board().population());
    }
}

#[test]
fn an_impossible_arena_says_why_and_is_neither_played_nor_shared() {
    let mut game = Game::new(ARENA_EDITOR);
    game.drag((44, 20), (52, 20));
    assert!(game.shows("off the danger lines"));
    game.click("Play it");
    game.click("Link");
    assert!(game.place() == (ARENA_EDITOR, Overlay::None) && game.get::<LastCopied>().0.is_empty());
    assert!(game.notices().contains("off the danger lines"));

    let (drawn, mut game) = (game.scenario(), game.restart(ARENA_EDITOR));
    game.trigger(Pasted(SAMPLE[..100].to_owned()));
    assert!(game.notices().contains("cut short") && game.scenario() == drawn);
}

#[test]
fn a_core_is_dragged_and_a_machine_outlasts_drawing_elsewhere() {
    let mut game = Game::new(MAIN_MENU);
    game.trigger(Pasted(SAMPLE.to_owned()));
    game.drag((80, 50), (82, 50));
    assert_eq!((game.get::<ArenaEditor>().arena().machines().len(), game.terrain().population()), (1, 16 + 7 + 3));
    game.write("s");
    game.drag((14, 36), (26, 46));
    game.drag((20, 41), (24, 51));
    assert_eq!(game.scenario().left.cores, [6, 49, 73]);
    game.chord("z");
    game.chord("z");
    assert_eq!(game.scenario().to_json(), SAMPLE);
}

#[test]
fn no_arena_is_lost_to_wiping_it_or_to_beginning_another() {
    let mut game = Game::new(ARENA_EDITOR);
    game.drag((70, 20), (110, 20));
    game.fill("Name", "First");
    game.click("New");
    game.drag((70, 30), (100, 30));
    game.chord("a");
    game.press(Key::Delete);
    game.drag((90, 60), (90, 60));
    let mut game = game.restart(ARENA_EDITOR);
    let read = |name: &String| fs::read_to_string(game.home().join("arenas").join(name)).unwrap();
    let cells = |text: String| Scenario::draft_from_json(&text).unwrap().arena().unwrap().neutral_cells().population();
    let kept: Vec<_> = Game::files_in(&game.home().join("arenas")).iter().map(read).map(cells).collect();
    assert!(kept.contains(&41) && kept.contains(&31), "{kept:?}");
    game.click("Your arenas");
    game.until(|game| game.shows("First: "));
    game.click("First: 184 x 100, against classic");
    game.finish_jobs();
    assert_eq!(game.terrain().population(), 41);
}

#[test]
fn run_shows_what_the_terrain_does_and_changes_nothing() {
    let mut game = Game::new(ARENA_EDITOR);
    game.drag((80, 20), (89, 20));
    let drawn = game.scenario();
    game.click("Run");
    game.frames(30);
    assert!(game.get::<Preview>().duel.position().generation() > 5 && game.scenario() == drawn);
    game.drag((80, 60), (82, 60));
    assert!(game.get::<Preview>().duel.position().generation() == 0 && game.get::<Clock>().is_paused());
}

#[test]
fn the_form_sets_the_size_and_the_forces_of_the_match_that_is_watched() {
    let mut game = Game::new(ARENA_EDITOR);
    game.fill("Width", "200");
    game.fill("Height", "60");
    ["One left block more", "One right purge fewer", "Watch it"].into_iter().for_each(|label| game.click(label));
    let start = game.on_show().timeline().at(0);
    let (position, players) = (start.position(), &game.on_show().setup().players);
    assert_eq!(position.arena().board(), Area::new(0, 0, 200, 60));
    assert_eq!((position.blocks(Side::Left), position.supplies(Side::Right).purges), (Some(7), 2));
    assert_eq!([players.left.name(), players.right.name()], ["admiral", "classic"]);
}
