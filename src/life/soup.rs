//! Random soups, with a density, a symmetry and a seed.

use std::{
    fmt,
    ops::{Range, RangeInclusive},
};

use serde::{Deserialize, Serialize};

use super::{Area, Shape, Turn};
use crate::random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Soup {
    /// The percentage of cells that are alive.
    pub density: u64,
    pub symmetry: Symmetry,
    pub seed: u64,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    clap::ValueEnum,
    strum::VariantArray,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Symmetry {
    #[default]
    #[value(alias = "C1")]
    None,
    #[value(alias = "C2")]
    HalfTurn,
    #[value(alias = "C4")]
    QuarterTurn,
    #[value(alias = "D2")]
    Mirror,
    Diagonal,
    #[value(alias = "D4")]
    TwoMirrors,
    TwoDiagonals,
    #[value(alias = "D8")]
    Full,
}

impl Soup {
    pub const DENSITIES: RangeInclusive<u64> = 1..=99;

    /// Fills an area, or the largest square in its middle if the symmetry swaps rows with columns.
    /// Each `path` gives another soup from the same seed.
    pub fn fill(self, area: Area, path: &[u64]) -> Shape {
        let area = if self.symmetry.needs_square() { square_within(area) } else { area };
        let random = Shape::soup(area, self.density as f32 / 100.0, &mut random::stream(self.seed, path));
        if self.symmetry == Symmetry::None {
            return random;
        }
        let free_part = random.words().iter().filter_map(|word| {
            let columns = self.symmetry.free_columns(word.y - area.y, area.width, area.height);
            word.within(Area::new(area.x + columns.start, word.y, (columns.end - columns.start).max(0), 1))
        });
        self.symmetry.moves().iter().fold(free_part.collect(), |part: Shape, turns| {
            let image = turns.iter().fold(part.clone(), |image, &turn| turned_within(&image, turn, area));
            part.words().iter().chain(image.words()).copied().collect()
        })
    }
}

impl fmt::Display for Soup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}% full, {}, seed {}", self.density, self.symmetry.name().to_lowercase(), self.seed)
    }
}

impl Symmetry {
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "No symmetry",
            Self::HalfTurn => "Half turn",
            Self::QuarterTurn => "Quarter turn",
            Self::Mirror => "Mirror",
            Self::Diagonal => "Diagonal",
            Self::TwoMirrors => "Two mirrors",
            Self::TwoDiagonals => "Two diagonals",
            Self::Full => "Full symmetry",
        }
    }

    /// Says what the symmetry is, and what hobbyists call it.
    pub fn about(self) -> &'static str {
        match self {
            Self::None => "Every cell is drawn by itself (C1)",
            Self::HalfTurn => "The same upside down (C2)",
            Self::QuarterTurn => "The same after every quarter turn (C4)",
            Self::Mirror => "Left and right are mirror images (D2)",
            Self::Diagonal => "Mirrored in a diagonal (D2)",
            Self::TwoMirrors => "Mirrored both across and down (D4)",
            Self::TwoDiagonals => "Mirrored in both diagonals (D4)",
            Self::Full => "The same in every turn and every mirror (D8)",
        }
    }

    fn needs_square(self) -> bool {
        matches!(self, Self::QuarterTurn | Self::Diagonal | Self::TwoDiagonals | Self::Full)
    }

    /// The cells of row `y` that are drawn at random. Every other cell is an image of just one of those.
    fn free_columns(self, y: i64, width: i64, height: i64) -> Range<i64> {
        let half = (width + 1) / 2;
        // This row is above the middle if the number is negative, and is the middle row of an odd height if it is 0.
        match (self, 2 * y + 1 - height) {
            (Self::None, _) | (Self::HalfTurn, ..0) => 0..width,
            (Self::Mirror, _) | (Self::QuarterTurn, ..0) | (Self::HalfTurn | Self::TwoMirrors, ..=0) => 0..half,
            (Self::QuarterTurn, 0) => half - 1..half,
            (Self::Diagonal, _) => y..width,
            (Self::TwoDiagonals, _) => y..width - y,
            (Self::Full, _) => y..half,
            _ => 0..0,
        }
    }

    /// Each move is a series of turns. It adds an image of all the cells so far.
    fn moves(self) -> &'static [&'static [Turn]] {
        const HALF_TURN: &[Turn] = &[Turn::LeftRight, Turn::TopBottom];
        const DIAGONAL: &[Turn] = &[Turn::Clockwise, Turn::LeftRight];
        match self {
            Self::None => &[],
            Self::HalfTurn => &[HALF_TURN],
            Self::QuarterTurn => &[&[Turn::Clockwise], HALF_TURN],
            Self::Mirror => &[&[Turn::LeftRight]],
            Self::Diagonal => &[DIAGONAL],
            Self::TwoMirrors => &[&[Turn::LeftRight], &[Turn::TopBottom]],
            Self::TwoDiagonals => &[DIAGONAL, HALF_TURN],
            Self::Full => &[DIAGONAL, &[Turn::LeftRight], &[Turn::TopBottom]],
        }
    }
}

