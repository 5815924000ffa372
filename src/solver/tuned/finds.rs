//! The solutions that one searcher has found, until the run takes them.

use super::Solitaire;
use super::sea::{Berth, ROWS};
use crate::board::{Cell, Placement};
use crate::model::Ship;
use crate::solver::run::{Run, Search};

pub(super) struct Finds {
    pub count: u64,
    wanted: u64,
    /// The ships of one solution after another, unless they are only counted.
    berths: Option<Vec<Berth>>,
}

impl Finds {
    /// Ready for what `run` still wants.
    pub fn new(run: &Run) -> Self {
        Self {
            count: 0,
            wanted: run.solutions_wanted(),
            berths: run.wants_layouts().then(Vec::new),
        }
    }

    #[inline(always)]
    pub fn add(&mut self, berths: impl IntoIterator<Item = Berth>) {
        self.count += 1;
        if let Some(kept) = &mut self.berths {
            kept.extend(berths);
        }
    }

    #[inline(always)]
    pub fn is_enough(&self) -> bool {
        self.count >= self.wanted
    }

    /// Whether the run should take these before more are looked for.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        const MOST_KEPT: u64 = 256;
        self.is_enough() || (self.berths.is_some() && self.count >= MOST_KEPT)
    }

    pub fn hand_over(self, puzzle: &Solitaire, run: &mut Run) -> Search {
        let Some(berths) = self.berths else {
            return run.counted(self.count);
        };
        let ships = berths.len() / self.count.max(1) as usize;
        (0..self.count as usize).try_for_each(|nth| {
            run.found(
                berths[nth * ships..][..ships]
                    .iter()
                    .filter_map(|&berth| ship(puzzle, berth)),
            )
        })
    }
}

fn ship(
    puzzle: &Solitaire,
    Berth {
        view,
        line,
        place,
        length,
    }: Berth,
) -> Option<Ship> {
    let (row, col) = if view == ROWS {
        (line, place)
    } else {
        (place, line)
    };
    let placement = Placement {
        corner: Cell::new(row as u8, col as u8),
        turn: view as u8,
    };
    Some(Ship {
        kind: puzzle.kinds[length - 1]?,
        placement,
    })
}
