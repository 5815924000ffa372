//! Which variable to decide next: the one that took part in the most recent conflicts (VSIDS).

/// Each conflict weighs this much more than the one before.
const GROWTH: f32 = 1.08;
const MAX_BUMP: f32 = 1e20;
const ABSENT: u32 = u32::MAX;

/// A binary heap of variables by activity, whose entries can rise.
pub(super) struct Activities {
    /// By variable.
    activities: Vec<f32>,
    positions: Vec<u32>,
    heap: Vec<u32>,
    bump: f32,
}

impl Activities {
    pub fn new(variables: usize) -> Self {
        Self {
            activities: vec![0.0; variables],
            positions: (0..variables as u32).collect(),
            heap: (0..variables as u32).collect(),
            bump: 1.0,
        }
    }

    /// Makes room for so many `variables`. The new ones aren't in the heap.
    pub fn grow(&mut self, variables: usize) {
        self.activities.resize(variables, 0.0);
        self.positions.resize(variables, ABSENT);
    }

    /// Adds `conflicts` times the weight of the next conflict.
    pub fn bump(&mut self, variable: usize, conflicts: f32) {
        self.activities[variable] += conflicts * self.bump;
        if self.positions[variable] != ABSENT {
            self.raise(variable as u32, self.positions[variable] as usize);
        }
    }

    pub fn age(&mut self) {
        self.bump *= GROWTH;
        if self.bump > MAX_BUMP {
            self.bump /= MAX_BUMP;
            self.activities.iter_mut().for_each(|it| *it /= MAX_BUMP);
        }
    }

    pub fn insert(&mut self, variable: usize) {
        if self.positions[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.raise(variable as u32, self.heap.len() - 1);
        }
    }

    pub fn pop(&mut self) -> Option<usize> {
        let last = self.heap.pop()?;
        let top = self.heap.first().copied().unwrap_or(last);
        if top != last {
            self.lower(last);
        }
        self.positions[top as usize] = ABSENT;
        Some(top as usize)
    }

    fn activity(&self, variable: u32) -> f32 {
        self.activities[variable as usize]
    }

    fn put(&mut self, variable: u32, position: usize) {
        self.heap[position] = variable;
        self.positions[variable as usize] = position as u32;
    }

    fn raise(&mut self, variable: u32, mut position: usize) {
        while position > 0 {
            let parent = (position - 1) / 2;
            if self.activity(self.heap[parent]) >= self.activity(variable) {
                break;
            }
            self.put(self.heap[parent], position);
            position = parent;
        }
        self.put(variable, position);
    }

    /// From the top.
    fn lower(&mut self, variable: u32) {
        let mut position = 0;
        while let Some(&left) = self.heap.get(2 * position + 1) {
            let right = self.heap.get(2 * position + 2);
            let is_right = right.is_some_and(|&right| self.activity(right) > self.activity(left));
            let child = 2 * position + 1 + usize::from(is_right);
            if self.activity(self.heap[child]) <= self.activity(variable) {
                break;
            }
            self.put(self.heap[child], position);
            position = child;
        }
        self.put(variable, position);
    }
}
