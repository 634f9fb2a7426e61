//! Says in a sentence what a cell is, and what will become of it.

use super::legend::label;
use crate::{
    life::{Cell, Rule, Universe},
    text::counted,
};

/// A wider neighbourhood would take too long to count in every frame.
const WIDEST_RANGE_COUNTED: i64 = 25;

pub fn inspect(universe: &Universe, cell: Cell) -> String {
    let Universe { board, rule, generation } = universe;
    if let Some(rule) = rule.life_like() {
        return by_counts(universe, rule, cell);
    }
    let near = |offset: Cell| board.state(board.surface().neighbour(cell + offset));
    let named = |state: u8| match rule.state_name(state) {
        Some(name) if rule.states() > 2 => format!("{name} ({state})"),
        _ => label(rule, state),
    };
    let (state, next) =
        (board.state(cell), (rule.range() <= WIDEST_RANGE_COUNTED).then(|| rule.next_state(*generation, near)));
    let fate = match next {
        None => String::new(),
        Some(next) if next == state => ", and stays so".to_owned(),
        Some(next) => format!(", and will be {}", named(next)),
    };
    format!("({}, {}) is {}{fate}.", cell.x, cell.y, named(state))
}

/// Explains why a cell will live or die.
fn by_counts(universe: &Universe, rule: Rule, cell: Cell) -> String {
    let (is_alive, neighbours) = (universe.board.get(cell), universe.board.neighbours(cell));
    let needed: Vec<_> = (0..=8).filter_map(|count| rule.needs(is_alive).spelling(count)).collect();
    let needed = match needed.split_last() {
        None => "another rule".to_owned(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
    };
    let fate = match (is_alive, rule.lives_next(is_alive, neighbours)) {
        (true, true) => "it survives: that takes",
        (true, false) => "it dies: surviving takes",
        (false, true) => "it is born: that takes",
        (false, false) => "it stays dead: a birth takes",
    };
    let state = if is_alive { "alive" } else { "dead" };
    let mut around = counted(neighbours.count() as u64, "live neighbour");
    if !rule.is_totalistic() && (1..8).contains(&neighbours.count()) {
        around += &format!(" ({neighbours})");
    }
    format!("({}, {}) is {state} with {around}, so {fate} {needed}.", cell.x, cell.y)
}
