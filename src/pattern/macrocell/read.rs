//! Reads a macrocell file as a tree, so that it takes no more room than in the file.

use std::array::from_fn;

use super::PICTURE_LEVEL;
use crate::{
    life::{
        Area, Cell, FARTHEST, LiveCells, Shape, Tree, Word,
        tree::{LEAF_LEVEL, LEAF_SIDE, LeafStates, MAX_LEVEL, MIN_LEVEL, Node},
    },
    pattern::{
        Fault, Pattern, PatternError, Reading,
        life_1_0x::{read_comment, split_tag},
        lines::{Lines, is_space},
        rule_link::CARRIED_IN_COMMENT,
    },
};

/// Where each quarter of a square lies.
const WAYS: [[i64; 2]; 4] = [[0, 0], [1, 0], [0, 1], [1, 1]];

#[derive(Clone, Copy)]
enum SquareCells {
    Picture(u64),
    /// Files for rules with many states have no pictures. Their smallest squares list the states of four cells.
    States([u8; 4]),
    Quarters([u32; 4]),
}

/// One line of the file: a square 2^level cells wide.
struct FileSquare {
    level: u32,
    cells: SquareCells,
    /// The tree's node for this square. It is empty if the square is smaller than a tree's leaf.
    node: Node,
}

pub fn read(mut lines: Lines) -> Reading {
    lines.find(|line| line.text.starts_with("[M2]"))?;
    Some(read_tree(lines))
}

/// Reads what [`super::nodes_of`] wrote, however long it is.
pub fn tree_from(text: &str) -> Result<LiveCells, PatternError> {
    Ok(read_tree(Lines::without_limit(text))?.cells)
}

fn read_tree(mut lines: Lines) -> Result<Pattern, PatternError> {
    let mut pattern = Pattern::default();
    let mut squares = vec![FileSquare { level: 0, cells: SquareCells::Picture(0), node: Node::Empty }];
    // A line that is not a node may be prose after the last one, so its error waits until another node follows.
    let (mut interruption, mut is_first_rule) = (None, true);
    while let Some(line) = lines.next() {
        if let ("#R", rule) = split_tag(line.text) {
            // Only the first is searched for, since a search reads the rest of the file.
            pattern.set_rule(rule, line.number, if std::mem::take(&mut is_first_rule) { lines.rest() } else { "" })?;
        } else if line.is_comment() && !line.text.starts_with(CARRIED_IN_COMMENT.trim_end()) {
            read_comment(line, &mut pattern)?;
        } else if line.is_content() {
            let is_picture = line.text.starts_with(['$', '.', '*']);
            let square = if is_picture { picture(line.text) } else { branch(line.text, &squares) };
            let looks_like_a_node = line.text.starts_with(|c: char| c.is_ascii_digit() || "$.*".contains(c));
            match square.map_err(|fault| line.error(fault)) {
                Err(error) if !looks_like_a_node && squares.len() > 1 => _ = interruption.get_or_insert(error),
                square => squares.push(interruption.take().map_or(square, Err)?),
            }
        }
    }
    Ok(Pattern { cells: cells_of_root(&squares)?, ..pattern })
}

fn cells_of_root(squares: &[FileSquare]) -> Result<LiveCells, Fault> {
    let root = &squares[squares.len() - 1];
    if root.level < MIN_LEVEL {
        // The root's south-east quarter starts at (0, 1).
        let (half, mut cells) = ((1 << root.level) / 2, Vec::new());
        let mut add = |word: Word, state: u8| cells.extend(word.cells().map(|cell| (cell, state)));
        list_words(squares, root.cells, root.level, Cell::new(-half, 1 - half), &mut add);
        return Ok(Shape::of_states(cells).into());
    }
    let tree = Tree::new(root.node.clone(), root.level);
    let is_in_reach = |bounds| Area::around(Cell::default(), FARTHEST).encloses(bounds);
    if root.level < MAX_LEVEL || tree.bounds().is_none_or(is_in_reach) {
        Ok(LiveCells::Tree(tree))
    } else {
        Err(Fault::TooFar)
    }
}

fn picture(text: &str) -> Result<FileSquare, Fault> {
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
    Ok(FileSquare { level: PICTURE_LEVEL, cells: SquareCells::Picture(bits), node: Node::Empty })
}

fn branch(text: &str, squares: &[FileSquare]) -> Result<FileSquare, Fault> {
    let mut numbers = text.split(is_space).filter(|word| !word.is_empty()).map(|number| number.parse::<u32>().ok());
    let [Some(Some(level)), Some(Some(a)), Some(Some(b)), Some(Some(c)), Some(Some(d)), None] =
        from_fn(|_| numbers.next())
    else {
        return Err(Fault::Malformed("a macrocell node is five whole numbers"));
    };
    if level == 0 {
        return Err(Fault::Malformed("a macrocell node's level is at least 1"));
    } else if level == 1 {
        let [Ok(a), Ok(b), Ok(c), Ok(d)] = [a, b, c, d].map(u8::try_from) else { return Err(Fault::StateTooHigh) };
        return Ok(FileSquare { level, cells: SquareCells::States([a, b, c, d]), node: Node::Empty });
    } else if level > MAX_LEVEL {
        return Err(Fault::TooFar);
    }
    for index in [a, b, c, d].into_iter().filter(|&index| index != 0) {
        let quarter = squares.get(index as usize).ok_or(Fault::Malformed("the node refers to one that comes later"))?;
        if quarter.level != level - 1 {
            return Err(Fault::Malformed("the node refers to one of the wrong size"));
        }
    }
    let cells = SquareCells::Quarters([a, b, c, d]);
    let node = match level {
        ..LEAF_LEVEL => Node::Empty,
        LEAF_LEVEL => {
            let (mut rows, mut states) = ([0; _], None);
            list_words(squares, cells, level, Cell::default(), &mut |row, state| {
                rows[row.y as usize] |= (row.bits as u32) << row.x;
                if state > 1 {
                    states.get_or_insert([[1; LEAF_SIDE]; LEAF_SIDE])[row.y as usize][row.x as usize] = state;
                }
            });
            let masked = |states: LeafStates| from_fn(|y| from_fn(|x| states[y][x] * (rows[y] >> x & 1) as u8));
            states.map_or_else(|| Node::leaf(rows), |states| Node::of_states(&masked(states)))
        }
        _ => Node::branch([a, b, c, d].map(|index| squares[index as usize].node.clone())),
    };
    Ok(FileSquare { level, cells, node })
}

/// Gives `add` each row of a picture, and each cell that has a state of its own.
fn list_words(squares: &[FileSquare], cells: SquareCells, level: u32, corner: Cell, add: &mut impl FnMut(Word, u8)) {
    match cells {
        SquareCells::Picture(0) => {}
        SquareCells::Picture(bits) => {
            let rows = bits.to_le_bytes().into_iter().zip(corner.y..);
            rows.for_each(|(row, y)| add(Word { x: corner.x, y, bits: row.into() }, 1));
        }
        SquareCells::States(states) => {
            let cells = states.into_iter().zip(WAYS).filter(|&(state, _)| state != 0);
            cells.for_each(|(state, way)| add((corner + way.into()).into(), state));
        }
        SquareCells::Quarters(quarters) => {
            for (index, way) in quarters.into_iter().zip(WAYS) {
                let corner = corner + Cell::from(way) * (1 << (level - 1));
                list_words(squares, squares[index as usize].cells, level - 1, corner, add);
            }
        }
    }
}
