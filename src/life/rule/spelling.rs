//! Reads the counts of a rule from their usual spellings.

use super::{Arrangements, Rule};

impl Rule {
    /// Reads a text in lower case and without spaces, unless it is not meant as counts. The rule may have B0.
    pub(in crate::life) fn read_counts(text: &str) -> Option<Result<Self, String>> {
        let (birth, survival) = split_counts(text)?;
        if text.contains('9') {
            return Some(Err("a cell has only 0 to 8 neighbours".to_owned()));
        }
        Some(arrangements(birth).and_then(|birth| Ok(Rule { birth, survival: arrangements(survival)? })))
    }
}

/// Reads `23` or `2-i34q`, which must start with a digit.
fn arrangements(half: &str) -> Result<Arrangements, String> {
    let is_digit = |c: char| c.is_ascii_digit();
    if half.len() > 9 && half.chars().all(is_digit) {
        return Err("each neighbour count, 0 to 8, is listed once".to_owned());
    }
    let mut by_count = [None; 9];
    for (digit, letters) in half.bytes().filter(u8::is_ascii_digit).zip(half.split(is_digit).skip(1)) {
        let count = digit - b'0';
        let (has_minus, letters) = letters.strip_prefix('-').map_or((false, letters), |rest| (true, rest));
        if has_minus && letters.is_empty() || letters.contains('-') {
            return Err("a minus stands between a count and the letters that it leaves out, as in B2-a/S12".to_owned());
        }
        let listed = letters.chars().try_fold(Arrangements::default(), |listed, letter| {
            let named = Arrangements::named(count.into(), letter);
            named.map(|named| listed.with(named)).ok_or_else(|| format!("no arrangement is called {count}{letter}"))
        })?;
        // A count that comes again adds to its list of letters, as in Golly. A bare count leaves out none.
        let is_left_out = has_minus || letters.is_empty();
        let (was_left_out, all_listed) = by_count[usize::from(count)].get_or_insert((is_left_out, listed));
        if *was_left_out != is_left_out {
            return Err(format!("the count {count} is given twice, in ways that disagree"));
        }
        *all_listed = all_listed.with(listed);
    }
    let of_count = |(given, count): (Option<(bool, Arrangements)>, u8)| {
        given.map(|(is_left_out, it)| if is_left_out { Arrangements::of_counts(&[count]).without(it) } else { it })
    };
    Ok(by_count.into_iter().zip(0..).filter_map(of_count).fold(Arrangements::default(), Arrangements::with))
}

/// The birth and survival halves of `b3/s23`, `b3s23`, `s23/b3`, `b3`, `23/3`, `23/b3` or `3/s23`.
fn split_counts(text: &str) -> Option<(&str, &str)> {
    fn halves(text: &str, second: char) -> (&str, &str) {
        match text.split_once(second) {
            Some((first, rest)) => (first.strip_suffix(['/', '_']).unwrap_or(first), rest),
            None => text.split_once('/').unwrap_or((text, "")),
        }
    }
    let swapped = |(survival, birth)| (birth, survival);
    let (birth, survival) = match (text.strip_prefix('b'), text.strip_prefix('s')) {
        (Some(rest), _) => halves(rest, 's'),
        (_, Some(rest)) => swapped(halves(rest, 'b')),
        _ if let Some(halves) = text.split_once("/s") => halves,
        _ => swapped(text.split_once("/b").or(text.split_once('/'))?),
    };
    // B and S start the halves, and H and V end the rules of other neighbourhoods.
    let is_counts = |half: &str| {
        !half.starts_with(|c: char| !c.is_ascii_digit())
            && half.chars().all(|c| c.is_ascii_digit() || c == '-' || c.is_ascii_lowercase() && !"bshv".contains(c))
    };
    (text.len() > 1 && is_counts(birth) && is_counts(survival)).then_some((birth, survival))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_spellings_agree() {
        for text in ["B3/S23", "b3s23", "23/3", "S23/B3", "s23b3", "Life", "LifeHistory", " b3 / s32 ", "B3_S23"] {
            assert_eq!(text.parse(), Ok(Rule::LIFE), "{text}");
        }
        for (text, canonical) in [("/2", "B2/S"), ("B234", "B234/S"), ("day and night", "B3678/S34678")] {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical);
        }
    }

    #[test]
    fn hensel_notation_is_read_in_any_spelling_and_written_in_the_shortest() {
        for text in ["B2-a/S12", "b2-as12", "B2-A_S12", "12/2-a", "S1ce2/B2nkiec", "B2ce2ikn/S12", "B2-a/S12History"] {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), "B2-a/S12", "{text}");
        }
        assert_eq!("B3aceijknqry/S2aceikn3".parse(), Ok(Rule::LIFE));
        for text in ["12/B2-a", "2-a/S12", "B2-a2/S12", "B22-a/S12", "Just Friends"] {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), "B2-a/S12", "{text}");
        }
        assert_eq!("B2-a2-c/S23".parse::<Rule>().unwrap().to_string(), "B2-ac/S23");
        assert_eq!("bs2-a".parse::<Rule>().unwrap().to_string(), "B/S2-a");
    }

    #[test]
    fn names_and_marked_rules_stand_for_their_counts() {
        for (text, canonical) in [
            ("DryLife", "B37/S23"),
            ("pedestrian_life", "B38/S23"),
            ("2x2", "B36/S125"),
            ("3-4 Life", "B34/S34"),
            ("Conway's Life", "B3/S23"),
            ("LifeSuper", "B3/S23"),
            ("HighLifeHistory", "B36/S23"),
            ("B36/S23History", "B36/S23"),
            ("B2/SSuper", "B2/S"),
        ] {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical, "{text}");
        }
    }

    #[test]
    fn what_cannot_run_is_refused_by_name() {
        for (text, cause) in [
            ("B39/S23", "0 to 8"),
            ("B2z/S12", "no arrangement is called 2z"),
            ("B2x/S12", "no arrangement is called 2x"),
            ("B3/S8a", "no arrangement is called 8a"),
            ("B2a-c/S12", "a minus"),
            ("B2-/S12", "a minus"),
            ("B2a2-c/S12", "given twice"),
            ("B22a/S12", "given twice"),
            ("B02-a/S12", "B0"),
            ("345/2/4", "Life-like"),
            ("Banks-I", "Banks-I.rule"),
            ("", "written like"),
        ] {
            let message = text.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(cause) && message.contains(text), "{message}");
        }
    }
}
