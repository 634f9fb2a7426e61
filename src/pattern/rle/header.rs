//! RLE's header line, and the keys, remarks and cells that people put after it.

use super::prose;
use crate::pattern::lines::{Line, is_space};

/// These two limits are enough for a sentence, and keep the searches short on an endless line.
const MAX_TRIES: usize = 20;
const MAX_FIELD_BYTES: usize = 1000;

/// A line such as `x = 3, y = 3, rule = B3/S23`.
#[derive(Clone, Copy)]
pub struct Header<'a> {
    pub size: (i64, i64),
    pub rule: Option<&'a str>,
    /// Cells on the header's own line, where pasting has lost the line break.
    pub rest: &'a str,
    has_extras: bool,
}

impl<'a> Header<'a> {
    pub fn find(line: Line<'a>, anywhere: bool) -> Option<Self> {
        if !anywhere || line.is_comment() {
            return Self::parse(line.text);
        }
        let starts = line.text.match_indices('x').take(MAX_TRIES);
        let mut headers = starts.filter_map(|(offset, _)| Self::parse(&line.text[offset..]));
        // In a sentence, "x = 1, y = 2 (roughly)" is only a position.
        let header = headers.find(|header| header.rule.is_some() || !header.has_extras)?;
        let rule_before_size = || rule_field(line.text);
        Some(Self { rule: header.rule.or_else(rule_before_size), ..header })
    }

    fn parse(text: &'a str) -> Option<Self> {
        let (width, text) = number(field(text, "x")?)?;
        let (height, text) = number(field(text, "y")?)?;
        let size = (width, height);
        if prose::is_bare(text) {
            return Some(Self { size, rule: None, rest: text, has_extras: false });
        }
        let (fields, rest) = split_off_cells(text);
        let has_extras = rule_field(fields).is_none();
        let rule = find_rule_field(fields);
        if rule.is_none() && !is_safe_to_skip(fields) {
            return None;
        }
        Some(Self { size, rule: rule.filter(|rule| !rule.is_empty()), rest, has_extras })
    }
}

/// Returns what follows `name =`, if the text starts with that.
fn field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(name.len())?;
    if !start.eq_ignore_ascii_case(name) {
        return None;
    }
    Some(rest.trim_start_matches(is_space).strip_prefix('=')?.trim_start_matches(is_space))
}

/// The number that starts the text, and what follows its separator. A size is only a hint, so it saturates.
fn number(text: &str) -> Option<(i64, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
    let digits = &text[..text.len() - rest.len()];
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(i64::MAX), rest.trim_start_matches(is_separator)))
}

fn is_separator(c: char) -> bool {
    c == ',' || c == ';' || is_space(c)
}

fn clipped(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_FIELD_BYTES)]
}

fn split_off_cells(text: &str) -> (&str, &str) {
    let fields = clipped(text);
    let mut spaces = fields.match_indices(is_space).take(MAX_TRIES).map(|(offset, _)| offset);
    let start = spaces.find(|&offset| starts_with_cells(&fields[offset..]));
    start.map_or((fields, ""), |start| text.split_at(start))
}

fn starts_with_cells(text: &str) -> bool {
    let word = text.split(is_space).find(|word| !word.is_empty()).unwrap_or_default();
    if prose::is_bare(word) {
        return word.contains(['o', '$', '!']);
    }
    let cells = prose::before_end(word);
    let has_states_only = cells.chars().all(|c| matches!(c, '0'..='9' | '.' | 'b' | 'o' | 'x'..='z' | 'A'..='X'));
    word.contains('$') || (word.contains('!') && has_states_only)
}

/// The rule of a text that starts with `rule =`, without what is written after it.
pub fn rule_field(text: &str) -> Option<&str> {
    let value = field(text, "rule").or_else(|| field(text, "rules"))?;
    Some(without_remark(value))
}

/// Other keys may come before the rule.
fn find_rule_field(fields: &str) -> Option<&str> {
    let starts = fields.match_indices(['r', 'R']).take(MAX_TRIES).map(|(offset, _)| offset);
    let mut word_starts = starts.filter(|&offset| !fields[..offset].ends_with(char::is_alphanumeric));
    word_starts.find_map(|offset| rule_field(&fields[offset..]))
}

/// Other keys and marked remarks are safe to skip, unless they may hold a misspelt rule.
fn is_safe_to_skip(text: &str) -> bool {
    let may_hold_rule = text.trim_start_matches('/').contains('/') || text.to_lowercase().contains("rule");
    (starts_with_key(text) || starts_with_remark_sign(text)) && !may_hold_rule
}

/// Cuts a remark off a rule. The rule may hold spaces and commas, as in `B3 / S23:T8, 8`, and must stay whole.
pub fn without_remark(text: &str) -> &str {
    let text = clipped(text);
    // An unreadable byte does not end the rule, since it may be the dash in `S2-a`.
    let gaps =
        text.match_indices(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '(' | '[' | '#')).take(MAX_TRIES);
    let mut splits = gaps.map(|(offset, _)| text.split_at(offset));
    let rule = splits.find(|&(rule, after)| is_remark(rule, after)).map_or(text, |(rule, _)| rule);
    rule.trim_end_matches(is_separator)
}

fn is_remark(rule: &str, after: &str) -> bool {
    let remark = after.trim_start_matches(is_separator);
    if starts_with_remark_sign(remark) || starts_with_key(remark) {
        return true;
    }
    // A Larger than Life rule ends in its neighbourhood, such as `NN`.
    if rule.contains(',')
        && after.starts_with(',')
        && remark.starts_with(['N', 'n'])
        && !rule.to_lowercase().contains(",n")
        && !rule.contains(':')
    {
        return false;
    }
    // A name such as "Life without Death" goes on after a space.
    let could_be_name = !rule.contains('/') && after.starts_with(char::is_whitespace);
    !could_be_name && starts_with_plain_word(remark)
}

fn starts_with_remark_sign(text: &str) -> bool {
    ["(", "[", "#", "//", "- ", "-- ", "– ", "— "].iter().any(|sign| text.starts_with(sign))
}

fn starts_with_key(text: &str) -> bool {
    let after_name = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    let name = &text[..text.len() - after_name.len()];
    let is_half_a_rule = matches!(name, "b" | "B" | "s" | "S");
    name.starts_with(char::is_alphabetic) && !is_half_a_rule && after_name.trim_start_matches(is_space).starts_with('=')
}

/// Whether the text starts with a word of prose, and not with more of the rule, such as `S23`, `H` or `History`.
fn starts_with_plain_word(text: &str) -> bool {
    let after_word = text.trim_start_matches(char::is_alphabetic);
    let word = text[..text.len() - after_word.len()].to_lowercase();
    let is_long_enough = word.chars().count() > 1 || word == "a";
    let is_part_of_rule = matches!(word.as_str(), "history" | "super") || after_word.starts_with('/');
    is_long_enough && !is_part_of_rule
}
