//! The surfaces other than a plane, a plain torus and a grid with dead edges, as Golly defines them.

use std::fmt;

use super::{Area, Cell, MAX_SIDE, geometry::round_ring};

/// A grid whose edges are joined in some way, or which is endless in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Joining {
    /// A side of 0 is endless.
    pub width: i64,
    pub height: i64,
    pub kind: JoiningKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JoiningKind {
    /// Endless one way, with dead edges.
    Strip,
    /// Endless one way, and wrapped the other.
    Tube,
    /// What leaves by the bottom comes in `x` further right, and what leaves by the right `y` lower. One of them is 0.
    ShiftedTorus(Cell),
    /// One pair of edges is reversed, and perhaps shifted by a cell.
    KleinBottle {
        twists_top: bool,
        is_shifted: bool,
    },
    CrossSurface,
    /// The top edge is joined to the left one, and the bottom to the right.
    Sphere,
}

impl Joining {
    /// Makes a surface of about this size. A sphere is square, and a tube or a strip is endless from left to right.
    pub fn of_kind(kind: JoiningKind, width: i64, height: i64) -> Self {
        let is_endless = matches!(kind, JoiningKind::Strip | JoiningKind::Tube);
        Self { width: if is_endless { 0 } else { width }, height, kind }.resized(width, height)
    }

    /// An endless side stays so, and a shift that no longer suits the size is changed.
    pub fn resized(self, width: i64, height: i64) -> Self {
        let (width, height) = (width * self.width.signum(), height * self.height.signum());
        let kind = match self.kind {
            JoiningKind::Sphere => return Self { width: width.max(height), height: width.max(height), ..self },
            JoiningKind::ShiftedTorus(Cell { x, y }) => {
                JoiningKind::ShiftedTorus(Cell::new(x.clamp(1 - width, width - 1), y.clamp(1 - height, height - 1)))
            }
            JoiningKind::KleinBottle { twists_top, is_shifted } => {
                let is_even = (if twists_top { width } else { height }) % 2 == 0;
                JoiningKind::KleinBottle { twists_top, is_shifted: is_shifted && is_even }
            }
            other => other,
        };
        Self { width, height, kind }
    }

    pub fn about(self) -> &'static str {
        match self.kind {
            JoiningKind::Strip => "Endless one way, with dead edges",
            JoiningKind::Tube => "Endless one way, and wrapping the other",
            JoiningKind::ShiftedTorus(_) => "It wraps, and what crosses one pair of edges comes in further along",
            JoiningKind::KleinBottle { .. } => "It wraps, and what crosses one pair of edges comes in mirrored",
            JoiningKind::CrossSurface => "What crosses any edge comes in mirrored at the opposite one",
            JoiningKind::Sphere => "The top edge is joined to the left one, and the bottom to the right",
        }
    }

    pub fn extent(self) -> Area {
        let side = |side: i64| if side == 0 { Area::EVERYWHERE.width } else { side };
        Area::centred(side(self.width), side(self.height))
    }

    pub fn is_endless(self) -> bool {
        self.width == 0 || self.height == 0
    }

    pub fn name(self) -> &'static str {
        match self.kind {
            JoiningKind::Strip => "Strip",
            JoiningKind::Tube => "Tube",
            JoiningKind::ShiftedTorus(_) => "Shifted torus",
            JoiningKind::KleinBottle { .. } => "Klein bottle",
            JoiningKind::CrossSurface => "Cross-surface",
            JoiningKind::Sphere => "Sphere",
        }
    }

    /// The cell that one just past an edge stands for. Past a dead edge, that is the cell itself.
    pub fn across_edge(self, cell: Cell) -> Cell {
        let area = self.extent();
        let (Cell { x, y }, Area { width, height, .. }) = (cell - area.corner(), area);
        let laps = |value: i64, side: i64| i64::from(value >= side) - i64::from(value < 0);
        let (across, down) = (laps(x, width), laps(y, height));
        let reversed = |value: i64, side: i64, is_reversed: bool| if is_reversed { side - 1 - value } else { value };
        let (x, y) = match self.kind {
            JoiningKind::Strip => return cell,
            JoiningKind::Tube => (x, y),
            JoiningKind::ShiftedTorus(shift) => (x + down * shift.x, y + across * shift.y),
            JoiningKind::KleinBottle { twists_top: true, is_shifted } => {
                (reversed(x, width - i64::from(is_shifted), down != 0), y)
            }
            JoiningKind::KleinBottle { is_shifted, .. } => {
                (x, reversed(y, height - i64::from(is_shifted), across != 0))
            }
            JoiningKind::CrossSurface => (reversed(x, width, down != 0), reversed(y, height, across != 0)),
            JoiningKind::Sphere if (across == 0) == (down == 0) => return area.nearest(cell),
            JoiningKind::Sphere => (y - down, x - across),
        };
        area.corner() + Cell::new(round_ring(x, width), round_ring(y, height))
    }
}

