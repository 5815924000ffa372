//! A set of cells, a bit each.

use super::Cell;

/// A set of cells of any board. Cells beyond the largest board are never members.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellSet {
    /// A word per row. The last is never zero, so that equal sets compare equal.
    rows: Vec<u64>,
}

impl CellSet {
    /// The empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `cell`, and says whether it is new.
    pub fn insert(&mut self, cell: Cell) -> bool {
        if u32::from(cell.row.max(cell.col)) >= u64::BITS || self.contains(cell) {
            return false;
        }
        let row = usize::from(cell.row);
        if self.rows.len() <= row {
            self.rows.resize(row + 1, 0);
        }
        self.rows[row] |= 1 << cell.col;
        true
    }

    /// Whether `cell` is a member.
    pub fn contains(&self, cell: Cell) -> bool {
        let row = self.rows.get(usize::from(cell.row));
        row.and_then(|bits| bits.checked_shr(cell.col.into())).is_some_and(|bits| bits & 1 == 1)
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.rows.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    /// Whether the set has no cells.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The cells in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        self.rows.iter().zip(0..).flat_map(|(&bits, row)| {
            let mut rest = bits;
            std::iter::from_fn(move || {
                let col = (rest != 0).then(|| rest.trailing_zeros() as u8)?;
                rest &= rest - 1;
                Some(Cell::new(row, col))
            })
        })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holds_the_far_corner_and_nothing_beyond() {
        let cells = [Cell::new(63, 63), Cell::new(0, 5), Cell::new(0, 64), Cell::new(0, 5)];
        let set: CellSet = cells.into_iter().collect();
        assert_eq!(set.iter().collect::<Vec<_>>(), [Cell::new(0, 5), Cell::new(63, 63)]);
        assert_eq!(set.len(), 2);
        assert!(!set.contains(Cell::new(0, 69)));
    }
}
