//! Larger than Life: a cell counts the live cells within a range of up to 500.

use std::{
    num::Wrapping,
    ops::{Add, RangeInclusive, Sub},
};

use super::{Dynamics, General, fading::faded, legend::Legend};
use crate::life::{Area, Cell};

const MAX_RANGE: u32 = 500;
const FORM: &str = "a Larger than Life rule is written like R5,C0,M1,S34..58,B34..45,NM or R2,C0,S6-9,B7-8,NM";

/// A number of live cells, in as few bits as the neighbourhood needs. It wraps round.
pub trait Count: Copy + Default + Ord + Add<Output = Self> + Sub<Output = Self> {
    fn of(count: u32) -> Self;
}

macro_rules! count_in {
    ($($number:ty),*) => {$(
        impl Count for Wrapping<$number> {
            #[inline(always)]
            fn of(count: u32) -> Self {
                Wrapping(count as $number)
            }
        }
    )*};
}
count_in!(u8, u16, u32);

pub struct Ranged {
    /// How far the neighbourhood reaches to either side, in each of its rows.
    half_widths: Vec<usize>,
    /// What an empty and a live cell need, counting the cell itself.
    needs: [Vec<RangeInclusive<u32>>; 2],
    last_state: u8,
}

impl Ranged {
    pub fn range(&self) -> i64 {
        self.half_widths.len() as i64 / 2
    }

    pub fn half_widths(&self) -> &[usize] {
        &self.half_widths
    }

    pub fn fills_empty_space(&self) -> bool {
        self.needs[0].iter().any(|counts| counts.contains(&0))
    }

    /// Steps cells, given the count of live cells in the neighbourhood of each. It compiles to vector code.
    #[inline(always)]
    pub fn next_states<C: Count>(&self, states: &[u8], counts: &[C], next: &mut [u8]) {
        let last_state = self.last_state;
        for (next, &state) in next.iter_mut().zip(states) {
            *next = faded(state, last_state);
        }
        for (needs, wanted) in self.needs.iter().zip([0, 1]) {
            for (least, span) in
                needs.iter().map(|counts| (C::of(*counts.start()), C::of(counts.end() - counts.start())))
            {
                for ((next, &state), &count) in next.iter_mut().zip(states).zip(counts) {
                    let lives = u8::from((state == wanted) & (count - least <= span));
                    *next = *next & lives.wrapping_sub(1) | lives;
                }
            }
        }
    }

    pub fn next_state(&self, state_at: impl Fn(Cell) -> u8) -> u8 {
        let is_near =
            |cell: &Cell| cell.x.unsigned_abs() as usize <= self.half_widths[(cell.y + self.range()) as usize];
        let near = Area::around(Cell::default(), self.range()).cells().filter(is_near);
        let (count, mut next) = (near.filter(|&cell| state_at(cell) == 1).count() as u32, [0]);
        self.next_states(&[state_at(Cell::default())], &[Wrapping(count)], &mut next);
        next[0]
    }
}

/// The fields of the notation.
struct Fields {
    range: u32,
    states: u32,
    counts_itself: bool,
    survival: Vec<RangeInclusive<u32>>,
    birth: Vec<RangeInclusive<u32>>,
    shape: char,
}

/// Reads a rule in lower case and without spaces. Returns `None` if it is not meant as one of this family.
pub fn read(text: &str) -> Option<Result<General, String>> {
    let starts_with_number = text.strip_prefix('r').unwrap_or(text).starts_with(|c: char| c.is_ascii_digit());
    let fields = || Fields::numbered(text).or_else(|| Fields::lettered(text)).ok_or(FORM.to_owned());
    (starts_with_number && text.contains(',')).then(|| fields()?.into_general())
}

impl Fields {
    /// Kellie Evans's notation is the range, the limits for a birth, and those for survival.
    fn numbered(text: &str) -> Option<Self> {
        let numbers: Vec<u32> = text.split(',').map(|number| number.parse().ok()).collect::<Option<_>>()?;
        let [range, least_birth, most_birth, least, most] = numbers[..] else { return None };
        let (birth, survival) = (vec![least_birth..=most_birth], vec![least..=most]);
        Some(Self { range, states: 0, counts_itself: true, survival, birth, shape: 'm' })
    }

