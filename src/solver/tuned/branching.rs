//! What to branch on: whatever has the fewest alternatives for the conflicts that it has caused.
//!
//! This is dom/wdeg (Boussemart and others, 2004). The lowest score wins:
//!
//! ```text
//! a length:  placements / (ships left * weight), or 0 if every placement is needed
//! a line:    LINE_DISCOUNT * water * (ship + water) / (ship * weight)
//! ```
//!
//! Here `ship` and `water` are how many of the line's undecided cells will be each. A line's weight
//! starts at 1, and a length's at its square, as a longer ship decides more.
//!
//! Most puzzles fall to the lengths alone, with their placements tried in order. Only once that has
//! stalled do conflicts add weight, and lines compete. The placement or cell that is tried first is
//! then the one that the counts make likeliest, with some noise so that each restart takes another
//! path.
//!
//! # Example
//!
//! A ship of 3 and a ship of 2, with no column counts:
//!
//! ```text
//! 3  ????     length 3: 2 placements, and a score of 2 / (1 * 9)
//! 0  ~~~~     length 2: 6 placements, and a score of 6 / (1 * 4)
//! 2  ????
//! ```
//!
//! So the first decision is whether the 3 starts in the top left cell.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::axis::{Axis, LineCell, LinePlacement, PerAxis};
use super::bitboard::Bitboard;
use super::state::{AxisState, ConflictCause, SearchState};
use crate::board::{Shape, Size, ones};

/// The most that chance adds to a placement's log-odds, and multiplies a cell's chance by.
const NOISE: f32 = 1.5;
/// Each conflict weighs this much more than the one before, so that old ones fade.
const WEIGHT_GROWTH: f32 = 1.04;
/// Once a conflict weighs more, all weights are divided by this, long before an `f32` overflows.
const MAX_CONFLICT_WEIGHT: f32 = 1e12;
/// A line's alternatives are cells, which count for less than a length's placements.
const LINE_DISCOUNT: f32 = 0.9;
/// The chance that is assumed of a ship in a cell, where its line has no count to go by.
const DEFAULT_CHANCE: f32 = 0.25;
/// The same as log-odds: about 1 to 3.
const DEFAULT_LOG_ODDS: f32 = -1.0;
/// What a placement scores for covering a cell that must be ship, whose true odds are infinite.
const KNOWN_SHIP_LOG_ODDS: f32 = 1.0;

/// A yes-or-no question that splits the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Decision {
    /// Does a ship lie exactly here?
    Placement(LinePlacement),
    /// Does this cell hold a ship?
    Cell(Axis, LineCell),
}

/// A length with its score.
#[derive(Clone, Copy)]
pub(super) struct ScoredLength {
    length: usize,
    score: f32,
}

impl ScoredLength {
    /// If so, the decision is one of its placements, and can only be "yes".
    #[inline(always)]
    pub fn needs_every_placement(self) -> bool {
        self.score == 0.0
    }
}

/// Chooses decisions, and learns from conflicts.
#[derive(Clone)]
pub(super) struct Brancher {
    line_weights: PerAxis<[f32; Size::MAX]>,
    length_weights: [f32; Shape::MAX_SPAN + 1],
    /// What the next conflict adds to a weight.
    conflict_weight: f32,
    rng: Xoshiro256PlusPlus,
    /// Whether the plain order has been given up.
    pub has_stalled: bool,
}

impl Brancher {
    pub fn new(seed: u64) -> Self {
        Self {
            line_weights: PerAxis::both([1.0; Size::MAX]),
            length_weights: std::array::from_fn(|length| (length * length) as f32),
            conflict_weight: 1.0,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            has_stalled: false,
        }
    }

    /// A copy that has learned the same, but makes other random choices.
    pub fn fork(&mut self) -> Self {
        Self {
            rng: Xoshiro256PlusPlus::from_rng(&mut self.rng),
            ..self.clone()
        }
    }

