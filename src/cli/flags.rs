//! Value parsers for flags.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::{
    duel::Arena,
    text::{NumberError, whole_number},
};

/// Returns a parser for a whole number in a range, with the same error messages as the prompts and the window.
pub fn number_from(least: u64, most: u64) -> impl Fn(&str) -> Result<u64, NumberError> + Clone {
    move |text| whole_number(text, least..=most)
}

pub fn any_seed(text: &str) -> Result<u64, NumberError> {
    whole_number(text, 0..=u64::MAX)
}

pub fn arena_parser() -> impl TypedValueParser<Value = &'static Arena> {
    let names = Arena::all().iter().map(|arena| PossibleValue::new(arena.name()).help(&arena.about));
    PossibleValuesParser::new(names).try_map(|name| Arena::named(&name).ok_or("no such arena"))
}
