//! The kernel, the ant, the daily puzzle and the AIs: `cargo bench --bench engine`.

use beaconfall::bench;
use criterion::{BenchmarkId, Criterion, Throughput};

/// Each grid has ten times the cells of the one before, except the last, which is the largest that the game allows.
const SIDES: [i64; 5] = [324, 1024, 3238, 10_240, 16_384];
const OTHER_RULES: [&str; 2] = ["HighLife", "B3/S2-i34q"];
const ANT_STEPS: u64 = 1_000_000;

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group("soup");
    for (side, rule) in SIDES.map(|side| (side, "Life")).into_iter().chain(OTHER_RULES.map(|rule| (1024, rule))) {
        let mut step = bench::soup(side, rule);
        group.throughput(Throughput::Elements(side as u64 * side as u64));
        group.bench_function(BenchmarkId::new(rule, side), |bencher| bencher.iter(&mut step));
        println!("peak memory so far: {}\n", peak_memory().unwrap_or_else(|| "not known on this system".to_owned()));
    }
    group.finish();

    let mut walk = bench::ant();
    let mut group = criterion.benchmark_group("ant");
    group.throughput(Throughput::Elements(ANT_STEPS)).bench_function("RL", |bencher| bencher.iter(|| walk(ANT_STEPS)));
    group.finish();

    let mut times = bench::daily_times(2027);
    times.sort();
    println!("a daily puzzle: {:.0?} at the median, {:.0?} at worst", times[times.len() / 2], times[times.len() - 1]);

    for arena in ["standard", "arsenal"] {
        for name in ["tactician", "master"] {
            let times = bench::search_times(arena, name, 20);
            let [shot, block] = [times.per_shot, times.per_block]
                .map(|time| time.map_or("no search".to_owned(), |time| format!("{time:.2?}")));
            println!("{name} in {arena}: {shot} a shot, {block} a block");
        }
    }
}

fn peak_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().to_owned())
}
