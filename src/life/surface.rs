//! What a pattern lives on, and Golly's rule suffix that names it.

use std::{fmt, str::FromStr};

use super::{
    Area, Automaton, Cell, Edges, MAX_SIDE, RuleError,
    geometry::round_ring,
    joining::{Joining, JoiningKind, WrittenSide},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Surface {
    #[default]
    Plane,
    Bounded {
        width: i64,
        height: i64,
        edges: Edges,
    },
    Joined(Joining),
}

impl Surface {
    /// Returns `None` if the surface is endless, even in one direction only.
    pub fn area(self) -> Option<Area> {
        match self {
            Surface::Joined(joining) => (!joining.is_endless()).then(|| joining.extent()),
            Surface::Plane => None,
            Surface::Bounded { width, height, .. } => Some(Area::centred(width, height)),
        }
    }

    /// The area of a grid, or all of the plane.
    pub fn extent(self) -> Area {
        match self {
            Surface::Joined(joining) => joining.extent(),
            _ => self.area().unwrap_or(Area::EVERYWHERE),
        }
    }

    pub fn edges(self) -> Option<Edges> {
        match self {
            Surface::Plane | Surface::Joined(_) => None,
            Surface::Bounded { edges, .. } => Some(edges),
        }
    }

    /// Returns the grid's area if its edges wrap.
    pub fn torus(self) -> Option<Area> {
        self.area().filter(|_| self.edges() == Some(Edges::Wrap))
    }

    /// The cell that `cell` stands for: itself, unless it lies past the edge of a torus.
    #[inline]
    pub fn wrapped(self, cell: Cell) -> Cell {
        match self.torus() {
            Some(area) if !area.contains(cell) => Cell::new(
                area.x + round_ring(cell.x - area.x, area.width),
                area.y + round_ring(cell.y - area.y, area.height),
            ),
            _ => cell,
        }
    }

    /// A surface of the same kind. The plane has no size, and stays as it is.
    pub fn resized(self, width: i64, height: i64) -> Self {
        match self {
            Surface::Plane => self,
            Surface::Bounded { edges, .. } => Surface::Bounded { width, height, edges },
            Surface::Joined(joining) => Surface::Joined(joining.resized(width, height)),
        }
    }

    /// Whether a spaceship that reaches an edge may not come out as it went in.
    pub fn has_hard_edges(self) -> bool {
        self != Surface::Plane && self.torus().is_none()
    }

    pub fn has_joins(self) -> bool {
        match self {
            Surface::Joined(joining) => joining.kind != JoiningKind::Strip,
            _ => self.edges() == Some(Edges::Wrap),
        }
    }

    /// The cell that a neighbour stands for. Unlike [`Self::wrapped`] it follows every kind of join, for one cell.
    #[inline]
    pub fn neighbour(self, cell: Cell) -> Cell {
        match self {
            Surface::Joined(joining) => joining.across_edge(cell),
            _ => self.wrapped(cell),
        }
    }

    fn from_suffix(suffix: &str) -> Result<Self, String> {
        let suffix: String = suffix.to_uppercase().split_whitespace().collect();
        let mut rest = suffix.chars();
        let Some(letter) = rest.next() else { return Ok(Surface::Plane) };
        let written = |text| {
            WrittenSide::read(text)
                .ok_or(format!("a grid's size is written like :T100,80, and the limit is {MAX_SIDE} a side"))
        };
        let (width, height) = match rest.as_str().split_once(',') {
            Some((width, height)) => (written(width)?, written(height)?),
            None => written(rest.as_str()).map(|side| (side, WrittenSide { is_twisted: false, shift: 0, ..side }))?,
        };
        let edges = if letter == 'T' { Edges::Wrap } else { Edges::Dead };
        Ok(match (JoiningKind::read(letter, width, height)?, width.length, height.length) {
            (_, 0, 0) => Surface::Plane,
            (Some(kind), width, height) => Surface::Joined(Joining { width, height, kind }),
            (None, width, height) => Surface::Bounded { width, height, edges },
        })
    }
}

/// A rule with its surface, as in `B3/S23:T100,80`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RuleSpec {
    pub rule: Automaton,
    pub surface: Surface,
}

