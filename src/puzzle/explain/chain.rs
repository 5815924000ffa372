//! Chains of deductions that end in a contradiction: following one, replaying it, and paring it down.

use std::cell::LazyCell;

use itertools::Itertools;

use super::Grade;
use super::knowledge::{Knowledge, Stretch};
use super::rules::{Decisions, Rule};
use crate::board::Cell;

#[derive(Clone)]
pub(super) enum Link {
    Rule(Rule),
    /// The chain leads from supposing this to a contradiction, so the cell is the opposite.
    Suppose {
        cell: Cell,
        is_ship: bool,
        chain: Vec<Link>,
    },
    /// Each chain leads from putting a ship of this length at its place to a contradiction, so
    /// whatever the other places agree on holds.
    Cases {
        length: usize,
        cases: Vec<Case>,
    },
}

pub(super) type Case = (Stretch, Vec<Link>);

impl Link {
    pub fn steps(&self) -> usize {
        let total = |chain: &[Self]| 1 + chain.iter().map(Self::steps).sum::<usize>();
        match self {
            Self::Rule(_) => 1,
            Self::Suppose { chain, .. } => total(chain),
            Self::Cases { cases, .. } => {
                1 + cases.iter().map(|(_, chain)| total(chain)).sum::<usize>()
            }
        }
    }
}

impl Knowledge<'_> {
    pub(super) fn supposing(&self, cell: Cell, is_ship: bool) -> Self {
        let mut known = self.clone();
        known.set(cell, is_ship);
        known
    }

    /// With a ship at `berth`, and water around it.
    pub(super) fn placing(&self, berth: Stretch) -> Self {
        let mut known = self.clone();
        let zone = berth
            .with_ring()
            .filter(|&cell| self.puzzle.size().contains(cell) && self.is_open(cell));
        zone.for_each(|cell| known.set(cell, berth.contains(cell)));
        known
    }

    /// Extends `chain` until the plain techniques stall, and returns `None` if they find a contradiction.
    pub(super) fn follow(mut self, chain: &mut Vec<Link>) -> Option<Self> {
        while let Some(finding) = self.next_finding(Grade::Hard) {
            chain.push(Link::Rule(finding.rule));
            self.accept(&finding.decides?);
        }
        Some(self)
    }

    /// The places left for ships of `length` that aren't `ruled_out`, and what they agree on.
    pub(super) fn other_places(
        &self,
        length: usize,
        ruled_out: impl Fn(Stretch) -> bool,
    ) -> (Vec<Stretch>, Option<Decisions>) {
        let survey = self.survey();
        let places = survey
            .roomy
            .of(length)
            .iter()
            .copied()
            .filter(|&berth| !ruled_out(berth))
            .collect_vec();
        let decisions = self.agreed(&places, survey.left_of(length).max(0) as usize);
        (places, decisions)
    }

    /// What a link decides here, where it may have lost some of what led up to it. `None` for a contradiction.
    pub(super) fn outcome(&self, link: &Link) -> Option<Decisions> {
        match *link {
            Link::Rule(rule) => {
                let survey = LazyCell::new(|| self.survey());
                self.deduce(rule, || &survey)
            }
            Link::Suppose {
                cell,
                is_ship,
                ref chain,
            } => {
                let holds = self.is_open(cell)
                    && self
                        .supposing(cell, is_ship)
                        .contradiction_in(chain)
                        .is_some();
                Some(Vec::from_iter(holds.then_some((cell, !is_ship))))
            }
            Link::Cases { length, ref cases } => {
                self.other_places(length, |berth| {
                    cases
                        .iter()
                        .any(|case| case.0 == berth && self.rules_out(case))
                })
                .1
            }
        }
    }

    fn rules_out(&self, (berth, chain): &Case) -> bool {
        self.placing(*berth).contradiction_in(chain).is_some()
    }

    /// Applies a link, and returns whether it shows a contradiction.
    pub(super) fn replay(&mut self, link: &Link) -> bool {
        self.outcome(link)
            .map(|decisions| self.accept(&decisions))
            .is_none()
    }

    fn contradiction_in(mut self, chain: &[Link]) -> Option<usize> {
        let budget = self.budget;
        chain
            .iter()
            .take_while(|_| !budget.is_spent())
            .position(|link| self.replay(link))
    }

    /// Takes out of `chain` the links that its contradiction doesn't need.
    fn pare(&self, chain: &mut Vec<Link>) {
        chain.truncate(
            self.clone()
                .contradiction_in(chain)
                .map_or(chain.len(), |end| end + 1),
        );
        loop {
            let mut state = self.clone();
            let in_time = chain.iter().take_while(|_| !self.budget.is_spent());
            let before_each = in_time
                .map(|link| (state.clone(), state.replay(link)).0)
                .collect_vec();
            let length = chain.len();
            for (index, before) in before_each.into_iter().enumerate().rev().skip(1) {
                if let Some(end) = before.contradiction_in(&chain[index + 1..]) {
                    chain.truncate(index + end + 2);
                    chain.remove(index);
                }
            }
            if chain.len() == length {
                break;
            }
        }
        self.pare_each(chain);
    }

    /// Pares down the chains inside each of `links`, which follow one another from here.
    pub(super) fn pare_each(&self, links: &mut [Link]) {
        let mut state = self.clone();
        for link in links.iter_mut().take_while(|_| !self.budget.is_spent()) {
            let decisions = state.outcome(link);
            match link {
                Link::Rule(_) => {}
                Link::Suppose {
                    cell,
                    is_ship,
                    chain,
                } => state.supposing(*cell, *is_ship).pare(chain),
                Link::Cases { length, cases } => {
                    let places = state.other_places(*length, |_| false).0;
                    cases.retain(|case| places.contains(&case.0) && state.rules_out(case));
                    for index in (0..cases.len())
                        .rev()
                        .take_while(|_| !self.budget.is_spent())
                    {
                        let without = |berth| {
                            berth != cases[index].0 && cases.iter().any(|case| case.0 == berth)
                        };
                        if state.other_places(*length, without).1 == decisions {
                            cases.remove(index);
                        }
                    }
                    cases
                        .iter_mut()
                        .for_each(|(berth, chain)| state.placing(*berth).pare(chain));
                    if cases.is_empty() {
                        *link = Link::Rule(Rule::Overlap { length: *length });
                    }
                }
            }
            state.accept(&decisions.unwrap_or_default());
        }
    }
}
