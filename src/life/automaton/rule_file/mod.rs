//! Golly's `.rule` files: a table or a tree, with the names and colours of its states.

mod table;
mod transitions;
mod tree;

use std::fmt;

use super::{Automaton, Dynamics, General, Legend, LocalRule};
use crate::text::{clipped, is_control_or_break, sets_direction};

const MAX_RULE_BYTES: usize = 16 << 20;
const MAX_NAME_LENGTH: usize = 200;
const MAX_STATE_NAME_LENGTH: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct RuleFileError {
    line: Option<usize>,
    reason: String,
}

impl fmt::Display for RuleFileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.line.map_or(Ok(()), |line| write!(f, "line {line}: "))?;
        f.write_str(&self.reason)
    }
}

impl From<&str> for RuleFileError {
    fn from(reason: &str) -> Self {
        Self { line: None, reason: reason.to_owned() }
    }
}

/// A line that says something, without its comment.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    fn error(self, reason: impl Into<String>) -> RuleFileError {
        RuleFileError { line: Some(self.number), reason: reason.into() }
    }
}

/// What a table or a tree defines.
struct Definition {
    states: usize,
    rule: LocalRule,
    is_hexagonal: bool,
}

/// Whether a text could name a rule file. Such a name cannot lead out of a folder.
pub fn is_rule_name(text: &str) -> bool {
    let is_allowed = |c: char| c.is_alphanumeric() || "-_+.,'()".contains(c);
    text.starts_with(char::is_alphanumeric) && text.len() <= MAX_NAME_LENGTH && text.chars().all(is_allowed)
}

impl Automaton {
    /// The name on the first line of a `.rule` file.
    pub fn name_in_rule_file(text: &str) -> Option<&str> {
        text.trim_start().strip_prefix("@RULE")?.split(['\n', '\r']).next()?.split_whitespace().next()
    }

    pub fn from_rule_file(text: &str) -> Result<Self, RuleFileError> {
        Self::compiling_for(text, transitions::MAX_WORK)
    }

    pub(super) fn compiling_for(text: &str, max_work: usize) -> Result<Self, RuleFileError> {
        if text.len() > MAX_RULE_BYTES {
            return Err("the rule is over the size limit of 16 MB".into());
        }
        let name = Self::name_in_rule_file(text).filter(|name| is_rule_name(name));
        let name = name.ok_or("a rule file starts with @RULE and a name of letters, digits, - and _")?;
        let sections = sections(text);
        let section = |title: &str| sections.iter().find(|section| section[0].text == title).map(|lines| &lines[1..]);
        let first = sections.iter().find(|section| matches!(section[0].text, "@TABLE" | "@TREE"));
        let defining = first.ok_or("the rule has neither a @TABLE nor a @TREE")?;
        let Definition { states, rule, is_hexagonal } = match defining[0].text {
            "@TABLE" => table::read(&defining[1..], max_work)?,
            _ => tree::read(&defining[1..])?,
        };
        let legend = Legend {
            explanation: format!("The file {name}.rule gives this rule, which has {states} states."),
            names: names(section("@NAMES").unwrap_or_default(), states),
            colours: colours(section("@COLORS").unwrap_or_default(), states),
            ..Legend::default()
        };
        let (dynamics, source) = (Dynamics::Local(rule), Some(without_icons(text)));
        let automaton =
            Self::from(General { name: name.to_owned(), states, dynamics, is_hexagonal, legend, source, bits: None });
        if automaton.next_state(0, |_| 0) != 0 {
            return Err("the rule changes an empty cell among empty ones, so it would fill the whole plane".into());
        }
        Ok(automaton)
    }
}

fn raw_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r')).map(str::trim_end)
}

/// Each section starts with its title.
fn sections(text: &str) -> Vec<Vec<Line<'_>>> {
    let mut sections: Vec<Vec<Line>> = Vec::new();
    for (text, number) in raw_lines(text).zip(1..) {
        let text = text.split('#').next().unwrap_or_default().trim();
        if text.starts_with('@') {
            sections.push(vec![Line { number, text: text.split_whitespace().next().unwrap_or_default() }]);
        } else if let Some(section) = sections.last_mut().filter(|_| !text.is_empty()) {
            section.push(Line { number, text });
        }
    }
    sections
}

/// The text to pass on with a pattern. Icons are not drawn here, and are most of a typical file.
fn without_icons(text: &str) -> String {
    let mut is_in_icons = false;
    let kept = raw_lines(text.trim()).filter(|line| {
        if line.trim_start().starts_with('@') {
            is_in_icons = line.trim_start().starts_with("@ICONS");
        }
        !is_in_icons
    });
    let lines: Vec<String> = kept.map(printable).collect();
    lines.join("\n").trim_end().to_owned() + "\n"
}

fn printable(text: &str) -> String {
    text.replace(|c| is_control_or_break(c) || sets_direction(c), " ")
}

fn names(lines: &[Line], states: usize) -> Vec<Option<String>> {
    let mut names = vec![None; states];
    for (state, name) in lines.iter().filter_map(|line| line.text.split_once(char::is_whitespace)) {
        if let Some(place) = state.parse().ok().and_then(|state: usize| names.get_mut(state)) {
            *place = Some(clipped(printable(name).trim(), MAX_STATE_NAME_LENGTH));
        }
    }
    names
}

/// A line gives a state and its colour, or two colours for a gradient over all the states but 0.
fn colours(lines: &[Line], states: usize) -> Vec<Option<[u8; 3]>> {
    let mut colours = vec![None; states];
    for line in lines {
        let words = line.text.split([' ', '\t', ',', '=']).filter(|word| !word.is_empty());
        let numbers: Vec<u8> = words
            .skip_while(|word| word.starts_with(char::is_alphabetic))
            .map_while(|word| word.parse::<u8>().ok())
            .collect();
        if let ([from, to, ..], _) = numbers.as_chunks::<3>() {
            for (place, step) in colours[1..].iter_mut().zip(0..) {
                let along = |from: u8, to: u8| {
                    i32::from(from) + (i32::from(to) - i32::from(from)) * step / (states as i32 - 2).max(1)
                };
                *place = Some(std::array::from_fn(|channel| along(from[channel], to[channel]) as u8));
            }
        } else if let [state, red, green, blue, ..] = numbers[..]
            && let Some(place) = colours.get_mut(usize::from(state))
        {
            *place = Some([red, green, blue]);
        }
    }
    colours
}

fn number_of_states(line: Line, text: &str) -> Result<usize, RuleFileError> {
    let states = text.trim().parse().ok().filter(|states| (2..=256).contains(states));
    states.ok_or_else(|| line.error("the number of states is from 2 to the limit of 256"))
}
