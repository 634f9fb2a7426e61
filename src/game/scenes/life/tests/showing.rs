use super::*;
use crate::{
    game::{shell::scene::SAVE_GIF, tests::home_with},
    life::Edges,
};

impl Game {
    /// How far the middle of the view is from the nearest live cell.
    fn distance_off_centre(&self) -> i64 {
        let middle = self.get::<View>().visible().centre();
        self.shape().cells().map(|cell| (cell.x - middle.x).abs().max((cell.y - middle.y).abs())).min().unwrap()
    }

    fn go_to_generation(&mut self, generation: u64) {
        self.fill("Generation", &generation.to_string());
        self.until(|game| game.universe().generation == generation);
        self.frames(2);
    }
}

#[test]
fn the_view_follows_a_spaceship_through_leaps_rewinds_and_a_toruss_edges_until_told_to_stop() {
    for surface in [Surface::Plane, Surface::Bounded { width: 50, height: 37, edges: Edges::Wrap }] {
        let mut game = Game::new(LIFE);
        game.choose("Glider");
        game.trigger(BoardCommand::Reshape(surface));
        game.click("Identify");
        game.finish_jobs();
        game.click("Follow");
        game.finish_jobs();
        for generation in [7, 1001, 300, (1 << 58) + 2] {
            game.go_to_generation(generation);
            assert!(game.distance_off_centre() <= 3, "{surface:?} {generation}");
        }
        game.write("w");
        game.go_to_generation((1 << 58) + 62);
        assert!(game.distance_off_centre() >= 10);
    }
}

#[test]
fn following_picks_the_nearest_ship_and_ends_when_that_is_destroyed() {
    let mut game = Game::new(LIFE);
    game.write("w");
    game.finish_jobs();
    assert!(game.notices().contains("No spaceship"));
    let (glider, eater) = (&library::named("Glider").shape, &library::named("Block").shape);
    let parts = [glider.clone(), eater.shifted(-40, -40), glider.shifted(60, -20), eater.shifted(90, 40)];
    let cells: Shape = parts.iter().flat_map(Shape::cells).collect();
    let path = game.home().join("crash.rle");
    fs::write(&path, crate::files::pattern_bytes(&path, &cells.into()).unwrap()).unwrap();
    game.drop_file(&path);
    game.write("w");
    game.finish_jobs();
    game.go_to_generation(80);
    assert_eq!(
        game.universe().board.shape_in(Area::around(game.get::<View>().visible().centre(), 4)).unwrap().population(),
        5
    );
    game.go_to_generation(2000);
    assert!(game.notices().contains("The spaceship is gone"));
}

#[test]
fn a_spaceships_gif_is_one_period_with_or_without_its_caption() {
    let mut game = Game::new(LIFE);
    game.choose("Lightweight spaceship");
    let save = |game: &mut Game, clicks: &[&str]| {
        game.act(&SAVE_GIF);
        clicks.iter().for_each(|label| game.click(label));
        game.click("Save the GIF");
        let path = game.home().join(format!("{}.gif", clicks.concat().len()));
        game.choose_path(&path);
        let mut decoder = gif::DecodeOptions::new().read_info(fs::File::open(path).unwrap()).unwrap();
        (decoder.height(), std::iter::from_fn(|| decoder.read_next_frame().unwrap().map(|_| ())).count())
    };
    let (captioned, plain) = (save(&mut game, &[]), save(&mut game, &["Caption"]));
    assert!(captioned.1 == 4 && plain.1 == 4 && plain.0 < captioned.0);
    assert_eq!(save(&mut game, &["What is in view"]).1, 121);
}

#[test]
fn the_census_lists_the_rarest_first_when_asked() {
    let mut game = Game::new(LIFE);
    game.choose("R-pentomino");
    game.go_to_generation(1103);
    game.write("c");
    game.finish_jobs();
    assert!(game.control("Block").top() < game.control("Loaf").top());
    game.click("Rarest first");
    assert!(game.control("Block").top() > game.control("Loaf").top());
    game.click("Loaf");
    assert_eq!(
        game.universe().board.shape_in(Area::around(game.get::<View>().visible().centre(), 3)).unwrap().population(),
        7
    );
}

#[test]
fn a_folder_is_browsed_and_one_of_its_patterns_opened() {
    let files = [
        ("mine/ships/g.rle", "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!"),
        ("mine/ships/bad.rle", "x = 1, y = 1, rule = B9/S\no!"),
        ("mine/notes.txt", ""),
    ];
    let mut game = Game::start(LIFE, 1, home_with(&files));
    game.click("Starting configuration");
    game.click("Browse a folder");
    game.fill("Folder", "nowhere");
    assert!(game.shows("Cannot open"));
    game.drop_file(&game.home().join("mine"));
    assert!(!game.shows("notes.txt"));
    game.click("ships, Folder");
    game.until(|game| game.shows("g.rle, 5 cells · B36/S23") && game.shows("bad.rle, Cannot be opened"));
    game.click("bad.rle, Cannot be opened");
    assert!(game.notices().contains("cannot run the rule") && game.place().1 == Overlay::Folder);
    game.click("g.rle, 5 cells · B36/S23");
    game.finish_jobs();
    assert_eq!((game.shape().population(), game.universe().spec().to_string()), (5, "B36/S23".to_owned()));
    game.trigger(Show(Overlay::Folder));
    game.click("Up");
    assert!(game.shows("ships, Folder"));
}

#[test]
fn a_glider_that_is_followed_out_of_debris_can_be_looped() {
    let mut game = Game::new(LIFE);
    game.choose("R-pentomino");
    game.go_to_generation(400);
    game.act(&SAVE_GIF);
    assert!(game.shows("select that first") && !game.shows("One period"));
    game.press(Key::Escape);
    game.write("w");
    game.finish_jobs();
    game.act(&SAVE_GIF);
    game.click("Save the GIF");
    let path = game.home().join("glider.gif");
    game.choose_path(&path);
    let mut decoder = gif::DecodeOptions::new().read_info(fs::File::open(path).unwrap()).unwrap();
    assert_eq!(std::iter::from_fn(|| decoder.read_next_frame().unwrap().map(|_| ())).count(), 4);
}
