//! Any rule of the 3x3 square as a decision diagram: each cell that is read picks the next node, and the last a state.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::transition::{Square, Transition};

/// The most entries that a diagram may have, which take 32 MB.
pub const MAX_ENTRIES: usize = 8 << 20;
/// The places in a [`Square`] of the neighbours, in the order in which they are read. Without corners, the last four.
pub const READING_ORDER: [usize; 8] = [0, 2, 6, 8, 1, 3, 5, 7];

pub struct Diagram {
    /// A node is one entry for each state, and is known by its first. The length is a power of two.
    entries: Vec<u32>,
    root: u32,
    has_births: bool,
}

impl Diagram {
    /// `widths` has, for each cell in reading order, the number of states that it can have while the centre is empty.
    pub fn new(mut entries: Vec<u32>, root: u32, widths: impl Iterator<Item = usize>) -> Self {
        let children = |nodes: FxHashSet<u32>, width| {
            nodes.iter().flat_map(|&node| &entries[node as usize..][..width]).copied().collect()
        };
        let has_births = widths.fold(FxHashSet::from_iter([root]), children).into_iter().any(|state| state != 0);
        entries.resize(entries.len().next_power_of_two(), 0);
        Self { entries, root, has_births }
    }

    /// Builds the diagram of a rule that reads the centre and then each neighbour into a summary of what matters so far.
    /// `alike` has, for each cell, the lowest state that the rule cannot tell from each state.
    /// Gives up if `read` does, or if the diagram outgrows its limit.
    pub fn tabulate<Summary: Hash + Eq>(
        alike: &[Vec<u8>],
        start: Summary,
        read: impl FnMut(&Summary, usize, u8) -> Option<Summary>,
        outcome: impl Fn(&Summary) -> u8,
    ) -> Option<Self> {
        let known = std::iter::repeat_with(FxHashMap::default).take(alike.len()).collect();
        let mut builder = Builder { alike, read, outcome, known, nodes: FxHashMap::default(), entries: Vec::new() };
        let root = builder.node_for(start, 0)?;
        Some(Self::new(builder.entries, root, [1].into_iter().chain(alike[1..].iter().map(Vec::len))))
    }

    #[inline(always)]
    pub fn reader<const CENTRE_FIRST: bool, const CORNERS: bool>(&self) -> Reader<'_, CENTRE_FIRST, CORNERS> {
        Reader { entries: &self.entries, root: self.root, has_births: self.has_births }
    }
}

struct Builder<'a, Summary, Read, Outcome> {
    alike: &'a [Vec<u8>],
    read: Read,
    outcome: Outcome,
    /// The node for each summary, by the number of cells that have been read.
    known: Vec<FxHashMap<Summary, u32>>,
    nodes: FxHashMap<Vec<u32>, u32>,
    entries: Vec<u32>,
}

impl<Summary, Read, Outcome> Builder<'_, Summary, Read, Outcome>
where
    Summary: Hash + Eq,
    Read: FnMut(&Summary, usize, u8) -> Option<Summary>,
    Outcome: Fn(&Summary) -> u8,
{
    fn node_for(&mut self, summary: Summary, level: usize) -> Option<u32> {
        let Some(known) = self.known.get(level) else { return Some((self.outcome)(&summary).into()) };
        if let Some(&node) = known.get(&summary) {
            return Some(node);
        }
        let mut children: Vec<u32> = Vec::new();
        for &state in &self.alike[level] {
            let child = match children.get(usize::from(state)) {
                Some(&same) => same,
                None => (self.read)(&summary, level, state).and_then(|next| self.node_for(next, level + 1))?,
            };
            children.push(child);
        }
        let node = *self.nodes.entry(children).or_insert_with_key(|children| {
            self.entries.extend(children);
            (self.entries.len() - children.len()) as u32
        });
        self.known[level].insert(summary, node);
        (self.entries.len() <= MAX_ENTRIES).then_some(node)
    }
}

pub struct Reader<'a, const CENTRE_FIRST: bool, const CORNERS: bool> {
    entries: &'a [u32],
    root: u32,
    has_births: bool,
}

impl<const CENTRE_FIRST: bool, const CORNERS: bool> Transition for Reader<'_, CENTRE_FIRST, CORNERS> {
    const HAS_CORNERS: bool = CORNERS;

    #[inline(always)]
    fn has_births(&self) -> bool {
        self.has_births
    }

    #[inline(always)]
    fn next(&self, [nw, n, ne, w, centre, e, sw, s, se]: Square) -> u8 {
        // The mask changes no index. It lets the compiler leave out the bounds checks.
        let Some(mask) = self.entries.len().checked_sub(1) else { return 0 };
        let read = |node: u32, state: u8| self.entries[(node as usize + usize::from(state)) & mask];
        let node = if CENTRE_FIRST { read(self.root, centre) } else { self.root };
        let node = if CORNERS { read(read(read(read(node, nw), ne), sw), se) } else { node };
        let node = read(read(read(read(node, n), w), e), s);
        (if CENTRE_FIRST { node } else { read(node, centre) }) as u8
    }
}
