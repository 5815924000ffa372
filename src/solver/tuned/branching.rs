//! What to branch on: whatever has the fewest alternatives for the trouble that it has caused.
//!
//! Most puzzles fall to the ship length with the fewest places left, tried in order. Once that
//! stalls, lines compete with lengths (dom/wdeg, after Boussemart and others, 2004), and the
//! placement tried first is the one that the counts make likeliest.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::bitboard::{Bitboard, bits};
use super::sea::{Berth, COLUMNS, Conflict, ROWS, Sea, View};
use crate::board::{Shape, Size};

/// How much chance may add to a log-likelihood, so that each restart takes another path.
const NOISE: f32 = 1.5;
/// Each conflict weighs this much more than the one before, so that old ones fade.
const GROWTH: f32 = 1.04;
/// A line's alternatives are cells, which count for less than a length's placements.
const LINE_DISCOUNT: f32 = 0.3;

/// A yes-or-no question that splits the search.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    Ship(Berth),
    Cell {
        view: usize,
        line: usize,
        place: usize,
    },
}

#[derive(Clone)]
pub(super) struct Brancher {
    /// The conflicts of each line and each length. A longer ship starts higher, as it decides more.
    line_weights: [[f32; Size::MAX]; 2],
    length_weights: [f32; Shape::MAX_SPAN + 1],
    latest_weight: f32,
    rng: Xoshiro256PlusPlus,
    pub has_stalled: bool,
}

impl Brancher {
    pub fn new(seed: u64) -> Self {
        Self {
            line_weights: [[1.0; Size::MAX]; 2],
            length_weights: std::array::from_fn(|length| (length * length) as f32),
            latest_weight: 1.0,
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

    #[inline(always)]
    pub fn note(&mut self, conflict: Conflict) {
        const HEAVIEST: f32 = 1e12;
        if !self.has_stalled {
            return;
        }
        match conflict {
            Conflict::Line { view, line } => self.line_weights[view][line] += self.latest_weight,
            Conflict::Fleet { length } => self.length_weights[length] += self.latest_weight,
        }
        self.latest_weight *= GROWTH;
        if self.latest_weight > HEAVIEST {
            let weights = self
                .line_weights
                .iter_mut()
                .flatten()
                .chain(&mut self.length_weights);
            weights.for_each(|weight| *weight = (*weight / HEAVIEST).max(1.0 / HEAVIEST));
            self.latest_weight /= HEAVIEST;
        }
    }

    /// The next question at a fixed point, or `None` if every ship is placed.
    #[inline(always)]
    pub fn choose<B: Bitboard>(&mut self, sea: &Sea<B>) -> Result<Option<Choice>, Conflict> {
        let Some((score, length)) = self.tightest_length(sea)? else {
            return Ok(None);
        };
        if !self.has_stalled {
            let starts = sea.fleet[length - 1].starts;
            let view = if starts[ROWS].is_empty() {
                COLUMNS
            } else {
                ROWS
            };
            return Ok(starts[view].first().map(|(line, place)| {
                Choice::Ship(Berth {
                    view,
                    line,
                    place,
                    length,
                })
            }));
        }
        let tallies = [
            Tally::new(&sea.views[ROWS]),
            Tally::new(&sea.views[COLUMNS]),
        ];
        Ok(match self.tighter_line(&tallies, score) {
            Some((view, line)) => self.likeliest_cell(&tallies, view, line),
            None => self.likeliest_berth(sea, &tallies, length),
        })
    }

    #[inline(always)]
    fn tightest_length<B: Bitboard>(&self, sea: &Sea<B>) -> Result<Option<(f32, usize)>, Conflict> {
        let mut best: Option<(f32, usize)> = None;
        let (mut starts, mut ships) = ([B::splat(0); 2], 0);
        for (index, squadron) in sea
            .fleet
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, squadron)| squadron.left > 0)
        {
            let length = index + 1;
            let places = squadron.starts[ROWS].len() + squadron.starts[COLUMNS].len();
            starts = [
                starts[ROWS] | squadron.starts[ROWS],
                starts[COLUMNS] | squadron.starts[COLUMNS],
            ];
            ships += squadron.left;
            if places < squadron.left || (length > 1 && !has_room(sea, starts, length, ships)) {
                return Err(Conflict::Fleet { length });
            }
            let is_forced = places == squadron.left;
            let score = if is_forced {
                0.0
            } else {
                places as f32 / (squadron.left as f32 * self.length_weights[length])
            };
            if best.is_none_or(|(lowest, _)| score < lowest) {
                best = Some((score, length));
            }
        }
        Ok(best)
    }