    /// Adds weight to the line or length that failed.
    #[inline(always)]
    pub fn learn(&mut self, conflict: ConflictCause) {
        if !self.has_stalled {
            return;
        }
        let weight = match conflict {
            ConflictCause::Line { axis, line } => &mut self.line_weights[axis][line],
            ConflictCause::Fleet { length } => &mut self.length_weights[length],
        };
        *weight += self.conflict_weight;
        self.conflict_weight *= WEIGHT_GROWTH;
        if self.conflict_weight > MAX_CONFLICT_WEIGHT {
            for axis in Axis::BOTH {
                scale_down(&mut self.line_weights[axis]);
            }
            scale_down(&mut self.length_weights);
            self.conflict_weight /= MAX_CONFLICT_WEIGHT;
        }
    }

    /// The next decision for a propagated state that has this best length.
    #[inline(always)]
    pub fn choose<B: Bitboard>(
        &mut self,
        state: &SearchState<B>,
        best: ScoredLength,
    ) -> Option<Decision> {
        let ScoredLength { length, score } = best;
        if !self.has_stalled {
            return first_placement(state, length).map(Decision::Placement);
        }
        let undecided = PerAxis::new(
            UndecidedCells::new(&state.axes[Axis::Rows]),
            UndecidedCells::new(&state.axes[Axis::Columns]),
        );
        match self.best_line_below(score, &undecided) {
            Some((axis, line)) => self.likeliest_cell(&undecided, axis, line),
            None => self.likeliest_placement(state, &undecided, length),
        }
    }

    /// The length with the lowest score, or a conflict if the ships left can't all find room.
    /// `None` if every ship is placed.
    #[inline(always)]
    pub fn best_length<B: Bitboard>(
        &self,
        state: &SearchState<B>,
    ) -> Result<Option<ScoredLength>, ConflictCause> {
        let mut best: Option<ScoredLength> = None;
        // Of this length and all longer ones.
        let mut starts = PerAxis::both(B::empty());
        let mut ships = 0;
        for (index, domain) in state.domains.iter().enumerate().rev() {
            if domain.ships_left == 0 {
                continue;
            }
            let length = index + 1;
            let placements = domain.size();
            starts[Axis::Rows] |= domain.starts[Axis::Rows];
            starts[Axis::Columns] |= domain.starts[Axis::Columns];
            ships += domain.ships_left;
            if placements < domain.ships_left
                || (length > 1 && !has_room(state, starts, length, ships))
            {
                return Err(ConflictCause::Fleet { length });
            }
            let score = if placements == domain.ships_left {
                0.0
            } else {
                placements as f32 / (domain.ships_left as f32 * self.length_weights[length])
            };
            if best.is_none_or(|best| score < best.score) {
                best = Some(ScoredLength { length, score });
            }
        }
        Ok(best)
    }

    /// The line with the lowest score, if that is below `limit`.
    #[inline(always)]
    fn best_line_below<B: Bitboard>(
        &self,
        limit: f32,
        undecided: &PerAxis<UndecidedCells<B>>,
    ) -> Option<(Axis, usize)> {
        // Positive floats are in the order of their bits. With the line in the last few of those,
        // one minimum without a branch finds it.
        const LINE_BITS: u32 = Size::MAX as u32 - 1;
        let mut best = None;
        let mut lowest = limit.to_bits() & !LINE_BITS;
        for axis in Axis::BOTH {
            let mut least = u32::MAX;
            for line in 0..B::SIDE {
                let odds = undecided[axis].odds(line);
                let score = LINE_DISCOUNT * odds.water * (odds.ship + odds.water)
                    / (odds.ship * self.line_weights[axis][line]);
                let key = score.to_bits() & !LINE_BITS | line as u32;
                least = least.min(if odds.is_open() { key } else { u32::MAX });
            }
            if least < lowest {
                lowest = least;
                best = Some((axis, (least & LINE_BITS) as usize));
            }
        }
        best
    }

