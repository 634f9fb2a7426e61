//! Plays a pairing with many seeds, and picks the match that is most worth watching. Who wins makes no difference.

use rand::RngExt;

use super::{Knockout, Lulls};
use crate::{
    duel::{AnyAi, Side, Timeline, drama, play_in_slices},
    random,
};

const CANDIDATES: usize = 20;
/// Seeds are kept short, so that a viewer can type one into Set up a match.
const SEEDS: u64 = 1_000_000;
/// A match loses appeal if it is longer than this, or if nothing has exploded by the next.
const IDEAL_LENGTH: u32 = 1600;
const LATEST_EXPLOSION: u32 = 200;

pub struct Scouted {
    pub seed: u64,
    pub lulls: Lulls,
}

/// Chooses the seed of a knockout's next match. That match always has a winner.
pub async fn scout(knockout: Knockout) -> Scouted {
    let mut chance = random::stream(knockout.seed, &[1 + knockout.next_match() as u64]);
    let (players, mut decided) = (knockout.players(), Vec::new());
    let arena = AnyAi::arena_for(&players, knockout.arena());
    while decided.len() < CANDIDATES {
        let timeline = play_in_slices(&arena, &players, chance.random_range(0..SEEDS), |_| {}).await;
        decided.extend(appeal(&timeline).map(|appeal| (appeal, timeline)));
    }
    let (_, best) = decided.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are candidates");
    Scouted { seed: best.latest().seed(), lulls: Lulls::of(&best).await }
}

/// Rates a match for a viewer. A draw has no rating.
fn appeal(timeline: &Timeline) -> Option<f32> {
    let (winner, end) = (timeline.verdict()?.winner()?, timeline.latest().position());
    let closeness = end.fallen_cores(winner) as f32 / (end.base(winner).spec.cores_to_lose - 1).max(1) as f32;
    let first_fall = timeline.falls().first().map_or(timeline.length(), |fall| fall.generation);
    let merits = [
        6.0 * closeness,
        changes_of_lead(timeline) as f32,
        // Ships that cancel each other draw no blocks, and leave the board empty.
        80.0 * timeline.moves().len() as f32 / timeline.length() as f32,
        4.0 * f32::from(end.is_beaten(winner.enemy())),
        5.0 * f32::from(explodes_early(timeline)),
    ];
    let waiting = first_fall as f32 / 600.0 + timeline.length().saturating_sub(IDEAL_LENGTH) as f32 / 400.0;
    Some(merits.iter().sum::<f32>() - waiting)
}

fn changes_of_lead(timeline: &Timeline) -> usize {
    let leads = timeline.falls().iter().scan(0_i32, |lead, fall| {
        *lead += if fall.side == Side::Left { -1 } else { 1 };
        Some(lead.signum())
    });
    let leaders: Vec<_> = leads.filter(|&leader| leader != 0).collect();
    leaders.array_windows().filter(|[before, after]| before != after).count()
}

fn explodes_early(timeline: &Timeline) -> bool {
    timeline.every(10).take_while(|now| now.generation() <= LATEST_EXPLOSION).any(|now| drama::is_exploding(&now))
}
