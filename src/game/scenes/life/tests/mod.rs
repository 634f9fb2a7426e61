mod automata;
mod editing;
mod keeping;
mod leaping;
mod searching;
mod showing;
mod studying;

use std::fs;

use bevy::{input::keyboard::Key, prelude::*};

use super::{
    LIFE,
    inspector::inspect,
    sandbox::Sandbox,
    start::BoardCommand,
    start::{BoardKind, Start},
    statistics::BoardStatistics,
};
use crate::{
    game::{
        shell::{cells::CellSprite, palette::tint, prelude::*, scene::UNDO},
        tests::Game,
    },
    life::{Area, Behaviour, Board, Cell, Shape, Surface, Turn, Universe},
    pattern::library,
};

impl Game {
    pub fn with_empty_board() -> Self {
        let mut game = Game::new(LIFE);
        game.click("Starting configuration");
        game.click("Empty");
        game
    }

    pub fn universe(&self) -> &Universe {
        self.get::<Sandbox>().universe()
    }

    pub fn shape(&self) -> Shape {
        self.universe().board.shape()
    }

    pub fn choose(&mut self, name: &str) {
        self.trigger(BoardCommand::Choose(Start::Library(library::named(name))));
    }
}

#[test]
fn it_opens_on_a_wrapping_grid_of_20_with_a_sprite_for_each_cell() {
    let mut game = Game::new(LIFE);
    assert_eq!(game.universe().spec().to_string(), "B3/S23:T20,20");
    assert_eq!(game.count::<With<CellSprite>>() as u64, game.shape().population());
    game.click("Run");
    game.until(|game| game.get::<BoardStatistics>().settled() == Some(Behaviour::Oscillator { period: 3 }));
    game.click("Reset");
    assert!(game.get::<Clock>().is_paused() && game.universe().generation == 0);
    assert_eq!(game.shape(), library::named("Pulsar").shape);
    game.click("Exit");
    assert!(game.has_quit);
}

#[test]
fn every_configuration_gets_the_room_that_it_needs() {
    for entry in library::entries() {
        let mut sandbox = Sandbox::showing(super::start::FirstBoard::pulsar());
        let notice = sandbox.choose(Start::Library(entry)).unwrap();
        let has_grown =
            sandbox.board().surface() != Sandbox::showing(super::start::FirstBoard::pulsar()).board().surface();
        assert_eq!(notice.is_some(), has_grown, "{}", entry.name);
        let mut free = Universe::new(Board::with_shape(Surface::Plane, &entry.shape).unwrap(), crate::life::Rule::LIFE);
        for _ in 0..100 {
            sandbox.step(false).and(free.step()).unwrap();
            assert_eq!(sandbox.board().population(), free.board.population(), "{}", entry.name);
        }
    }
    let mut game = Game::new(LIFE);
    game.choose("Gosper glider gun");
    assert!(game.notices().contains("open plane"));
    game.choose("Pentadecathlon");
    assert_eq!(game.universe().spec().to_string(), "B3/S23:T20,20");
}

#[test]
fn bad_fields_are_explained_keep_the_board_and_trigger_no_shortcut() {
    let mut game = Game::new(LIFE);
    let pulsar = game.shape();
    for text in ["4", "16385", "n +h", "5x", ""] {
        game.fill("Grid size", text);
        game.click("Reset");
        assert!(game.shows("from 5 to 16,384"), "{text}");
    }
    game.fill("Rule", "B39/S23");
    assert!(game.shows("0 to 8"));
    assert_eq!((game.shape(), game.universe().generation, game.get::<Clock>().rate()), (pulsar.clone(), 0, 10.0));

    game.fill("Grid size", "70 x 33");
    game.click("Presets");
    game.click("HighLife");
    game.click("Dead edges");
    assert_eq!((game.shape(), game.universe().spec().to_string()), (pulsar, "B36/S23:P70,33".into()));
}

#[test]
fn a_fast_stroke_has_no_gaps_and_undoes_as_one() {
    let mut game = Game::with_empty_board();
    game.drag((-9, -9), (9, 9));
    let diagonal: Shape = (-9..=9).map(|along| Cell::new(along, along)).collect();
    assert_eq!(game.shape(), diagonal);
    game.drag((-9, -9), (0, 0));
    assert_eq!(game.shape().population(), 9);
    game.chord("z");
    assert_eq!(game.shape(), diagonal);
    game.click("Undo");
    assert!(game.shape().is_empty());
    game.click("Redo");
    assert_eq!(game.shape(), diagonal);
}

#[test]
fn a_click_on_a_panel_or_a_popup_never_paints() {
    let mut game = Game::with_empty_board();
    game.click("Open plane");
    game.click("More");
    game.click_cell(8, 8);
    for point in [(150.0, 600.0), (900.0, 3.0), (800.0, 700.0)] {
        game.point_at(point.into());
        game.click_here(MouseButton::Left);
    }
    assert!(game.shape().is_empty());
}

