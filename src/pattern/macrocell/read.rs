//! Reads a macrocell file as a tree, so that it takes no more room than in the file.

use super::PICTURE_LEVEL;
use crate::{
    life::{
        Area, Cell, FARTHEST, LiveCells, ShapeBuilder, Tree, Word,
        tree::{LEAF_LEVEL, MAX_LEVEL, MIN_LEVEL, Node},
    },
    pattern::{
        Fault, Pattern, PatternError, Reading,
        life_1_0x::read_comment,
        lines::{Lines, is_space},
        rle::Alphabet,
    },
};

#[derive(Clone, Copy)]
enum SquareCells {
    Picture(u64),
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

fn read_tree(lines: Lines) -> Result<Pattern, PatternError> {
    let mut pattern = Pattern::default();
    let mut squares = vec![FileSquare { level: 0, cells: SquareCells::Picture(0), node: Node::Empty }];
    // A line that is not a node may be prose after the last one, so its error waits until another node follows.
    let mut interruption = None;
    let mut states = Alphabet::TwoState;
    for line in lines {
        if line.is_comment() {
            read_comment(line, &mut pattern)?;
            states = line.text.strip_prefix("#R").and_then(Alphabet::of_markings).unwrap_or(states);
        } else if line.is_content() {
            let is_picture = line.text.starts_with(['$', '.', '*']);
            let square = if is_picture { picture(line.text) } else { branch(line.text, &squares, states) };
            let looks_like_a_node = line.text.starts_with(|c: char| c.is_ascii_digit() || "$.*".contains(c));
            match square.map_err(|fault| line.error(fault)) {
                Err(error) if !looks_like_a_node && squares.len() > 1 => _ = interruption.get_or_insert(error),
                square => squares.push(interruption.take().map_or(square, Err)?),
            }
        }
    }
    pattern.losses.marks = states != Alphabet::TwoState;
    Ok(Pattern { cells: cells_of_root(&squares)?, ..pattern })
}

fn cells_of_root(squares: &[FileSquare]) -> Result<LiveCells, Fault> {
    let root = &squares[squares.len() - 1];
    if root.level < MIN_LEVEL {
        // The root's south-east quarter starts at (0, 1).
        let (half, mut builder) = ((1 << root.level) / 2, ShapeBuilder::default());
        list_words(squares, root.cells, root.level, Cell::new(-half, 1 - half), &mut |word| builder.add(word));
        return Ok(builder.build().into());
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

fn branch(text: &str, squares: &[FileSquare], states: Alphabet) -> Result<FileSquare, Fault> {
    let mut numbers = text.split(is_space).filter(|word| !word.is_empty()).map(|number| number.parse::<u32>().ok());
    let [Some(Some(level)), Some(Some(a)), Some(Some(b)), Some(Some(c)), Some(Some(d)), None] =
        std::array::from_fn(|_| numbers.next())
    else {
        return Err(Fault::Malformed("a macrocell node is five whole numbers"));
    };
    if level == 0 {
        return Err(Fault::Malformed("a macrocell node's level is at least 1"));
    } else if level == 1 {
        // Files for rules with many states have no pictures. Their smallest nodes list the states of four cells.
        let bit = |(state, place): (u32, u32)| Ok::<_, Fault>(u64::from(states.is_alive(state)?) << place);
        let bits = [a, b, c, d].into_iter().zip([0, 1, 8, 9]).map(bit).sum::<Result<u64, _>>()?;
        return Ok(FileSquare { level, cells: SquareCells::Picture(bits), node: Node::Empty });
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
            let mut rows = [0; _];
            list_words(squares, cells, level, Cell::default(), &mut |row| {
                rows[row.y as usize] |= (row.bits as u32) << row.x
            });
            Node::leaf(rows)
        }
        _ => Node::branch([a, b, c, d].map(|index| squares[index as usize].node.clone())),
    };
    Ok(FileSquare { level, cells, node })
}

fn list_words(squares: &[FileSquare], cells: SquareCells, level: u32, corner: Cell, add: &mut impl FnMut(Word)) {
    match cells {
        SquareCells::Picture(0) => {}
        SquareCells::Picture(bits) => {
            let rows = bits.to_le_bytes().into_iter().zip(corner.y..);
            rows.for_each(|(row, y)| add(Word { x: corner.x, y, bits: row.into() }));
        }
        SquareCells::Quarters(quarters) => {
            for (index, way) in quarters.into_iter().zip([[0, 0], [1, 0], [0, 1], [1, 1]]) {
                let corner = corner + Cell::from(way) * (1 << (level - 1));
                list_words(squares, squares[index as usize].cells, level - 1, corner, add);
            }
        }
    }
}
