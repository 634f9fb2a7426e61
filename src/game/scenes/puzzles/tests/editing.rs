//! Making a level in the editor.

use super::*;
use crate::{
    files::NamedBytes,
    game::{
        platform::clipboard::LastCopied,
        scenes::puzzles::{EDITOR, actions::EditLevel, state::LevelEditor},
        shell::view::View,
    },
};

impl Game {
    pub fn draft(&self) -> Level {
        self.get::<LevelEditor>().level().clone()
    }

    /// Opens the campaign's first level in the editor, with one more block in its hand and no solution.
    fn with_unsolved_draft() -> Self {
        let mut game = Game::new(EDITOR);
        let hand = CAMPAIGN[0].hand.repeat(2);
        let zones = [CAMPAIGN[0].zones.clone(), vec![Area::new(0, 0, 4, 4)]].concat();
        game.trigger(EditLevel(Level { hand, zones, solution: Vec::new(), ..CAMPAIGN[0].clone() }));
        game
    }

    fn copied_level(&mut self, button: &str) -> Level {
        self.click(button);
        let bytes = self.get::<LastCopied>().0.clone().into_bytes();
        NamedBytes { name: String::new(), bytes }.into_level().unwrap()
    }
}

#[test]
fn a_level_is_made_solved_saved_and_opened_elsewhere() {
    let mut game = Game::new(EDITOR);
    game.click("Play it");
    assert!(game.notices().contains("has no zone. Drag Select"));
    for (stamp, x) in [("Place a ship", 6), ("Place a core", 46)] {
        game.click(stamp);
        game.click_cell(x, 16);
    }
    game.click("Select");
    for (from, to, marking) in [((20, 8), (32, 24), "Zone"), ((43, 13), (49, 19), "Protect")] {
        game.drag(from, to);
        game.click(marking);
    }
    game.click("One block more");
    game.fill("Title", "Halt, ship!");
    game.click("Save");
    assert!(game.notices().contains("Solve the level once first"));

    let mut game = game.restart(EDITOR);
    game.click("Play it");
    game.write("1");
    game.click_cell(26, 15);
    game.run_to_the_end();
    assert!(game.shows("Save the level"));
    game.press(Key::Enter);
    let path = game.home().join("mine.json");
    game.choose_path(&path);
    let made = game.draft();
    assert_eq!((made.id.as_str(), made.par(), made.zones[0]), ("halt-ship", 1, Area::new(20, 8, 13, 17)));

    let mut friend = Game::new(LIFE);
    friend.drop_file(&path);
    assert_eq!((friend.place().0, friend.level(), friend.placed()), (PUZZLES, made, vec![]));
    friend.solve();
}

#[test]
fn editing_a_level_can_be_undone_to_the_draft_before() {
    let mut game = Game::new(EDITOR);
    game.drag((3, 3), (5, 3));
    let drawn = game.draft();
    assert_eq!(drawn.cells.len(), 3);
    game.go(PUZZLES);
    game.write("l");
    game.click("Edit this level");
    assert_eq!((game.place().0, &game.draft().cells), (EDITOR, &CAMPAIGN[0].cells));
    game.chord("z");
    assert_eq!(game.draft(), drawn);
}

#[test]
fn in_the_editor_only_new_clears_the_level_and_a_refused_size_changes_nothing() {
    let mut game = Game::new(EDITOR);
    game.click_cell(40, 10);
    game.fill("Width", "9999");
    game.fill("Width", "30");
    assert!(game.notices().contains("Width stays at 56") && game.draft().board.width == 56);
    game.fill("Width", "45");
    game.click("Reset");
    assert_eq!((game.draft().board.width, game.draft().cells.len()), (45, 1));
    game.click("New");
    assert_eq!(game.draft(), Level::blank());
}

#[test]
fn cells_and_a_zone_are_made_by_keyboard() {
    let mut game = Game::new(EDITOR);
    game.write("k");
    game.drag_by_keys((3, 3), (5, 3));
    game.write("s");
    game.drag_by_keys((8, 1), (20, 9));
    game.tab_to("Zone");
    game.press(Key::Enter);
    assert_eq!(Area::round(game.draft().cells), Area::new(3, 3, 3, 1));
    assert_eq!(game.draft().zones, [Area::new(8, 1, 13, 9)]);
}

#[test]
fn a_selection_takes_its_goal_along_and_is_not_nudged_off_the_board() {
    let mut game = Game::new(EDITOR);
    game.drag((3, 3), (5, 3));
    game.click("Select");
    for (from, to, marking) in [((8, 1), (20, 9), "Zone"), ((3, 3), (5, 3), "Protect")] {
        game.drag(from, to);
        game.click(marking);
    }
    let before = game.draft();
    let places = |game: &Game| (Area::round(game.draft().cells), game.draft().goals[0].area);
    game.drag((1, 1), (9, 7));
    game.drag((4, 3), (4, 13));
    assert_eq!(places(&game), (Area::new(3, 13, 3, 1), Area::new(3, 13, 3, 1)));
    let moved = game.draft();
    game.write(">");
    assert_eq!(places(&game), (Area::new(6, 12, 1, 3), Area::new(6, 12, 1, 3)));
    (0..9).for_each(|_| game.press(Key::ArrowLeft));
    assert_eq!(places(&game), (Area::new(0, 12, 1, 3), Area::new(0, 12, 1, 3)));
    assert_eq!(game.draft().zones, before.zones, "it was only partly selected");
    (0..7).for_each(|_| game.chord("z"));
    assert_eq!(game.draft(), moved, "a turn and six nudges");
}