    /// The undecided cell of `line` that its crossing line makes likeliest to hold a ship.
    #[inline(always)]
    fn likeliest_cell<B: Bitboard>(
        &mut self,
        undecided: &PerAxis<UndecidedCells<B>>,
        axis: Axis,
        line: usize,
    ) -> Option<Decision> {
        let mut best = None;
        let mut highest = f32::MIN;
        for offset in ones(undecided[axis].cells.lane(line)) {
            let odds = undecided[axis.other()].odds(offset);
            let score = odds.chance() * (1.0 + (NOISE - 1.0) * self.rng.random::<f32>());
            if score > highest {
                highest = score;
                best = Some(Decision::Cell(axis, LineCell { line, offset }));
            }
        }
        best
    }

    /// Scores a placement as if its cells were independent, each with the odds of its two lines.
    #[inline(always)]
    fn likeliest_placement<B: Bitboard>(
        &mut self,
        state: &SearchState<B>,
        undecided: &PerAxis<UndecidedCells<B>>,
        length: usize,
    ) -> Option<Decision> {
        let log_odds = PerAxis::new(
            undecided[Axis::Rows].log_odds(),
            undecided[Axis::Columns].log_odds(),
        );
        let mut best = None;
        let mut highest = f32::MIN;
        for axis in Axis::BOTH {
            let starts = &state.domain(length).starts[axis];
            let along = &log_odds[axis];
            let across = &log_odds[axis.other()];
            // The sum of `across` before each offset.
            let mut before = [0.0; Size::MAX + 1];
            for offset in 0..B::SIDE {
                before[offset + 1] = before[offset] + across[offset];
            }
            let lines = (0..B::SIDE).fold(0, |all, line| {
                all | u64::from(starts.lane(line) != 0) << line
            });
            for line in ones(lines) {
                let known = state.axes[axis].must_be_ship.lane(line);
                for offset in ones(starts.lane(line)) {
                    let mut total =
                        length as f32 * along[line] + before[offset + length] - before[offset];
                    for at in ones(known & u64::MAX >> (64 - length) << offset) {
                        total += KNOWN_SHIP_LOG_ODDS - along[line] - across[at];
                    }
                    let score = total + NOISE * self.rng.random::<f32>();
                    if score > highest {
                        highest = score;
                        let start = LineCell { line, offset };
                        best = Some(LinePlacement {
                            axis,
                            start,
                            length,
                        });
                    }
                }
            }
        }
        best.map(Decision::Placement)
    }
}

/// No weight reaches zero, since scores divide by them.
fn scale_down(weights: &mut [f32]) {
    for weight in weights {
        *weight = (*weight / MAX_CONFLICT_WEIGHT).max(1.0 / MAX_CONFLICT_WEIGHT);
    }
}

/// The first placement of `length` along the rows, or else along the columns.
#[inline(always)]
fn first_placement<B: Bitboard>(state: &SearchState<B>, length: usize) -> Option<LinePlacement> {
    let starts = &state.domain(length).starts;
    let axis = if starts[Axis::Rows].is_empty() {
        Axis::Columns
    } else {
        Axis::Rows
    };
    let start = starts[axis].first()?;
    Some(LinePlacement {
        axis,
        start,
        length,
    })
}

/// Whether the lines have room for `ships` ships of `length` or more, which begin at `starts`.
///
/// A line holds at most `min(its starts, need / length)` of them. This adds that up over all lines
/// by counting those that can hold a first ship, then a second, and so on.
#[inline(always)]
fn has_room<B: Bitboard>(
    state: &SearchState<B>,
    starts: PerAxis<B>,
    length: usize,
    ships: u32,
) -> bool {
    let row_starts = starts[Axis::Rows].counts();
    let column_starts = starts[Axis::Columns].counts();
    let mut room = 0;
    for held in 0..u64::from(ships) {
        let too_few_starts = B::splat(held);
        let too_few_cells = B::splat((held + 1) * length as u64 - 1);
        let rows =
            row_starts.exceeds(too_few_starts) & state.axes[Axis::Rows].need.exceeds(too_few_cells);
        let columns = column_starts.exceeds(too_few_starts)
            & state.axes[Axis::Columns].need.exceeds(too_few_cells);
        // One bit of a lane for its row and another for its column, to count both at once.
        let holding_another = ((rows & B::splat(0b01)) | (columns & B::splat(0b10))).len();
        room += holding_another;
        if room >= ships || holding_another == 0 {
            break;
        }
    }
    room >= ships
}

