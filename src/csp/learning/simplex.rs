//! The dual simplex method on a dense tableau, for variables that each lie between 0 and a bound.
//!
//! Each row says that its basic variable is its `value`, less multiples of how far the other columns
//! move. Those rest at the bound that their cost prefers, so no move can lower the total. A step
//! takes a basic variable that is out of bounds, and exchanges it for the column that mends it most
//! cheaply. Once none is out of bounds, the total is the least.
//!
//! The result only suggests which sums to add up, so rounding can do no harm.

const TOLERANCE: f64 = 1e-9;

/// Minimise `costs · x`, with `row · x ≤ limit` for each row, and `0 ≤ x ≤ uppers`.
pub(super) struct Program {
    pub costs: Vec<f64>,
    pub uppers: Vec<f64>,
    pub rows: Vec<Vec<f64>>,
    pub limits: Vec<f64>,
}

pub(super) struct Optimum {
    /// By column.
    pub values: Vec<f64>,
    /// By row, what a unit more of its limit would save.
    pub prices: Vec<f64>,
}

impl Program {
    /// Where it has got to after `max_steps`, if it isn't done by then.
    pub fn solve(self, max_steps: usize) -> Optimum {
        let Self {
            mut costs,
            mut uppers,
            mut rows,
            limits,
        } = self;
        let columns = costs.len();
        let start = |(&cost, &upper): (&f64, &f64)| if cost < 0.0 { upper } else { 0.0 };
        let mut values = Vec::from_iter(costs.iter().zip(&uppers).map(start));
        // Each row gets a column for its slack, which starts as its basic variable.
        let mut basis = Vec::from_iter(columns..columns + rows.len());
        for ((row, limit), &slack) in rows.iter_mut().zip(&limits).zip(&basis) {
            values.push(limit - row.iter().zip(&values).map(|(a, x)| a * x).sum::<f64>());
            row.resize(columns + limits.len(), 0.0);
            row[slack] = 1.0;
        }
        costs.resize(values.len(), 0.0);
        uppers.resize(values.len(), f64::INFINITY);

        for _ in 0..max_steps {
            let excess =
                |&column: &usize| values[column] - values[column].clamp(0.0, uppers[column]);
            let excesses = basis.iter().map(excess).enumerate();
            let worst = excesses.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()));
            let Some((pivot, excess)) = worst.filter(|it| it.1.abs() > TOLERANCE) else {
                break;
            };
            let row = rows[pivot].clone();
            let helps = |&column: &usize| {
                let direction = if values[column] > 0.0 { -1.0 } else { 1.0 };
                column != basis[pivot] && direction * excess.signum() * row[column] > TOLERANCE
            };
            let ratio = |&column: &usize| (costs[column] / row[column]).abs();
            let helpers = (0..row.len()).filter(helps);
            let Some(entering) = helpers.min_by(|a, b| ratio(a).total_cmp(&ratio(b))) else {
                break;
            };
            let leaving = basis[pivot];
            let bound = values[leaving].clamp(0.0, uppers[leaving]);
            let distance = excess / row[entering];
            for (other, &basic) in rows.iter().zip(&basis) {
                values[basic] -= other[entering] * distance;
            }
            values[entering] += distance;
            values[leaving] = bound;
            basis[pivot] = entering;
            let row = Vec::from_iter(row.iter().map(|it| it / row[entering]));
            for other in rows.iter_mut().chain([&mut costs]) {
                let factor = other[entering];
                if factor != 0.0 {
                    other
                        .iter_mut()
                        .zip(&row)
                        .for_each(|(it, by)| *it -= factor * by);
                }
            }
            rows[pivot] = row;
        }
        values.truncate(columns);
        Optimum {
            values,
            prices: costs.split_off(columns),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_knapsack_is_filled_by_value_for_weight() {
        let program = Program {
            costs: vec![-10.0, -6.0, -3.0],
            uppers: vec![1.0; 3],
            rows: vec![vec![2.0, 3.0, 3.0]],
            limits: vec![3.5],
        };
        let optimum = program.solve(10);
        assert_eq!(
            (optimum.values, optimum.prices),
            (vec![1.0, 0.5, 0.0], vec![2.0])
        );
    }
}