#[test]
fn the_editors_form_fits_its_panel_when_it_has_to_scroll() {
    let mut game = Game::new(EDITOR);
    game.resize(960.0, 540.0, 1.0);
    (0..12).for_each(|_| game.click("One long boat more"));
    game.chord("a");
    ["Zone", "Tidy"].into_iter().for_each(|marking| game.click(marking));
    assert_eq!(game.draft().zones, [game.draft().board]);
    let board = game.get::<View>().stage();
    let removers =
        game.widgets().into_iter().filter(|(label, ..)| label.starts_with("Remove")).map(|(_, rect, _)| rect);
    let mut controls: Vec<_> = removers.collect();
    controls.extend(["Width", "Title"].map(|label| game.control(label)));
    // The 20 points are for the panel's margin and its scroll bar.
    assert!(controls.len() == 4 && controls.iter().all(|rect| rect.right() < board.left() - 20.0), "{controls:?}");
}

#[test]
fn a_number_that_has_just_been_typed_is_in_the_link() {
    let mut game = Game::new(EDITOR);
    game.trigger(EditLevel(CAMPAIGN[0].clone()));
    game.type_into("Generations", "321");
    assert_eq!(game.copied_level("Copy link").generations, 321);
    game.type_into("Title", "Something else");
    game.press(Key::Escape);
    assert_eq!(game.draft().title, CAMPAIGN[0].title);
}

#[test]
fn neither_undo_nor_a_worse_solution_takes_away_a_proof() {
    let mut game = Game::with_unsolved_draft();
    game.fill("A hint", "Mine");
    game.click("Play it");
    game.place_as(CAMPAIGN[0].solution[0]);
    game.run_to_the_end();
    game.click("Improve");
    game.write("1");
    game.write("s");
    game.click_cell(1, 1);
    game.run_to_the_end();
    assert!(game.placed().len() == 2 && game.shows("the par stays 1"));
    assert_eq!(game.copied_level("Link").solution, CAMPAIGN[0].solution);

    game.go(EDITOR);
    game.chord("z");
    let mut game = game.restart(EDITOR);
    let shared = game.copied_level("Copy link");
    assert_eq!((&shared.solution, &shared.hint), (&CAMPAIGN[0].solution, &CAMPAIGN[0].hint));
}

#[test]
fn the_puzzles_never_show_a_draft_that_has_changed_since() {
    let mut game = Game::with_unsolved_draft();
    game.click("Play it");
    game.go(EDITOR);
    game.fill("Generations", "321");
    game.go(PUZZLES);
    assert_eq!(game.level(), CAMPAIGN[0]);
}

#[test]
fn every_draft_stays_among_your_levels() {
    let sample = include_str!("../../../../../tests/samples/level-v1.json");
    let mut game = Game::start(EDITOR, 1, home_with(&[("level-draft.json", sample)]));
    let old = Level::from_json(sample).unwrap();
    assert_eq!(game.draft(), old, "the version 1 draft");
    game.click("New");
    assert!(game.notices().contains("is kept"));
    game.fill("Title", "Second");
    game.trigger(EditLevel(CAMPAIGN[3].clone()));
    game.fill("Title", "Third");

    let mut game = game.restart(EDITOR);
    assert_eq!(game.draft().title, "Third");
    for title in ["Second", &old.title] {
        game.click("Your levels");
        game.until(|game| !game.shows("…"));
        let row = game.widgets().into_iter().find(|(label, ..)| label.starts_with(title)).unwrap().0;
        game.click(&row);
        game.finish_jobs();
        assert_eq!(game.draft().title, title);
    }
    assert_eq!(game.draft(), old);
    assert_eq!(Game::files_in(&game.restart(EDITOR).home().join("levels")).len(), 3);
}

#[test]
fn a_level_is_kept_as_it_was_before_it_is_wiped_or_filled() {
    for key in [Key::Delete, Key::Character("r".into())] {
        let mut game = Game::new(EDITOR);
        game.trigger(EditLevel(CAMPAIGN[0].clone()));
        game.fill("Title", "Mine");
        let made = game.draft();
        game.chord("a");
        game.press(key);
        let destroyed = game.draft();
        let mut game = game.restart(EDITOR);
        assert_eq!(game.draft(), destroyed);
        game.click("Your levels");
        game.until(|game| !game.shows("…"));
        game.click(&format!("Mine: {} cells, solved", made.cells.len()));
        game.finish_jobs();
        assert_eq!(game.draft(), made);
    }
}
