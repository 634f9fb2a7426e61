//! The card on which a fleet is chosen before a match.

use bevy::prelude::*;
use bevy_egui::egui::{Label, RichText, Ui, vec2};

use super::portrait::portrait;
use crate::{
    duel::{Card, Shot},
    game::{
        scenes::duel::{
            commands::StartMatch,
            faces::{ShipFace, age_before_match, ships_by_duty},
            progress::{FleetChoice, OwnFleet},
            words::{card_tip, ship_note},
        },
        shell::{overlay::CLOSE, pointer::is_finger, prelude::*, ui::screen_size::FINGER},
    },
    pieces::Piece,
    text::{capitalised, counted},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<LastTouched>().add_overlay(Overlay::Fleet, show_card);
    app.add_systems(OnExit(Overlay::Fleet), |mut touched: ResMut<LastTouched>| touched.0 = None);
    app.stay_awake_while(|overlay: Res<State<Overlay>>, settings: Res<Settings>| {
        **overlay == Overlay::Fleet && !settings.reduced_motion
    });
}

const WIDTH: f32 = 800.0;
const CARDS_IN_A_ROW: usize = 5;
const CARD_HEIGHTS: std::ops::RangeInclusive<f32> = 56.0..=84.0;
/// The height of all that is not a ship's card.
const OTHER_HEIGHT: f32 = 290.0;
const GAP: f32 = 6.0;
const SMALL_CARD_HEIGHT: f32 = 72.0;
const NARROWEST_CARD: f32 = 104.0;
/// The room for the lines under the ships on a small screen: sideways, and upright.
const FACTS_HEIGHTS: [f32; 2] = [45.0, 90.0];

/// A finger cannot hover, so the card gives the facts of the ship that it touched last.
#[derive(Resource, Default)]
struct LastTouched(Option<Piece>);

fn show_card(
    mut screen: Screen,
    mut choice: If<ResMut<FleetChoice>>,
    mut own: ResMut<OwnFleet>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut touched: ResMut<LastTouched>,
) {
    let age = age_before_match(time.elapsed_secs(), &settings);
    let (window, name) = (screen.context().viewport_rect(), settings.colours().team_names[choice.side]);
    let title = if choice.setup.is_only_local(choice.side) {
        "Choose your fleet".to_owned()
    } else {
        format!("{name}, choose your fleet")
    };
    screen.overlay(&title, WIDTH, |ui, actions| {
        let considered = ui.above_footer(FINGER + GAP + FACTS_HEIGHTS[usize::from(ui.is_upright())], |ui| {
            if let Some((side, opponent)) = choice.setup.person_and_ai() {
                portrait(ui, opponent, side.enemy(), &choice.setup.arena);
            }
            ships(ui, &mut choice, window.height(), age)
        });
        touched.0 = considered.or(touched.0.filter(|_| is_finger(ui)));
        let lines = touched.0.map_or_else(|| advice(&choice), |ship| facts(&choice, ship));
        ui.scope(|ui| {
            if ui.is_small() {
                ui.set_min_height(FACTS_HEIGHTS[usize::from(ui.is_upright())]);
                ui.spacing_mut().item_spacing.y = 0.0;
            }
            for (line, colour) in lines.into_iter().zip([ui.palette().text, ui.palette().faint]) {
                let line = RichText::new(line).color(colour);
                ui.add(if ui.is_small() {
                    Label::new(line.small()).wrap()
                } else {
                    Label::new(line.font(regular(13.0))).truncate()
                });
            }
        });
        ui.horizontal(|ui| {
            let (label, tip) = match choice.setup.is_online() {
                true => ("Done", "Bring this fleet to your next match"),
                false => ("Start", "Begin the match with this fleet"),
            };
            let start = ui.confirm(label, tip, choice.settled());
            if ui.plain_button("Suggest a fleet", "Take a mix that suits any opponent").clicked() {
                choice.ships = choice.suggestion();
            }
            ui.note_beside(progress(&choice));
            let Some(setup) = start else { return };
            if choice.is_first() {
                own.0 = choice.names();
            }
            match choice.next(&setup) {
                Some(next) => (**choice, touched.0) = (next, None),
                None if setup.is_online() => actions.run(&CLOSE),
                None => actions.trigger(StartMatch::Chosen(Box::new(setup))),
            }
        });
    });
}

fn advice(choice: &FleetChoice) -> [String; 2] {
    [
        format!(
            "Take {}. Three are in your hand at a time, beside a light ship.",
            counted(choice.size() as u64, "ship")
        ),
        "A drainer costs them many blocks, a finisher gets past a last one, and a siege ship is hard to meet."
            .to_owned(),
    ]
}

fn facts(choice: &FleetChoice, ship: Piece) -> [String; 2] {
    let [ours, theirs] = [choice.side, choice.side.enemy()].map(|side| choice.setup.arena.base(side));
    let shot = Shot { ship, row: choice.setup.arena.board().height / 2, flipped: false };
    let shield = if theirs.shield(ours, shot).is_some() { "A shield can stop it" } else { "No shield stops it" };
    let line = theirs.danger_lines.last().map_or(0, |line| ours.column(line.x));
    let (time, rows) = (ship.time_to_fly(line - ours.nose_depth(ship)), ours.launch(shot).bounds().height);
    [
        format!("{}: {}", capitalised(ship.name()), card_tip(Card::Ship(ship))),
        format!("{shield}. It is {rows} rows wide, and reaches their line in {time} generations."),
    ]
}

fn progress(choice: &FleetChoice) -> String {
    match (choice.ships.len(), choice.size()) {
        (chosen, size) if chosen < size => format!("Choose {} more.", size - chosen),
        (chosen, size) if chosen > size => format!("Take {} out.", chosen - size),
        (_, size) => format!("{size} of {size} chosen."),
    }
}

/// Shows every ship by its duty and price. Returns the one that is pointed at or has the keyboard.
fn ships(ui: &mut Ui, choice: &mut FleetChoice, window_height: f32, age: u32) -> Option<Piece> {
    let ships = ships_by_duty(&choice.setup.arena, choice.side);
    let height = (window_height - OTHER_HEIGHT) / ships.len().div_ceil(CARDS_IN_A_ROW) as f32 - GAP;
    let height =
        if ui.is_small() { SMALL_CARD_HEIGHT } else { height.clamp(*CARD_HEIGHTS.start(), *CARD_HEIGHTS.end()) };
    let mut considered = None;
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    ui.tiles(&ships, CARDS_IN_A_ROW, vec2(NARROWEST_CARD, height), |ui, &(ship, price), size| {
        let is_chosen = choice.ships.contains(&ship);
        let note = ship_note(ship);
        let face = ShipFace {
            ship,
            side: choice.side,
            flipped: false,
            price: Some(price),
            note: &note,
            age,
            is_dimmed: false,
        };
        let response = face.show_choice(ui, size, is_chosen);
        considered = (response.hovered() || response.has_focus() || response.clicked()).then_some(ship).or(considered);
        match (response.clicked(), is_chosen) {
            (true, true) => choice.ships.retain(|&other| other != ship),
            (true, false) => choice.ships.push(ship),
            (false, _) => {}
        }
    });
    considered
}