    fn lettered(text: &str) -> Option<Self> {
        let (range, rest) = text.strip_prefix('r')?.split_once(",c")?;
        let (states, rest) = rest.split_once(",s")?;
        let (states, middle) = states.split_once(",m").unwrap_or((states, "0"));
        let (survival, rest) = rest.split_once(",b")?;
        let (birth, shape) = rest.split_once(",n").unwrap_or((rest, "m"));
        let limits = |item: &str| {
            let (least, most) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
            Some(least.parse().ok()?..=most.parse().ok()?)
        };
        let list = |text: &str| text.split_terminator(',').map(limits).collect::<Option<_>>();
        Some(Self {
            range: range.parse().ok()?,
            states: states.parse().ok()?,
            counts_itself: ["0", "1"].iter().position(|&digit| digit == middle)? == 1,
            survival: list(survival)?,
            birth: list(birth)?,
            shape: shape.parse().unwrap_or('?'),
        })
    }

    fn into_general(self) -> Result<General, String> {
        if !(1..=MAX_RANGE).contains(&self.range) {
            return Err(format!("the range is from 1 to the limit of {MAX_RANGE}"));
        } else if self.states > 256 {
            return Err("the limit is 256 states".to_owned());
        }
        let (range, states) = (self.range as usize, self.states.max(2) as usize);
        let (shape, half_width): (_, fn(usize, usize) -> usize) = match self.shape {
            'm' => ("square", |range, _| range),
            'n' => ("diamond", |range, row| range - row),
            'c' => ("circle", |range, row| (range * range + range - row * row).isqrt()),
            _ => return Err("the neighbourhood is NM (a square), NN (a diamond) or NC (a circle)".to_owned()),
        };
        let half_widths: Vec<_> = (0..=2 * range).map(|row| half_width(range, row.abs_diff(range))).collect();
        let size = half_widths.iter().map(|half| 2 * half + 1).sum::<usize>() as u32;
        if self.birth.iter().chain(&self.survival).any(|counts| counts.is_empty() || *counts.end() > size) {
            return Err(format!("each pair of counts runs upwards, within the neighbourhood's {size} cells"));
        }
        let itself = u32::from(!self.counts_itself);
        let survival = self.survival.iter().map(|counts| counts.start() + itself..=counts.end() + itself).collect();
        let ranged = Ranged { half_widths, needs: [self.birth.clone(), survival], last_state: (states - 1) as u8 };
        Ok(General {
            name: self.name(),
            states,
            dynamics: Dynamics::Ranged(ranged),
            is_hexagonal: false,
            legend: Legend::of_fading(self.in_words(shape), states),
            source: None,
            bits: None,
        })
    }

    fn name(&self) -> String {
        let Self { range, states, .. } = self;
        let (middle, shape) = (u8::from(self.counts_itself), self.shape.to_ascii_uppercase());
        if let ([_], [_]) = (&self.survival[..], &self.birth[..]) {
            let [survival, birth] =
                [&self.survival[0], &self.birth[0]].map(|it| format!("{}..{}", it.start(), it.end()));
            return format!("R{range},C{states},M{middle},S{survival},B{birth},N{shape}");
        }
        let (survival, birth) = (listed(&self.survival, "-", ","), listed(&self.birth, "-", ","));
        let middle = if self.counts_itself { ",M1" } else { "" };
        format!("R{range},C{states}{middle},S{survival},B{birth},N{shape}")
    }

    fn in_words(&self, shape: &str) -> String {
        let happens = |what: &str, counts: &[RangeInclusive<u32>]| match counts {
            [] => format!("never {what}"),
            _ => format!("{what} with {}", listed(counts, " to ", " or ")),
        };
        format!(
            "Each cell counts the live cells in a {shape} {} cells across, {} itself. A live cell {}, and a dead cell {}.",
            2 * self.range + 1,
            if self.counts_itself { "including" } else { "but not" },
            happens("survives", &self.survival),
            happens("comes to life", &self.birth),
        )
    }
}

fn listed(all: &[RangeInclusive<u32>], to: &str, or: &str) -> String {
    let written = |counts: &RangeInclusive<u32>| match (counts.start(), counts.end()) {
        (only, most) if only == most => only.to_string(),
        (least, most) => format!("{least}{to}{most}"),
    };
    all.iter().map(written).collect::<Vec<_>>().join(or)
}