/// How many of a line's undecided cells will be ship, and how many water.
#[derive(Clone, Copy)]
struct LineOdds {
    ship: f32,
    water: f32,
}

impl LineOdds {
    /// Not if the line has no count, or its count leaves nothing open.
    #[inline(always)]
    fn is_open(self) -> bool {
        (self.ship > 0.0) & (self.water > 0.0)
    }

    #[inline(always)]
    fn chance(self) -> f32 {
        if self.is_open() {
            self.ship / (self.ship + self.water)
        } else {
            DEFAULT_CHANCE
        }
    }
}

/// The undecided cells along one axis.
struct UndecidedCells<B> {
    cells: B,
    /// For each line, how many it has.
    totals: [u8; Size::MAX],
    /// For each line, how many of them hold a ship, or 0 if it has no count.
    missing: [u8; Size::MAX],
}

impl<B: Bitboard> UndecidedCells<B> {
    #[inline(always)]
    fn new(lines: &AxisState<B>) -> Self {
        let cells = lines.undecided();
        let totals = cells.counts();
        let missing = lines.missing() & lines.counted;
        let mut undecided = Self {
            cells,
            totals: [0; Size::MAX],
            missing: [0; Size::MAX],
        };
        for line in 0..B::SIDE {
            undecided.totals[line] = totals.lane(line) as u8;
            undecided.missing[line] = missing.lane(line) as u8;
        }
        undecided
    }

    #[inline(always)]
    fn odds(&self, line: usize) -> LineOdds {
        let ship = f32::from(self.missing[line]);
        LineOdds {
            ship,
            water: f32::from(self.totals[line]) - ship,
        }
    }

    /// For each line, the log-odds of a ship in one of its undecided cells.
    #[inline(always)]
    fn log_odds(&self) -> [f32; Size::MAX] {
        let mut log_odds = [0.0; Size::MAX];
        for (line, log_odds) in log_odds[..B::SIDE].iter_mut().enumerate() {
            let odds = self.odds(line);
            let value = rough_ln(odds.ship / odds.water);
            *log_odds = if odds.is_open() {
                value
            } else {
                DEFAULT_LOG_ODDS
            };
        }
        log_odds
    }
}

/// Within 0.06, by reading a float's bits as its exponent and a straight line between.
#[inline(always)]
fn rough_ln(value: f32) -> f32 {
    const BITS_PER_DOUBLING: f32 = (1 << (f32::MANTISSA_DIGITS - 1)) as f32;
    let above_one = (value.to_bits() as i32).wrapping_sub(1.0_f32.to_bits() as i32);
    above_one as f32 * (std::f32::consts::LN_2 / BITS_PER_DOUBLING)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::testing::unhinted;
    use crate::solver::tuned::portable::Board16;
    use crate::solver::tuned::solitaire::Solitaire;

    #[test]
    fn the_rough_logarithm_is_near_the_true_one() {
        for value in (1..=4096).map(|it| it as f32 / 64.0) {
            assert!((rough_ln(value) - value.ln()).abs() < 0.06, "{value}");
        }
    }

    #[test]
    fn the_example_branches_on_the_longer_ship() {
        let problem = unhinted("302", "????", "011");
        let puzzle = Solitaire::recognise(&problem).unwrap();
        let mut state = SearchState::<Board16>::new(&puzzle).unwrap();
        state.propagate(Axis::Rows, &mut Vec::new()).unwrap();
        assert_eq!(state.domain(3).size(), 2);
        assert_eq!(state.domain(2).size(), 6);

        let mut brancher = Brancher::new(0);
        let best = brancher.best_length(&state).unwrap().unwrap();
        assert_eq!(best.score, 2.0 / 9.0);
        let top_left = LinePlacement {
            axis: Axis::Rows,
            start: LineCell { line: 0, offset: 0 },
            length: 3,
        };
        assert_eq!(
            brancher.choose(&state, best),
            Some(Decision::Placement(top_left))
        );
    }
}
