//! A depth-first search that can be paused, and can give part of its tree away.
//!
//! "Yes" to a decision is searched in a copy of the state, one level deeper. "No" is then applied
//! to the state itself. So what is left to search is the deepest state, and the "no" of each open
//! branch above it.
//!
//! A restart goes back to the top state. That has had only the "no" of decisions whose "yes" was
//! searched to the end, and the "yes" of forced ones, so no solution is lost. One could be found
//! twice, so a worker that has found one never restarts.

use super::axis::{Axis, LinePlacement};
use super::bitboard::Bitboard;
use super::branching::{Brancher, Decision};
use super::endgame::Endgame;
use super::restarts::RestartPolicy;
use super::solution_buffer::SolutionBuffer;
use super::state::SearchState;
use crate::csp::Counters;

/// A decision whose "no" is still to be searched.
#[derive(Clone, Copy)]
struct OpenBranch {
    decision: Decision,
    /// How many ships were placed before it.
    placed_before: usize,
}

pub(super) struct Worker<B> {
    /// A state for each depth, allocated when that depth is first reached and reused ever after.
    states: Vec<SearchState<B>>,
    /// One for each depth above the current one, or `None` where it has been given away.
    branches: Vec<Option<OpenBranch>>,
    placed: Vec<LinePlacement>,
    /// The axis along which the current state last changed.
    changed: Axis,
    brancher: Brancher,
    /// `None` where some line has no count.
    endgame: Option<Endgame>,
    policy: RestartPolicy,
    backtracks_to_stall: u64,
    restarts: u64,
    /// Only a worker that has a whole tree to itself, and has found nothing in it, may restart.
    pub may_restart: bool,
    pub is_done: bool,
}

impl<B: Bitboard> Worker<B> {
    pub fn new(
        root: SearchState<B>,
        brancher: Brancher,
        policy: RestartPolicy,
        has_every_count: bool,
    ) -> Self {
        Self {
            states: vec![root],
            branches: Vec::new(),
            placed: Vec::new(),
            changed: Axis::Rows,
            brancher,
            endgame: has_every_count.then(Endgame::new),
            policy,
            backtracks_to_stall: policy.patience,
            restarts: 0,
            may_restart: true,
            is_done: false,
        }
    }

    /// A worker on `root` that starts with what this one has learned.
    pub fn fork(&mut self, root: SearchState<B>) -> Self {
        Self::new(
            root,
            self.brancher.fork(),
            self.policy,
            self.endgame.is_some(),
        )
    }

    /// How many ships are placed in the branch that [`Worker::give_away`] would give, if any. The
    /// fewer, the more work it is likely to hold.
    pub fn offer(&self) -> Option<usize> {
        let highest = self.branches.iter().flatten().next()?;
        Some(highest.placed_before)
    }

    /// Hands the highest open branch to a new worker.
    pub fn give_away(&mut self) -> Option<Self> {
        let depth = self.branches.iter().position(Option::is_some)?;
        let branch = self.branches[depth].take()?;
        let mut state = self.states[depth].clone();
        let changed = refuse(&mut state, branch.decision);
        Some(Self {
            placed: self.placed[..branch.placed_before].to_vec(),
            changed,
            may_restart: false,
            ..self.fork(state)
        })
    }

    /// Searches until it has taken `steps` steps, `solutions` is full, or nothing is left.
    // The whole search is inlined into this, so a second copy would cost seconds to compile.
    #[inline(never)]
    pub fn advance(&mut self, steps: u64, solutions: &mut SolutionBuffer, counters: &mut Counters) {
        B::with_instructions(
            #[inline(always)]
            || {
                for _ in 0..steps {
                    if self.is_done || solutions.is_full() {
                        break;
                    }
                    self.step(solutions, counters);
                }
            },
        );
    }

