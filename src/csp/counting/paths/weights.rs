//! A weight for each hypothesis.

use std::ops::{Add, AddAssign, Mul};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Weights<const N: usize>(pub [f64; N]);

impl<const N: usize> Weights<N> {
    pub const ZERO: Self = Self([0.0; N]);
    pub const ONE: Self = Self([1.0; N]);

    /// From a caller, who may have given anything.
    pub fn checked(weights: [f64; N]) -> Self {
        Self(weights.map(|it| if it.is_finite() { it.max(0.0) } else { 0.0 }))
    }

    #[inline]
    pub fn total(self) -> f64 {
        self.0.iter().sum()
    }
}

impl<const N: usize> Add for Weights<N> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] + other.0[at]))
    }
}

impl<const N: usize> AddAssign for Weights<N> {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<const N: usize> Mul for Weights<N> {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] * other.0[at]))
    }
}

impl<const N: usize> Mul<f64> for Weights<N> {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self(self.0.map(|weight| weight * factor))
    }
}
