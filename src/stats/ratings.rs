//! Ratings from the results of a round robin.
//!
//! In Bradley and Terry's model a player of strength `s` beats one of strength `t` with the chance
//! `s / (s + t)`. The likeliest strengths are the fixed point of
//!
//! ```text
//! s(i) = wins(i) / Σ over j of games(i, j) / (s(i) + s(j))
//! ```
//!
//! Each pair is given one drawn game more, so that a player who always wins still has a rating. On
//! Elo's scale, which this uses, 400 points are odds of ten to one.

const MEAN_RATING: f64 = 1500.0;
const POINTS_PER_TENFOLD: f64 = 400.0;
const MAX_ROUNDS: usize = 100_000;
/// The strengths have settled once none changes by more than this share.
const TOLERANCE: f64 = 1e-9;

/// `wins[i][j]` is how often `i` beat `j`. There are at least two players.
pub fn ratings(wins: &[Vec<usize>]) -> Vec<f64> {
    let players = wins.len();
    let score = |i: usize, j: usize| wins[i][j] as f64 + 0.5;
    let mut strengths = vec![1.0; players];
    for _ in 0..MAX_ROUNDS {
        let mut largest_change: f64 = 0.0;
        for i in 0..players {
            let others = (0..players).filter(|&j| j != i);
            let won: f64 = others.clone().map(|j| score(i, j)).sum();
            let exposure =
                others.map(|j| (score(i, j) + score(j, i)) / (strengths[i] + strengths[j]));
            let strength = won / exposure.sum::<f64>();
            largest_change = largest_change.max((strength / strengths[i] - 1.0).abs());
            strengths[i] = strength;
        }
        if largest_change < TOLERANCE {
            break;
        }
    }
    let points = strengths.iter().map(|it| POINTS_PER_TENFOLD * it.log10());
    let mean = points.clone().sum::<f64>() / players as f64;
    points.map(|it| MEAN_RATING + it - mean).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_of_ten_to_one_are_400_points() {
        // With the drawn game, the scores are 10 to 1 between neighbours and 100 to 1 between the
        // ends.
        let wins = [vec![0, 9999, 99_999], vec![999, 0, 9999], vec![999, 999, 0]];
        let rounded = ratings(&wins).into_iter().map(f64::round);
        assert_eq!(Vec::from_iter(rounded), [1900.0, 1500.0, 1100.0]);
        assert!(ratings(&[vec![0, 50], vec![0, 0]])[0].is_finite());
    }
}
