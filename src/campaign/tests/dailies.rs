use std::collections::HashSet;

use jiff::{ToSpan, civil::date};
use rayon::prelude::*;

use super::*;
use crate::campaign::daily::duel_for;

#[test]
fn each_of_a_years_duels_can_be_won() {
    let days: Vec<_> = date(2027, 1, 1).series(1.day()).take(365).collect();
    let boards: HashSet<_> = days
        .into_par_iter()
        .map(|day| {
            let duel = duel_for(day);
            duel.arena.check_playable().unwrap();
            let (seed, opponent) = (duel.seed(), duel.opponent);
            let won = win(&duel.arena, opponent, seed).unwrap_or_else(|| panic!("nobody won on {day}"));
            let arena = won.timeline.latest().position().arena();
            assert_eq!(Occasion::of(arena, seed, opponent), Some(Occasion::Daily(day)));
            format!("{:?} {:?}", arena.spec().terrain, arena.spec().fleets)
        })
        .collect();
    assert_eq!(boards.len(), 365);
}

/// People compare their scores, so no change to the game may alter a day's duel by accident.
#[test]
fn a_days_duel_is_always_the_same() {
    let duel = duel_for(date(2027, 1, 2));
    let arena = duel.arena.dealt(duel.seed());
    let start =
        (duel.opponent, duel.seed(), arena.spec().size, arena.neutral_cells().population(), arena.fleet_of(PERSON));
    assert_eq!(
        format!("{start:?}"),
        "(Hoarder, 249690, [144, 84], 0, [pushalong, sidecar, brain, dart, schick, puffer])"
    );
    assert_eq!(Occasion::of(&duel.arena.dealt(1), 1, duel.opponent), None);
}
