//! Ratings on the Elo scale, fitted to all the results at once (the Bradley-Terry model).

use std::f64::consts::LN_10;

const MEAN: f64 = 1500.0;
/// The rating points for each unit of log odds. A lead of 400 points means odds of ten to one.
const SCALE: f64 = 400.0 / LN_10;
/// Each pair counts as having begun with this many draws, so that winning every match gives a finite rating.
const IMAGINED_DRAWS: f64 = 0.5;
const STANDARD_ERRORS_IN_95_PER_CENT: f64 = 1.96;
const ROUNDS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub points: f64,
    /// The true distance from the league's mean is within this, 19 times in 20.
    pub uncertainty: f64,
}

/// Fits a rating to each player. `scores[a][b]` is a's wins against b, plus half their draws.
pub fn ratings(scores: &[Vec<f64>]) -> Vec<Rating> {
    let count = scores.len();
    let (mut strengths, mut covariance) = (vec![0.0_f64; count], Vec::new());
    // This is Newton's method. The results fix only the differences in strength, so the mean is held at zero.
    for _ in 0..ROUNDS {
        let (mut slope, mut curvature) = (vec![0.0; count], vec![vec![1.0 / count as f64; count]; count]);
        for (a, b) in (0..count).flat_map(|a| (0..count).map(move |b| (a, b))).filter(|(a, b)| a != b) {
            let matches = scores[a][b] + scores[b][a] + IMAGINED_DRAWS;
            let chance = 1.0 / (1.0 + (strengths[b] - strengths[a]).exp());
            slope[a] += scores[a][b] + IMAGINED_DRAWS / 2.0 - matches * chance;
            curvature[a][a] += matches * chance * (1.0 - chance);
            curvature[a][b] -= matches * chance * (1.0 - chance);
        }
        covariance = inverse(curvature);
        let steps: Vec<f64> = covariance.iter().map(|row| row.iter().zip(&slope).map(|(a, b)| a * b).sum()).collect();
        let longest = steps.iter().fold(1.0, |longest: f64, step| longest.max(step.abs()));
        strengths.iter_mut().zip(steps).for_each(|(strength, step)| *strength += step / longest);
    }
    let rating = |player: usize| {
        let variance = covariance[player][player] - 1.0 / count as f64;
        Rating {
            points: MEAN + SCALE * strengths[player],
            uncertainty: STANDARD_ERRORS_IN_95_PER_CENT * SCALE * variance.sqrt(),
        }
    };
    (0..count).map(rating).collect()
}

/// Inverts a positive definite matrix by Gauss-Jordan elimination, which for such a matrix needs no pivoting.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let divisor = std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        matrix[pivot].iter_mut().for_each(|entry| *entry /= divisor);
        let pivot_row = matrix[pivot].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|&(index, _)| index != pivot) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
    }
    matrix
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn three_wins_in_four_are_the_191_points_of_the_elo_tables() {
        let [strong, weak] = ratings(&[vec![0.0, 7500.0], vec![2500.0, 0.0]])[..] else { panic!() };
        assert!(
            (strong.points - weak.points - 190.8).abs() < 0.1 && (strong.points + weak.points - 3000.0).abs() < 1e-6
        );
    }

    #[test]
    fn a_clean_sweep_is_finite() {
        let found = ratings(&[vec![0.0, 1e6, 1e6], vec![0.0, 0.0, 1e6], vec![0.0; 3]]);
        assert!(
            found.is_sorted_by(|a, b| a.points > b.points) && found.iter().all(|rating| rating.uncertainty.is_finite())
        );
    }

    #[test]
    fn the_truth_is_within_the_uncertainty_19_times_in_20() {
        let (truths, mut rng) = ([1250.0, 1450.0, 1500.0, 1600.0, 1700.0], crate::random::stream(1, &[]));
        let mut covered = 0;
        for _ in 0..400 {
            let mut scores = vec![vec![0.0; 5]; 5];
            for (a, b) in (0..5).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let chance = 1.0 / (1.0 + 10_f64.powf((truths[b] - truths[a]) / 400.0));
                scores[a][b] = (0..40).filter(|_| rng.random_bool(chance)).count() as f64;
                scores[b][a] = 40.0 - scores[a][b];
            }
            covered += ratings(&scores)
                .iter()
                .zip(truths)
                .filter(|(found, truth)| (found.points - truth).abs() <= found.uncertainty)
                .count();
        }
        assert!((1860..=1950).contains(&covered), "{covered} of 2000");
    }
}
