//! A rule as a row of menus, one for each of its parts.

use std::mem::discriminant;

use bevy_egui::egui::{TextWrapMode, Ui};

use super::menu::{choose, menu, menu_with_icon};
use crate::{
    duel::design::{Aim, Attack, Condition, MOST_CONDITIONS, Reserve, Rule, ShipChoice, Tactic},
    game::shell::prelude::*,
    pieces::Piece,
    text::{counted, grouped},
};

/// A rule can name any ship of `fleet`.
pub fn show(ui: &mut Ui, rule: &mut Rule, fleet: &[Piece]) {
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    ui.spacing_mut().item_spacing = [4.0, 4.0].into();
    ui.horizontal_wrapped(|ui| conditions(ui, &mut rule.when));
    ui.horizontal_wrapped(|ui| tactic(ui, &mut rule.tactic, fleet));
}

fn conditions(ui: &mut Ui, when: &mut Vec<Condition>) {
    let mut removed = None;
    for (index, condition) in when.iter_mut().enumerate() {
        ui.label(if index == 0 { "When" } else { "and" });
        let kinds =
            Condition::KINDS.map(|kind| if discriminant(&kind) == discriminant(condition) { *condition } else { kind });
        let choices =
            [("Remove this condition".to_owned(), None)].into_iter().chain(kinds.map(|it| (it.to_string(), Some(it))));
        match menu(ui, &condition.to_string(), "What must be so", choices) {
            Some(Some(other)) => *condition = other,
            Some(None) => removed = Some(index),
            None => {}
        }
        if let Some((number, range, step)) = condition.number() {
            choose(ui, number, "The condition's number", range.step_by(step), |&number| grouped(number));
        }
    }
    removed.map(|index| when.remove(index));
    if when.is_empty() {
        ui.label("Always");
    }
    if when.len() < MOST_CONDITIONS {
        let (label, kinds) =
            (if when.is_empty() { "Only when" } else { "And" }, Condition::KINDS.map(|it| (it.to_string(), it)));
        when.extend(menu_with_icon(ui, icon::PLUS, label, "Add a condition", kinds));
    }
}

fn tactic(ui: &mut Ui, tactic: &mut Tactic, fleet: &[Piece]) {
    let fire = Tactic::Fire(Attack::new(ShipChoice::Any, Aim::CLEAR_LANE));
    let kinds = [fire, Tactic::Meet, Tactic::Shield, Tactic::Purge { within: 5 }, Tactic::HoldFire, Tactic::DoNotBlock];
    let kinds = kinds.map(|kind| if discriminant(&kind) == discriminant(tactic) { *tactic } else { kind });
    choose(ui, tactic, "What it does", kinds, |tactic| verb(tactic).to_owned());
    match tactic {
        Tactic::Fire(attack) => choose_attack(ui, attack, fleet),
        Tactic::Purge { within } => {
            let words = |&cells: &u32| format!("within {} of a core", counted(cells, "cell"));
            choose(ui, within, "How near the danger must be", Tactic::PURGE_REACHES, words);
        }
        Tactic::Meet | Tactic::Shield | Tactic::HoldFire | Tactic::DoNotBlock => {}
    }
}

fn verb(tactic: &Tactic) -> &'static str {
    match tactic {
        Tactic::Fire(_) => "Fire",
        Tactic::Meet => "Meet it with a light ship",
        Tactic::Shield => "Shield it with one block",
        Tactic::Purge { .. } => "Purge",
        Tactic::HoldFire => "Hold fire",
        Tactic::DoNotBlock => "Do not block",
    }
}

fn choose_attack(ui: &mut Ui, Attack { ship, aim, keep, volley }: &mut Attack, fleet: &[Piece]) {
    use {Aim::*, ShipChoice::*};
    let ships = [Any, Light, Drainer, Finisher, Siege, Cheapest, Dearest, Whim];
    let tip = "Which ship. If none such is in hand, the next rule has its turn";
    choose(ui, ship, tip, ships.into_iter().chain(fleet.iter().copied().map(Named)), ShipChoice::to_string);
    let aims = [Aim::CLEAR_LANE, ClearestCore, FirstCore, BehindMyShip, OtherCore, Anywhere];
    choose(ui, aim, "Which row", aims, Aim::to_string);
    let in_a_row = |&count: &u32| if count == 1 { "one at a time".to_owned() } else { format!("{count} in a row") };
    choose(ui, volley, "How many ships it saves up for", Tactic::VOLLEYS, in_a_row);
    // Where there are fleets blocks cost no energy, so a reserve for them is none.
    let words =
        |&keep: &Reserve| if matches!(keep, Reserve::Blocks(_)) { Reserve::Energy(0) } else { keep }.to_string();
    let reserves = [Reserve::default(), Reserve::Meeting].into_iter().chain([6, 9, 12].map(Reserve::Energy));
    choose(ui, keep, "The energy that it leaves for other rules", reserves, words);
}
