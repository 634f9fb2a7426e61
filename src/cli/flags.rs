//! Value parsers for flags.

use crate::text::{NumberError, whole_number};

/// It explains itself as the prompts and the window's fields do.
pub fn number_from(least: u64, most: u64) -> impl Fn(&str) -> Result<u64, NumberError> + Clone {
    move |text| whole_number(text, least..=most)
}

pub fn any_seed(text: &str) -> Result<u64, NumberError> {
    whole_number(text, 0..=u64::MAX)
}
