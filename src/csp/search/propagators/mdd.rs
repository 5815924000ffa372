//! A table or an automaton. A value has support if some path with it lies within every domain.

use crate::bit_set::BitSet;
use crate::csp::meter::{Flow, Meter};
use crate::csp::network::{Arc, Mdd, Var};
use crate::csp::search::domains::Domains;
use crate::csp::search::propagators::propagator::Propagator;

pub(super) struct Paths<'a> {
    scope: &'a [Var],
    mdd: &'a Mdd,
    /// By position.
    supported: Vec<BitSet>,
    /// The domains' clock when those were found.
    clock: Option<u64>,
}

impl<'a> Paths<'a> {
    pub fn new(scope: &'a [Var], mdd: &'a Mdd) -> Self {
        Self {
            scope,
            mdd,
            supported: vec![BitSet::default(); scope.len()],
            clock: None,
        }
    }

    /// Goes forwards to the nodes that can be reached, and back from the end among those.
    fn find_supported(&mut self, domains: &Domains, meter: &mut Meter) -> Flow {
        let layers = &self.mdd.layers;
        let mut reached = vec![vec![0; self.mdd.has_a_path.into()]];
        let nodes_after = |position: usize| layers.get(position + 1).map_or(1, |it| it.len());
        for (position, layer) in layers.iter().enumerate() {
            let values = domains.values(self.scope[position]);
            let mut next = BitSet::with_capacity(nodes_after(position));
            for &node in &reached[position] {
                meter.count_checks(layer.get(node).len())?;
                let edges = layer.get(node).iter();
                next.extend(edges.filter(|it| values.contains(it.value)).map(|it| it.to));
            }
            reached.push(next.iter().collect());
        }
        let mut leads_on = BitSet::from_members(1, [0]);
        for (position, layer) in layers.iter().enumerate().rev() {
            let values = domains.values(self.scope[position]);
            let supported = &mut self.supported[position];
            supported.assign(values);
            supported.clear();
            let mut before = BitSet::with_capacity(layer.len());
            for &node in &reached[position] {
                for edge in layer.get(node) {
                    if values.contains(edge.value) && leads_on.contains(edge.to) {
                        supported.insert(edge.value);
                        before.insert(node);
                    }
                }
            }
            leads_on = before;
        }
        self.clock = Some(domains.clock());
        Ok(())
    }
}

impl Propagator for Paths<'_> {
    fn keep_supported(
        &mut self,
        arc: Arc,
        values: &mut BitSet,
        domains: &Domains,
        meter: &mut Meter,
    ) -> Flow {
        if self.clock != Some(domains.clock()) {
            self.find_supported(domains, meter)?;
        }
        *values &= &self.supported[arc.position];
        Ok(())
    }

    /// The fewest values that would have to change, which is the cost of a shortest path.
    fn conflicts(&mut self, assignment: &[usize]) -> u64 {
        if !self.mdd.has_a_path {
            return 1;
        }
        let mut changes = vec![0];
        for (layer, var) in self.mdd.layers.iter().zip(self.scope).rev() {
            let from_node = layer.iter().filter_map(|edges| {
                let each = edges.iter();
                each.map(|it| changes[it.to] + u64::from(it.value != assignment[var.0]))
                    .min()
            });
            changes = from_node.collect();
        }
        changes[0]
    }
}
