//! The card that shows the gallery of other automata, and opens one.

use std::task::Poll;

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
    life::{Area, Cell, Runner, Shape},
    pattern::{Pattern, automata::GALLERY},
    text::capitalised,
};

pub fn plugin(app: &mut App) {
    app.add_overlay(Overlay::Automata, show_card).add_observer(open_automaton);
}

/// A picture shows this generation, since many start from noise or from one cell.
const PICTURED_GENERATION: u64 = 150;
/// A picture has at most about this many dots a side.
const MOST_DOTS: i64 = 76;

#[derive(Event)]
struct OpenAutomaton(&'static Pattern);

fn open_automaton(chosen: On<OpenAutomaton>, mut controller: BoardController) {
    if let Some(universe) = controller.commands.report(chosen.0.to_universe()) {
        controller.open(SavedBoard::opened(universe, chosen.0.notes.clone()));
        controller.clock.set_paused(LIFE, false);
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

/// Returns the middle of a later generation, with a hexagonal grid's rows moved to where they are drawn.
fn picture_of(pattern: &Pattern) -> Option<Shape> {
    let generations = if pattern.cells.population() < 20 { PICTURED_GENERATION / 4 } else { PICTURED_GENERATION };
    let mut leap = Runner::default().leap(pattern.to_universe().ok()?, generations);
    while leap.advance(u64::MAX) == Poll::Pending {}
    let board = leap.finish().0.board;
    let (centre, slant) = (board.bounds()?.centre(), i64::from(pattern.spec.rule.is_hexagonal()));
    let cells = board.states_in(Area::centred(2 * MOST_DOTS, MOST_DOTS).shifted(centre.x, centre.y));
    Some(Shape::of_states(cells.map(|(Cell { x, y }, state)| (Cell::new(x - slant * y.div_euclid(2), y), state))))
}

fn paint(painter: &Painter, room: Rect, pattern: &Pattern, picture: &Shape) {
    let colours = painter.ctx().palette().board.of_states(&pattern.spec.rule);
    let dots = picture.states().map(|(cell, state)| (cell, opaque(colours[usize::from(state)])));
    paint_coloured(painter, room, picture.bounds().unwrap_or_default(), dots);
}
