//! The colours of what is on a board, in each palette.

use crate::duel::{PerSide, Side};

pub type Rgb = [u8; 3];

pub const fn rgb(hex: u32) -> Rgb {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
}

#[derive(Clone, Copy)]
pub struct BoardColours {
    pub ground: Rgb,
    /// The colour that stands out most against the background.
    pub bright: Rgb,
    pub neutral: Rgb,
    pub accent: Rgb,
    pub teams: PerSide<Rgb>,
    /// The colours of newborn, young and old cells in the Life scene.
    pub ages: [Rgb; 3],
}

impl BoardColours {
    pub const NIGHT: Self = Self {
        ground: rgb(0x090c16),
        bright: rgb(0xe8edf9),
        neutral: rgb(0x97a3c2),
        accent: rgb(0x5eeabe),
        teams: PerSide { left: rgb(0xff6254), right: rgb(0x48b0ff) },
        ages: [rgb(0xeafff6), rgb(0x5eeabe), rgb(0x6f7dff)],
    };

    pub const COLOUR_SAFE: Self = Self {
        accent: rgb(0xbfe3ff),
        teams: PerSide { left: rgb(0xffd23c), right: rgb(0x3d8bff) },
        ages: [rgb(0xffffff), rgb(0xffd23c), rgb(0x3d8bff)],
        ..Self::NIGHT
    };

    pub const LIGHT: Self = Self {
        ground: rgb(0xfbfcfe),
        bright: rgb(0x121a30),
        neutral: rgb(0x4c5878),
        accent: rgb(0x00735a),
        teams: PerSide { left: rgb(0xd92d1c), right: rgb(0x0b5fd0) },
        ages: [rgb(0x18b884), rgb(0x007a78), rgb(0x2a2f9c)],
    };

    pub fn of_owner(&self, owner: Option<Side>) -> Rgb {
        owner.map_or(self.neutral, |side| self.teams[side])
    }
}

/// The ant's colour, which stands out on both white and black.
pub const ANT: Rgb = [237, 41, 41];

/// The colours of the ant's cells: white, black, and then the further colours of longer turn rules.
pub const ANT_CELLS: [Rgb; 16] = [
    [232, 232, 226],
    [22, 26, 40],
    [230, 159, 0],
    [86, 180, 233],
    [0, 158, 115],
    [213, 94, 0],
    [0, 114, 178],
    [204, 121, 167],
    [240, 228, 66],
    [120, 94, 240],
    [128, 134, 150],
    [150, 214, 170],
    [120, 60, 30],
    [255, 190, 160],
    [10, 84, 84],
    [130, 20, 80],
];
