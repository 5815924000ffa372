//! Tables and automata. Both become a multi-valued decision diagram, which has a layer of edges for
//! each variable, and a path for each combination of values that is allowed.
//!
//! Nodes from which the same endings are allowed are merged, so the rows `a x`, `a y`, `b x` and
//! `b y` take two nodes:
//!
//! ```text
//!   ╭ a ╮   ╭ x ╮
//! ●       ●       end
//!   ╰ b ╯   ╰ y ╯
//! ```

use std::borrow::Cow;
use std::hash::Hash;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::constraint::Relation;
use super::{Added, Network, Var};
use crate::csp::error::NetworkError;
use crate::csp::lists::Lists;

/// An automaton is put to at most this many pairs of a state and a value.
const MAX_STEPS: usize = 20_000_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::csp) struct Edge {
    /// Its index in the domain.
    pub value: usize,
    /// A node of the next layer.
    pub to: usize,
}

/// Every node is on a path from node 0 of the first layer to the end, which is node 0 after the last.
pub(in crate::csp) struct Mdd {
    /// By position in the scope, and then by node, in order of value.
    pub layers: Vec<Lists<Edge>>,
    pub has_a_path: bool,
}

impl Mdd {
    /// Drops dead ends and merges alike nodes. `is_end` has an entry for each node after the last
    /// layer.
    fn reduced(mut layers: Vec<Lists<Edge>>, is_end: Vec<bool>) -> Self {
        let mut renamed = is_end.iter().map(|it| it.then_some(0)).collect_vec();
        let mut edges = Vec::new();
        for layer in layers.iter_mut().rev() {
            let mut merged = Lists::new();
            let mut known = FxHashMap::<Vec<Edge>, usize>::default();
            let rename = |old: &[Edge]| {
                edges.clear();
                edges.extend(old.iter().filter_map(|&it| {
                    Some(Edge {
                        to: renamed[it.to]?,
                        ..it
                    })
                }));
                if !edges.is_empty() && !known.contains_key(&edges) {
                    known.insert(edges.clone(), merged.len());
                    merged.push(edges.iter().copied());
                }
                known.get(&edges).copied()
            };
            renamed = layer.iter().map(rename).collect();
            *layer = merged;
        }
        Self {
            layers,
            has_a_path: matches!(renamed[..], [Some(_)]),
        }
    }

    /// `rows` may come in any order, and more than once.
    pub fn of_rows(mut rows: Vec<&[usize]>, arity: usize) -> Self {
        rows.sort_unstable();
        let shared =
            |(a, b): (&&[usize], &&[usize])| a.iter().zip(*b).take_while(|(a, b)| a == b).count();
        // How long a start each row has in common with the one before.
        let shared = [0]
            .into_iter()
            .chain(rows.iter().tuple_windows().map(shared))
            .collect_vec();
        let mut nodes = rows.len().min(1);
        let layer = |position: usize| {
            let branching = (0..rows.len())
                .filter(|&row| shared[row] <= position)
                .collect_vec();
            let mut layer = Lists::new();
            nodes = 0;
            for siblings in branching.chunk_by(|_, &row| shared[row] == position) {
                let edges = siblings.iter().zip(nodes..);
                layer.push(edges.map(|(&row, to)| Edge {
                    value: rows[row][position],
                    to,
                }));
                nodes += siblings.len();
            }
            layer
        };
        let layers = (0..arity).map(layer).collect();
        Self::reduced(layers, vec![true; nodes])
    }

    pub fn allows(&self, values: impl Iterator<Item = usize>) -> bool {
        let follow = |node, (layer, value): (&Lists<Edge>, usize)| {
            let edges = layer.get(node);
            let found = edges.binary_search_by_key(&value, |edge| edge.value);
            Some(edges[found.ok()?].to)
        };
        self.has_a_path && self.layers.iter().zip(values).try_fold(0, follow).is_some()
    }
}

/// Tables and automata.
impl<V: Eq + Hash> Network<V> {
    /// The variables must take the values of one of `rows`. A row with a value from outside its
    /// variable's domain never matches.
    pub fn add_table(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        scope: impl IntoIterator<Item = Var>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = V>>,
    ) -> Added {
        let name = name.into();
        let scope = self.listed_scope(&name, scope)?;
        let index_of = |&var: &Var| FxHashMap::from_iter(self.domain(var).iter().zip(0..));
        let indices = scope.iter().map(index_of).collect_vec();
        let mut table = Lists::new();
        let mut values = Vec::new();
        let mut found = Vec::<usize>::new();
        for (row, cells) in rows.into_iter().enumerate() {
            values.clear();
            values.extend(cells);
            if values.len() != scope.len() {
                return Err(NetworkError::RowLength {
                    constraint: name.into_owned(),
                    row,
                    expected: scope.len(),
                });
            }
            found.clear();
            found.extend(
                values
                    .iter()
                    .zip(&indices)
                    .filter_map(|(value, it)| it.get(value)),
            );
            if found.len() == scope.len() {
                table.push(found.iter().copied());
            }
        }
        let mdd = Mdd::of_rows(table.iter().collect(), scope.len());
        Ok(self.push(name, scope, Relation::Mdd(mdd.into())))
    }

    /// An automaton must accept the variables' values. From the state `start`, it reads each value
    /// in turn, and goes to the state that `step` gives, if any. The last state must be `accepting`.
    ///
    /// ```
    /// use battleship::csp::{Network, Solver};
    ///
    /// // Of seven days, at most two in a row are worked. The state is how many have just been.
    /// let mut network = Network::new();
    /// let days = [(); 7].map(|()| network.add_variable("day", ["work", "rest"]));
    /// let step = |&worked: &u8, &day: &&str| match day {
    ///     "work" => (worked < 2).then_some(worked + 1),
    ///     _ => Some(0),
    /// };
    /// network.add_automaton("rest often", days, 0, step, |_| true)?;
    /// assert_eq!(Solver::default().count(&network)?.solutions, 81);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_automaton<State: Clone + Eq + Hash>(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        scope: impl IntoIterator<Item = Var>,
        start: State,
        step: impl Fn(&State, &V) -> Option<State>,
        accepting: impl Fn(&State) -> bool,
    ) -> Added {
        let name = name.into();
        let scope = self.listed_scope(&name, scope)?;
        let mut states = vec![start];
        let mut layers = Vec::new();
        let mut steps = 0;
        for &var in &scope {
            steps += states
                .len()
                .saturating_mul(self.domain(var).len())
                .min(MAX_STEPS + 1);
            if steps > MAX_STEPS {
                return Err(NetworkError::TooManyStates {
                    constraint: name.into_owned(),
                    limit: MAX_STEPS,
                });
            }
            let mut layer = Lists::new();
            let mut known = FxHashMap::default();
            for state in std::mem::take(&mut states) {
                layer.push(
                    self.domain(var)
                        .iter()
                        .enumerate()
                        .filter_map(|(value, read)| {
                            let to = *known.entry(step(&state, read)?).or_insert_with_key(|next| {
                                states.push(next.clone());
                                states.len() - 1
                            });
                            Some(Edge { value, to })
                        }),
                );
            }
            layers.push(layer);
        }
        let mdd = Mdd::reduced(layers, states.iter().map(accepting).collect());
        Ok(self.push(name, scope, Relation::Mdd(mdd.into())))
    }
}
