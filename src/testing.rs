//! Shared by the tests.

use std::{
    collections::HashSet,
    panic::{RefUnwindSafe, catch_unwind},
    time::{Duration, Instant},
};

use proptest::test_runner::{Config, RngSeed};
use rand::{RngExt, seq::IndexedRandom};

use crate::{
    random::{self, Stream},
    text::is_plain,
};

/// Property tests run the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() }
}

/// Gives a reader damaged copies of some samples. It says how it took each, and one that it took in a new way is damaged
/// further. `FUZZ_SECONDS` makes this go on for that long, from a new seed.
pub fn fuzz(samples: &[&str], read: impl Fn(&str) -> Result<(), String> + RefUnwindSafe) {
    const QUICK_CASES: u64 = 2000;
    let deadline = std::env::var("FUZZ_SECONDS")
        .ok()
        .map(|seconds| Instant::now() + Duration::from_secs(seconds.parse().unwrap()));
    let mut rng = random::stream(deadline.map_or(1, |_| random::fresh_seed()), &[]);
    let (mut corpus, mut outcomes) = (Vec::from_iter(samples.iter().map(|text| text.to_string())), HashSet::new());
    let (mut cases, mut accepted) = (0, 0);
    while deadline.map_or(cases < QUICK_CASES, |deadline| Instant::now() < deadline) {
        // The samples themselves come up half of the time, as they lead deepest.
        let among = if rng.random() { samples.len() } else { corpus.len() };
        let text = damaged(&corpus[rng.random_range(0..among)], corpus.choose(&mut rng).unwrap(), &mut rng);
        let outcome = catch_unwind(|| read(&text)).unwrap_or_else(|_| panic!("on {text:?}"));
        assert!(outcome.as_ref().err().is_none_or(|message| message.len() > 10 && is_plain(message)), "{outcome:?}");
        (cases, accepted) = (cases + 1, accepted + u64::from(outcome.is_ok()));
        let kind =
            outcome.map(|()| text.len() / 8).map_err(|message| message.replace(|c: char| !c.is_ascii_alphabetic(), ""));
        if text.len() < 20_000 && corpus.len() < 2000 && outcomes.insert(kind) {
            corpus.push(text);
        }
    }
    println!("{cases} cases, of which {accepted} were accepted");
    assert!(accepted > 0 && accepted < cases);
}

fn damaged(text: &str, other: &str, rng: &mut Stream) -> String {
    const NUMBERS: [i128; 12] =
        [0, 1, -1, 8, 62, 63, 129, 65_536, 1 << 31, 1 << 60, i64::MAX as i128, i64::MIN as i128];
    const MARKS: [&str; 16] =
        ["\n", "\"", ",", "[", "]", "{", "}", "-", "/", "$", "*", " ", "null", "é", "\u{1b}", "1e999"];
    let (mut letters, other): (Vec<char>, Vec<char>) = (text.chars().collect(), other.chars().collect());
    for _ in 0..rng.random_range(1..=3) {
        let start = rng.random_range(0..=letters.len());
        let stretch = start..(start + rng.random_range(0..12)).min(letters.len());
        let number = || {
            let first = (start..letters.len()).find(|&at| letters[at].is_ascii_digit()).unwrap_or(start);
            first..(first..letters.len()).find(|&at| !letters[at].is_ascii_digit()).unwrap_or(letters.len())
        };
        let (place, new) = match rng.random_range(0..7) {
            0 => (stretch, String::new()),
            1 => (start..start, MARKS.choose(rng).unwrap().to_string()),
            2 => (start..start, letters[stretch].iter().collect()),
            3 => {
                (stretch, other.iter().skip(rng.random_range(0..=other.len())).take(rng.random_range(0..40)).collect())
            }
            4 => (start..(start + 1).min(letters.len()), rng.random_range(' '..='~').to_string()),
            5 => (number(), NUMBERS.choose(rng).unwrap().to_string()),
            _ => (number(), rng.random_range(0..100).to_string()),
        };
        letters.splice(place, new.chars());
    }
    letters.into_iter().collect()
}
