//! One axis of a plot: its span, its ticks and its words.

use egui_plot::{GridInput, GridMark};

use crate::text::{abridged, grouped};

/// Numbers from this size up are abridged, because in full they would run into each other.
const LEAST_ABRIDGED: f64 = 1e7;

#[derive(Clone, Copy, Default)]
pub struct Axis {
    pub title: &'static str,
    /// The least and the greatest value on the axis.
    pub span: [f64; 2],
    /// The decimal places of a value under the pointer. With 0, the axis counts whole things.
    pub decimals: usize,
}

impl Axis {
    pub(super) fn with_margins(self) -> std::ops::RangeInclusive<f64> {
        let [least, most] = self.span;
        let margin = 0.05 * (most - least).max(f64::MIN_POSITIVE);
        least - margin..=most + 1.6 * margin
    }

    /// Splits the points at each gap that is wider than 1, and wider than a twentieth of the axis.
    pub(super) fn unbroken_runs(self, points: &[[f64; 2]]) -> impl Iterator<Item = &[[f64; 2]]> {
        let widest_step = ((self.span[1] - self.span[0]) / 20.0).max(1.0);
        points.chunk_by(move |before, after| after[0] - before[0] <= widest_step)
    }

    /// Returns the value that the ticks count from. In a narrow span of huge numbers they would otherwise look alike.
    fn origin(self) -> f64 {
        let [least, most] = self.span;
        if most >= LEAST_ABRIDGED && least > 0.9 * most { least } else { 0.0 }
    }

    pub(super) fn heading(self) -> String {
        if self.origin() == 0.0 {
            self.title.to_owned()
        } else {
            format!("{} {} +", self.title, abridged(self.origin() as u64))
        }
    }

    pub(super) fn tick(self, value: f64) -> String {
        let (value, most) = (value - self.origin(), self.span[1] - self.origin());
        if most < LEAST_ABRIDGED || value == 0.0 { self.label(value) } else { format!("{:e}", value as f32) }
    }

    fn label(self, value: f64) -> String {
        if self.decimals == 0 {
            grouped(value.round() as u128)
        } else {
            ((value * 1000.0).round() / 1000.0).to_string()
        }
    }

    pub(super) fn reading(self, value: f64) -> String {
        let number = if self.decimals == 0 { self.label(value) } else { format!("{value:.*}", self.decimals) };
        format!("{}: {number}", self.title)
    }

    /// Returns grid marks at round numbers, at least `room` times as far apart as egui's finest grid.
    pub(super) fn marks(self, input: &GridInput, room: f64) -> Vec<GridMark> {
        const MOST_MARKS: usize = 40;
        let finest = (input.base_step_size * room).max(if self.decimals == 0 { 1.0 } else { 0.001 });
        let power = 10_f64.powf(finest.log10().floor());
        let step =
            [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= finest).unwrap_or(10.0 * power);
        let first = ((input.bounds.0 - self.origin()).max(0.0) / step).ceil();
        let values = (0..MOST_MARKS).map(|index| self.origin() + (first + index as f64) * step);
        values
            .take_while(|&value| value <= input.bounds.1)
            .map(|value| GridMark { value, step_size: step * 10.0 })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_span_of_huge_numbers_counts_from_its_start() {
        let axis = Axis { title: "Generation", span: [1e9 + 3.0, 1e9 + 33.0], decimals: 0 };
        let marks = axis.marks(&GridInput { bounds: (1e9, 1e9 + 35.0), base_step_size: 1.0 }, 9.0);
        assert_eq!(marks.iter().map(|mark| axis.tick(mark.value)).collect::<Vec<_>>(), ["0", "10", "20", "30"]);
        assert_eq!(axis.heading(), "Generation 1,000,000,003 +");
    }

    #[test]
    fn a_line_is_broken_by_a_jump_and_not_by_sparse_counting() {
        let run_lengths = |generations: Vec<u32>| -> Vec<usize> {
            let points: Vec<_> = generations.into_iter().map(|generation| [generation.into(), 5.0]).collect();
            let axis = Axis { span: [0.0, points.last().unwrap()[0]], ..Axis::default() };
            axis.unbroken_runs(&points).map(<[_]>::len).collect()
        };
        assert_eq!(run_lengths(vec![0, 1, 2]), [3]);
        assert_eq!(run_lengths(vec![0, 1, 2, 1000, 1001]), [3, 2]);
        assert_eq!(run_lengths((0..100).map(|frame| frame * 4096).collect()), [100]);
    }
}
