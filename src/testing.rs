//! Shared by the tests.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed, TestRunner},
};

use crate::text::is_plain;

/// Makes a property test run the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() }
}

/// Gives a reader damaged copies of some samples. It must accept some, and refuse the others with a plain message.
/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for a longer run, or for another.
pub fn fuzz(samples: &[&str], read: impl Fn(&str) -> Result<(), String>) {
    let (accepted, refused) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    let texts = (any::<Index>(), vec(any_damage(samples), 1..=4))
        .prop_map(|(sample, damage)| damage.iter().fold(sample.get(samples).to_string(), |text, it| it.done_to(text)));
    let outcome = TestRunner::new(proptest::test_runner::contextualize_config(seeded(3000))).run(&texts, |text| {
        let outcome = read(&text);
        if outcome.is_ok() { &accepted } else { &refused }.update(|count| count + 1);
        prop_assert!(outcome.as_ref().err().is_none_or(|message| message.len() > 10 && is_plain(message)));
        Ok(())
    });
    assert_eq!((outcome, accepted.get() > 0, refused.get() > 0), (Ok(()), true, true));
}

#[derive(Debug)]
enum Damage {
    /// Replaces so many bytes from a place with other text.
    Splice(Index, usize, String),
    /// Replaces the first number after a place.
    Number(Index, i128),
}

fn any_damage(samples: &[&str]) -> impl Strategy<Value = Damage> {
    const NUMBERS: &[i128] = &[0, 1, -1, 8, 62, 63, 129, 65_536, 1 << 31, 1 << 60, i64::MAX as i128, i64::MIN as i128];
    let all = samples.concat();
    let excerpt = (any::<Index>(), 0..40_usize)
        .prop_map(move |(from, length)| all.chars().skip(from.index(all.len())).take(length).collect());
    let text = prop_oneof![r#"([\n",\[\]{}/$* é\x1b-]|null|1e999)?"#, "[ -~]", excerpt];
    prop_oneof![
        (any::<Index>(), prop_oneof![0..2_usize, 0..12_usize], text)
            .prop_map(|(at, n, new)| Damage::Splice(at, n, new)),
        (any::<Index>(), prop_oneof![select(NUMBERS), 0..100_i128]).prop_map(|(at, new)| Damage::Number(at, new)),
    ]
}

impl Damage {
    fn done_to(&self, text: String) -> String {
        let (Damage::Splice(at, ..) | Damage::Number(at, _)) = self;
        let (before, after) = text.split_at(text.floor_char_boundary(at.index(text.len() + 1)));
        match self {
            Damage::Splice(_, length, new) => format!("{before}{new}{}", &after[after.ceil_char_boundary(*length)..]),
            Damage::Number(_, new) => {
                let (gap, number) = after.split_at(after.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
                format!("{before}{gap}{new}{}", number.trim_start_matches(|c: char| c.is_ascii_digit()))
            }
        }
    }
}
