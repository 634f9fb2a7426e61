//! The bottom of the recursion for any rule of the 3x3 square: small leaves, with a byte for each cell.

use std::{array::from_fn, sync::Arc};

use super::{
    bottom::Bottom,
    node_store::{EMPTY, Id, NodeStore, ReservedIds},
};
use crate::life::{
    automaton::{Dynamics, General, Transition, square_at, with_transition},
    state_row::{beside_changes, differing_bits, each, set_bits},
    tree::{LEAF_LEVEL, Leaf, LeafStates, Node},
};

const LEVEL: u32 = 3;
const SIDE: usize = 1 << LEVEL;
pub const WORDS: usize = SIDE * SIDE / 8;

type Cells = [[u8; SIDE]; SIDE];
type TileCells = [[u8; 2 * SIDE]; 2 * SIDE];

/// The rule must be the same in every generation.
pub struct StateLeaves(pub Arc<General>);

impl Bottom<WORDS> for StateLeaves {
    const LEVEL: u32 = LEVEL;
    const BRANCH_COST: u64 = 300;
    type Scratch = ();

    fn tile_cost(_: u32) -> u64 {
        600
    }

    #[inline]
    fn middle(tile: &[[u64; WORDS]; 4]) -> [u64; WORDS] {
        middle_of(&joined(tile))
    }

    fn future(&self, (): &mut (), tile: &[[u64; WORDS]; 4], generations: u32) -> [u64; WORDS] {
        let Dynamics::Local(rule) = self.0.dynamics() else { unreachable!("only a local rule has HashLife") };
        let mut cells = joined(tile);
        with_transition!(rule, transition => run(transition, &mut cells, generations as usize));
        middle_of(&cells)
    }

    fn load(leaf: &Leaf, store: &NodeStore<WORDS>, reserved: &mut ReservedIds) -> Option<Id> {
        load_square(&from_fn(|y| leaf.state_row(y)), (0, 0, LEAF_LEVEL), store, reserved)
    }

    fn unload(id: Id, store: &NodeStore<WORDS>) -> Node {
        let mut states = [[0; _]; _];
        unload_square(id, (0, 0, LEAF_LEVEL), store, &mut states);
        Node::of_states(&states)
    }
}

#[inline(always)]
fn joined(tile: &[[u64; WORDS]; 4]) -> TileCells {
    let (leaves, mut cells): (&[Cells; 4], TileCells) = (bytemuck::cast_ref(tile), [[0; _]; _]);
    for (y, row) in cells.iter_mut().enumerate() {
        row[..SIDE].copy_from_slice(&leaves[y / SIDE * 2][y % SIDE]);
        row[SIDE..].copy_from_slice(&leaves[y / SIDE * 2 + 1][y % SIDE]);
    }
    cells
}

#[inline(always)]
fn middle_of(cells: &TileCells) -> [u64; WORDS] {
    let middle: Cells = each(|y| each(|x| cells[y + SIDE / 2][x + SIDE / 2]));
    bytemuck::cast(middle)
}

/// Works out only the cells that can reach the middle in time, and that are beside a change.
#[inline(never)]
fn run<T: Transition>(transition: &T, cells: &mut TileCells, generations: usize) {
    // An empty cell among empty ones stays so, which makes the others count as the first changes.
    let mut changed: [u64; 2 * SIDE] = each(|y| differing_bits(&cells[y], &[0; 2 * SIDE]).into());
    let may_change = if transition.has_births() { [u64::MAX; _] } else { changed };
    for reach in (0..generations).rev() {
        let (before, changed_before) = (*cells, std::mem::take(&mut changed));
        let (first, end) = (SIDE / 2 - reach, 3 * SIDE / 2 + reach);
        for y in first..end {
            let rows = before[y - 1..].first_chunk().expect("the row is not an outer one");
            let near =
                beside_changes([changed_before[y - 1], changed_before[y], changed_before[y + 1]], T::HAS_CORNERS);
            for x in set_bits((near & may_change[y] & ((1 << end) - (1 << first))) as u32) {
                let x = x.clamp(1, 2 * SIDE - 2);
                cells[y][x] = transition.next(square_at(rows, x - 1));
                changed[y] |= u64::from(cells[y][x] != rows[1][x]) << x;
            }
        }
    }
}

/// The x, the y and the level of a square within a tree's leaf.
type Place = (usize, usize, u32);

fn quarters_of((x, y, level): Place) -> [Place; 4] {
    from_fn(|index| (x + ((index % 2) << (level - 1)), y + ((index / 2) << (level - 1)), level - 1))
}

fn load_square(states: &LeafStates, place: Place, store: &NodeStore<WORDS>, reserved: &mut ReservedIds) -> Option<Id> {
    if let (left, top, LEVEL) = place {
        let cells: Cells = from_fn(|y| from_fn(|x| states[top + y][left + x]));
        return store.add_leaf(&bytemuck::cast(cells), reserved);
    }
    let [nw, ne, sw, se] = quarters_of(place).map(|quarter| load_square(states, quarter, store, reserved));
    store.join([nw?, ne?, sw?, se?], reserved)
}

fn unload_square(id: Id, place: Place, store: &NodeStore<WORDS>, states: &mut LeafStates) {
    if let (left, top, LEVEL) = place {
        let cells: Cells = bytemuck::cast(store.leaf(id));
        states[top..].iter_mut().zip(cells).for_each(|(row, cells)| row[left..left + SIDE].copy_from_slice(&cells));
    } else if id != EMPTY {
        store
            .quarters(id)
            .into_iter()
            .zip(quarters_of(place))
            .for_each(|(id, place)| unload_square(id, place, store, states));
    }
}
