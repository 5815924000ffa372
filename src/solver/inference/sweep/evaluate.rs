//! Counts a diagram's paths that have just the fleet's ships, and those of them that take each option.
//!
//! With `v` a fleet and `e` the one ship of a node's option:
//!
//! ```text
//! paths(node)[v]    = paths(without)[v] + paths(with)[v - e]       paths(end)[0] = 1
//! ways(without)[v] += ways(node)[v]                                ways(root)[whole fleet] = 1
//! ways(with)[v - e] += ways(node)[v]
//! marginal(option) += Σ ways(node)[v] × paths(with)[v - e]
//! ```
//!
//! `paths` goes up and `ways` comes down, so the first would have to be kept for every node. In its
//! place the nodes are cut into *slices*. Only the vectors that cross a cut are kept, and the rest
//! of a slice is worked out again on the way down.

use std::ops::Range;

use itertools::izip;

use super::diagram::{Diagram, END, NOWHERE, Node};
use super::quotas::Quota;
use super::word::Word;
use crate::solver::inference::count::CoverCount;
use crate::{Budget, Limit};

/// For one entry of one node's vector of 64-bit counts, through all passes.
const WORK_PER_ENTRY: u64 = 2;
/// What a node costs beside its entries.
const WORK_PER_NODE: u64 = 40;
/// A diagram whose vectors take no more than this isn't cut.
const UNCUT_BYTES: usize = 4 << 20;
/// The numbers of slices that are tried.
const SLICE_COUNTS: [usize; 4] = [4, 8, 16, 32];
const NODES_PER_CHECK: usize = 4096;
/// In place of a row.
const NO_ROW: u32 = u32::MAX;

/// How fleets are numbered: the ships of each type are a digit of a mixed-radix number.
pub(super) struct FleetVector {
    length: usize,
    /// The first is for the options that add to no type of the vector.
    digits: Vec<Digit>,
    /// For each option.
    digit_of: Vec<usize>,
}

struct Digit {
    /// What one ship adds to a fleet's number.
    place_value: usize,
    /// For each fleet, whether it has such a ship.
    has_ship: Vec<bool>,
}

impl FleetVector {
    pub fn new(quotas: &[Quota], options: usize) -> Self {
        let length = quotas.iter().map(|quota| quota.total + 1).product();
        let mut digits = vec![Digit {
            place_value: 0,
            has_ship: vec![true; length],
        }];
        let mut place_value = 1;
        for quota in quotas {
            let has_ship = |fleet| fleet / place_value % (quota.total + 1) > 0;
            digits.push(Digit {
                place_value,
                has_ship: (0..length).map(has_ship).collect(),
            });
            place_value *= quota.total + 1;
        }
        let digit_of = |option: usize| {
            let quota = quotas.iter().position(|quota| quota.shares[option] > 0);
            quota.map_or(0, |index| index + 1)
        };
        Self {
            length,
            digits,
            digit_of: (0..options).map(digit_of).collect(),
        }
    }
}

/// Where each node keeps its `paths`.
struct Slicing {
    slices: Vec<Range<usize>>,
    /// For each node. Those that cross a cut have a row to themselves, and the rest share theirs
    /// with nodes of other slices.
    row_of: Vec<u32>,
    rows: usize,
}

impl Slicing {
    fn new(diagram: &Diagram, count: usize) -> Self {
        let nodes = diagram.nodes.len();
        let first = END as usize + 1;
        let length = (nodes - first).div_ceil(count).max(1);
        let starts = (first..nodes).step_by(length);
        let slices: Vec<_> = starts.map(|it| it..nodes.min(it + length)).collect();
        let mut crosses = vec![false; nodes];
        crosses[..first].fill(true);
        for slice in &slices {
            for node in &diagram.nodes[slice.clone()] {
                for next in [node.with, node.without] {
                    crosses[next as usize] |= (next as usize) < slice.start;
                }
            }
        }
        let mut rows = length;
        let row = |(node, crosses): (usize, bool)| {
            rows += usize::from(crosses);
            (if crosses {
                rows - 1
            } else {
                (node - first) % length
            }) as u32
        };
        Self {
            row_of: crosses.into_iter().enumerate().map(row).collect(),
            slices,
            rows,
        }
    }

    fn smallest(diagram: &Diagram, row_bytes: usize) -> Self {
        let mut best = Self::new(diagram, 1);
        for count in SLICE_COUNTS {
            if best.rows * row_bytes > UNCUT_BYTES {
                best = std::cmp::min_by_key(best, Self::new(diagram, count), |it| it.rows);
            }
        }
        best
    }
}

/// Where each node keeps its `ways`: in a row that is taken when a path first reaches the node, and
/// given back once it has passed them on.
struct WayRows {
    row_of: Vec<u32>,
    rows: usize,
}

impl WayRows {
    fn new(diagram: &Diagram) -> Self {
        let mut row_of = vec![NO_ROW; diagram.nodes.len()];
        let mut free = Vec::new();
        let mut rows = 1;
        row_of[diagram.root as usize] = 0;
        for index in (END as usize + 1..=diagram.root as usize).rev() {
            if row_of[index] == NO_ROW {
                continue;
            }
            free.push(row_of[index]);
            for next in [diagram.nodes[index].with, diagram.nodes[index].without] {
                if row_of[next as usize] == NO_ROW {
                    rows += usize::from(free.is_empty());
                    row_of[next as usize] = free.pop().unwrap_or(rows as u32 - 1);
                }
            }
        }
        Self { row_of, rows }
    }
}

/// Vectors of one length, end to end.
struct Table<Count> {
    entries: Vec<Count>,
    length: usize,
    row_of: Vec<u32>,
}

