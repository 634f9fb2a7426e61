//! Writes a macrocell file that Golly reads back at the same position and generation.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::PICTURE_LEVEL;
use crate::{
    life::{
        Tree,
        tree::{Folded, LeafRows, LeafStates},
    },
    pattern::{Fault, MAX_FILE_BYTES, Pattern, PatternError, lines::Lines, rule_link::CARRIED_IN_COMMENT},
};

/// Refuses what could not be read again.
pub fn write(pattern: &Pattern) -> Result<String, PatternError> {
    let mut lines = vec!["[M2] (beaconfall)".to_owned(), format!("#R {}", pattern.spec)];
    lines.extend((pattern.generation > 0).then(|| format!("#G {}", pattern.generation)));
    lines.extend(pattern.notes.tagged_lines());
    let rule = &pattern.spec.rule;
    lines.extend(rule.source().into_iter().flat_map(str::lines).map(|line| format!("{CARRIED_IN_COMMENT}{line}")));
    // Golly's engine for rule files and for Generations reads no pictures, and its HashLife reads nothing else.
    lines.push(nodes_of(&pattern.cells.to_tree().map_err(Fault::Plane)?, rule.states() > 2 || rule.source().is_some()));
    let text = lines.join("\n");
    if text.len() > MAX_FILE_BYTES || Lines::new(&text).is_err() {
        Err(Fault::TooLargeForMacrocell.into())
    } else {
        Ok(text)
    }
}

/// Writes the lines that follow the header.
pub fn nodes_of(tree: &Tree, lists_states: bool) -> String {
    let ((root, level), mut listing) = (tree.root(), Listing::default());
    root.fold(level, |level, node| match node {
        Folded::Leaf(leaf) if lists_states => {
            listing.part_of_states(&std::array::from_fn(|y| leaf.state_row(y)), level, 0, 0)
        }
        Folded::Leaf(leaf) => listing.part_of_leaf(&leaf.rows, level, 0, 0),
        Folded::Branch(quarters) => listing.number(NodeLine::Branch(level, quarters)),
    });
    listing.text
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum NodeLine {
    Picture([u8; 8]),
    Branch(u32, [u32; 4]),
}

#[derive(Default)]
struct Listing {
    text: String,
    numbers: FxHashMap<NodeLine, u32>,
}

impl Listing {
    fn part_of_leaf(&mut self, rows: &LeafRows, level: u32, x: usize, y: usize) -> u32 {
        if level == PICTURE_LEVEL {
            return self.number(NodeLine::Picture(std::array::from_fn(|row| (rows[y + row] >> x) as u8)));
        }
        let quarters = corners(level, x, y).map(|(x, y)| self.part_of_leaf(rows, level - 1, x, y));
        self.number(NodeLine::Branch(level, quarters))
    }

    /// A square of one cell has its state for a number.
    fn part_of_states(&mut self, states: &LeafStates, level: u32, x: usize, y: usize) -> u32 {
        if level == 0 {
            return states[y][x].into();
        }
        let quarters = corners(level, x, y).map(|(x, y)| self.part_of_states(states, level - 1, x, y));
        self.number(NodeLine::Branch(level, quarters))
    }

    /// Writes a line unless it is there already. Lines count from 1, and 0 is empty space.
    fn number(&mut self, line: NodeLine) -> u32 {
        if matches!(line, NodeLine::Picture([0, 0, 0, 0, 0, 0, 0, 0]) | NodeLine::Branch(_, [0, 0, 0, 0])) {
            return 0;
        }
        let next = self.numbers.len() as u32 + 1;
        *self.numbers.entry(line).or_insert_with(|| {
            match line {
                NodeLine::Picture(rows) => write_picture(&mut self.text, rows),
                NodeLine::Branch(level, [a, b, c, d]) => {
                    writeln!(self.text, "{level} {a} {b} {c} {d}").expect("a String accepts every write")
                }
            }
            next
        })
    }
}

fn corners(level: u32, x: usize, y: usize) -> [(usize, usize); 4] {
    let half = 1 << (level - 1);
    [(x, y), (x + half, y), (x, y + half), (x + half, y + half)]
}

fn write_picture(text: &mut String, rows: [u8; 8]) {
    let height = rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
    for &row in &rows[..height] {
        text.extend((0..8 - row.leading_zeros()).map(|x| if row >> x & 1 == 1 { '*' } else { '.' }));
        text.push('$');
    }
    text.push('\n');
}