fn square_within(area: Area) -> Area {
    let side = area.width.min(area.height);
    Area::centred(side, side).shifted(area.centre().x, area.centre().y)
}

/// Turns a shape together with its area, which lands on itself.
fn turned_within(shape: &Shape, turn: Turn, area: Area) -> Shape {
    let corners = Shape::from_iter([area.corner(), area.shifted(area.width - 1, area.height - 1).corner()]);
    let landed = corners.turned(turn).bounds().unwrap_or_default();
    shape.turned(turn).shifted(area.x - landed.x, area.y - landed.y)
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::life::Cell;

    #[test]
    fn a_soup_has_just_its_symmetry_and_every_cell_has_its_density() {
        type Map = fn(i64, i64, i64) -> [i64; 2];
        let maps: [Map; 6] = [
            |x, y, n| [n - x, n - y],
            |x, y, n| [n - y, x],
            |x, y, n| [n - x, y],
            |x, y, _| [y, x],
            |x, y, n| [x, n - y],
            |x, y, n| [n - y, n - x],
        ];
        let expected = ["......", "h.....", "hq....", "..m...", "...d..", "h.m.v.", "h..d.a", "hqmdva"];
        for ((&symmetry, expected), side) in Symmetry::VARIANTS.iter().zip(expected).flat_map(|it| [(it, 10), (it, 11)])
        {
            let area = Area::new(58, -3, side, side);
            let soups: Vec<_> = (0..1000)
                .map(|index| Soup { density: 30, symmetry, seed: 1 }.fill(area, &[index]).shifted(-58, 3))
                .collect();
            let holds = |map: Map| {
                soups.iter().all(|soup| *soup == soup.cells().map(|it| Cell::from(map(it.x, it.y, side - 1))).collect())
            };
            assert_eq!(
                maps.map(holds).to_vec(),
                expected.chars().map(|it| it != '.').collect::<Vec<_>>(),
                "{symmetry:?}"
            );
            let mut counts = vec![0; (side * side) as usize];
            soups.iter().flat_map(Shape::cells).for_each(|cell| counts[(cell.y * side + cell.x) as usize] += 1);
            assert!(counts.iter().all(|count| (240..360).contains(count)), "{symmetry:?} {counts:?}");
        }
    }

    #[test]
    fn an_oblong_is_filled_unless_its_symmetry_needs_a_square() {
        let bounds = |symmetry| Soup { density: 80, symmetry, seed: 1 }.fill(Area::centred(151, 20), &[]).bounds();
        assert_eq!(bounds(Symmetry::TwoMirrors), Some(Area::centred(151, 20)));
        assert_eq!(bounds(Symmetry::Full), Some(Area::centred(20, 20)));
    }
}