impl<Count: Word> Table<Count> {
    fn new(rows: usize, length: usize, row_of: Vec<u32>) -> Self {
        Self {
            entries: vec![Count::default(); rows * length],
            length,
            row_of,
        }
    }

    #[inline(always)]
    fn of(&mut self, node: u32) -> &mut [Count] {
        &mut self.entries[self.row_of[node as usize] as usize * self.length..][..self.length]
    }
}

struct Evaluation<'a, Count> {
    nodes: &'a [Node],
    vector: &'a FleetVector,
    /// For each digit, [`Digit::has_ship`] as words of all ones or all zeros.
    masks: Vec<Vec<Count>>,
    paths: Table<Count>,
    ways: Table<Count>,
    /// The vector of the node in hand.
    current: Vec<Count>,
    marginals: Vec<Count>,
}

pub(super) fn evaluate<Count: Word>(
    diagram: &Diagram,
    vector: &FleetVector,
    budget: &mut Budget,
) -> Result<CoverCount, Limit> {
    let length = vector.length;
    let row_bytes = length * size_of::<Count>();
    let work_per_node = WORK_PER_NODE + WORK_PER_ENTRY * (row_bytes / size_of::<u64>()) as u64;
    budget.spend(work_per_node * diagram.nodes.len() as u64)?;
    let slicing = Slicing::smallest(diagram, row_bytes);
    let way_rows = WayRows::new(diagram);
    let index_bytes = diagram.nodes.len() * (size_of::<Node>() + 2 * size_of::<u32>());
    budget.check_memory(index_bytes + (slicing.rows + way_rows.rows) * row_bytes)?;

    let mask = |digit: &Digit| {
        let word = |&has_ship: &bool| {
            if has_ship {
                Count::MAX
            } else {
                Count::default()
            }
        };
        digit.has_ship.iter().map(word).collect()
    };
    let mut evaluation = Evaluation {
        nodes: &diagram.nodes,
        vector,
        masks: vector.digits.iter().map(mask).collect(),
        paths: Table::new(slicing.rows, length, slicing.row_of),
        ways: Table::new(way_rows.rows, length, way_rows.row_of),
        current: vec![Count::default(); length],
        marginals: vec![Count::default(); vector.digit_of.len()],
    };
    let layouts = evaluation.run(&slicing.slices, diagram.root, budget)?;
    Ok(CoverCount {
        layouts: layouts.into(),
        marginals: evaluation.marginals.into_iter().map(Into::into).collect(),
    })
}

impl<Count: Word> Evaluation<'_, Count> {
    /// Fills in the marginals, and returns the number of layouts.
    fn run(&mut self, slices: &[Range<usize>], root: u32, budget: &Budget) -> Result<Count, Limit> {
        let whole_fleet = self.vector.length - 1;
        self.paths.of(END)[0] = Count::truncate(1);
        self.ways.of(root)[whole_fleet] = Count::truncate(1);
        let mut layouts = self.paths.of(root.min(END))[whole_fleet];
        let passes = 2.0 * slices.len() as f64;
        for (done, slice) in slices.iter().enumerate() {
            budget.report_progress(done as f64 / passes);
            self.go_up(slice.clone(), budget)?;
            if slice.contains(&(root as usize)) {
                layouts = self.paths.of(root)[whole_fleet];
            }
        }
        for (done, slice) in slices.iter().rev().enumerate() {
            budget.report_progress(0.5 + done as f64 / passes);
            // The top slice is still there from the way up.
            if done > 0 {
                self.go_up(slice.clone(), budget)?;
            }
            self.come_down(slice.clone(), budget)?;
        }
        Ok(layouts)
    }

    fn go_up(&mut self, slice: Range<usize>, budget: &Budget) -> Result<(), Limit> {
        for index in slice {
            if index.is_multiple_of(NODES_PER_CHECK) {
                budget.check()?;
            }
            let node = self.nodes[index];
            let digit = self.vector.digit_of[node.option as usize];
            let ship = self.vector.digits[digit].place_value;
            self.current.copy_from_slice(self.paths.of(node.without));
            let entries = izip!(
                &mut self.current[ship..],
                &self.masks[digit][ship..],
                &*self.paths.of(node.with)
            );
            for (paths, &has_ship, &with) in entries {
                *paths = paths.plus(with & has_ship);
            }
            self.paths.of(index as u32).copy_from_slice(&self.current);
        }
        Ok(())
    }

    fn come_down(&mut self, slice: Range<usize>, budget: &Budget) -> Result<(), Limit> {
        for index in slice.rev() {
            if index.is_multiple_of(NODES_PER_CHECK) {
                budget.check()?;
            }
            if self.ways.row_of[index] == NO_ROW {
                continue;
            }
            let node = self.nodes[index];
            let digit = self.vector.digit_of[node.option as usize];
            let ship = self.vector.digits[digit].place_value;
            // The row is left clear for the node that gets it next.
            let own = self.ways.of(index as u32);
            self.current.copy_from_slice(own);
            own.fill(Count::default());

            if node.without != NOWHERE {
                for (without, &ways) in self.ways.of(node.without).iter_mut().zip(&self.current) {
                    *without = without.plus(ways);
                }
            }
            let mut marginal = self.marginals[node.option as usize];
            let entries = izip!(
                &self.current[ship..],
                &self.masks[digit][ship..],
                self.ways.of(node.with),
                &*self.paths.of(node.with)
            );
            for (&ways, &has_ship, with, &paths) in entries {
                *with = with.plus(ways & has_ship);
                marginal = marginal.plus((ways & has_ship).times(paths));
            }
            self.marginals[node.option as usize] = marginal;
        }
        Ok(())
    }
}
