//! What a pattern lives on, and Golly's rule suffix that names it.

use std::{fmt, str::FromStr};

use super::{Area, Cell, Edges, MAX_SIDE, Rule, RuleError};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Surface {
    #[default]
    Plane,
    Bounded {
        width: i64,
        height: i64,
        edges: Edges,
    },
}

impl Surface {
    pub fn area(self) -> Option<Area> {
        match self {
            Surface::Plane => None,
            Surface::Bounded { width, height, .. } => Some(Area::centred(width, height)),
        }
    }

    /// The area of a grid, or all of the plane.
    pub fn extent(self) -> Area {
        self.area().unwrap_or(Area::EVERYWHERE)
    }

    pub fn edges(self) -> Option<Edges> {
        match self {
            Surface::Plane => None,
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
                area.x + (cell.x - area.x).rem_euclid(area.width),
                area.y + (cell.y - area.y).rem_euclid(area.height),
            ),
            _ => cell,
        }
    }

    fn from_suffix(suffix: &str) -> Result<Self, String> {
        let suffix: String = suffix.to_uppercase().split_whitespace().collect();
        let unsupported =
            |what: &str| Err(format!("{what} is not supported, only a torus (:T) or a bounded plane (:P)"));
        let edges = match suffix.chars().next() {
            None => return Ok(Surface::Plane),
            Some('T') => Edges::Wrap,
            Some('P') => Edges::Dead,
            Some('K') => return unsupported("a Klein bottle"),
            Some('C') => return unsupported("a cross-surface"),
            Some('S') => return unsupported("a sphere"),
            Some(_) => return unsupported("this surface"),
        };
        let size = &suffix[1..];
        if size.contains(['+', '-']) {
            return unsupported("a shifted edge");
        }
        let (width, height) = size.split_once(',').unwrap_or((size, size));
        match (width.parse(), height.parse()) {
            (Ok(0), Ok(0)) => Ok(Surface::Plane),
            (Ok(0), Ok(_)) | (Ok(_), Ok(0)) => unsupported("an infinite tube or strip"),
            (Ok(width @ ..=MAX_SIDE), Ok(height @ ..=MAX_SIDE)) => Ok(Surface::Bounded { width, height, edges }),
            _ => Err(format!("a grid's size is written like :T100,80, and the limit is {MAX_SIDE} a side")),
        }
    }
}

/// A rule with its surface, as in `B3/S23:T100,80`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleSpec {
    pub rule: Rule,
    pub surface: Surface,
}

impl FromStr for RuleSpec {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let (rule, suffix) = text.split_once(':').unwrap_or((text, ""));
        let rule = rule.trim().parse()?;
        let surface = Surface::from_suffix(suffix).map_err(|reason| RuleError::new(text, reason))?;
        Ok(Self { rule, surface })
    }
}

impl fmt::Display for RuleSpec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.surface {
            Surface::Plane => write!(f, "{}", self.rule),
            Surface::Bounded { width, height, edges: Edges::Wrap } => write!(f, "{}:T{width},{height}", self.rule),
            Surface::Bounded { width, height, edges: Edges::Dead } => write!(f, "{}:P{width},{height}", self.rule),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suffixes_are_read_as_golly_reads_them() {
        for (text, canonical) in
            [("life:t8", "B3/S23:T8,8"), ("23/3:P100, 80", "B3/S23:P100,80"), ("Life:T0,0", "B3/S23")]
        {
            assert_eq!(text.parse::<RuleSpec>().unwrap().to_string(), canonical);
        }
    }

    #[test]
    fn other_surfaces_are_refused_by_name() {
        for (suffix, name) in
            [("K40*,20", "Klein"), ("S30", "sphere"), ("T0,68", "tube"), ("T30+7,20", "shift"), ("T99999,5", "limit")]
        {
            let message = format!("B3/S23:{suffix}").parse::<RuleSpec>().unwrap_err().to_string();
            assert!(message.contains(name), "{message}");
        }
    }

    #[test]
    fn fuzzed_rules_are_explained_or_written_so_that_they_read_the_same() {
        let samples =
            ["B3/S23:T100,80", "b2-a3ijq/s12-ck4wz", "23/36History", "Day & Night:P30", "345/2/4", "B2o/S2m34H"];
        crate::testing::fuzz(&samples, |text| {
            let spec: RuleSpec = text.parse().map_err(|error: RuleError| error.to_string())?;
            assert_eq!(spec.to_string().parse(), Ok(spec));
            assert!(spec.rule.explanation().ends_with('.'));
            Ok(())
        });
    }
}
