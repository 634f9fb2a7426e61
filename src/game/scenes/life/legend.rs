//! The states of a rule that has more than two, as buttons: they name each colour, and choose what Draw draws.

use bevy::prelude::*;
use bevy_egui::egui::{Atom, Button, Color32, Rect, Response, Ui, vec2};

use super::{LIFE, sandbox::Sandbox};
use crate::{
    game::shell::{
        action::Shortcut::Character,
        editing::tools::ToolCommand,
        palette::opaque,
        prelude::*,
        ui::layouts::{at_most, popup, scrolling},
    },
    life::Automaton,
    text::capitalised,
};

pub fn plugin(app: &mut App) {
    app.add_observer(pick_next.run_if(in_state(LIFE)));
}

pub static NEXT_STATE: Action =
    Action::new("Draw the next state", &[Character("V")], |world| world.trigger(PickNextState));

#[derive(Event)]
struct PickNextState;

const SWATCH: f32 = 13.0;
/// The width of a button without its words.
const BUTTON_WIDTH: f32 = 36.0;

fn pick_next(_: On<PickNextState>, mut commands: Commands, hand: Res<Hand>, sandbox: Res<Sandbox>) {
    let rule = &sandbox.universe().rule;
    let next = usize::from(hand.pen(rule)) % (rule.states() - 1) + 1;
    commands.trigger(ToolCommand::PickState(next as u8));
}

/// A state's name, or failing that its number.
pub fn label(rule: &Automaton, state: u8) -> String {
    rule.state_name(state).map_or_else(|| format!("state {state}"), str::to_owned)
}

/// Fills a row, but for `spare` points, with a button for each state. If they do not all fit, they are in a list.
pub fn show_row(ui: &mut Ui, actions: &mut Actions, rule: &Automaton, hand: &Hand, spare: f32) {
    let width_of = |state: u8| {
        let words = ui.painter().layout_no_wrap(label(rule, state), regular(14.0), Color32::WHITE);
        BUTTON_WIDTH + words.size().x
    };
    let room = ui.available_width() - spare;
    if rule.states() <= 16 && states_of(rule).map(width_of).sum::<f32>() <= room {
        return each_state(ui, actions, rule, hand, |state| capitalised(&label(rule, state)));
    }
    show_list(ui, actions, rule, hand, &capitalised(&label(rule, hand.pen(rule))));
    if rule.states() as f32 * BUTTON_WIDTH + 200.0 <= room {
        each_state(ui, actions, rule, hand, |_| String::new());
    }
}

/// Shows a button in the colour that is drawn, which opens a list of all the states.
pub fn show_list(ui: &mut Ui, actions: &mut Actions, rule: &Automaton, hand: &Hand, words: &str) {
    let colour = opaque(ui.palette().board.of_states(rule)[usize::from(hand.pen(rule))]);
    let caret = bevy_egui::egui::RichText::new(icon::CARET_DOWN).font(icons_font(13.0));
    let button = with_swatch(ui, Button::new((swatch_room(), words, caret)), colour);
    popup(&button.named("States").tip("What each colour is, and which one Draw draws"), |ui| {
        ui.set_width(280.0);
        scrolling(ui, at_most(ui.ctx().viewport_rect().height() * 0.6), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.with_layout(bevy_egui::egui::Layout::top_down_justified(bevy_egui::egui::Align::Min), |ui| {
                let numbered = |state| {
                    rule.state_name(state).map_or_else(|| format!("State {state}"), |name| format!("{state}  {name}"))
                };
                each_state(ui, actions, rule, hand, numbered);
            });
        });
    });
}

fn states_of(rule: &Automaton) -> impl Iterator<Item = u8> + use<> {
    (1..=u8::MAX).take(rule.states() - 1)
}

fn each_state(ui: &mut Ui, actions: &mut Actions, rule: &Automaton, hand: &Hand, words: impl Fn(u8) -> String) {
    let colours = ui.palette().board.of_states(rule);
    for state in states_of(rule) {
        let (words, name) = (words(state), format!("Draw state {state}"));
        let button = if words.is_empty() { Button::new(swatch_room()) } else { Button::new((swatch_room(), words)) };
        let response = with_swatch(ui, button.selected(state == hand.pen(rule)), opaque(colours[usize::from(state)]));
        let name = rule.state_name(state).map_or(name.clone(), |own| format!("{name}: {own}"));
        if response.named(&name).tip(name.as_str()).clicked() {
            actions.trigger(ToolCommand::PickState(state));
            if ui.layout().is_vertical() {
                ui.close();
            }
        }
    }
}

fn swatch_room() -> Atom<'static> {
    Atom { size: Some(vec2(SWATCH, SWATCH)), ..Atom::default() }
}

fn with_swatch(ui: &mut Ui, button: Button, colour: Color32) -> Response {
    const PADDING: f32 = 8.0;
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding.x, PADDING);
    let response = ui.add(button.gap(5.0).min_size(vec2(ui.target(29.0), ui.target(30.0))));
    ui.spacing_mut().button_padding.x = padding;
    let middle = response.rect.left_center() + vec2(PADDING + SWATCH / 2.0, 0.0);
    ui.painter().rect_filled(Rect::from_center_size(middle, vec2(SWATCH, SWATCH)), 3, colour);
    response
}
