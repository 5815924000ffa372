//! What to branch on: whatever has the fewest alternatives for the trouble that it has caused.
//!
//! Most puzzles fall to the ship length with the fewest places left, tried in order. Once that
//! stalls, lines compete with lengths (dom/wdeg, after Boussemart and others, 2004), and the
//! placement tried first is the one that the counts make likeliest.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::bitboard::Bitboard;
use super::sea::{Berth, COLUMNS, Conflict, ROWS, Sea, View};
use crate::board::{Shape, Size};

/// How much chance may add to a log-likelihood, so that each restart takes another path.
const NOISE: f32 = 1.5;

/// A yes-or-no question that splits the search.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    Ship(Berth),
    Cell { view: usize, line: usize, place: usize },
}

pub(super) struct Brancher {
    /// The conflicts of each line and each length. A longer ship starts higher, as it decides more.
    line_weights: [[f32; Size::MAX]; 2],
    length_weights: [f32; Shape::MAX_SPAN + 1],
    rng: Xoshiro256PlusPlus,
    pub has_stalled: bool,
}

impl Brancher {
    pub fn new(seed: u64) -> Self {
        Self {
            line_weights: [[1.0; Size::MAX]; 2],
            length_weights: std::array::from_fn(|length| (length * length) as f32),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            has_stalled: false,
        }
    }

    #[inline(always)]
    pub fn note(&mut self, conflict: Conflict) {
        match conflict {
            Conflict::Line { view, line } => self.line_weights[view][line] += 1.0,
            Conflict::Fleet { length } => self.length_weights[length] += 1.0,
        }
    }

    /// The next question at a fixed point, or `None` if every ship is placed.
    #[inline(always)]
    pub fn choose<B: Bitboard>(&mut self, sea: &Sea<B>) -> Result<Option<Choice>, Conflict> {
        let Some((score, length)) = self.tightest_length(sea)? else { return Ok(None) };
        if !self.has_stalled {
            let starts = sea.fleet[length - 1].starts;
            let view = if starts[ROWS].is_empty() { COLUMNS } else { ROWS };
            return Ok(starts[view].first().map(|(line, place)| Choice::Ship(Berth { view, line, place, length })));
        }
        let tallies = [Tally::new(&sea.views[ROWS]), Tally::new(&sea.views[COLUMNS])];
        Ok(match self.tighter_line(&tallies, score) {
            Some((view, line)) => self.likeliest_cell(&tallies, view, line),
            None => self.likeliest_berth(sea, &tallies, length),
        })
    }

    #[inline(always)]
    fn tightest_length<B: Bitboard>(&self, sea: &Sea<B>) -> Result<Option<(f32, usize)>, Conflict> {
        let mut best: Option<(f32, usize)> = None;
        for (index, squadron) in sea.fleet.iter().enumerate().rev().filter(|(_, squadron)| squadron.left > 0) {
            let length = index + 1;
            let places = squadron.starts[ROWS].len() + squadron.starts[COLUMNS].len();
            if places < squadron.left {
                return Err(Conflict::Fleet { length });
            }
            let is_forced = places == squadron.left;
            let score =
                if is_forced { 0.0 } else { places as f32 / (squadron.left as f32 * self.length_weights[length]) };
            if best.is_none_or(|(lowest, _)| score < lowest) {
                best = Some((score, length));
            }
        }
        Ok(best)
    }

    #[inline(always)]
    fn tighter_line<B: Bitboard>(&self, tallies: &[Tally<B>; 2], mut lowest: f32) -> Option<(usize, usize)> {
        let mut best = None;
        for (view, tally) in tallies.iter().enumerate() {
            for line in 0..B::SIDE {
                let Some((wanted, spare)) = tally.split(line) else { continue };
                let score = spare * (wanted + spare) / (wanted * self.line_weights[view][line]);
                if score < lowest {
                    (lowest, best) = (score, Some((view, line)));
                }
            }
        }
        best
    }

    /// The open cell of a line whose crossing line most needs a ship.
    #[inline(always)]
    fn likeliest_cell<B: Bitboard>(&mut self, tallies: &[Tally<B>; 2], view: usize, line: usize) -> Option<Choice> {
        let mut best = (f32::MIN, None);
        for place in bits(tallies[view].open.lane(line)) {
            let share = tallies[1 - view].split(place).map_or(0.25, |(wanted, spare)| wanted / (wanted + spare));
            let score = share * self.rng.random_range(1.0..NOISE);
            if score > best.0 {
                best = (score, Some(Choice::Cell { view, line, place }));
            }
        }
        best.1
    }

    /// Scores a placement as if its cells were independent, each with the odds of its two lines.
    #[inline(always)]
    fn likeliest_berth<B: Bitboard>(&mut self, sea: &Sea<B>, tallies: &[Tally<B>; 2], length: usize) -> Option<Choice> {
        const KNOWN_SHIP: f32 = 1.0;
        const UNCOUNTED: f32 = -1.0;
        let mut log_odds = [[UNCOUNTED; Size::MAX]; 2];
        for (tally, log_odds) in tallies.iter().zip(&mut log_odds) {
            for (line, log_odds) in log_odds.iter_mut().enumerate().take(B::SIDE) {
                *log_odds = tally.split(line).map_or(UNCOUNTED, |(wanted, spare)| (wanted / spare).ln());
            }
        }
        let mut best = (f32::MIN, None);
        for view in [ROWS, COLUMNS] {
            for line in 0..B::SIDE {
                let open = tallies[view].open.lane(line);
                let cell = |at: usize| {
                    if open >> at & 1 == 1 { log_odds[view][line] + log_odds[1 - view][at] } else { KNOWN_SHIP }
                };
                for place in bits(sea.fleet[length - 1].starts[view].lane(line)) {
                    let score = (place..place + length).map(cell).sum::<f32>() + self.rng.random_range(0.0..NOISE);
                    if score > best.0 {
                        best = (score, Some(Choice::Ship(Berth { view, line, place, length })));
                    }
                }
            }
        }
        best.1
    }
}

/// The undecided cells of one view, and how many of them each line has and wants.
struct Tally<B> {
    open: B,
    available: B,
    wanted: B,
}

impl<B: Bitboard> Tally<B> {
    #[inline(always)]
    fn new(view: &View<B>) -> Self {
        let open = view.free & !view.loose;
        Self { open, available: open.counts(), wanted: view.need.minus(view.loose.counts()) & view.counted }
    }

    /// How many of a line's open cells will be ship and how many water, if it has a count and open cells.
    #[inline(always)]
    fn split(&self, line: usize) -> Option<(f32, f32)> {
        let (wanted, available) = (self.wanted.lane(line) as u32, self.available.lane(line) as u32);
        (0 < wanted && wanted < available).then(|| (wanted as f32, (available - wanted) as f32))
    }
}

fn bits(mut lane: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (lane != 0).then(|| lane.trailing_zeros() as usize)?;
        lane &= lane - 1;
        Some(lowest)
    })
}
