//! One find in the gallery: its moving picture, its facts, and the buttons that put it or its soup on the board.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_egui::egui::{self, Mesh, Painter, Rect, RichText, Ui, vec2};

use crate::{
    game::{
        scenes::life::{LIFE, commands::BoardController, saved::SavedBoard, study::follow::FollowShip},
        shell::{
            overlay::CLOSE,
            palette::opaque,
            prelude::*,
            ui::{painting::paint_shape, picture_tiles::picture_tile},
        },
    },
    life::{Behaviour, Shape},
    look::looping::Loop,
    pattern::Pattern,
    search::{Find, Recipe},
    text::{clipped, grouped},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Pictures>().add_observer(put_on_board.run_if(in_state(LIFE)));
    app.add_systems(OnExit(Overlay::Search), |mut pictures: ResMut<Pictures>| *pictures = default());
}

const GENERATIONS_A_SECOND: f64 = 5.0;
const LARGEST_CELL: f32 = 11.0;

/// The picture of each find that has been in view, by its name and apgcode.
#[derive(Resource, Default)]
pub struct Pictures {
    recipe: Option<Recipe>,
    made: HashMap<String, Picture>,
}

enum Picture {
    Object(Loop),
    /// A find with no picture of its own is shown by its first soup.
    Soup(Shape),
}

/// Replaces the board. An object, which comes with its behaviour, is set running.
#[derive(Event)]
struct PutOnBoard(Pattern, Option<Behaviour>);

pub fn show_find(
    ui: &mut Ui,
    actions: &mut Actions,
    find: &Find,
    recipe: Recipe,
    pictures: &mut Pictures,
    seconds: f64,
) {
    if pictures.recipe.replace(recipe) != Some(recipe) {
        pictures.made.clear();
    }
    let key = find.apgcode().unwrap_or(&find.title);
    let facts = match find.behaviour() {
        Some(behaviour) => behaviour.facts(),
        None => "No objects counted".to_owned(),
    };
    let count = if find.count == 1 { "Once".to_owned() } else { format!("{} times", grouped(find.count)) };
    // A tile moves as the order changes, and a press must not pass to the one that takes its place.
    ui.scope_builder(egui::UiBuilder::new().id(egui::Id::new(("find", key))), |ui| {
        let tile =
            picture_tile(ui, &[&find.title, &facts, find.apgcode().unwrap_or_default(), &count], |painter, room| {
                let make = || {
                    let object = find.cells().and_then(|cells| Loop::of(&cells, recipe.rule));
                    object.map_or_else(|| Picture::Soup(recipe.cells(find.first_soup)), Picture::Object)
                };
                match pictures.made.entry(key.to_owned()).or_insert_with(make) {
                    Picture::Object(object) => paint_loop(painter, room, object, seconds),
                    Picture::Soup(cells) => paint_shape(painter, room, cells, painter.ctx().palette().faint),
                }
            });
        let tip = find.apgcode().map_or("Open the first soup that did this".to_owned(), |code| {
            format!("Open it: {}, {}", find.title, clipped(code, 200))
        });
        let is_clicked = tile.tip(tip.as_str()).clicked();
        let object = is_clicked.then(|| find.as_pattern(recipe)).flatten();

        let label = format!("Soup {}", grouped(find.first_soup));
        let button =
            egui::Button::new((egui::Atom::grow(), RichText::new(&label).small(), egui::Atom::grow())).truncate();
        let button = ui.add(button.min_size(vec2(ui.available_width(), ui.target(22.0))));
        let wants_soup = button
            .named(&format!("{label}, which made {}", find.title))
            .tip("Open the first soup that made it")
            .clicked();
        match object {
            Some(object) => actions.trigger(PutOnBoard(object, find.behaviour())),
            None if is_clicked || wants_soup => {
                actions.trigger(PutOnBoard(recipe.soup_as_pattern(find.first_soup), None))
            }
            None => return,
        }
        actions.run(&CLOSE);
    });
}

fn paint_loop(painter: &Painter, room: Rect, object: &Loop, seconds: f64) {
    let phase = (seconds * GENERATIONS_A_SECOND.max(object.period() as f64 / 6.0)) as usize % object.period();
    let (bounds, pixel) = (object.bounds, 1.0 / painter.pixels_per_point());
    let size = vec2(bounds.width as f32, bounds.height as f32);
    let fitting = (room.size() / size).min_elem().min(LARGEST_CELL);
    let side = if fitting < 2.0 * pixel { fitting } else { (fitting / pixel).floor() * pixel };
    let from_origin = vec2(bounds.x as f32, bounds.y as f32) + egui::Vec2::from(object.view_shift(phase)) + size / 2.0;
    let origin = ((room.center() - from_origin * side) / pixel).round() * pixel;
    let (square, colours) = (
        egui::Vec2::splat(if side > 2.5 * pixel { side - pixel } else { side.max(pixel) }),
        &painter.ctx().palette().board,
    );
    let mut mesh = Mesh::default();
    for &(cell, age) in object.cells(phase) {
        let corner = origin + vec2(cell.x as f32, cell.y as f32) * side;
        mesh.add_colored_rect(Rect::from_min_size(corner, square), opaque(colours.of_age(age)));
    }
    painter.add(mesh);
}

fn put_on_board(wanted: On<PutOnBoard>, mut controller: BoardController) {
    let PutOnBoard(pattern, behaviour) = &*wanted;
    let Some(universe) = controller.commands.report(pattern.to_universe()) else { return };
    controller.open(SavedBoard::opened(universe, pattern.notes.clone()));
    if behaviour.is_some_and(|behaviour| behaviour != Behaviour::StillLife) {
        controller.commands.trigger(ClockCommand::Run);
    }
    if behaviour.is_some_and(Behaviour::is_spaceship) {
        controller.commands.trigger(FollowShip);
    }
}
