//! Golly's macrocell format: a quadtree, children first, whose leaves are 8x8 pictures.

use super::{
    Fault, Pattern, PatternError, Reading,
    life_1_0x::read_comment,
    lines::Lines,
    sink::{MAX_WORDS, Sink},
};
use crate::life::{MAX_TILES, PlaneFull};

const LEAF_LEVEL: u32 = 3;
const TILE_LEVEL: u32 = 6;
const MAX_LEVEL: u32 = 62;

#[derive(Clone, Copy)]
enum Contents {
    /// Row y is byte y.
    Leaf(u64),
    Quarters([u32; 4]),
}

/// A square 2^level cells wide. Its totals say what expanding it would cost, before that is tried.
#[derive(Clone, Copy)]
struct Node {
    level: u32,
    contents: Contents,
    rows: u32,
    tiles: u32,
}

const EMPTY: Node = Node { level: 0, contents: Contents::Leaf(0), rows: 0, tiles: 0 };

pub fn read(mut lines: Lines) -> Reading {
    lines.find(|line| line.text.starts_with("[M2]"))?;
    Some(read_tree(lines))
}

fn read_tree(lines: Lines) -> Result<Pattern, PatternError> {
    let (mut pattern, mut nodes) = (Pattern::default(), vec![EMPTY]);
    let is_node = |text: &str| text.starts_with(|c: char| c.is_ascii_digit() || "$.*".contains(c));
    let last_node = lines.clone().filter(|line| is_node(line.text)).last().map(|line| line.number);
    for line in lines {
        if line.is_comment() {
            read_comment(line, &mut pattern)?;
        } else if line.is_content() && last_node.is_none_or(|last| line.number <= last) {
            let node = if line.text.starts_with(['$', '.', '*']) { leaf(line.text) } else { branch(line.text, &nodes) };
            nodes.push(node.map_err(|fault| line.error(fault))?);
        }
    }
    let root = nodes[nodes.len() - 1];
    if root.rows as usize > MAX_WORDS {
        return Err(Fault::TooManyCells.into());
    } else if root.tiles as usize > MAX_TILES {
        return Err(Fault::Plane(PlaneFull::Memory).into());
    }
    // The root's south-east quarter starts at (0, 1).
    let half = (1_i64 << root.level) / 2;
    let mut sink = Sink::default();
    expand(&nodes, root, -half, 1 - half, &mut sink)?;
    Ok(Pattern { shape: sink.finish(), ..pattern })
}

fn leaf(text: &str) -> Result<Node, Fault> {
    let (mut x, mut y, mut bits) = (0, 0, 0_u64);
    for c in text.chars() {
        match c {
            '$' => (x, y) = (0, y + 1),
            '.' | '*' if x > 7 || y > 7 => {
                return Err(Fault::Malformed("a macrocell leaf is at most 8 cells each way"));
            }
            '.' | '*' => {
                bits |= u64::from(c == '*') << (8 * y + x);
                x += 1;
            }
            _ => return Err(Fault::Character(c, "a macrocell leaf")),
        }
    }
    let rows = bits.to_le_bytes().iter().filter(|&&row| row != 0).count() as u32;
    Ok(Node { level: LEAF_LEVEL, contents: Contents::Leaf(bits), rows, tiles: 0 })
}

fn branch(text: &str, nodes: &[Node]) -> Result<Node, Fault> {
    let numbers: Result<Vec<u32>, _> = text.split_whitespace().take(6).map(str::parse).collect();
    let Ok(&[level, a, b, c, d]) = numbers.as_deref() else {
        return Err(Fault::Malformed("a macrocell node is five whole numbers"));
    };
    if level <= LEAF_LEVEL {
        return Err(Fault::ManyStates);
    } else if level > MAX_LEVEL {
        return Err(Fault::TooFar);
    }
    let mut node = Node { level, contents: Contents::Quarters([a, b, c, d]), ..EMPTY };
    for index in [a, b, c, d].into_iter().filter(|&index| index != 0) {
        let quarter = nodes.get(index as usize).ok_or(Fault::Malformed("the node refers to one that comes later"))?;
        if quarter.level != level - 1 {
            return Err(Fault::Malformed("the node refers to one of the wrong size"));
        }
        node.rows = node.rows.saturating_add(quarter.rows);
        node.tiles = node.tiles.saturating_add(quarter.tiles);
    }
    if level == TILE_LEVEL {
        node.tiles = node.rows.min(1);
    }
    Ok(node)
}

fn expand(nodes: &[Node], node: Node, x: i64, y: i64, sink: &mut Sink) -> Result<(), Fault> {
    match node.contents {
        _ if node.rows == 0 => Ok(()),
        Contents::Leaf(bits) => {
            bits.to_le_bytes().into_iter().zip(y..).try_for_each(|(row, y)| sink.bits(x, y, row.into()))
        }
        Contents::Quarters(quarters) => {
            let half = 1 << (node.level - 1);
            let mut placed = quarters.into_iter().zip([(0, 0), (half, 0), (0, half), (half, half)]);
            placed.try_for_each(|(index, (dx, dy))| expand(nodes, nodes[index as usize], x + dx, y + dy, sink))
        }
    }
}
