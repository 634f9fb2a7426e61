//! The card that shows the gallery of other automata, and opens one.

use bevy::prelude::*;
use bevy_egui::egui::{Painter, Rect};

use super::{LIFE, commands::BoardController, saved::SavedBoard};
use crate::{
    game::shell::{
        overlay::CLOSE,
        palette::opaque,
        prelude::*,
        ui::{
            painting::paint_coloured,
            picture_tiles::{paged_tiles, picture_tile},
        },
    },
    life::{Area, Board, Cell, Shape, Surface},
    pattern::{Pattern, automata::GALLERY},
    text::capitalised,
};

pub fn plugin(app: &mut App) {
    app.add_overlay(Overlay::Automata, show_card).add_observer(open_automaton);
}

/// A picture shows this generation, since many start from noise or from one cell. The view has room for it too.
const LOOK_AHEAD: u64 = 150;
/// A picture has at most this many rows, and twice as many columns.
const MOST_ROWS: i64 = 76;
/// A pattern that grows is pictured once it is this tall, while all of it still fits.
const GROWN_ROWS: i64 = 52;

#[derive(Event)]
struct OpenAutomaton(&'static Pattern);

fn open_automaton(chosen: On<OpenAutomaton>, mut controller: BoardController) {
    if let Some(universe) = controller.commands.report(chosen.0.to_universe()) {
        controller.open(SavedBoard::opened(universe, chosen.0.notes.clone()));
        controller.clock.set_paused(LIFE, false);
        let grown = later(chosen.0, i64::MAX).filter(|board| board.surface() == Surface::Plane);
        if let Some(bounds) = grown.and_then(|board| board.bounds()) {
            controller.view.frame_part(LIFE, Area::EVERYWHERE, bounds.grown(6));
        }
    }
}

fn show_card(mut screen: Screen, mut pictures: Local<Vec<(&'static Pattern, Shape)>>) {
    if pictures.is_empty() {
        *pictures = GALLERY.iter().map(|pattern| (pattern, picture_of(pattern).unwrap_or_default())).collect();
    }
    screen.overlay("Other automata", 760.0, |ui, actions| {
        ui.note(
            "Life is one rule among many. Choose another to run it and read about it. Undo brings your board back.",
        );
        paged_tiles(ui, &pictures, &mut 0, |ui, (pattern, picture)| {
            let (name, rule) = (pattern.notes.name.as_deref().unwrap_or_default(), &pattern.spec.rule);
            let family = capitalised(&rule.family());
            let tile = picture_tile(ui, &[name, &family], |painter, room| paint(painter, room, pattern, picture));
            if tile.tip(pattern.notes.description().join(" ").as_str()).clicked() {
                actions.run(&CLOSE);
                actions.trigger(OpenAutomaton(pattern));
            }
        });
    });
}

/// Runs a pattern ahead, but on the open plane only until it has this many rows.
fn later(pattern: &Pattern, most_rows: i64) -> Option<Board> {
    let mut universe = pattern.to_universe().ok()?;
    let has_room =
        |board: &Board| board.surface() != Surface::Plane || board.bounds().is_some_and(|it| it.height < most_rows);
    while universe.generation < LOOK_AHEAD && has_room(&universe.board) {
        universe.step().ok()?;
    }
    Some(universe.board)
}

/// Returns the middle of a later generation, with a hexagonal grid's rows moved to where they are drawn.
fn picture_of(pattern: &Pattern) -> Option<Shape> {
    let board = later(pattern, GROWN_ROWS)?;
    let (centre, slant) = (board.bounds()?.centre(), i64::from(pattern.spec.rule.is_hexagonal()));
    let cells = board.states_in(Area::centred(2 * MOST_ROWS, MOST_ROWS).shifted(centre.x, centre.y));
    Some(Shape::of_states(cells.map(|(Cell { x, y }, state)| (Cell::new(x - slant * y.div_euclid(2), y), state))))
}

fn paint(painter: &Painter, room: Rect, pattern: &Pattern, picture: &Shape) {
    let colours = painter.ctx().palette().board.of_states(&pattern.spec.rule);
    let dots = picture.states().map(|(cell, state)| (cell, opaque(colours[usize::from(state)])));
    paint_coloured(painter, room, picture.bounds().unwrap_or_default(), dots);
}
