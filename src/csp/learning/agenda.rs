//! Which constraints may have something new to say.

use std::collections::VecDeque;

use crate::csp::lists::Lists;

/// Numbered tasks that wait their turn, each at most once. At first all do.
pub(super) struct Agenda {
    /// By event, such as that a side has risen.
    woken_by: Lists<u32>,
    queue: VecDeque<u32>,
    is_queued: Vec<bool>,
}

impl Agenda {
    /// Each of `wakers` is an event and a task.
    pub fn new(events: usize, tasks: usize, wakers: &[(u32, u32)]) -> Self {
        Self {
            woken_by: Lists::grouping(events, wakers),
            queue: (0..tasks as u32).collect(),
            is_queued: vec![true; tasks],
        }
    }

    #[inline]
    pub fn wake(&mut self, event: usize) {
        for &task in self.woken_by.get_or_empty(event) {
            if !std::mem::replace(&mut self.is_queued[task as usize], true) {
                self.queue.push_back(task);
            }
        }
    }

    pub fn next(&mut self) -> Option<u32> {
        let task = self.queue.pop_front()?;
        self.is_queued[task as usize] = false;
        Some(task)
    }

    pub fn clear(&mut self) {
        while self.next().is_some() {}
    }
}