/// One side in a suffix, such as `30`, `30*` or `30+5`.
#[derive(Clone, Copy)]
pub struct WrittenSide {
    pub length: i64,
    pub is_twisted: bool,
    pub shift: i64,
}

impl WrittenSide {
    pub fn read(text: &str) -> Option<Self> {
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let is_twisted = length.ends_with('*');
        let length = length.strip_suffix('*').unwrap_or(length).parse().ok().filter(|&length| length <= MAX_SIDE)?;
        let shift: i64 = if shift.is_empty() { 0 } else { shift.parse::<i32>().ok()?.into() };
        Some(Self { length, is_twisted, shift: shift.checked_rem(length).unwrap_or(shift) })
    }
}

impl JoiningKind {
    pub const EXAMPLES: [Self; 6] = [
        Self::KleinBottle { twists_top: true, is_shifted: false },
        Self::CrossSurface,
        Self::Sphere,
        Self::ShiftedTorus(Cell::new(1, 0)),
        Self::Tube,
        Self::Strip,
    ];

    /// Returns `None` for a plain torus or a grid with dead edges.
    pub fn read(letter: char, width: WrittenSide, height: WrittenSide) -> Result<Option<Self>, &'static str> {
        let (is_endless, shift) = (width.length == 0 || height.length == 0, Cell::new(width.shift, height.shift));
        let is_shifted = shift != Cell::default();
        Ok(Some(match letter {
            _ if letter != 'K' && (width.is_twisted || height.is_twisted) => {
                return Err("only a Klein bottle takes a *");
            }
            _ if is_shifted && (is_endless || !"TK".contains(letter)) => {
                return Err("only a torus or a Klein bottle can have a shifted edge");
            }
            _ if shift.x != 0 && shift.y != 0 => return Err("only one pair of edges can be shifted"),
            'P' if is_endless => JoiningKind::Strip,
            'T' if is_endless => JoiningKind::Tube,
            'T' if is_shifted => JoiningKind::ShiftedTorus(shift),
            'P' | 'T' => return Ok(None),
            'K' | 'C' | 'S' if is_endless => return Err("only a tube (:T) or a strip (:P) can be endless"),
            'K' if width.is_twisted && height.is_twisted => return Err("a Klein bottle has one *, as in :K30*,20"),
            'K' => {
                let twisted = if width.is_twisted { width } else { height };
                if is_shifted && twisted.shift == 0 {
                    return Err("only the twisted edges of a Klein bottle can be shifted");
                }
                JoiningKind::KleinBottle {
                    twists_top: width.is_twisted,
                    is_shifted: is_shifted && twisted.length % 2 == 0,
                }
            }
            'C' => JoiningKind::CrossSurface,
            'S' if width.length == height.length => JoiningKind::Sphere,
            'S' => return Err("a sphere has one size, as in :S30"),
            _ => {
                return Err(
                    "a surface is a torus (:T), a plane (:P), a Klein bottle (:K), a cross-surface (:C) or a sphere (:S)",
                );
            }
        }))
    }
}

/// Writes Golly's suffix, without its colon.
impl fmt::Display for Joining {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { width, height, kind } = *self;
        match kind {
            JoiningKind::Strip => write!(f, "P{width},{height}"),
            JoiningKind::Tube => write!(f, "T{width},{height}"),
            JoiningKind::ShiftedTorus(Cell { x, y: 0 }) => write!(f, "T{width}{x:+},{height}"),
            JoiningKind::ShiftedTorus(Cell { y, .. }) => write!(f, "T{width},{height}{y:+}"),
            JoiningKind::KleinBottle { twists_top, is_shifted } => {
                let twist = if is_shifted { "*+1" } else { "*" };
                if twists_top { write!(f, "K{width}{twist},{height}") } else { write!(f, "K{width},{height}{twist}") }
            }
            JoiningKind::CrossSurface => write!(f, "C{width},{height}"),
            JoiningKind::Sphere => write!(f, "S{width}"),
        }
    }
}