#[test]
fn a_click_lands_on_the_cell_that_the_camera_shows_there() {
    let mut game = Game::with_empty_board();
    game.click("Open plane");
    for (width, height, scale, zoom) in [
        (960.0, 540.0, 1.0, "]]"),
        (1280.0, 720.0, 1.5, "[[[[[["),
        (2560.0, 1440.0, 1.0, "]"),
        (1000.0, 777.0, 2.0, "]]]]"),
    ] {
        game.resize(width, height, scale);
        game.frames(4);
        game.write(zoom);
        game.press(Key::ArrowLeft);
        let (before, pointer) = (game.shape(), Vec2::new(0.83 * width, 0.31 * height));
        game.move_pointer(pointer);
        game.click_here(MouseButton::Left);
        let drawn = game.shape().cells().find(|&cell| !before.cells().any(|old| old == cell)).unwrap();

        let mut cameras = game.app.world_mut().query::<(&Camera, &GlobalTransform)>();
        let (camera, transform) = cameras.single(game.app.world()).unwrap();
        let offset = camera.viewport_to_world_2d(transform, pointer).unwrap()
            - game.get::<View>().in_world(Area::around(drawn, 0));
        assert!(offset.abs().max_element() <= 0.51, "{offset} at {width}x{height}");
    }
}

#[test]
fn patterns_are_placed_turned_selected_moved_and_pasted() {
    let mut game = Game::with_empty_board();
    game.click("Place a toad");
    game.write(">x");
    game.click_cell(-5, -5);
    let toad = library::named("Toad").shape.turned(Turn::Clockwise).turned(Turn::LeftRight).shifted(-5, -5);
    assert_eq!(game.shape(), toad);

    game.write("s");
    game.drag((-8, -8), (-2, -2));
    game.drag((-5, -5), (4, -4));
    assert_eq!(game.shape(), toad.shifted(9, 1));
    game.write(">>>>i");
    game.until(|game| game.shows("An oscillator of period 2") && game.shows("on its own") && game.shows("xp2_7e"));
    assert_eq!(game.shape(), toad.shifted(9, 1));

    game.chord("x");
    assert!(game.shape().is_empty());
    game.chord("v");
    game.click_cell(0, 5);
    assert_eq!(game.shape(), toad.centred_on(Cell::new(0, 5)));
    game.chord("a");
    game.write("r");
    assert!((100..200).contains(&game.shape().population()));
}

#[test]
fn stepping_back_and_scrubbing_show_past_generations() {
    let mut game = Game::new(LIFE);
    game.choose("R-pentomino");
    let mut seen = vec![game.shape()];
    for _ in 0..20 {
        game.write("n");
        seen.push(game.shape());
    }
    game.write("b");
    assert_eq!(game.shape(), seen[19]);
    game.click_tool("Timeline");
    assert_eq!(game.shape(), seen[10]);
}

#[test]
fn the_inspector_gives_the_count_and_the_reason() {
    let mut game = Game::new(LIFE);
    game.choose("Blinker");
    assert_eq!(
        inspect(game.universe(), Cell::new(1, 0)),
        "(1, 0) is alive with 1 live neighbour, so it dies: surviving takes 2 or 3."
    );
    assert_eq!(
        inspect(game.universe(), Cell::new(0, 1)),
        "(0, 1) is dead with 3 live neighbours, so it is born: that takes 3."
    );
}

#[test]
fn files_open_and_save_and_a_bad_one_keeps_the_board() {
    let mut game = Game::new(MAIN_MENU);
    let [good, bad, saved] = ["good", "bad", "saved.rle"].map(|name| game.home().join(name));
    fs::write(&good, "#N Mine\n#C <b>plain</b>\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!").unwrap();
    fs::write(&bad, "x = 3, y = 1, rule = Unheard-of\nABC!").unwrap();
    game.drop_file(&good);
    game.drop_file(&bad);
    game.finish_jobs();
    assert!(game.notices().contains("Unheard-of.rule") && game.shows("<b>plain</b>"));
    game.click("Save");
    game.choose_path(&saved);
    assert_eq!(
        fs::read_to_string(saved).unwrap(),
        "#CXRLE Pos=0,0\n#N Mine\n#C <b>plain</b>\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n"
    );
    game.act(&UNDO);
    assert_eq!(game.shape(), library::named("Pulsar").shape);

    fs::write(&good, "x = 8, y = 1, rule = B3/S23:P6,6\n8o!").unwrap();
    game.chord("a");
    game.drop_file(&good);
    game.press(Key::Delete);
    assert!(game.notices().contains("Left out 2 cells") && game.shape().population() == 6);
    assert_eq!(game.get::<Sandbox>().notes().name.as_deref(), Some("good"));
}

