//! Which variable to assign next, and in which order to try its values.

use itertools::Itertools;

use super::state::State;
use crate::csp::meter::Flow;
use crate::csp::network::Var;

/// A heuristic for the variable to assign next. [`Mrv`](super::Mrv) and [`Degree`](super::Degree)
/// are two.
///
/// ```
/// use battleship::csp::{State, Var, VariableOrder};
///
/// /// The variables that were added last go first.
/// struct Backwards;
///
/// impl<V> VariableOrder<V> for Backwards {
///     fn rank(&mut self, var: Var, _: &mut State<V>) -> i64 {
///         -(var.index() as i64)
///     }
/// }
/// ```
pub trait VariableOrder<V> {
    /// The unassigned variable with the lowest rank goes next.
    fn rank(&mut self, var: Var, state: &mut State<V>) -> i64;
}

/// A heuristic for the order in which a variable's values are tried. [`Lcv`](super::Lcv) is one.
pub trait ValueOrder<V> {
    /// Values with lower ranks go first.
    fn rank(&mut self, var: Var, value: &V, state: &mut State<V>) -> i64;
}

/// The heuristics of a search. In each list, a later one breaks the ties of those before it.
pub(in crate::csp) struct Order<'a, V> {
    pub of_variables: Vec<Box<dyn VariableOrder<V> + 'a>>,
    pub of_values: Vec<Box<dyn ValueOrder<V> + 'a>>,
    /// Kept only for its allocation.
    tied: Vec<Var>,
}

impl<V> Order<'_, V> {
    pub fn new() -> Self {
        Self {
            of_variables: Vec::new(),
            of_values: Vec::new(),
            tied: Vec::new(),
        }
    }

    /// `None` once every variable is assigned. The last tie goes to the variable added first.
    pub fn select_unassigned_variable(&mut self, state: &mut State<V>) -> Flow<Option<Var>> {
        let variables = state.network.variables();
        state.meter.tick(variables.len())?;
        let mut unassigned = variables.filter(|&var| !state.is_assigned(var));
        if self.of_variables.is_empty() {
            return Ok(unassigned.next());
        }
        self.tied.clear();
        self.tied.extend(unassigned);
        for heuristic in &mut self.of_variables {
            if self.tied.len() > 1 {
                keep_lowest(&mut self.tied, heuristic.as_mut(), state)?;
            }
        }
        Ok(self.tied.first().copied())
    }

    /// The indices of the values that `var` has left.
    pub fn order_domain_values(&mut self, var: Var, state: &mut State<V>) -> Flow<Vec<usize>> {
        let mut values = state.domains.values(var).iter().collect_vec();
        state.meter.tick(values.len())?;
        if values.len() < 2 {
            return Ok(values);
        }
        let domain = state.network.domain(var);
        // The sorts are stable, so the last to run has the first say.
        for heuristic in self.of_values.iter_mut().rev() {
            let mut ranked = Vec::with_capacity(values.len());
            for &value in &values {
                ranked.push((heuristic.rank(var, &domain[value], state), value));
                state.meter.tick(1)?;
            }
            ranked.sort_by_key(|&(rank, _)| rank);
            values = ranked.into_iter().map(|(_, value)| value).collect();
        }
        Ok(values)
    }
}

/// Keeps those of `variables` that share the lowest rank.
fn keep_lowest<V>(
    variables: &mut Vec<Var>,
    heuristic: &mut dyn VariableOrder<V>,
    state: &mut State<V>,
) -> Flow {
    let mut lowest = i64::MAX;
    let mut kept = 0;
    for index in 0..variables.len() {
        let var = variables[index];
        let rank = heuristic.rank(var, state);
        state.meter.tick(1)?;
        if rank < lowest {
            lowest = rank;
            kept = 0;
        }
        if rank == lowest {
            variables[kept] = var;
            kept += 1;
        }
    }
    variables.truncate(kept);
    Ok(())
}
