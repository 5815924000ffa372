//! A fleet problem as an exact cover problem, with what propagation can decide taken out.
//!
//! Each placement is an *option*, which uses some *items*. A layout is a choice of options, so many
//! of each type, that uses no item twice, uses every *hit* (the primary items), and meets the
//! region counts. Two options *clash* if they have an item in common.
//!
//! Where ships may touch, the items are the cells. Where they may not, the items are the corners of
//! cells, since two ships touch exactly when they share one. A corner doesn't say which of its four
//! cells is covered, so each hit then has an item of its own.

use std::ops::Range;

use itertools::Itertools;

use crate::board::{BitSet, Cell, CellSet, Grid};
use crate::model::{PlacementTable, Problem, Ship, Spacing};

/// An index into [`ExactCover::positions`].
pub(super) type Item = u16;

/// Items as the samplers' inner loops hold them.
pub(super) type ItemSet<const WORDS: usize> = BitSet<[u64; WORDS]>;

/// An [`ItemSet`] this long holds the items of the largest board of a game.
pub(super) const MAX_ITEM_WORDS: usize = 12;

/// A placement, as the exact cover sees it.
pub(super) struct CoverOption {
    /// Its index in the table of placements.
    placement: usize,
    pub items: Vec<Item>,
    /// What it adds to each of [`ExactCover::counts`].
    pub shares: Vec<usize>,
}

impl CoverOption {
    /// Whether it adds to no count more than `counts` still allow.
    pub fn fits(&self, counts: &[usize]) -> bool {
        let mut pairs = self.shares.iter().zip(counts);
        pairs.all(|(share, count)| share <= count)
    }
}

pub(super) struct ProvedCells {
    pub ship: CellSet,
    pub water: CellSet,
}

pub(super) struct ExactCover {
    table: PlacementTable,
    /// The placements that every layout has. No field below includes them.
    pinned: Vec<usize>,
    /// In the table's order, and so by type.
    pub options: Vec<CoverOption>,
    /// For each type, how many options are wanted.
    pub fleet: Vec<usize>,
    /// What the options' shares must add up to.
    pub counts: Vec<usize>,
    /// The items that must be used.
    pub hits: Vec<Item>,
    /// Where each item is.
    pub positions: Vec<Cell>,
    /// The items below this keep ships apart. Any others are the hits' own.
    pub spacing_item_count: usize,
}

/// The items that keep a ship on `cells` apart from others.
pub(super) fn spacing_items(problem: &Problem, cells: &[Cell]) -> Vec<Item> {
    let size = problem.size();
    if problem.spacing() == Spacing::MayTouch {
        return cells.iter().map(|&cell| size.index(cell) as Item).collect();
    }
    let corners_per_row = size.width() as Item + 1;
    let corners = cells.iter().flat_map(|cell| {
        let top_left = Item::from(cell.row) * corners_per_row + Item::from(cell.col);
        let bottom_left = top_left + corners_per_row;
        [top_left, top_left + 1, bottom_left, bottom_left + 1]
    });
    corners.sorted().dedup().collect()
}

/// Where each spacing item is. A corner goes by the cell below it and to its right.
fn spacing_positions(problem: &Problem) -> Vec<Cell> {
    let margin = u8::from(problem.spacing() == Spacing::Apart);
    let rows = 0..problem.size().height() as u8 + margin;
    let cols = 0..problem.size().width() as u8 + margin;
    rows.cartesian_product(cols)
        .map(|(row, col)| Cell::new(row, col))
        .collect()
}

impl ExactCover {
    /// `None` if propagation shows that there is no layout.
    pub fn new(problem: &Problem) -> Option<Self> {
        let table = PlacementTable::new(problem);
        let mut positions = spacing_positions(problem);
        let spacing_item_count = positions.len();
        let mut own_item = Grid::filled(problem.size(), None);
        let mut hits = Vec::new();
        for cell in table.required.iter() {
            if problem.spacing() == Spacing::Apart {
                let item = positions.len() as Item;
                positions.push(cell);
                own_item[cell] = Some(item);
                hits.push(item);
            } else {
                hits.push(problem.size().index(cell) as Item);
            }
        }
        // The table's placements already keep out of the regions whose count is zero.
        let rules = problem.counts().iter().filter(|rule| rule.count > 0);
        let rules = rules.collect_vec();
        let options = table.all.iter().enumerate().map(|(placement, placed)| {
            let mut items = spacing_items(problem, &placed.cells);
            items.extend(placed.cells.iter().filter_map(|&cell| own_item[cell]));
            CoverOption {
                placement,
                items,
                shares: rules.iter().map(|rule| placed.share(rule)).collect(),
            }
        });
        let everything = BitSet::from_members(table.all.len(), 0..table.all.len());
        let cover = Self {
            options: options.collect(),
            table,
            pinned: Vec::new(),
            fleet: problem.fleet().iter().map(|ships| ships.count).collect(),
            counts: rules.iter().map(|rule| rule.count).collect(),
            hits,
            positions,
            spacing_item_count,
        };
        cover.reduced(everything)
    }

