//! How cells are laid out. A hexagonal board is stored as a square one, with each row half a cell further left.

use std::f32::consts::{FRAC_PI_4, FRAC_PI_6};

use bevy::{math::DVec2, prelude::*};

use super::point::BoardPoint;
use crate::life::{Area, Cell};

/// The distance between rows of hexagons that are 1 wide.
const ROW_HEIGHT: f64 = 0.866_025_403_784_438_6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lattice {
    #[default]
    Squares,
    Hexagons,
}

impl Lattice {
    /// Takes a way across the board, in columns and rows, to how far it goes as drawn, in cells' widths.
    pub fn lay_out(self, way: DVec2) -> DVec2 {
        if self == Lattice::Hexagons { DVec2::new(way.x - way.y / 2.0, way.y * ROW_HEIGHT) } else { way }
    }

    pub(super) fn undo(self, way: DVec2) -> DVec2 {
        if self == Lattice::Hexagons { DVec2::new(way.x + way.y / ROW_HEIGHT / 2.0, way.y / ROW_HEIGHT) } else { way }
    }

    pub(super) fn cell_at(self, point: BoardPoint) -> Cell {
        let distance =
            |cell: &Cell| self.lay_out(BoardPoint::middle_of(Area::around(*cell, 0)) - point).length_squared();
        let near = Area::around(point.cell, (self == Lattice::Hexagons).into()).cells();
        near.min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap_or(point.cell)
    }

    /// Lays out a picture of the cells. A transform cannot slant, but a stretch between two turns does.
    /// The first is for the picture's parent, and the second for the picture.
    pub fn transforms(self) -> [Transform; 2] {
        match self {
            Lattice::Squares => default(),
            Lattice::Hexagons => [
                Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_6))
                    .with_scale(Vec3::new(1.5, 0.5, 1.0).map(f32::sqrt)),
                Transform::from_rotation(Quat::from_rotation_z(-FRAC_PI_4)),
            ],
        }
    }
}
