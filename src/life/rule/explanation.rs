//! A rule in plain words.

use super::Rule;

const NUMBERS: [&str; 9] = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight"];

impl Rule {
    /// A few sentences for someone who has not met the notation.
    pub fn explanation(self) -> String {
        self.explanation_with(8)
    }

    pub(in crate::life) fn explanation_with(self, neighbours: usize) -> String {
        if !self.is_totalistic() {
            return "Each cell has eight neighbours, and here it matters where the live ones stand. The counts after B \
                    give birth, and those after S let a cell survive. Letters pick arrangements of a count, or after \
                    a minus leave them out. All cells change at once."
                .to_owned();
        }
        let counts = |alive| (0..=8).filter(|&count| self.needs(alive).all_or_none(count) == Some(true)).collect();
        let (survival, birth): (Vec<usize>, Vec<usize>) = (counts(true), counts(false));
        let live_cell = match survival.len() {
            0 => "never survives".to_owned(),
            all if all > neighbours => "always survives".to_owned(),
            _ => format!("survives if {} of them {} alive", how_many(&survival), verb(&survival)),
        };
        let has_said_of_what = (1..=neighbours).contains(&survival.len());
        let dead_cell = match birth.len() {
            0 => "always stays dead".to_owned(),
            all if all > neighbours => "is always born".to_owned(),
            _ if has_said_of_what => format!("is born if {} {}", how_many(&birth), verb(&birth)),
            _ => format!("is born if {} of its neighbours {} alive", how_many(&birth), verb(&birth)),
        };
        format!(
            "Each cell has {} neighbours. A live cell {live_cell}, and a dead cell {dead_cell}. \
             All cells change at once.",
            NUMBERS[neighbours]
        )
    }
}

fn how_many(counts: &[usize]) -> String {
    let is_long_run = counts.len() > 2 && counts.windows(2).all(|pair| pair[1] == pair[0] + 1);
    match *counts {
        [] | [0] => "none".to_owned(),
        [8] => "all eight".to_owned(),
        [only] => format!("exactly {}", NUMBERS[only]),
        [0, .., most] if is_long_run => format!("at most {}", NUMBERS[most]),
        [least, .., 8] if is_long_run => format!("at least {}", NUMBERS[least]),
        [ref others @ .., last] => {
            let others: Vec<&str> = others.iter().map(|&count| NUMBERS[count]).collect();
            format!("{} or {}", others.join(", "), NUMBERS[last])
        }
    }
}

/// Returns the verb that agrees with the last number that [`how_many`] says.
fn verb(counts: &[usize]) -> &'static str {
    if matches!(counts, [1] | [0, 1] | [1, 2, 3, 4, 5, 6, 7, 8]) { "is" } else { "are" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_rule_is_put_in_plain_words() {
        for (rule, middle) in [
            ("B3/S23", "survives if two or three of them are alive, and a dead cell is born if exactly three are"),
            ("B2/S", "never survives, and a dead cell is born if exactly two of its neighbours are alive"),
            ("B1/S012345678", "always survives, and a dead cell is born if exactly one of its neighbours is alive"),
            ("B/S0", "survives if none of them are alive, and a dead cell always stays dead"),
            ("B8/S0123", "survives if at most three of them are alive, and a dead cell is born if all eight are"),
            ("B12345678/S1", "survives if exactly one of them is alive, and a dead cell is born if at least one is"),
            (
                "B36/S028",
                "survives if none, two or eight of them are alive, and a dead cell is born if three or six are",
            ),
        ] {
            let expected = format!("Each cell has eight neighbours. A live cell {middle}. All cells change at once.");
            assert_eq!(rule.parse::<Rule>().unwrap().explanation(), expected);
        }
    }
}
