//! A table that is searched as it stands, because its decision diagram would be too large.

use super::transition::{Square, Transition};

/// The most transitions times states, which keeps the masks under 40 MB.
const MAX_SIZE: usize = 32 << 20;

pub struct Listed {
    /// For each 64 transitions and each state, a bit for those that allow the state in each place of the square.
    masks: Vec<[u64; 9]>,
    states: usize,
    outcomes: Vec<u8>,
}

impl Listed {
    /// Some transition must fit any square. `allows` takes a transition's index, a place and a state.
    pub fn new(states: usize, outcomes: Vec<u8>, allows: impl Fn(usize, usize, u8) -> bool) -> Option<Self> {
        let mask = |first: usize, state: u8, place: usize| {
            let indices = first..outcomes.len().min(first + 64);
            indices.map(|index| u64::from(allows(index, place, state)) << (index % 64)).sum()
        };
        let group =
            |first| (0..=u8::MAX).take(states).map(move |state| std::array::from_fn(|place| mask(first, state, place)));
        let masks =
            (outcomes.len() * states <= MAX_SIZE).then(|| (0..outcomes.len()).step_by(64).flat_map(group).collect())?;
        Some(Self { masks, states, outcomes })
    }
}

impl Transition for Listed {
    const MOST_CELLS_ONE_BY_ONE: u32 = 32;

    fn next(&self, square: Square) -> u8 {
        let fitting =
            |masks: &[[u64; 9]]| (0..9).fold(u64::MAX, |all, place| all & masks[usize::from(square[place])][place]);
        let first = self.masks.chunks(self.states).map(fitting).enumerate().find(|&(_, fits)| fits != 0);
        first.map_or(0, |(group, fits)| self.outcomes[64 * group + fits.trailing_zeros() as usize])
    }
}
