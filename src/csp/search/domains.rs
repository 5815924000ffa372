//! The values that each variable has left, as bit sets, and the trail that undoes their changes.

use crate::bit_set::BitSet;
use crate::csp::network::Var;

#[derive(Default)]
struct Domain {
    /// Indices into the variable's domain in the network.
    values: BitSet,
    size: usize,
    /// No other set of this variable's values has had this number.
    version: u64,
}

pub(super) struct Domains {
    current: Vec<Domain>,
    /// Domains as they were before each change.
    trail: Vec<(Var, Domain)>,
    /// Goes up whenever any domain changes, forwards or back.
    clock: u64,
    /// Kept only for their allocations.
    spare_sets: Vec<BitSet>,
}

impl Domains {
    /// Full domains of these sizes.
    pub fn new(sizes: impl Iterator<Item = usize>) -> Self {
        let full = |size| Domain {
            values: BitSet::from_members(size, 0..size),
            size,
            version: 0,
        };
        Self {
            current: sizes.map(full).collect(),
            trail: Vec::new(),
            clock: 0,
            spare_sets: Vec::new(),
        }
    }

    #[inline]
    pub fn values(&self, var: Var) -> &BitSet {
        &self.current[var.0].values
    }

    #[inline]
    pub fn size(&self, var: Var) -> usize {
        self.current[var.0].size
    }

    #[inline]
    pub fn version(&self, var: Var) -> u64 {
        self.current[var.0].version
    }

    #[inline]
    pub fn clock(&self) -> u64 {
        self.clock
    }

    /// A set to work in, with the values of `var`. Hand it back by `narrow` or `recycle`.
    #[inline]
    pub fn copy(&mut self, var: Var) -> BitSet {
        let mut set = self.spare_sets.pop().unwrap_or_default();
        set.assign(self.values(var));
        set
    }

    /// Like [`Domains::copy`], with only `value`.
    pub fn singleton(&mut self, var: Var, value: usize) -> BitSet {
        let mut set = self.copy(var);
        set.clear();
        set.insert(value);
        set
    }

    #[inline]
    pub fn recycle(&mut self, set: BitSet) {
        self.spare_sets.push(set);
    }

    pub fn narrow(&mut self, var: Var, values: BitSet) {
        self.clock += 1;
        let narrowed = Domain {
            size: values.len(),
            values,
            version: self.clock,
        };
        let before = std::mem::replace(&mut self.current[var.0], narrowed);
        self.trail.push((var, before));
    }

    /// A point for [`Domains::undo_to`].
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo_to(&mut self, mark: usize) {
        self.clock += 1;
        for (var, before) in self.trail.drain(mark..).rev() {
            let undone = std::mem::replace(&mut self.current[var.0], before);
            self.spare_sets.push(undone.values);
        }
    }
}
