//! Workloads for `benches/engine.rs`, which cannot reach private modules. This is not part of the interface.

use std::time::{Duration, Instant};

use crate::{
    ant::{Colony, Setup},
    duel::{Arena, Duel, PerSide, Side, Strategy},
    life::{Area, Edges, Grid, Shape},
    random,
};

/// Steps a wrapping 37% soup once each time that it is called.
pub fn soup(side: i32, rule: &str) -> impl FnMut() + use<> {
    let (mut grid, mut rng) = (Grid::new(side, side, Edges::Wrap), random::stream(1, &[]));
    for y in 0..side {
        Shape::soup(Area::new(0, y, side, 1), 0.37, &mut rng).words().iter().for_each(|&word| grid.set(word, true));
    }
    let rule = rule.parse().expect("the benchmark's rule is valid");
    move || grid.step(rule)
}

/// Walks Langton's ant on a 1000x1000 torus, for as many steps as it is given.
pub fn ant() -> impl FnMut(u64) {
    let mut colony = Colony::new(Setup::new(1000, 1000));
    move |steps| colony.run(steps)
}

/// The mean time of an AI's searches against classic, for shots and for blocks. Reflexes are left out.
pub fn search_times(name: &str, matches: u64) -> [Option<Duration>; 2] {
    let strategy = Strategy::named(name).expect("the benchmark's AI exists");
    let mut totals = [(Duration::ZERO, 0); 2];
    for seed in 0..matches {
        let mut duel = Duel::new(Arena::standard().dealt(seed), seed);
        while duel.position().verdict().is_none() {
            let decide =
                |strategy: Strategy, side| strategy.decide(duel.position(), side, &mut duel.player_stream(side));
            let start = Instant::now();
            let decision = decide(strategy, Side::Left);
            if strategy.will_search(duel.position(), Side::Left) {
                let (time, count) = &mut totals[usize::from(decision.weighed.is_empty())];
                (*time, *count) = (*time + start.elapsed(), *count + 1);
            }
            let moves = PerSide { left: decision.action, right: decide(Strategy::Classic, Side::Right).action };
            duel.play(moves).expect("the AIs make only legal moves");
        }
    }
    totals.map(|(time, count)| time.checked_div(count))
}
