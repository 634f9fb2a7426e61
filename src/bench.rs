//! Workloads for the benchmarks, which cannot reach private modules. This is not part of the interface.

use std::time::{Duration, Instant};

use crate::{
    ant::{Colony, Setup},
    duel::{Arena, DuelState, PerSide, Side, Strategy},
    life::{Area, Edges, Grid, Rule, Shape},
    puzzle::daily::daily,
    random,
};

/// Steps a wrapping 37% soup once each time that it is called.
pub fn soup(side: i64, rule: &str) -> impl FnMut() + use<> {
    let (mut grid, mut rng) = (Grid::new(side, side, Edges::Wrap), random::stream(1, &[]));
    for y in 0..side {
        Shape::soup(Area::new(0, y, side, 1), 0.37, &mut rng).words().iter().for_each(|&word| grid.set(word, true));
    }
    let rule: Rule = rule.parse().expect("the benchmark's rule is valid");
    move || grid.step(rule)
}

/// Walks Langton's ant on a 1000x1000 torus, for as many steps as it is given.
pub fn ant() -> impl FnMut(u64) {
    let mut colony = Colony::new(Setup::new(1000, 1000));
    move |steps| colony.run(steps)
}

/// How long each daily puzzle of a year takes to make. The first also works out the reactions.
pub fn daily_times(year: i16) -> Vec<Duration> {
    let time = |day| {
        let start = Instant::now();
        std::hint::black_box(daily(day));
        start.elapsed()
    };
    jiff::civil::date(year, 1, 1).series(jiff::Span::new().days(1)).take(365).map(time).collect()
}

/// What an AI's searches cost against classic. Reflexes are left out.
pub struct SearchTimes {
    /// All the searches for shots, those that end in holding fire among them, over the shots fired.
    pub per_shot: Option<Duration>,
    /// The mean of the searches for blocks.
    pub per_block: Option<Duration>,
}

pub fn search_times(arena: &str, name: &str, matches: u64) -> SearchTimes {
    let arena = Arena::named(arena).expect("the benchmark's arena exists");
    let strategy = Strategy::named(name).expect("the benchmark's AI exists");
    let (mut on_shots, mut shots) = (Duration::ZERO, 0);
    let (mut on_blocks, mut block_searches) = (Duration::ZERO, 0);
    for seed in 0..matches {
        let mut duel = DuelState::new(arena.dealt(seed), seed);
        while duel.position().verdict().is_none() {
            let position = duel.position();
            let decide = |strategy: Strategy, side| strategy.decide(position, side, &mut duel.player_stream(side));
            let start = Instant::now();
            let action = decide(strategy, Side::Left).action;
            let time = start.elapsed();
            if strategy.will_search(position, Side::Left) {
                if position.is_jammed(Side::Left) {
                    on_blocks += time;
                    block_searches += 1;
                } else {
                    on_shots += time;
                    shots += u32::from(action.is_some());
                }
            }
            let moves = PerSide { left: action, right: decide(Strategy::Classic, Side::Right).action };
            duel.play(moves).expect("the AIs make only legal moves");
        }
    }
    SearchTimes { per_shot: on_shots.checked_div(shots), per_block: on_blocks.checked_div(block_searches) }
}

/// The version that a client must give in its hello.
pub fn protocol_version() -> &'static str {
    &crate::room::VERSION
}
