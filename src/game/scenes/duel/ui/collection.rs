//! The card with every ship: those that have been won, each with its story, and where to win the rest.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, RichText, Ui, vec2};

use crate::{
    campaign::{Mission, PERSON, first_ships},
    duel::Arena,
    files::Document,
    game::{
        platform::transfer::Opened,
        scenes::duel::{
            faces::{ShipFace, age_before_match, tile},
            progress::{Campaign, Record, Wins},
            words::ship_note,
        },
        shell::prelude::*,
    },
    life::{Board, Rule, Surface, Universe},
    pattern::Notes,
    pieces::Piece,
    text::capitalised,
};

pub fn plugin(app: &mut App) {
    app.add_overlay(Overlay::Collection, show_card);
}

const WIDTH: f32 = 860.0;
const CARDS_IN_A_ROW: usize = 7;
const CARD_SIZE: bevy_egui::egui::Vec2 = vec2(100.0, 72.0);
const GAP: f32 = 6.0;

fn show_card(
    mut screen: Screen,
    (wins, record): (Res<Wins>, Res<Record>),
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut chosen: Local<Option<Piece>>,
) {
    let (owned, age) = (Campaign::new(&wins, &record).ships(), age_before_match(time.elapsed_secs(), &settings));
    let prizes = Mission::all().iter().filter_map(|mission| Some((mission.prize?, Some(mission))));
    let all: Vec<_> = first_ships().map(|ship| (ship, None)).into_iter().chain(prizes).collect();
    let shown = chosen.or(owned.last().copied()).unwrap_or_else(Piece::light);
    screen.overlay("Your ships", WIDTH, |ui, actions| {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        let before = *chosen;
        ui.tiles(&all, CARDS_IN_A_ROW, CARD_SIZE, |ui, &(ship, mission), size| {
            match mission.filter(|_| !owned.contains(&ship)) {
                Some(mission) => still_to_win(ui, size, mission),
                None if card(ui, size, ship, ship == shown, age) => *chosen = Some(ship),
                None => {}
            }
        });
        ui.add_space(4.0);
        let contents = |ui: &mut Ui| story(ui, actions, chosen.unwrap_or(shown), age);
        let story = if ui.is_upright() { ui.vertical(contents) } else { ui.horizontal_top(contents) };
        if *chosen != before && ui.is_small() {
            story.response.scroll_to_me(None);
        }
    });
}

/// Returns whether the ship has just been chosen.
fn card(ui: &mut Ui, size: bevy_egui::egui::Vec2, ship: Piece, is_chosen: bool, age: u32) -> bool {
    let response = tile(ui, size, is_chosen).named(&capitalised(ship.name()));
    let price = Arena::fleet().base(PERSON).offer(ship).map(|offer| offer.price);
    ShipFace { price, ..ShipFace::plain(ship, age) }.paint_small(ui.painter(), response.rect.shrink(5.0));
    response.clicked() || response.gained_focus()
}

fn still_to_win(ui: &mut Ui, size: bevy_egui::egui::Vec2, mission: &Mission) {
    let (rect, words) = (ui.allocate_space(size).1, format!("Win mission {}", mission.number()));
    let (painter, palette) = (ui.painter(), ui.palette());
    painter.rect_filled(rect, 7, palette.ground);
    painter.text(
        rect.center() - vec2(0.0, 9.0),
        Align2::CENTER_CENTER,
        icon::LOCK_SIMPLE,
        icons_font(18.0),
        palette.faint,
    );
    painter.text(rect.center() + vec2(0.0, 16.0), Align2::CENTER_CENTER, &words, regular(12.0), palette.faint);
    ui.describe(rect, &words);
}

fn story(ui: &mut Ui, actions: &mut Actions, ship: Piece, age: u32) {
    let size = if ui.is_upright() { vec2(ui.available_width(), 110.0) } else { vec2(230.0, 160.0) };
    let (picture, palette, spec) = (ui.allocate_space(size).1, ui.palette(), ship.spec());
    ui.painter().rect_filled(picture, 7, palette.ground);
    ShipFace::plain(ship, age).paint_picture(ui.painter(), picture.shrink(8.0), palette.teams[PERSON]);
    ui.add_space(10.0);
    ui.vertical(|ui| {
        ui.label(RichText::new(capitalised(ship.name())).font(bold(22.0)));
        ui.note(format!("{} · {}", spec.found, ship_note(ship)));
        ui.label(&spec.story);
        ui.note(format!("In a duel: {}.", spec.about));
        ui.horizontal(|ui| {
            if ui.tool(icon::GRID_FOUR, "Open in Life", false, "Let it fly in the Life sandbox").clicked() {
                actions.trigger(Opened::new(as_pattern(ship)));
            }
            if ui.confirm("Missions", "Go back to the map", Some(())).is_some() {
                actions.trigger(Show(Overlay::Campaign));
            }
        });
    });
}

fn as_pattern(ship: Piece) -> Document {
    let board = Board::with_shape(Surface::Plane, &ship.at(default()).cells().collect()).expect("a ship is small");
    let comments = vec![ship.spec().found.clone(), ship.spec().story.clone()];
    let notes = Notes { name: Some(capitalised(ship.name())), comments };
    Document::Pattern { universe: Universe::new(board, Rule::LIFE), notes, warnings: Vec::new() }
}
