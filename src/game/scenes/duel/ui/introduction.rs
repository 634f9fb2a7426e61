//! The card before a match of the knockout: who meets whom, with what, and whom the viewer picks.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Button, RichText, Sense, Ui, vec2};

use super::{bracket, main_button::is_pressed};
use crate::{
    duel::{AnyAi, Arena, Card, Side},
    game::{
        scenes::duel::{
            channel::{KickOff, KnockoutMatch},
            emblems,
            faces::{ShipFace, age_before_match},
            matches::{Introduction, MatchSetup, Shown},
            next_match::Countdown,
            progress::Picks,
            words::{card_tip, ship_note},
        },
        shell::{menus::notices::show_sign, prelude::*, ui::screen_size::ScreenSize},
    },
    text::capitalised,
};

const WIDTH: f32 = 760.0;
const EMBLEM: f32 = 56.0;
/// Room for two lines, or on an upright screen for five, so that both fleets are level.
const HABIT_HEIGHTS: [f32; 2] = [38.0, 80.0];
const SHIP_HEIGHT: f32 = 52.0;

pub fn show(
    mut screen: Screen,
    game: Shown<(&MatchSetup, &KnockoutMatch, &Introduction)>,
    countdown: Res<Countdown>,
    picks: Res<Picks>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
) {
    let (MatchSetup { arena, .. }, KnockoutMatch { knockout, .. }, _) = *game;
    let age = age_before_match(time.elapsed_secs(), &settings);
    screen.card("introduction", Align2::CENTER_CENTER, WIDTH, |ui, actions| {
        ui.spacing_mut().item_spacing.y = 3.0;
        if knockout.next_match() > 0 && ui.screen_size() != ScreenSize::Sideways {
            bracket::show(ui, knockout, None);
            ui.separator();
        }
        let occasion = format!("{} · {} arena", knockout.round_name(), capitalised(arena.name())).to_uppercase();
        let [left, right] = Side::BOTH.map(|side| knockout.players()[side].display_name());
        ui.say(&format!("{}: {left} against {right}", knockout.round_name()));
        ui.vertical_centered(|ui| ui.label(RichText::new(occasion).font(bold(12.5)).extra_letter_spacing(1.0).weak()));
        let between = ui.cursor().center_top() + vec2(0.0, EMBLEM / 2.0 + 8.0);
        ui.painter().text(between, Align2::CENTER_CENTER, "VS", bold(30.0), ui.palette().text);
        ui.spacing_mut().item_spacing.x = if ui.is_upright() { 8.0 } else { 24.0 };
        ui.columns_const(|columns: &mut [Ui; 2]| {
            for (ui, side) in columns.iter_mut().zip(Side::BOTH) {
                if ui.vertical_centered(|ui| contender(ui, &knockout.players()[side], side, arena, age)).inner {
                    actions.trigger(KickOff(Some(side)));
                }
            }
        });
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let label = countdown.0.map_or("Just watch".to_owned(), |left| format!("Just watch ({:.0})", left.ceil()));
            let start = ui.at_right(|ui| {
                let start = ui.plain_button(&label, "Start now, with no favourite").named("Just watch");
                ui.note_beside(picks.tally().unwrap_or("Who will win? Pick one, or just watch.".to_owned()));
                start
            });
            ui.focus_by_default(&start);
            if is_pressed(&start, actions) {
                actions.trigger(KickOff(None));
            }
        });
    });
}

/// Shows that Watch has been heard, since in a browser finding its match can take seconds.
pub fn show_wait(mut screen: Screen) {
    let (context, at) = (screen.context(), screen.free_space().center());
    show_sign(&context, "scouting", at, Align2::CENTER_CENTER, "Finding a good match…");
}

/// Returns whether the viewer has picked it.
fn contender(ui: &mut Ui, ai: &AnyAi, side: Side, arena: &Arena, age: u32) -> bool {
    let (palette, name) = (ui.palette(), ai.display_name());
    let (team, emblem) = (palette.teams[side], ui.allocate_space(vec2(EMBLEM, EMBLEM)).1);
    emblems::paint(ui.painter(), emblem, emblems::of_any(ai), team);
    ui.label(RichText::new(&name).font(bold(24.0)).color(team));
    let habit = ui.label(RichText::new(ai.about(arena)).font(regular(if ui.is_small() { 13.0 } else { 14.0 })));
    ui.add_space((HABIT_HEIGHTS[usize::from(ui.is_upright())] - habit.rect.height()).max(0.0));
    ui.spacing_mut().item_spacing.x = 3.0;
    let (fleet, least) = (arena.fleet_of(side), if ui.is_upright() { vec2(36.0, 0.0) } else { vec2(0.0, SHIP_HEIGHT) });
    ui.tiles(&fleet, fleet.len(), least, |ui, &ship, size| {
        let (id, rect) = ui.allocate_space(size);
        let note = &ship_note(ship);
        ui.painter().rect_filled(rect, 5, palette.ground);
        ShipFace { ship, side, flipped: false, price: None, note, age, is_dimmed: false }
            .paint_small(ui.painter(), rect.shrink(2.0));
        ui.interact(rect, id, Sense::hover())
            .named(&format!("{name} brings the {}", ship.name()))
            .on_hover_text(format!("{note}. {}", card_tip(Card::Ship(ship))));
    });
    ui.add_space(4.0);
    let (pick, size) = (format!("Pick {name} to win"), vec2(ui.available_width().min(200.0), ui.target(34.0)));
    let label = if ui.is_upright() { format!("Pick {name}") } else { pick.clone() };
    let button = Button::new(RichText::new(label).font(bold(15.0)).color(team)).min_size(size);
    ui.add(button).named(&pick).tip("The match then starts, and the game counts how often you are right").clicked()
}