#[test]
fn the_panel_and_its_drop_downs_work_by_keyboard_alone() {
    let mut game = Game::new(LIFE);
    for label in ["Starting configuration", "Copperhead", "Presets", "Seeds", "Dead edges"] {
        game.tab_to(label);
        game.press(Key::Enter);
    }
    game.tab_to("Grid size");
    game.write("64");
    game.press(Key::Enter);
    assert_eq!(
        (game.shape(), game.universe().spec().to_string()),
        (library::named("Copperhead").shape.clone(), "B2/S:P64,64".into())
    );
    game.write("h");
    assert!(game.shows("Life: help"));
}

#[test]
fn reset_and_undo_bring_back_a_drawing_as_it_was_when_the_run_began() {
    let mut game = Game::with_empty_board();
    game.trigger(crate::game::shell::editing::tools::ToolCommand::PickUp(library::named("Glider").shape.clone()));
    game.click_cell(-5, -5);
    let one = game.shape();
    game.click_cell(3, -4);
    let two = game.shape();
    assert!(two.population() == 10 && matches!(game.get::<Sandbox>().kind(), BoardKind::Drawing(_)));

    game.click("Run");
    game.frames(60);
    game.click_cell(-6, 6);
    game.click("Reset");
    assert_eq!((game.shape(), game.universe().generation, game.get::<Clock>().is_paused()), (two.clone(), 0, true));
    game.fill("Grid size", "40");
    game.write("nnn");
    game.click("Reset");
    assert_eq!((game.shape(), game.universe().spec().to_string()), (two.clone(), "B3/S23:T40,40".into()));

    let mut undone = Vec::new();
    while game.get::<Sandbox>().can_undo() {
        game.act(&UNDO);
        undone.push(game.shape());
    }
    assert!(undone.ends_with(&[two, one, Shape::default(), library::named("Pulsar").shape.clone()]));
}

#[test]
fn what_is_drawn_into_an_empty_run_is_what_reset_brings_back() {
    let mut game = Game::with_empty_board();
    game.click("Run");
    game.frames(20);
    game.click("Place a beacon");
    game.click_cell(0, 0);
    game.frames(20);
    game.click("Reset");
    assert_eq!(game.shape(), library::named("Beacon").shape);
}

#[test]
fn the_panel_tells_the_truth_about_the_rule_the_surface_and_the_run() {
    let mut game = Game::new(LIFE);
    game.click("Presets");
    game.click("HighLife");
    assert!(game.shows("born if three or six"), "{:?}", game.widgets());
    game.fill("Rule", "Life");
    game.click("Dead edges");
    game.choose("Glider");
    game.click("Run");
    game.until(|game| game.get::<BoardStatistics>().settled().is_some());
    assert_eq!((game.get::<BoardStatistics>().settled(), game.shape().population()), (Some(Behaviour::StillLife), 4));

    game.choose("R-pentomino");
    assert!(
        game.shows("No limit")
            && !game.widgets().iter().any(|(name, _, is_control)| name == "Grid size" && *is_control)
    );
    game.write("+++++++");
    game.until(|game| game.get::<BoardStatistics>().settled().is_some());
    assert_eq!(
        (game.get::<BoardStatistics>().settled(), game.shape().population()),
        (Some(Behaviour::Scattering), 116)
    );
}

impl Game {
    fn cell_colours(&mut self) -> Vec<Color> {
        let mut sprites = self.app.world_mut().query_filtered::<(&Sprite, &Visibility), With<CellSprite>>();
        let shown = sprites.iter(self.app.world()).filter(|(_, visibility)| **visibility != Visibility::Hidden);
        shown.map(|(sprite, _)| sprite.color).collect()
    }
}

#[test]
fn cells_grow_old_out_of_sight_too_and_reset_makes_them_young_again() {
    let mut game = Game::new(LIFE);
    game.fill("Grid size", "301");
    game.choose("Block");
    let [_, young, old] = game.get::<Settings>().colours().ages.map(|colour| tint(colour, 1.0));
    game.write("]]]]]]]]");
    (0..15).for_each(|_| game.press(Key::ArrowRight));
    assert_eq!(game.cell_colours(), []);
    game.write(&"n".repeat(50));
    (0..15).for_each(|_| game.press(Key::ArrowLeft));
    assert_eq!(game.cell_colours(), [old; 4]);
    game.click("Reset");
    game.write("]]]]");
    assert_eq!(game.cell_colours(), [young; 4]);
}

#[test]
fn the_population_of_every_generation_is_saved_as_csv() {
    let mut game = Game::new(LIFE);
    game.choose("R-pentomino");
    game.write("nnnnn");
    game.click("Enlarge or save the plot");
    game.click("Save the figures");
    let path = game.home().join("population.csv");
    game.choose_path(&path);
    assert_eq!(fs::read_to_string(path).unwrap(), "Generation,Population\n0,5\n1,6\n2,7\n3,9\n4,8\n5,9\n");
}
