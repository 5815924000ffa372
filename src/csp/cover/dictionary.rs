//! Which options of a cover stand for which values of its network.

use std::ops::Range;

use super::OptionId;
use crate::csp::lists::Lists;
use crate::csp::network::Var;

/// A variable takes a value exactly when one of some options is chosen. At most one can be.
pub(crate) struct Choice<'a> {
    pub var: Var,
    pub value: usize,
    pub ids: &'a [OptionId],
    /// Whether those options are other variables' own.
    pub is_defined: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Dictionary {
    /// The variable and the value of each choice. An option's own choice has its id as its index.
    values: Vec<Option<(Var, usize)>>,
    ids: Lists<OptionId>,
    option_count: usize,
    /// For each variable, the value that it has if none of its choices is made. Only a Boolean has
    /// a value without a choice, which is `false`.
    pub(super) defaults: Vec<Option<usize>>,
}

impl Dictionary {
    /// Adds an option for each of `values`. One without a value only helps to state a constraint.
    pub(super) fn add_options(
        &mut self,
        values: impl IntoIterator<Item = Option<(Var, usize)>>,
    ) -> Range<OptionId> {
        let first = self.option_count as OptionId;
        for value in values {
            self.values.push(value);
            self.ids.push([self.option_count as OptionId]);
            self.option_count += 1;
        }
        first..self.option_count as OptionId
    }

    /// After the last option.
    pub(super) fn define(&mut self, var: Var, value: usize, ids: &[OptionId]) {
        self.values.push(Some((var, value)));
        self.ids.push(ids.iter().copied());
    }

    pub fn option_count(&self) -> usize {
        self.option_count
    }

    pub fn value_of(&self, id: OptionId) -> Option<(Var, usize)> {
        self.values[id as usize]
    }

    /// The value of `var` that no choice stands for.
    pub fn default_value(&self, var: Var) -> Option<usize> {
        self.defaults[var.0]
    }

    pub fn choices(&self) -> impl Iterator<Item = Choice<'_>> {
        self.values
            .iter()
            .enumerate()
            .filter_map(|(index, &value)| {
                let (var, value) = value?;
                Some(Choice {
                    var,
                    value,
                    ids: self.ids.get(index),
                    is_defined: index >= self.option_count,
                })
            })
    }

    /// The index of each variable's value in the solution of these options.
    pub fn assignment(&self, solution: &[OptionId]) -> Vec<usize> {
        let mut is_chosen = vec![false; self.option_count];
        solution
            .iter()
            .for_each(|&id| is_chosen[id as usize] = true);
        let mut assignment = Vec::from_iter(self.defaults.iter().map(|it| it.unwrap_or(0)));
        for choice in self.choices() {
            if choice.ids.iter().any(|&id| is_chosen[id as usize]) {
                assignment[choice.var.0] = choice.value;
            }
        }
        assignment
    }
}
