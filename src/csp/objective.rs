//! The variable that a search makes as small or as large as it can.

use std::cell::Cell;

use super::error::SearchError;
use super::network::{Network, Var};

/// A *cost* is the variable's value, or its negative if that is to be large.
pub(crate) struct Objective {
    pub var: Var,
    /// -1 to maximise.
    pub sign: i8,
    values: Values,
    /// The cost of the best solution so far.
    best: Cell<i128>,
}

enum Values {
    From(i64),
    Listed(Vec<i64>),
}

impl Objective {
    pub fn new<V>(
        network: &Network<V>,
        var: Var,
        sign: i8,
        number: fn(&V) -> Option<i64>,
    ) -> Result<Self, SearchError> {
        if var.index() >= network.variables().len() {
            return Err(SearchError::Objective);
        }
        let listed = || {
            network
                .domain(var)
                .iter()
                .map(number)
                .collect::<Option<_>>()
        };
        let values = match network.first_integer(var, number) {
            Some(first) => Values::From(first),
            None => Values::Listed(listed().ok_or(SearchError::Objective)?),
        };
        Ok(Self {
            var,
            sign,
            values,
            best: Cell::new(i128::MAX),
        })
    }

    pub fn is_consecutive(&self) -> bool {
        matches!(self.values, Values::From(_))
    }

    /// That of the value with this index.
    pub fn cost(&self, value: usize) -> i128 {
        let number = match &self.values {
            Values::From(first) => first + value as i64,
            Values::Listed(numbers) => numbers[value],
        };
        i128::from(self.sign) * i128::from(number)
    }

    /// Whether a solution with this value would be the best so far.
    pub fn improves(&self, value: usize) -> bool {
        self.cost(value) < self.best.get()
    }

    pub fn record(&self, assignment: &[usize]) {
        self.best.set(self.cost(assignment[self.var.index()]));
    }
}
