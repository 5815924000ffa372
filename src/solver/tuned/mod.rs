//! The tuned search for solitaire puzzles.
//!
//! The board is held twice, by rows and by columns, so that every rule works along lines and one
//! pass over a bitboard applies it to all of them (`sea`). Between fixed points the search branches
//! on whatever has the fewest alternatives (`branching`, `search`). The last few ships go to a
//! cheaper search (`endgame`), and a hard puzzle is shared out (`crew`).

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bitboard;
mod branching;
mod crew;
mod endgame;
mod finds;
mod sea;
mod search;

use bitboard::{Bitboard, Board16, Board32, Board64};

use super::run::{Run, Search};
use crate::model::{Fact, Problem, Region, Spacing};

#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub seed: u64,
    /// 0 for one on each core.
    pub threads: usize,
}

/// A problem of the kind that this search takes: straight ships of distinct lengths that never
/// touch, and at most one count for each line.
pub(super) struct Solitaire<'a> {
    problem: &'a Problem,
    /// The counts of the rows, and of the columns.
    counts: [Vec<Option<usize>>; 2],
    /// The type of the ships of each length, from 1.
    kinds: Vec<Option<usize>>,
}

impl<'a> Solitaire<'a> {
    pub fn recognise(problem: &'a Problem) -> Option<Self> {
        let is_drawn = |fact: &Fact| matches!(fact, Fact::Water | Fact::Ship | Fact::Part(_));
        if problem.spacing() != Spacing::Apart
            || !problem.facts().iter().all(|(_, fact)| is_drawn(fact))
        {
            return None;
        }
        let mut counts = [
            vec![None; problem.size().height()],
            vec![None; problem.size().width()],
        ];
        for rule in problem.counts() {
            let slot = match rule.region {
                Region::Row(row) => counts[0].get_mut(usize::from(row))?,
                Region::Column(col) => counts[1].get_mut(usize::from(col))?,
                Region::Cells(_) => return None,
            };
            if rule.kind.is_some() || slot.replace(rule.count).is_some() {
                return None;
            }
        }
        let mut kinds = Vec::new();
        for (kind, ships) in problem
            .fleet()
            .iter()
            .enumerate()
            .filter(|(_, ships)| ships.count > 0)
        {
            let length = ships.shape.area();
            kinds.resize(kinds.len().max(length), None);
            if !ships.shape.is_straight() || kinds[length - 1].replace(kind).is_some() {
                return None;
            }
        }
        Some(Self {
            problem,
            counts,
            kinds,
        })
    }

    pub fn solve(&self, settings: Settings, run: &mut Run) -> Search {
        match self
            .problem
            .size()
            .height()
            .max(self.problem.size().width())
        {
            side if side <= Board16::SIDE => {
                #[cfg(target_arch = "x86_64")]
                if let Some(result) = avx2::solve(self, settings, run) {
                    return result;
                }
                crew::solve::<Board16>(self, settings, run)
            }
            side if side <= Board32::SIDE => crew::solve::<Board32>(self, settings, run),
            _ => crew::solve::<Board64>(self, settings, run),
        }
    }
}
