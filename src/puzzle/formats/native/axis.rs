//! Which lines of a table are the board's, along its rows or along its columns.
//!
//! A line with nothing on it is padding, or a line of the board with no count and no hint. So the
//! board takes in what is written, and may grow at either edge as far as the table goes.
//!
//! ```text
//! place    0 1 2 3 4 5
//! counts   . . 2 0 1 .     used 2..5, limits 1..6: the counts are `2 0 1`, `? 2 0 1`,
//!                          `2 0 1 ?` or `? 2 0 1 ?`
//! ```

use std::ops::Range;

use itertools::Itertools;

use super::lists::Counts;

/// How many empty lines at an edge are tried. No one leaves more without a count or a hint.
const MAX_GROWTH: usize = 2;

pub(super) struct Axis {
    /// The place of each line of cells: for rows, the empty ones leave gaps.
    pub places: Vec<usize>,
    /// The places from the first to the last that has something written.
    pub used: Range<usize>,
    /// The places that the table has for the board.
    pub limits: Range<usize>,
}

/// One way in which the board lies along an axis.
pub(super) struct Placing {
    pub counts: Vec<Option<u32>>,
    /// The board's line for each of the axis's `places`.
    pub lines: Vec<usize>,
    /// Whether it takes in an empty line at an edge.
    pub is_grown: bool,
    /// Whether the table has all its lines, and doesn't stop short.
    pub is_whole: bool,
    /// Whether the table says this with nothing supposed, such as a spacer or a trimmed row.
    pub is_plain: bool,
    /// Whether, plain or not, it casts doubt on a plain one by having one solution of its own.
    pub is_rival: bool,
}

impl Axis {
    /// Columns leave no gaps.
    pub fn of_columns(used: Range<usize>, limits: Range<usize>) -> Self {
        let places = (0..used.end).collect();
        Self {
            places,
            used,
            limits,
        }
    }

    /// For counts that stand in line with their cells, by place.
    pub fn in_line(&self, counts: &[Option<u32>]) -> Vec<Placing> {
        let Self { used, limits, .. } = self;
        let starts = limits.start.max(used.start.saturating_sub(MAX_GROWTH))..=used.start;
        let ends = used.end..=limits.end.min(used.end + MAX_GROWTH);
        let placing = |(start, end)| {
            let counts = (start..end).map(|place| counts.get(place).copied().flatten());
            self.placing(start, counts.collect(), (start..end) != self.used)
        };
        starts.rev().cartesian_product(ends).map(placing).collect()
    }

    /// For counts in a `list` of their own, whose first belongs to one of the `starts`. A heading
    /// has names for `named` lines.
    pub fn listed(
        &self,
        list: &Counts,
        named: usize,
        starts: impl IntoIterator<Item = usize>,
    ) -> Vec<Placing> {
        let mut placings = Vec::new();
        let loses_nothing = |&start: &usize| start <= self.used.start || self.used.is_empty();
        for start in starts.into_iter().filter(loses_nothing) {
            let least = list.given.max(self.used.end.saturating_sub(start));
            // A lone number beside empty fields is a frame's count, and no list.
            let most = named.max(least + MAX_GROWTH.min(least / 2));
            for lines in least..=list.values.len().min(most) {
                placings.push(self.placing(start, list.values[..lines].to_vec(), lines > least));
            }
        }
        placings
    }

    fn placing(&self, start: usize, counts: Vec<Option<u32>>, is_grown: bool) -> Placing {
        let is_whole = start + counts.len() <= self.limits.end;
        Placing {
            counts,
            lines: Vec::from_iter(self.places.iter().map(|place| place.saturating_sub(start))),
            is_grown,
            is_whole,
            is_plain: is_whole,
            is_rival: false,
        }
    }
}