    /// Propagates the current state, and then goes down from it or back.
    #[inline(always)]
    fn step(&mut self, solutions: &mut SolutionBuffer, counters: &mut Counters) {
        let found_before = solutions.count();
        let state = &mut self.states[self.branches.len()];
        // Not `and_then`, whose closure might not be inlined.
        let next = match state.propagate(self.changed, &mut self.placed) {
            Ok(()) => self.brancher.best_length(state),
            Err(conflict) => Err(conflict),
        };
        match next {
            Err(conflict) => self.brancher.learn(conflict),
            Ok(None) => solutions.add(self.placed.iter().copied()),
            Ok(Some(best)) => match &mut self.endgame {
                Some(endgame) if Endgame::suits(state) => {
                    counters.nodes += endgame.solve(state, &self.placed, solutions);
                }
                // A length that has ships left has a placement, so there is always a decision.
                _ => {
                    if let Some(decision) = self.brancher.choose(state, best) {
                        counters.nodes += 1;
                        if best.needs_every_placement() {
                            self.changed = accept(state, decision, &mut self.placed);
                            return;
                        }
                        return self.descend(decision);
                    }
                }
            },
        }
        if solutions.count() > found_before {
            self.backtracks_to_stall = self.policy.patience;
            self.may_restart = false;
        }
        self.backtrack(counters);
    }

    /// Says yes to `decision`, in a copy of the current state.
    #[inline(always)]
    fn descend(&mut self, decision: Decision) {
        let depth = self.branches.len();
        self.branches.push(Some(OpenBranch {
            decision,
            placed_before: self.placed.len(),
        }));
        match &mut self.states[depth..] {
            [parent, child, ..] => child.copy_from(parent),
            _ => self.states.push(self.states[depth].clone()),
        }
        self.changed = accept(&mut self.states[depth + 1], decision, &mut self.placed);
    }

    /// Says no to the deepest open decision.
    #[inline(always)]
    fn backtrack(&mut self, counters: &mut Counters) {
        let Some(branch) = self.pop_branch() else {
            self.is_done = true;
            return;
        };
        counters.backtracks += 1;
        self.placed.truncate(branch.placed_before);
        self.changed = refuse(&mut self.states[self.branches.len()], branch.decision);
        self.backtracks_to_stall = self.backtracks_to_stall.saturating_sub(1);
        if self.backtracks_to_stall == 0 {
            self.brancher.has_stalled = true;
            if self.may_restart {
                self.restart(counters);
            }
        }
    }

    /// Goes up to the deepest branch that has not been given away.
    #[inline(always)]
    fn pop_branch(&mut self) -> Option<OpenBranch> {
        loop {
            if let Some(branch) = self.branches.pop()? {
                return Some(branch);
            }
        }
    }

    /// Goes back to the top state, unless it is there already.
    #[inline(always)]
    fn restart(&mut self, counters: &mut Counters) {
        let Some(&Some(top)) = self.branches.first() else {
            return;
        };
        counters.restarts += 1;
        self.restarts += 1;
        self.backtracks_to_stall = self.policy.backtracks_after(self.restarts);
        self.placed.truncate(top.placed_before);
        self.branches.clear();
    }
}

/// Says yes to `decision`, and returns the axis that changed.
#[inline(always)]
fn accept<B: Bitboard>(
    state: &mut SearchState<B>,
    decision: Decision,
    placed: &mut Vec<LinePlacement>,
) -> Axis {
    match decision {
        Decision::Placement(placement) => {
            state.place(placement, placed);
            placement.axis
        }
        Decision::Cell(axis, cell) => {
            state.axes[axis].must_be_ship |= B::cell(cell);
            axis
        }
    }
}

/// Says no to `decision`, and returns the axis that changed.
#[inline(always)]
fn refuse<B: Bitboard>(state: &mut SearchState<B>, decision: Decision) -> Axis {
    match decision {
        Decision::Placement(LinePlacement {
            axis,
            start,
            length,
        }) => {
            state.domain_mut(length).starts[axis] &= !B::cell(start);
            axis
        }
        Decision::Cell(axis, cell) => {
            state.axes[axis].may_be_ship &= !B::cell(cell);
            axis
        }
    }
}
