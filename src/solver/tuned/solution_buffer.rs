//! The solutions that one worker has found, until the run takes them.

use super::axis::LinePlacement;
use super::solitaire::Solitaire;
use crate::solver::run::{Run, Search};

/// A worker pauses once it holds this many layouts, which bounds the memory of a long listing.
const MAX_LAYOUTS: u64 = 256;

pub(super) struct SolutionBuffer {
    count: u64,
    wanted: u64,
    /// The ships of one solution after another, or `None` if solutions are only counted.
    placements: Option<Vec<LinePlacement>>,
}

impl SolutionBuffer {
    /// Ready for what `run` still wants.
    pub fn new(run: &Run) -> Self {
        Self {
            count: 0,
            wanted: run.solutions_wanted(),
            placements: run.wants_layouts().then(Vec::new),
        }
    }

    #[inline(always)]
    pub fn count(&self) -> u64 {
        self.count
    }

    #[inline(always)]
    pub fn add(&mut self, solution: impl IntoIterator<Item = LinePlacement>) {
        self.count += 1;
        if let Some(placements) = &mut self.placements {
            placements.extend(solution);
        }
    }

    /// Whether the run wants no more than these.
    #[inline(always)]
    pub fn is_enough(&self) -> bool {
        self.count >= self.wanted
    }

    /// Whether the run should take these before more are looked for.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.is_enough() || (self.placements.is_some() && self.count >= MAX_LAYOUTS)
    }

    pub fn hand_over(self, puzzle: &Solitaire, run: &mut Run) -> Search {
        let Some(placements) = self.placements else {
            return run.counted(self.count);
        };
        // Not `chunks`, as the one solution of an empty fleet has no ships.
        let count = self.count as usize;
        for index in 0..count {
            let ships = placements.len() / count;
            let solution = &placements[index * ships..][..ships];
            run.found(
                solution
                    .iter()
                    .filter_map(|&placement| puzzle.ship(placement)),
            )?;
        }
        Ok(())
    }
}
