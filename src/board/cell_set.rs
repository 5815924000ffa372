//! A set of cells, a bit each.

use std::ops::{BitAnd, BitOr, Sub};

use super::cell::{Cell, Size};
use crate::bit_set::BitSet;

/// A set of cells of any board. Cells beyond the largest board are never members.
///
/// On references, `&` is intersection, `|` union and `-` difference.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(from = "Vec<Cell>", into = "Vec<Cell>")]
pub struct CellSet {
    /// Numbered as on the largest board. Always trimmed, so that equal sets compare equal.
    cells: BitSet,
}

impl CellSet {
    /// The empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `cell`, and says whether it is new.
    pub fn insert(&mut self, cell: Cell) -> bool {
        let Some(index) = index(cell) else {
            return false;
        };
        if self.cells.contains(index) {
            return false;
        }
        self.cells.grow(index + 1);
        self.cells.insert(index);
        true
    }

    /// Whether `cell` is a member.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        index(cell).is_some_and(|index| self.cells.contains(index))
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Whether the set has no cells.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// The cells in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cells
            .iter()
            .map(|index| Cell::new((index / Size::MAX) as u8, (index % Size::MAX) as u8))
    }

    /// These cells of a board of this `size`, and all that touch them.
    pub(crate) fn with_ring(&self, size: Size) -> Self {
        // Each row is one word.
        let rows = self.cells.words();
        let columns = u64::MAX >> (Size::MAX - size.width());
        let mut cells = BitSet::with_capacity(Size::MAX * size.height().min(rows.len() + 1));
        for (row, &word) in rows.iter().enumerate().filter(|&(_, &word)| word != 0) {
            let near = cells.words_mut().iter_mut().take(row + 2);
            for near in near.skip(row.saturating_sub(1)) {
                *near |= (word | word << 1 | word >> 1) & columns;
            }
        }
        cells.trim();
        Self { cells }
    }

    pub(crate) fn count_common(&self, other: &Self) -> usize {
        self.cells.count_common(&other.cells) as usize
    }

    fn combined(&self, change: impl FnOnce(&mut BitSet)) -> Self {
        let mut cells = self.cells.clone();
        cells.grow(Size::MAX * Size::MAX);
        change(&mut cells);
        cells.trim();
        Self { cells }
    }
}

#[inline]
fn index(cell: Cell) -> Option<usize> {
    let is_on_a_board = usize::from(cell.row.max(cell.col)) < Size::MAX;
    is_on_a_board.then(|| usize::from(cell.row) * Size::MAX + usize::from(cell.col))
}

impl BitAnd for &CellSet {
    type Output = CellSet;

    fn bitand(self, other: Self) -> CellSet {
        self.combined(|cells| *cells &= &other.cells)
    }
}

impl BitOr for &CellSet {
    type Output = CellSet;

    fn bitor(self, other: Self) -> CellSet {
        self.combined(|cells| *cells |= &other.cells)
    }
}

impl Sub for &CellSet {
    type Output = CellSet;

    fn sub(self, other: Self) -> CellSet {
        self.combined(|cells| *cells -= &other.cells)
    }
}

impl Extend<Cell> for CellSet {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        for cell in cells {
            self.insert(cell);
        }
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::new();
        set.extend(cells);
        set
    }
}

impl From<Vec<Cell>> for CellSet {
    fn from(cells: Vec<Cell>) -> Self {
        Self::from_iter(cells)
    }
}

impl From<CellSet> for Vec<Cell> {
    fn from(set: CellSet) -> Self {
        set.iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_results_of_operators_compare_equal_to_the_same_cells() {
        let near = CellSet::from_iter([Cell::new(0, 1)]);
        let far = CellSet::from_iter([Cell::new(40, 2)]);
        let both = &near | &far;
        assert_eq!(
            [&both - &far, &both & &far, &near & &far],
            [near, far, CellSet::new()]
        );
    }

    #[test]
    fn holds_the_far_corner_and_nothing_beyond() {
        let cells = [
            Cell::new(63, 63),
            Cell::new(0, 5),
            Cell::new(0, 64),
            Cell::new(0, 5),
        ];
        let set: CellSet = cells.into_iter().collect();
        assert_eq!(
            set.iter().collect::<Vec<_>>(),
            [Cell::new(0, 5), Cell::new(63, 63)]
        );
        assert_eq!(set.len(), 2);
        assert!(!set.contains(Cell::new(0, 69)));
    }
}