impl RuleSpec {
    /// Splits a text into its rule, still to be read or looked up, and its surface.
    pub fn split(text: &str) -> Result<(&str, Surface), RuleError> {
        let (rule, suffix) = text.split_once(':').unwrap_or((text, ""));
        Ok((rule.trim(), Surface::from_suffix(suffix).map_err(|reason| RuleError::new(text, reason))?))
    }

    /// Refuses a surface that the rule cannot run on. As in Golly, a grid grows to twice the rule's range.
    pub fn new(rule: Automaton, mut surface: Surface) -> Result<Self, RuleError> {
        if let (Surface::Bounded { width, height, .. }, range @ 2..) = (&mut surface, rule.range()) {
            (*width, *height) = ((*width).max(2 * range), (*height).max(2 * range));
        }
        let spec = Self { rule, surface };
        spec.rule.check_surface(surface).map_err(|cause| RuleError::new(&spec.to_string(), cause.to_string()))?;
        Ok(spec)
    }
}

impl FromStr for RuleSpec {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let (rule, surface) = Self::split(text)?;
        Self::new(rule.parse()?, surface)
    }
}

impl fmt::Display for RuleSpec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.surface {
            Surface::Plane => write!(f, "{}", self.rule),
            Surface::Bounded { width, height, edges: Edges::Wrap } => write!(f, "{}:T{width},{height}", self.rule),
            Surface::Bounded { width, height, edges: Edges::Dead } => write!(f, "{}:P{width},{height}", self.rule),
            Surface::Joined(joining) => write!(f, "{}:{joining}", self.rule),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suffixes_are_read_as_golly_reads_them() {
        for (text, canonical) in [
            ("life:t8", "B3/S23:T8,8"),
            ("23/3:P100, 80", "B3/S23:P100,80"),
            ("Life:T0,0", "B3/S23"),
            ("Life:t0,68", "B3/S23:T0,68"),
            ("Life:K40*+3,20", "B3/S23:K40*+1,20"),
            ("Life:K5,4", "B3/S23:K5,4*"),
            ("Life:T30,20-22", "B3/S23:T30,20-2"),
            ("Life:s9,9", "B3/S23:S9"),
            ("5,3,3,3,4:T4,40", "R5,C0,M1,S3..4,B3..3,NM:T10,40"),
        ] {
            assert_eq!(text.parse::<RuleSpec>().unwrap().to_string(), canonical);
        }
    }

    #[test]
    fn a_surface_that_cannot_be_is_refused_with_the_cause() {
        for (suffix, name) in [
            ("K40*,20*", "one *"),
            ("S30,20", "sphere"),
            ("C0,68", "endless"),
            ("P30+7,20", "shift"),
            ("T99999,5", "limit"),
        ] {
            let message = format!("B3/S23:{suffix}").parse::<RuleSpec>().unwrap_err().to_string();
            assert!(message.contains(name), "{message}");
        }
    }

    #[test]
    fn fuzzed_rules_are_explained_or_written_so_that_they_read_the_same() {
        let samples = [
            "B3/S23:T100,80",
            "b2-a3ijq/s12-ck4wz",
            "23/36History",
            "Day & Night:P30",
            "345/2/4:K9*+1,8",
            "B2/S34H:S8",
            "B013/S2V:T0,9",
            "W30:C4,5",
            "R2,C3,S6-9,11,B7-8,NC",
            "R5,C0,M1,S34..58,B34..45,NM",
            "MAPARYXfhZofugWaH7oaIDogA/3",
            "5,34,45,34,58",
        ];
        crate::testing::fuzz(&samples, |text| {
            let spec: RuleSpec = text.parse().map_err(|error: RuleError| error.to_string())?;
            assert_eq!(spec.to_string().parse(), Ok(spec.clone()));
            assert!(spec.rule.explanation().ends_with('.'));
            Ok(())
        });
    }
}
