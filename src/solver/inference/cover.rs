//! A fleet problem as a packing problem, with what propagation can decide taken out.
//!
//! Each placement is a piece that uses some tokens, and no token is used twice. Where ships may
//! touch, the tokens are cells. Where they may not, the tokens are the corners of cells, since two
//! ships touch exactly when they share one.

use itertools::Itertools;

use crate::board::{Cell, Grid};
use crate::model::PlacementTable;
use crate::model::{Problem, Ship, Spacing};

#[derive(Clone)]
pub(super) struct Piece {
    pub ship: Ship,
    pub tokens: Vec<u16>,
    /// What it adds to each of [`Cover::counts`].
    pub shares: Vec<usize>,
}

#[derive(Clone)]
pub(super) struct Cover {
    /// In order of type.
    pub pieces: Vec<Piece>,
    /// The ships that every layout has. Nothing else here includes them.
    pub pinned: Vec<Ship>,
    /// For each type, how many pieces are wanted.
    pub fleet: Vec<usize>,
    /// What the pieces' shares must add up to.
    pub counts: Vec<usize>,
    /// The tokens that must be used.
    pub required: Vec<u16>,
    /// Where each token is.
    pub positions: Vec<Cell>,
    /// The tokens below this keep ships apart; any others stand for cells that must be covered.
    pub spacing_tokens: usize,
}

/// The tokens that keep a ship on `cells` apart from others.
pub(super) fn spacing_tokens(problem: &Problem, cells: &[Cell]) -> Vec<u16> {
    let width = problem.size().width() as u16;
    if problem.spacing() == Spacing::MayTouch {
        return cells
            .iter()
            .map(|&cell| problem.size().index(cell) as u16)
            .collect();
    }
    let top_left = |cell: &Cell| u16::from(cell.row) * (width + 1) + u16::from(cell.col);
    cells
        .iter()
        .map(top_left)
        .flat_map(|at| [at, at + 1, at + width + 1, at + width + 2])
        .sorted()
        .dedup()
        .collect()
}

impl Cover {
    /// `None` if propagation shows that there is no layout.
    pub fn new(problem: &Problem) -> Option<Self> {
        let (size, candidates) = (problem.size(), PlacementTable::new(problem));
        let margin = u8::from(problem.spacing() == Spacing::Apart);
        let lattice =
            (0..size.height() as u8 + margin).cartesian_product(0..size.width() as u8 + margin);
        let mut positions = lattice.map(|(row, col)| Cell::new(row, col)).collect_vec();
        let spacing = positions.len();
        let mut own_token = Grid::filled(size, None);
        let required = candidates.required.iter().map(|cell| {
            if margin == 0 {
                return size.index(cell) as u16;
            }
            positions.push(cell);
            *own_token[cell].insert(positions.len() as u16 - 1)
        });
        let required = required.collect();
        // The candidates already keep out of the regions whose count is zero.
        let rules = problem
            .counts()
            .iter()
            .filter(|rule| rule.count > 0)
            .collect_vec();
        let pieces = candidates.all.iter().map(|candidate| {
            let mut tokens = spacing_tokens(problem, &candidate.cells);
            tokens.extend(candidate.cells.iter().filter_map(|&cell| own_token[cell]));
            Piece {
                ship: candidate.ship,
                tokens,
                shares: rules.iter().map(|rule| candidate.share(rule)).collect(),
            }
        });
        let cover = Self {
            pieces: pieces.collect(),
            pinned: Vec::new(),
            fleet: problem.fleet().iter().map(|ships| ships.count).collect(),
            counts: rules.iter().map(|rule| rule.count).collect(),
            required,
            positions,
            spacing_tokens: spacing,
        };
        cover.reduced(vec![true; candidates.all.len()])
    }

    /// Keeps only the pieces that are `alive`, and propagates to a fixed point.
    pub fn reduced(mut self, mut alive: Vec<bool>) -> Option<Self> {
        let users = self.users();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for token in self.required.clone() {
                if !self.required.contains(&token) {
                    continue;
                }
                let coverers = users[usize::from(token)]
                    .iter()
                    .copied()
                    .filter(|&piece| alive[piece])
                    .collect_vec();
                // A token that every piece on this one uses is closed to all other pieces.
                for &shared in &self.pieces[*coverers.first()?].tokens {
                    if shared != token
                        && coverers
                            .iter()
                            .all(|&piece| self.pieces[piece].tokens.contains(&shared))
                    {
                        for &rival in &users[usize::from(shared)] {
                            if alive[rival] && !self.pieces[rival].tokens.contains(&token) {
                                (alive[rival], has_changed) = (false, true);
                            }
                        }
                    }
                }
                if let [only] = coverers[..] {
                    self.pin(only, &mut alive);
                    has_changed = true;
                }
            }
        }
        let mut alive = alive.into_iter();
        self.pieces.retain(|_| alive.next() == Some(true));
        Some(self)
    }

    fn pin(&mut self, index: usize, alive: &mut [bool]) {
        let Piece {
            ship,
            tokens,
            shares,
        } = &self.pieces[index];
        self.pinned.push(*ship);
        self.fleet[ship.kind] -= 1;
        self.counts
            .iter_mut()
            .zip(shares)
            .for_each(|(count, share)| *count -= share);
        self.required.retain(|token| !tokens.contains(token));
        alive[index] = false;
        for (piece, alive) in self.pieces.iter().zip(alive) {
            *alive &= self.fleet[piece.ship.kind] > 0
                && piece
                    .shares
                    .iter()
                    .zip(&self.counts)
                    .all(|(share, count)| share <= count);
        }
    }

    /// For each token, the pieces that use it.
    pub fn users(&self) -> Vec<Vec<usize>> {
        let mut users = vec![Vec::new(); self.positions.len()];
        for (index, piece) in self.pieces.iter().enumerate() {
            piece
                .tokens
                .iter()
                .for_each(|&token| users[usize::from(token)].push(index));
        }
        users
    }

    /// The stretch of pieces of one type.
    pub fn of_kind(&self, kind: usize) -> std::ops::Range<usize> {
        let first_from = |kind| self.pieces.partition_point(|piece| piece.ship.kind < kind);
        first_from(kind)..first_from(kind + 1)
    }

    /// The number of ways to choose the pieces, with every other rule ignored.
    pub fn most_layouts(&self) -> f64 {
        let choose = |(kind, &count)| {
            (0..count).map(move |nth| {
                self.of_kind(kind).len().saturating_sub(nth) as f64 / (nth + 1) as f64
            })
        };
        self.fleet.iter().enumerate().flat_map(choose).product()
    }
}
