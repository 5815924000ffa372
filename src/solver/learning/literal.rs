//! Boolean variables, by their literals.

use std::ops::Not;

/// That a variable is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Lit(pub u32);

impl Lit {
    pub fn new(variable: usize, is_true: bool) -> Self {
        Self(2 * variable as u32 + u32::from(!is_true))
    }

    pub fn variable(self) -> usize {
        self.index() / 2
    }

    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// For a table with two entries for each variable.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
