//! The colours of what is on a board, in each palette.

use crate::duel::{PerSide, Side};

pub type Rgb = [u8; 3];

pub const fn rgb(hex: u32) -> Rgb {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
}

/// The ages, in generations, at which a cell has the "young" and the "old" colour. A newborn cell has age 1.
pub const YOUNG: u8 = 3;
pub const OLD: u8 = 40;

pub fn mixed(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|channel| (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share) as u8)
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

    pub fn of_age(&self, age: u8) -> Rgb {
        let [newborn, young, old] = self.ages;
        match age {
            ..YOUNG => mixed(newborn, young, f32::from(age) / f32::from(YOUNG)),
            _ => mixed(young, old, (f32::from(age.min(OLD) - YOUNG) / f32::from(OLD - YOUNG)).sqrt()),
        }
    }

    /// The colours of the ant's cells under a rule with `count` of them. The first is the ground's.
    pub fn ant_cells(&self, count: u8) -> Vec<Rgb> {
        let stops = [self.accent, self.ages[2], self.teams.left];
        let along = |step: u8| {
            let place = 2.0 * f32::from(step) / f32::from(count.max(3) - 2);
            let (stop, share) = if place < 1.0 { (0, place) } else { (1, place - 1.0) };
            mixed(stops[stop], stops[stop + 1], share)
        };
        [self.ground].into_iter().chain((0..count - 1).map(along)).collect()
    }
}
