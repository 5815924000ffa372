//! AC-3's queue of arcs: first in, first out, and no arc twice.

use std::collections::VecDeque;

use crate::csp::network::Arc;

pub(super) struct Queue {
    order: VecDeque<Arc>,
    /// For each arc of the network.
    is_waiting: Vec<bool>,
}

impl Queue {
    pub fn new(arcs: usize) -> Self {
        Self {
            order: VecDeque::new(),
            is_waiting: vec![false; arcs],
        }
    }

    #[inline]
    pub fn push(&mut self, arc: Arc) {
        if !std::mem::replace(&mut self.is_waiting[arc.index], true) {
            self.order.push_back(arc);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Arc> {
        let arc = self.order.pop_front()?;
        self.is_waiting[arc.index] = false;
        Some(arc)
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Arc> {
        self.order.iter().copied()
    }
}
