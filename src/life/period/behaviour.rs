//! What a pattern can do, and the words for it.

use std::fmt;

use crate::{
    life::Cell,
    text::{counted, grouped},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    Empty,
    StillLife,
    Oscillator {
        period: u64,
    },
    Spaceship {
        period: u64,
        dx: i64,
        dy: i64,
    },
    /// Spaceships fly away from each other or from debris that repeats, and nothing will ever meet.
    Scattering,
    Gun {
        period: u64,
    },
    /// It gains as many cells in every period, as a puffer or a rake does.
    Growing {
        period: u64,
    },
    Unknown {
        generations: u64,
    },
}

impl Behaviour {
    /// Classifies a pattern that has its shape again after `period` generations, moved by (dx, dy).
    pub fn repeating(period: u64, (dx, dy): (i64, i64)) -> Self {
        match (period, dx, dy) {
            (1, 0, 0) => Behaviour::StillLife,
            (_, 0, 0) => Behaviour::Oscillator { period },
            _ => Behaviour::Spaceship { period, dx, dy },
        }
    }

    pub fn has_settled(self) -> bool {
        !matches!(self, Behaviour::Gun { .. } | Behaviour::Growing { .. } | Behaviour::Unknown { .. })
    }

    pub fn is_spaceship(self) -> bool {
        matches!(self, Behaviour::Spaceship { .. })
    }

    /// Gives the period, and a spaceship's speed, in a few words.
    pub fn facts(self) -> String {
        match self {
            Behaviour::StillLife => "Period 1".to_owned(),
            Behaviour::Oscillator { period } => format!("Period {}", grouped(period)),
            Behaviour::Spaceship { period, dx, dy } => {
                let way = if dx.abs() == dy.abs() { " diagonal" } else { "" };
                format!("Period {}, {}{way}", grouped(period), speed(period, dx, dy))
            }
            other => crate::text::capitalised(&other.to_string()),
        }
    }

    /// Returns the period and the distance moved in it, if the pattern repeats its shape.
    pub fn cycle(self) -> Option<(u64, Cell)> {
        match self {
            Behaviour::StillLife => Some((1, Cell::default())),
            Behaviour::Oscillator { period } => Some((period, Cell::default())),
            Behaviour::Spaceship { period, dx, dy } => Some((period, Cell::new(dx, dy))),
            _ => None,
        }
    }
}

impl fmt::Display for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Behaviour::Empty => write!(f, "nothing is alive"),
            Behaviour::StillLife => write!(f, "a still life"),
            Behaviour::Oscillator { period } => write!(f, "an oscillator of period {}", grouped(period)),
            Behaviour::Spaceship { period, dx, dy } => {
                let (direction, speed) = (direction(dx, dy), speed(period, dx, dy));
                write!(f, "a spaceship of period {}, moving {direction} at {speed}", grouped(period))
            }
            Behaviour::Scattering => write!(f, "a steady population, with spaceships escaping"),
            Behaviour::Gun { period } => write!(f, "a gun of period {}", grouped(period)),
            Behaviour::Growing { period } => {
                write!(f, "a pattern that keeps growing, with period {} so far", grouped(period))
            }
            Behaviour::Unknown { generations } => write!(f, "no repeat within {}", counted(generations, "generation")),
        }
    }
}

fn direction(dx: i64, dy: i64) -> String {
    let name = |distance: i64, names: [&'static str; 2]| (distance != 0).then(|| names[usize::from(distance > 0)]);
    let names: Vec<_> = [name(dy, ["up", "down"]), name(dx, ["left", "right"])].into_iter().flatten().collect();
    names.join(" and ")
}

/// Writes a speed in the hobby's notation, where c is one cell a generation.
pub fn speed(period: u64, dx: i64, dy: i64) -> String {
    let (across, down) = (dx.unsigned_abs(), dy.unsigned_abs());
    let (far, near) = (across.max(down), across.min(down));
    if near != 0 && near != far {
        return format!("({far},{near})c/{period}");
    }
    let common = (1..=far).rfind(|divisor| far % divisor == 0 && period.is_multiple_of(*divisor)).unwrap_or(1);
    match (far / common, period / common) {
        (1, 1) => "c".to_owned(),
        (1, generations) => format!("c/{generations}"),
        (cells, generations) => format!("{cells}c/{generations}"),
    }
}