    #[inline(always)]
    fn tighter_line<B: Bitboard>(
        &self,
        tallies: &[Tally<B>; 2],
        mut lowest: f32,
    ) -> Option<(usize, usize)> {
        let mut best = None;
        for (view, tally) in tallies.iter().enumerate() {
            for line in 0..B::SIDE {
                let Some((wanted, spare)) = tally.split(line) else {
                    continue;
                };
                let score = LINE_DISCOUNT * spare * (wanted + spare)
                    / (wanted * self.line_weights[view][line]);
                if score < lowest {
                    (lowest, best) = (score, Some((view, line)));
                }
            }
        }
        best
    }

    /// The open cell of a line whose crossing line most needs a ship.
    #[inline(always)]
    fn likeliest_cell<B: Bitboard>(
        &mut self,
        tallies: &[Tally<B>; 2],
        view: usize,
        line: usize,
    ) -> Option<Choice> {
        let mut best = (f32::MIN, None);
        for place in bits(tallies[view].open.lane(line)) {
            let share = tallies[1 - view]
                .split(place)
                .map_or(0.25, |(wanted, spare)| wanted / (wanted + spare));
            let score = share * self.rng.random_range(1.0..NOISE);
            if score > best.0 {
                best = (score, Some(Choice::Cell { view, line, place }));
            }
        }
        best.1
    }

    /// Scores a placement as if its cells were independent, each with the odds of its two lines.
    #[inline(always)]
    fn likeliest_berth<B: Bitboard>(
        &mut self,
        sea: &Sea<B>,
        tallies: &[Tally<B>; 2],
        length: usize,
    ) -> Option<Choice> {
        const KNOWN_SHIP: f32 = 1.0;
        const UNCOUNTED: f32 = -1.0;
        let mut log_odds = [[UNCOUNTED; Size::MAX]; 2];
        for (tally, log_odds) in tallies.iter().zip(&mut log_odds) {
            for (line, log_odds) in log_odds.iter_mut().enumerate().take(B::SIDE) {
                *log_odds = tally
                    .split(line)
                    .map_or(UNCOUNTED, |(wanted, spare)| (wanted / spare).ln());
            }
        }
        let mut best = (f32::MIN, None);
        for view in [ROWS, COLUMNS] {
            for line in 0..B::SIDE {
                let open = tallies[view].open.lane(line);
                let cell = |at: usize| {
                    if open >> at & 1 == 1 {
                        log_odds[view][line] + log_odds[1 - view][at]
                    } else {
                        KNOWN_SHIP
                    }
                };
                for place in bits(sea.fleet[length - 1].starts[view].lane(line)) {
                    let score = (place..place + length).map(cell).sum::<f32>()
                        + self.rng.random_range(0.0..NOISE);
                    if score > best.0 {
                        best = (
                            score,
                            Some(Choice::Ship(Berth {
                                view,
                                line,
                                place,
                                length,
                            })),
                        );
                    }
                }
            }
        }
        best.1
    }
}

/// Whether the lines' counts leave room for `ships` ships of `length` or more, which begin at `starts`.
#[inline(always)]
fn has_room<B: Bitboard>(sea: &Sea<B>, starts: [B; 2], length: usize, ships: u32) -> bool {
    let places = [starts[ROWS].counts(), starts[COLUMNS].counts()];
    let mut room = 0;
    for earlier in 0..u64::from(ships) {
        let (earlier, cells) = (
            B::splat(earlier),
            B::splat((earlier + 1) * length as u64 - 1),
        );
        let rows = places[ROWS].exceeds(earlier) & sea.views[ROWS].need.exceeds(cells);
        let columns = places[COLUMNS].exceeds(earlier) & sea.views[COLUMNS].need.exceeds(cells);
        let with_another = ((rows & B::splat(1)) | (columns & B::splat(2))).len();
        room += with_another;
        if room >= ships || with_another == 0 {
            break;
        }
    }
    room >= ships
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
        Self {
            open,
            available: open.counts(),
            wanted: view.need.minus(view.loose.counts()) & view.counted,
        }
    }

    /// How many of a line's open cells will be ship and how many water, if it has a count and open cells.
    #[inline(always)]
    fn split(&self, line: usize) -> Option<(f32, f32)> {
        let (wanted, available) = (
            self.wanted.lane(line) as u32,
            self.available.lane(line) as u32,
        );
        (0 < wanted && wanted < available).then(|| (wanted as f32, (available - wanted) as f32))
    }
}
