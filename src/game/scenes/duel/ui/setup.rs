//! The card that sets up a match: who plays each side, the arena and the seed.

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};

use super::lesson::offer_lesson;
use crate::{
    duel::{Arena, PerSide, Side, Strategy},
    game::{
        scenes::duel::session::{
            commands::StartMatch,
            record::{Record, Results},
            seeds::Seeds,
            setup::{MatchSetup, Seat},
        },
        shell::{
            action::Action,
            overlay::{AddOverlay, Overlay, Show},
            ui::{
                screen::Screen,
                theme::{Themed, bold},
                widgets::Widgets,
            },
        },
    },
    text::{capitalised, whole_number},
};

pub fn plugin(app: &mut App) {
    let seats = MatchSetup::against(default(), 0).seats;
    app.insert_resource(SetupForm { seats, arena: Arena::arsenal(), seed: String::new() });
    app.add_systems(OnEnter(CARD), suggest_seed).add_overlay(CARD, show_card);
}

const CARD: Overlay = Overlay("setup");

pub static SET_UP: Action = Action::new("Set up a match", &[], |world| world.trigger(Show(CARD)));

#[derive(Resource)]
struct SetupForm {
    seats: PerSide<Seat>,
    arena: &'static Arena,
    seed: String,
}

fn suggest_seed(mut form: ResMut<SetupForm>, seeds: Res<Seeds>) {
    form.seed = seeds.next().to_string();
}

fn show_card(mut screen: Screen, mut form: ResMut<SetupForm>, record: Res<Record>) {
    screen.overlay("Set up a match", 560.0, |ui, actions| {
        for side in Side::BOTH {
            choose_player(ui, side, &mut form.seats, &record);
        }
        ui.caption("Arena");
        let arenas: Vec<_> = Arena::all().iter().map(|arena| (capitalised(arena.name()), arena)).collect();
        ui.choice(
            &mut form.arena,
            arenas.iter().map(|(name, arena)| (name.as_str(), *arena, arena.layout.about.as_str())),
        );
        ui.note(&form.arena.layout.about);
        ui.add_space(4.0);
        let parse_seed = |text: &str| whole_number(text, 0..=u64::MAX);
        ui.field("Seed", &mut form.seed, "The same seed deals the same match", parse_seed);
        ui.horizontal(|ui| {
            if let Some(seed) = ui.confirm("Start", "Begin the match", parse_seed(&form.seed).ok()) {
                actions.trigger(StartMatch::Chosen(Box::new(MatchSetup::new(form.arena, form.seats.clone(), seed))));
            }
            offer_lesson(ui, actions);
        });
    });
}

fn choose_player(ui: &mut Ui, side: Side, seats: &mut PerSide<Seat>, record: &Record) {
    let heading = format!("{}, on the {side}", ui.palette().team_names[side]).to_uppercase();
    ui.label(RichText::new(heading).font(bold(11.0)).extra_letter_spacing(0.8).color(ui.palette().teams[side]));
    let ais = Strategy::ALL.map(|strategy| (capitalised(strategy.name()), Seat::Ai(strategy), strategy.about()));
    let options = ais.iter().map(|(name, seat, about)| (name.as_str(), seat.clone(), *about));
    let options: Vec<_> = [("Person", Seat::Person, "You, or a friend")].into_iter().chain(options).collect();
    for row in options.chunks(options.len().div_ceil(2)) {
        ui.choice(&mut seats[side], row.iter().cloned());
    }
    ui.note(match (&seats[side], &seats[side.enemy()], side) {
        (&Seat::Ai(strategy), ..) => {
            let Results { wins, losses, draws, .. } = record.against(strategy);
            let drawn = if draws > 0 { format!(", drawn {draws}") } else { String::new() };
            format!("{} You have won {wins}, lost {losses}{drawn}.", strategy.about())
        }
        (_, Seat::Person, Side::Left) => "1 to 4 pick a piece, W and S aim, A flips, and D plays it.".to_owned(),
        (_, Seat::Person, Side::Right) => {
            "7 to 0 pick a piece. The mouse, or I and K to aim, L to flip and J to play it.".to_owned()
        }
        _ => "1 to 4 pick a piece. The mouse, or W and S to aim, A to flip and D to play it.".to_owned(),
    });
    ui.add_space(2.0);
}