    /// Keeps only the options that are `alive`, and propagates to a fixed point. `None` if that
    /// leaves a hit that nothing covers.
    pub fn reduced(mut self, mut alive: BitSet) -> Option<Self> {
        let users = self.users();
        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            for hit in self.hits.clone() {
                // A ship that was pinned in this round may have covered it.
                if !self.hits.contains(&hit) {
                    continue;
                }
                let mut coverers = users[usize::from(hit)].clone();
                coverers.retain(|&option| alive.contains(option));
                if coverers.is_empty() {
                    return None;
                }
                has_changed |= self.drop_blockers(hit, &coverers, &users, &mut alive);
                if let [only] = coverers[..] {
                    self.pin(only, &mut alive);
                    has_changed = true;
                }
            }
        }
        let options = self.options.into_iter().enumerate();
        self.options = options
            .filter_map(|(index, option)| alive.contains(index).then_some(option))
            .collect();
        Some(self)
    }

    /// An item that all the `coverers` of `hit` use is closed to every other option. Says whether
    /// that dropped any.
    fn drop_blockers(
        &self,
        hit: Item,
        coverers: &[usize],
        users: &[Vec<usize>],
        alive: &mut BitSet,
    ) -> bool {
        let uses = |option: usize, item: Item| self.options[option].items.contains(&item);
        let mut has_dropped = false;
        for &item in &self.options[coverers[0]].items {
            if item == hit || !coverers.iter().all(|&option| uses(option, item)) {
                continue;
            }
            for &rival in &users[usize::from(item)] {
                if alive.contains(rival) && !uses(rival, hit) {
                    alive.remove(rival);
                    has_dropped = true;
                }
            }
        }
        has_dropped
    }

    /// Takes out an option that every layout has, and those that no longer fit beside it.
    fn pin(&mut self, index: usize, alive: &mut BitSet) {
        let kind = self.kind(index);
        let option = &self.options[index];
        self.pinned.push(option.placement);
        self.fleet[kind] -= 1;
        for (count, share) in self.counts.iter_mut().zip(&option.shares) {
            *count -= share;
        }
        self.hits.retain(|hit| !option.items.contains(hit));
        alive.remove(index);
        for (index, option) in self.options.iter().enumerate() {
            if self.fleet[self.kind(index)] == 0 || !option.fits(&self.counts) {
                alive.remove(index);
            }
        }
    }

    /// The type of an option's ship.
    pub fn kind(&self, option: usize) -> usize {
        self.ship(option).kind
    }

    /// The options of one type.
    pub fn of_kind(&self, kind: usize) -> Range<usize> {
        let Range { start, end } = self.table.of_kind[kind];
        let first_from = |placement| self.options.partition_point(|it| it.placement < placement);
        first_from(start)..first_from(end)
    }

    /// The types of which some ship is still to be placed.
    pub fn wanted_kinds(&self) -> impl Iterator<Item = usize> {
        self.fleet.iter().positions(|&ships| ships > 0)
    }

    /// For each item, the options that use it.
    pub fn users(&self) -> Vec<Vec<usize>> {
        let mut users = vec![Vec::new(); self.positions.len()];
        for (index, option) in self.options.iter().enumerate() {
            for &item in &option.items {
                users[usize::from(item)].push(index);
            }
        }
        users
    }

    /// Each option's ship with its entry in `values`, and then each pinned ship with `if_pinned`.
    pub fn by_ship<T: Copy>(
        &self,
        values: Vec<T>,
        if_pinned: T,
    ) -> impl Iterator<Item = (Ship, T)> {
        let open = self.options.iter().map(|it| it.placement).zip(values);
        let pinned = self.pinned.iter().map(move |&it| (it, if_pinned));
        open.chain(pinned)
            .map(|(placement, value)| (self.table[placement].ship, value))
    }

    /// The ships that every layout has, as far as propagation shows.
    pub fn pinned_ships(&self) -> impl Iterator<Item = Ship> {
        self.pinned.iter().map(|&it| self.table[it].ship)
    }

    /// The ship of an option.
    pub fn ship(&self, option: usize) -> Ship {
        self.table[self.options[option].placement].ship
    }

    /// What propagation has proved: a cell that no placement is left for is water, and one that is
    /// pinned, or in every option for some hit, is ship.
    pub fn proved_cells(&self, problem: &Problem) -> ProvedCells {
        let cells_of = |placement: usize| self.table[placement].cells.iter().copied();
        let mut ship: CellSet = self.pinned.iter().flat_map(|&it| cells_of(it)).collect();
        let mut possible = ship.clone();
        possible.extend(self.options.iter().flat_map(|it| cells_of(it.placement)));
        for hit in &self.hits {
            let coverers = self.options.iter().filter(|it| it.items.contains(hit));
            let hulls = coverers.map(|it| cells_of(it.placement).collect::<CellSet>());
            let common = hulls.reduce(|common, hull| &common & &hull);
            ship.extend(common.unwrap_or_default().iter());
        }
        let cells = problem.size().cells();
        ProvedCells {
            ship,
            water: cells.filter(|&cell| !possible.contains(cell)).collect(),
        }
    }

    /// The number of ways to choose each type's options, with every other rule ignored: a product
    /// of binomial coefficients.
    pub fn max_layouts(&self) -> f64 {
        let mut ways = 1.0;
        for (kind, &ships) in self.fleet.iter().enumerate() {
            let options = self.of_kind(kind).len();
            for nth in 0..ships {
                ways *= options.saturating_sub(nth) as f64 / (nth + 1) as f64;
            }
        }
        ways
    }
}
