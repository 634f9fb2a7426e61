//! The shape of the game: the order of its systems, and what a new scene needs.

use std::collections::HashMap;

use bevy::{
    prelude::*,
    window::{Monitor, OnMonitor},
};

use super::Game;
use crate::{
    game::{
        scenes::{duel::DUEL, life::LIFE},
        shell::{
            editing::{add_tools, tools::ERASE},
            prelude::*,
            scene::add_scene,
        },
    },
    life::{Area, Board, Cell, PlaneFull, Shape, Surface},
};

/// The pairs of systems that touch the same data in no stated order, where both are ours.
fn ambiguities(game: &mut Game) -> Vec<String> {
    let world = game.app.world_mut();
    let labels: Vec<_> = world.resource::<Schedules>().iter().map(|(_, schedule)| schedule.label()).collect();
    let mut found = Vec::new();
    for label in labels {
        world.schedule_scope(label, |world, schedule| {
            schedule.initialize(world).unwrap();
            let names: HashMap<_, _> =
                schedule.systems().unwrap().map(|(key, system)| (key, system.name().to_string())).collect();
            for (one, other, _) in schedule.graph().conflicting_systems().iter() {
                if [one, other].iter().all(|key| names[key].starts_with("beaconfall::")) {
                    found.push(format!("{label:?}: {} and {}", names[one], names[other]));
                }
            }
        });
    }
    found
}

#[test]
fn no_two_of_our_systems_have_an_ambiguous_order() {
    let mut game = Game::new(MAIN_MENU);
    assert_eq!(ambiguities(&mut game), [""; 0]);
    game.app.add_systems(Update, |_: ResMut<View>| {});
    assert!(!ambiguities(&mut game).is_empty(), "an unordered system must be noticed");
}

#[derive(Resource)]
struct Slate(Board);

impl EditableBoard for Slate {
    fn version(&self) -> (u64, u64) {
        (0, self.0.population() as u64)
    }

    fn board(&self) -> &Board {
        &self.0
    }

    fn begin_edit(&mut self) {}

    fn amend(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull> {
        self.0.remove(removed)?;
        self.0.add(added)
    }
}

#[test]
fn one_description_gives_a_new_scene_its_menu_entry_keys_help_and_tools() {
    const SLATE: Scene = Scene(&Description {
        name: "slate",
        title: "Slate",
        menu: MenuButton { icon: "", label: "A slate", tip: "" },
        keys: ("Chalk", &[&ERASE]),
        plugin: |app| {
            app.insert_resource(Slate(Board::new(Surface::Plane)));
            app.world_mut().resource_mut::<View>().frame(SLATE, Area::centred(20, 20));
            add_tools::<Slate>(app, SLATE);
        },
        ..Description::PLAIN
    });
    let mut game = Game::new(MAIN_MENU);
    add_scene(&mut game.app, SLATE);
    game.frames(3);
    game.click_in_menu("A slate");
    game.drag((0, 0), (2, 0));
    game.write("e");
    game.drag((1, 1), (1, 0));
    assert_eq!(game.get::<Slate>().0.shape(), [Cell::new(0, 0), Cell::new(2, 0)].into_iter().collect());
    game.write("h");
    assert!(game.shows("Slate: help") && game.shows("CHALK"));
}

#[test]
fn open_in_life_delivers_the_very_cells_at_any_frame_rate() {
    for frame_rate in [4.0, 30.0, 500.0] {
        let mut game = Game::new(DUEL);
        game.frames(500);
        game.write(" ");
        let duel = game.on_show().shown().clone();
        game.set_frame_rate(frame_rate);
        game.click_tool("Open in Life");
        let expected: Shape = duel
            .position()
            .board()
            .cells_in(duel.position().arena().board())
            .map(|cell| Cell::new(cell.x - 80, cell.y - 45))
            .collect();
        assert!(expected.population() > 20);
        assert_eq!((game.place().0, game.shape()), (LIFE, expected));
        game.go(DUEL);
        assert_eq!(game.on_show().shown(), &duel);
    }
}

#[test]
fn the_window_outlives_its_monitor() {
    let mut game = Game::new(MAIN_MENU);
    let monitor = Monitor {
        name: None,
        physical_height: 1080,
        physical_width: 1920,
        physical_position: IVec2::ZERO,
        refresh_rate_millihertz: None,
        scale_factor: 1.0,
        video_modes: Vec::new(),
    };
    let monitor = game.app.world_mut().spawn(monitor).id();
    game.app.world_mut().entity_mut(game.window).insert(OnMonitor(monitor));
    game.frames(1);
    game.app.world_mut().despawn(monitor);
    game.frames(3);
    assert!(!game.has_quit && game.count::<With<Window>>() == 1);
}
