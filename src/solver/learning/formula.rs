//! Clauses and counts over Boolean variables, before any search.

use super::literal::Lit;
use crate::solver::lists::Lists;

/// That `premise` implies several literals of one count: those at the positions in `mask`.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    pub premise: Lit,
    pub size: i32,
    pub mask: u64,
}

impl Demand {
    pub const MAX_LITERALS: usize = u64::BITS as usize;
}

pub(in crate::solver) struct Formula {
    pub(super) variables: usize,
    /// Each clause of two literals, both ways round: a literal's index, and what it implies.
    pub(super) implications: Vec<(u32, Lit)>,
    /// The other clauses.
    pub(super) clauses: Lists<Lit>,
    /// At most `bounds[i]` of the literals `counted[i]` are true.
    pub(super) counted: Lists<Lit>,
    pub(super) bounds: Vec<i32>,
    /// Each with the index of its count.
    pub(super) demands: Vec<(u32, Demand)>,
}

impl Formula {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            variables,
            implications: Vec::new(),
            clauses: Lists::new(),
            counted: Lists::new(),
            bounds: Vec::new(),
            demands: Vec::new(),
        }
    }

    pub(super) fn new_variable(&mut self) -> Lit {
        self.variables += 1;
        Lit::new(self.variables - 1, true)
    }

    pub(super) fn imply(&mut self, premise: Lit, conclusion: Lit) {
        self.implications.push((premise.0, conclusion));
        self.implications.push(((!conclusion).0, !premise));
    }

    /// No variable may occur twice.
    pub(super) fn add_clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clauses.push(literals);
    }

    /// `result` is true exactly when one of `options` is.
    pub(super) fn define_as_any(&mut self, result: Lit, options: &[Lit]) {
        for &option in options {
            self.imply(option, result);
        }
        self.add_clause(options.iter().copied().chain([!result]));
    }

    pub(super) fn at_most(&mut self, bound: i32, literals: impl IntoIterator<Item = Lit>) {
        self.counted.push(literals);
        self.bounds.push(bound);
    }

    /// Two counts: of the true literals, and then of the false ones.
    pub(super) fn exactly(&mut self, count: usize, literals: &[Lit]) {
        self.at_most(count as i32, literals.iter().copied());
        self.at_most(
            literals.len() as i32 - count as i32,
            literals.iter().map(|&it| !it),
        );
    }
}
