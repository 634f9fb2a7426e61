//! A design's fleet and its danger lines.

use bevy_egui::egui::{Ui, vec2};

use super::menu::choose;
use crate::{
    duel::{Arena, Card, Side, design::Design},
    game::{
        scenes::duel::{
            faces::{ShipFace, ships_by_duty},
            words::{card_tip, ship_note},
        },
        shell::prelude::*,
    },
};

const SHIP_SIZE: [f32; 2] = [104.0, 72.0];
const DEPTH_STEP: usize = 3;

pub fn show(ui: &mut Ui, actions: &mut Actions, design: &mut Design, age: u32) {
    lines(ui, &mut design.lines);
    let (arena, fleet) = (Arena::fleet(), &mut design.fleet);
    let size = arena.fleet_of(Side::Left).len();
    ui.caption("Fleet");
    ui.note(match fleet.len() {
        0 => format!("Choose {size} ships, or leave them to be drawn by lot. It always has a light ship too."),
        chosen if chosen < size => format!("{chosen} of {size} chosen. The rest come from the suggested fleet."),
        _ => format!("{size} of {size} chosen. Three are in hand at a time, beside a light ship."),
    });
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    ui.tiles(&ships_by_duty(arena, Side::Left), 4, SHIP_SIZE.into(), |ui, &(ship, price), tile_size| {
        let (note, is_chosen) = (ship_note(ship), fleet.contains(&ship));
        let face = ShipFace { price: Some(price), note: &note, ..ShipFace::plain(ship, age) };
        match face.show_choice(ui, tile_size, is_chosen).tip(card_tip(Card::Ship(ship)).as_str()).clicked() {
            true if is_chosen => fleet.retain(|&other| other != ship),
            true if fleet.len() < size => fleet.push(ship),
            true => actions.trigger(Notice::problem(format!("a fleet has {size} ships, so take one out first"))),
            false => {}
        }
    });
}

/// A design that leaves the arena's line where it is stores none.
fn lines(ui: &mut Ui, lines: &mut Vec<i64>) {
    let base = &Arena::fleet().base(Side::Left).spec;
    let before = if lines.is_empty() { base.danger_lines.clone() } else { lines.clone() };
    let (mut outer, mut inner) = (before[before.len() - 1], before.iter().rev().nth(1).copied());
    let depths = || Vec::from_iter(base.line_depths().step_by(DEPTH_STEP)).into_iter().rev();
    let out = |depth: i64| format!("{depth} cells from my edge");
    ui.caption("Danger lines");
    ui.horizontal_wrapped(|ui| {
        choose(ui, &mut outer, "Where its line stands", depths(), |&depth| out(depth));
        let choices = [None].into_iter().chain(depths().filter(|&depth| depth < outer).map(Some));
        choose(ui, &mut inner, "A second line, behind the first", choices, |depth| {
            depth.map_or("No second line".into(), out)
        });
    });
    ui.note(
        "It drops a block on whatever touches its line, and cannot fire meanwhile. A line further back is touched less \
         often, but the wreckage is nearer its cores.",
    );
    let after: Vec<_> = inner.filter(|&inner| inner < outer).into_iter().chain([outer]).collect();
    if after != before {
        *lines = if after == base.danger_lines { Vec::new() } else { after };
    }
}
