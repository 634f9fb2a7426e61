//! Reads a rule of any family from its notation.

use std::{str::FromStr, sync::LazyLock};

use super::{
    Automaton, Constructor, General, is_rule_name,
    marked::Marks,
    ranged,
    square_rule::{Neighbourhood, SquareRule},
};
use crate::life::{Rule, RuleError, rule::names};

const MAX_LENGTH: usize = 200;
const FORMS: &str = "a rule is written like B3/S23, B2-a/S12, 345/2/4 or R5,C0,M1,S34..58,B34..45,NM, or is a name";
const ONLY_TWO_STATES_FLASH: &str = "B0, which flashes all of empty space, goes only with two states";

/// A reader returns `None` for a text that is not meant as a rule of its family.
type Reading<T> = Option<Result<T, String>>;

impl FromStr for Automaton {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        if text.trim().len() > MAX_LENGTH {
            return Err(RuleError::new(text, FORMS));
        }
        let compact: String = text.split_whitespace().collect();
        let reading = marked(&compact)
            .or_else(|| square_rule(&compact).map(|read| read.map(|(rule, states)| rule.into_automaton(states))))
            .or_else(|| Some(ranged::read(&names::notation(&compact).to_lowercase())?.map(Automaton::from)))
            .or_else(|| constructor(&compact).map(Ok));
        let missing = || format!("no rule has that name, and the file {}.rule was not found", text.trim());
        let unknown = || Err(if is_rule_name(text.trim()) { missing() } else { FORMS.to_owned() });
        reading.unwrap_or_else(unknown).map_err(|reason| RuleError::new(text, reason))
    }
}

/// Marks do not change how the live cells run, so `LifeHistory` reads as Life.
impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let refusal =
            || RuleError::new(text, "only a Life-like rule works here, such as B3/S23 or B2-a/S12, without B0");
        text.parse::<Automaton>()?.live_rule().ok_or_else(refusal)
    }
}

fn marked(text: &str) -> Reading<Automaton> {
    let (base, marks) = [Marks::History, Marks::Super].into_iter().find_map(|marks| {
        let (base, suffix) = text.split_at_checked(text.len().checked_sub(marks.suffix().len())?)?;
        suffix.eq_ignore_ascii_case(marks.suffix()).then_some((base, marks))
    })?;
    Some(square_rule(base)?.and_then(|(rule, states)| match states {
        _ if rule.fills_empty_space() => Err(ONLY_TWO_STATES_FLASH.to_owned()),
        2 => Ok(rule.with_marks(marks).into()),
        _ => Err(format!("{} goes only with a rule of two states", marks.suffix())),
    }))
}

/// Reads a rule of the 3x3 square, with its number of states.
fn square_rule(text: &str) -> Reading<(SquareRule, usize)> {
    let lower = names::notation(text).to_lowercase();
    let reading = map(text).or_else(|| wolfram(&lower)).or_else(|| counts(&lower))?;
    Some(reading.and_then(|(rule, states)| match states.trim_start_matches(['c', 'g']).parse() {
        Ok(3..=256) if rule.fills_empty_space() => Err(ONLY_TWO_STATES_FLASH.to_owned()),
        Ok(states @ 2..=256) => Ok((rule, states)),
        _ => Err("the number of states is from 2 to the limit of 256".to_owned()),
    }))
}

fn map(text: &str) -> Reading<(SquareRule, String)> {
    let rest = text.get(3..).filter(|rest| text[..3].eq_ignore_ascii_case("map") && rest.len() >= 6)?;
    // A slash is a digit of base 64 too, so only the length tells where the digits end.
    let with_length = |length: usize| {
        let (digits, after) = rest.split_at_checked(length)?;
        let states = match after.trim_start_matches('=') {
            "" => "2",
            more => more.strip_prefix('/').filter(|states| states.len() <= 4)?,
        };
        Some((SquareRule::map(digits)?, states.to_lowercase()))
    };
    let refusal = "a MAP rule has 86, 22 or 6 digits of base 64";
    Some([86, 22, 6].into_iter().find_map(with_length).ok_or(refusal.to_owned()))
}

fn wolfram(text: &str) -> Reading<(SquareRule, String)> {
    let digits = text.strip_prefix('w').filter(|rest| !rest.is_empty() && rest.bytes().all(|c| c.is_ascii_digit()))?;
    let number = digits.parse::<u8>().ok().filter(|number| number % 2 == 0);
    let refusal = "Wolfram's rules run from W0 to W254, and only the even ones leave empty space empty";
    Some(number.map(|number| (SquareRule::wolfram(number), "2".to_owned())).ok_or(refusal.to_owned()))
}

/// Reads `b3/s23` and its other spellings, with a third part as in `345/2/4` or `g4b2s345`, and a final `h` or `v`.
fn counts(text: &str) -> Reading<(SquareRule, String)> {
    let (text, neighbourhood) = match (text.strip_suffix('h'), text.strip_suffix('v')) {
        (Some(rest), _) => (rest, Neighbourhood::Hexagonal),
        (_, Some(rest)) => (rest, Neighbourhood::VonNeumann),
        _ => (text, Neighbourhood::Moore),
    };
    let (text, states) = match (text.strip_prefix('g'), text.rsplit_once(['/', '_'])) {
        (Some(rest), _) => rest
            .split_at_checked(rest.find(|c: char| !c.is_ascii_digit()).filter(|&end| end > 0)?)
            .map(|(states, rest)| (rest, states))?,
        (_, Some((front, states))) if front.contains(['/', '_']) => (front, states),
        _ => (text, "2"),
    };
    let (most, read) = (neighbourhood.mask().count_ones(), Rule::read_counts(text)?);
    let is_plain_count = |c: char| c.to_digit(10).map_or("bs/_".contains(c), |count| count <= most);
    if neighbourhood != Neighbourhood::Moore && !text.chars().all(is_plain_count) {
        return Some(Err(format!("this neighbourhood takes counts from 0 to {most}, without letters")));
    }
    Some(read.map(|rule| (SquareRule::counting(rule, neighbourhood), states.to_owned())))
}

/// Each of these takes some milliseconds to tabulate, and a field reads its text in every frame.
fn constructor(text: &str) -> Option<Automaton> {
    static TABULATED: [LazyLock<Automaton>; 3] = [
        LazyLock::new(|| General::of_constructor(Constructor::ALL[0]).into()),
        LazyLock::new(|| General::of_constructor(Constructor::ALL[1]).into()),
        LazyLock::new(|| General::of_constructor(Constructor::ALL[2]).into()),
    ];
    let index = Constructor::ALL.iter().position(|rule| rule.name().eq_ignore_ascii_case(&text.replace('-', "")))?;
    Some(TABULATED[index].clone())
}
