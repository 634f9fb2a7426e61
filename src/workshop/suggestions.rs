//! What a design starts as, and the rules that are offered to add to it.

use crate::duel::design::{Aim, Attack, Condition, Design, Emblem, Rule, ShipChoice, Tactic};

/// It plays, but badly, so that the first change is an improvement.
pub fn first_design() -> Design {
    let rules = vec![Rule { when: Vec::new(), tactic: Tactic::Fire(Attack::new(ShipChoice::Light, Aim::Anywhere)) }];
    Design { name: "My AI".to_owned(), emblem: Emblem::Bug, about: String::new(), fleet: vec![], lines: vec![], rules }
}

pub fn suggested_rules() -> [Rule; 7] {
    let fire = |ship| Tactic::Fire(Attack::new(ship, Aim::ClearestCore));
    [
        (Some(Condition::DangerousShip), Tactic::Meet),
        (Some(Condition::DangerousShip), Tactic::Shield),
        (None, Tactic::Purge { within: 5 }),
        (Some(Condition::TheirBlocksUnder(2)), fire(ShipChoice::Finisher)),
        (None, fire(ShipChoice::Drainer)),
        (None, Tactic::Fire(Attack::new(ShipChoice::Any, Aim::CLEAR_LANE))),
        (Some(Condition::TideWithin(50)), Tactic::HoldFire),
    ]
    .map(|(when, tactic)| Rule { when: Vec::from_iter(when), tactic })
}

/// Puts a new rule where it will get its turn: above the attacks, or for an attack above those with no condition.
/// Returns its index.
pub fn add_rule(rules: &mut Vec<Rule>, new: Rule) -> usize {
    let is_attack = |rule: &Rule| matches!(rule.tactic, Tactic::Fire(_));
    let goes_below = |rule: &Rule| is_attack(rule) && (!is_attack(&new) || rule.when.is_empty());
    let index = rules.iter().position(goes_below).unwrap_or(rules.len());
    rules.insert(index, new);
    index
}
