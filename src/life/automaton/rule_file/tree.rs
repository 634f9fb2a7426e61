//! The `@TREE` section, which is a decision diagram already.

use super::{Definition, Line, RuleFileError, number_of_states};
use crate::life::automaton::{
    LocalRule,
    diagram::{Diagram, MAX_ENTRIES},
};

pub fn read(lines: &[Line]) -> Result<Definition, RuleFileError> {
    let field = |name: &str| {
        let value =
            |line: &'_ Line<'_>| Some(line.text.strip_prefix(name)?.trim_start().strip_prefix('=')?.trim().to_owned());
        let found = lines.iter().find_map(|line| Some((*line, value(line)?)));
        found.ok_or_else(|| RuleFileError::from(format!("the @TREE has no {name}").as_str()))
    };
    let states = field("num_states").and_then(|(line, value)| number_of_states(line, &value))?;
    let has_corners = match field("num_neighbors")? {
        (_, value) if value == "4" || value == "8" => value == "8",
        (line, _) => return Err(line.error("num_neighbors is 4 or 8")),
    };
    let (mut entries, mut depths) = (Vec::new(), Vec::new());
    for &line in lines.iter().filter(|line| !line.text.starts_with("num_")) {
        let numbers: Option<Vec<usize>> = line.text.split_whitespace().map(|word| word.parse().ok()).collect();
        let Some([depth @ 1..=9, children @ ..]) = numbers.as_deref().filter(|numbers| numbers.len() == states + 1)
        else {
            return Err(line.error(format!("a node is its depth, from 1 to 9, and {states} more whole numbers")));
        };
        for &child in children {
            entries.push(match depth {
                1 if child < states => child as u32,
                1 => return Err(line.error(format!("the rule has no state {child}"))),
                _ if depths.get(child) == Some(&(depth - 1)) => (child * states) as u32,
                _ => return Err(line.error("the node refers to one that comes later, or has the wrong depth")),
            });
        }
        depths.push(*depth);
        if entries.len() > MAX_ENTRIES {
            return Err("the tree is over the limit of 8 million entries".into());
        }
    }
    let (line, stated) = field("num_nodes")?;
    if stated.parse() != Ok(depths.len()) || depths.last() != Some(if has_corners { &9 } else { &5 }) {
        return Err(line.error("the tree is cut short, or has another number of nodes than this"));
    }
    let root = (entries.len() - states) as u32;
    let widths = std::iter::repeat_n(states, if has_corners { 8 } else { 4 }).chain([1]);
    let rule = LocalRule::Tree { diagram: Diagram::new(entries, root, widths), has_corners };
    Ok(Definition { states, rule, is_hexagonal: false })
}
