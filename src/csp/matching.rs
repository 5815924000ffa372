//! Which values of an all-different constraint have support, by matching (Régin, 1994).
//!
//! Match each variable to a value of its own. Then draw an arrow from `x` to `y` if `x` could take
//! the value of `y`. It may take that value in some matching exactly when `y` can make way: by a
//! chain of arrows that ends at a free value, or that comes back to `x`. Otherwise the variables
//! that `y` reaches are a *Hall set*: they have only as many values as they are, and need them all.
//!
//! ```text
//! a, b ∈ {1, 2} and c ∈ {1, 2, 3}:   a ⇄ b ← c.   {a, b} is a Hall set, so c is 3.
//! ```
//!
//! With one more node, which every variable with a free value points to and which points to all,
//! the test is whether `x` and `y` are in one strongly connected component.

use super::lists::Lists;

const NONE: u32 = u32::MAX;

/// Variables and values are numbered from 0. The matching is kept, and repaired as domains change.
pub(super) struct Matching {
    value_of: Vec<u32>,
    owner_of: Vec<u32>,
    /// By variable.
    components: Vec<u32>,
}

impl Matching {
    pub fn new(variables: usize, values: usize) -> Self {
        Self {
            value_of: vec![NONE; variables],
            owner_of: vec![NONE; values],
            components: Vec::new(),
        }
    }

    /// Takes the values that each variable has left. Fails with some variables that have fewer
    /// values than they are.
    pub fn update(&mut self, domains: &Lists<u32>) -> Result<(), Vec<u32>> {
        for (value, domain) in self.value_of.iter_mut().zip(domains.iter()) {
            if *value != NONE && !domain.contains(value) {
                self.owner_of[std::mem::replace(value, NONE) as usize] = NONE;
            }
        }
        for variable in 0..domains.len() {
            if self.value_of[variable] == NONE {
                for (variable, value) in self.way_to_room(variable as u32, domains)? {
                    self.owner_of[value as usize] = variable;
                    self.value_of[variable as usize] = value;
                }
            }
        }
        self.find_components(domains);
        Ok(())
    }

    /// The variable that can't give `value` up to `variable`, if there is one.
    pub fn blocker(&self, variable: usize, value: u32) -> Option<u32> {
        let owner = self.owner_of[value as usize];
        (owner != NONE && self.components[owner as usize] != self.components[variable])
            .then_some(owner)
    }

    /// The Hall set of a [`Matching::blocker`].
    pub fn hall_set(&self, blocker: u32, domains: &Lists<u32>) -> Vec<u32> {
        self.way_to_room(blocker, domains).err().unwrap_or_default()
    }

    /// Follows the arrows from `start`, breadth first, to a free value. Returns each variable on the
    /// way, with the value that it would move to. Fails with all that it reached.
    fn way_to_room(&self, start: u32, domains: &Lists<u32>) -> Result<Vec<(u32, u32)>, Vec<u32>> {
        let mut reached = vec![start];
        let mut reached_from = vec![NONE; domains.len()];
        reached_from[start as usize] = start;
        let mut next = 0;
        while let Some(&variable) = reached.get(next) {
            next += 1;
            for &value in domains.get(variable as usize) {
                let owner = self.owner_of[value as usize];
                if owner == NONE {
                    let back = |&(variable, _): &(u32, u32)| {
                        let index = variable as usize;
                        (variable != start).then(|| (reached_from[index], self.value_of[index]))
                    };
                    return Ok(std::iter::successors(Some((variable, value)), back).collect());
                }
                if reached_from[owner as usize] == NONE {
                    reached_from[owner as usize] = variable;
                    reached.push(owner);
                }
            }
        }
        Err(reached)
    }

    /// Gabow's path-based algorithm, from the node for the free values.
    fn find_components(&mut self, domains: &Lists<u32>) {
        let free = domains.len();
        let arrow = |node: usize, nth: usize| {
            if node == free {
                return (nth < free).then_some(nth);
            }
            let owner = self.owner_of[*domains.get(node).get(nth)? as usize];
            Some(free.min(owner as usize))
        };
        let mut components = vec![NONE; free + 1];
        // The nodes without a component yet, where each is among those, and where components may start.
        let mut open = vec![free];
        let mut places = vec![NONE; free + 1];
        let mut starts = vec![0];
        places[free] = 0;
        let mut path = vec![(free, 0)];
        while let Some((node, nth)) = path.last_mut() {
            *nth += 1;
            match arrow(*node, *nth - 1) {
                Some(next) if places[next] == NONE => {
                    places[next] = open.len() as u32;
                    starts.push(places[next]);
                    open.push(next);
                    path.push((next, 0));
                }
                Some(next) if components[next] == NONE => {
                    while starts.pop_if(|start| *start > places[next]).is_some() {}
                }
                Some(_) => {}
                None => {
                    if let Some(start) = starts.pop_if(|start| *start == places[*node]) {
                        for member in open.drain(start as usize..) {
                            components[member] = *node as u32;
                        }
                    }
                    path.pop();
                }
            }
        }
        self.components = components;
    }
}
