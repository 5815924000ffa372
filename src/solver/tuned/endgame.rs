//! The last few ships, once all their placements fit the bits of one word.
//!
//! Most nodes of a search are this deep, and here a node is a few operations on that word: far less
//! than propagation costs, and with little left for propagation to find.

use super::bitboard::{Bitboard, bits};
use super::finds::Finds;
use super::sea::{Berth, COLUMNS, ROWS, Sea};
use crate::board::Size;

/// The most ship cells that may be left.
const MOST_CELLS: usize = 10;
const MOST_PLACEMENTS: usize = 64;
/// Each cell may be in a row and a column of its own.
const MOST_LINES: usize = 2 * MOST_CELLS;

/// A set of placements.
type Set = u64;

#[derive(Clone, Copy)]
struct Spot {
    berth: Berth,
    /// The placements that don't touch this one.
    clear: Set,
    /// Its own line and the first that it crosses, by their numbers here.
    along: usize,
    across: usize,
}

/// Its tables are kept from one use to the next, so that none is cleared further than it is used.
#[derive(Clone)]
pub(super) struct Endgame {
    spots: [Spot; MOST_PLACEMENTS],
    /// For each line that still needs cells: how many, and which placements have a cell in it.
    needs: [u8; MOST_LINES],
    touching: [Set; MOST_LINES],
    /// Which of those lie along the line.
    lying: [Set; MOST_LINES],
    /// For each number of cells, the placements that are no longer than that.
    fitting: [Set; MOST_CELLS + 1],
    /// For each ship left, from the longest, the placements of its length.
    ships: Vec<Set>,
    /// For each cell known to hold a ship, the placements that cover it.
    covering: Vec<Set>,
    nodes: u64,
}

impl Endgame {
    pub fn new() -> Self {
        let berth = Berth {
            view: ROWS,
            line: 0,
            place: 0,
            length: 0,
        };
        Self {
            spots: [Spot {
                berth,
                clear: 0,
                along: 0,
                across: 0,
            }; MOST_PLACEMENTS],
            needs: [0; MOST_LINES],
            touching: [0; MOST_LINES],
            lying: [0; MOST_LINES],
            fitting: [0; MOST_CELLS + 1],
            ships: Vec::new(),
            covering: Vec::new(),
            nodes: 0,
        }
    }

    /// Whether a sea at a fixed point is small enough. Every line of its puzzle must have a count.
    #[inline(always)]
    pub fn suits<B: Bitboard>(sea: &Sea<B>) -> bool {
        let (mut cells, mut placements) = (0, 0);
        for (squadron, length) in sea.fleet.iter().zip(1..) {
            cells += squadron.left as usize * length;
        }
        if cells == 0 || cells > MOST_CELLS {
            return false;
        }
        for squadron in &sea.fleet {
            placements += squadron.starts[ROWS].len() + squadron.starts[COLUMNS].len();
        }
        placements as usize <= MOST_PLACEMENTS
    }

    /// Adds every way to finish `sea` to `finds`, or as many as it wants. Returns the nodes that it took.
    #[inline(always)]
    pub fn play<B: Bitboard>(&mut self, sea: &Sea<B>, placed: &[Berth], finds: &mut Finds) -> u64 {
        if let Some((all, lines)) = self.lay_out(sea) {
            self.search(all, lines, placed, finds);
        }
        std::mem::take(&mut self.nodes)
    }

    /// Fills the tables, and returns all the placements and the lines. `None` if too many lines need cells.
    #[inline(always)]
    fn lay_out<B: Bitboard>(&mut self, sea: &Sea<B>) -> Option<(Set, u32)> {
        let (mut numbers, mut lines) = ([[0u8; Size::MAX]; 2], 0);
        for (view, numbers) in sea.views.iter().zip(&mut numbers) {
            for line in bits((view.need & view.counted).lines_in_use()) {
                *self.needs.get_mut(lines)? = view.need.lane(line).min(u8::MAX.into()) as u8;
                numbers[line] = lines as u8;
                lines += 1;
            }
        }
        (self.touching, self.lying) = Default::default();
        self.ships.clear();
        let mut count = 0;
        for (index, squadron) in sea.fleet.iter().enumerate() {
            let (length, first) = (index + 1, count);
            for view in [ROWS, COLUMNS] {
                for line in bits(squadron.starts[view].lines_in_use()) {
                    for place in bits(squadron.starts[view].lane(line)) {
                        let (along, across) =
                            (numbers[view][line].into(), numbers[1 - view][place].into());
                        self.spots[count] = Spot {
                            berth: Berth {
                                view,
                                line,
                                place,
                                length,
                            },
                            clear: 0,
                            along,
                            across,
                        };
                        self.lying[along] |= 1 << count;
                        self.touching[across..across + length]
                            .iter_mut()
                            .for_each(|set| *set |= 1 << count);
                        count += 1;
                    }
                }
            }
            self.ships.extend(std::iter::repeat_n(
                below(count) & !below(first),
                squadron.left as usize,
            ));
            self.fitting[length.min(MOST_CELLS)] = below(count);
        }
        self.fitting[sea.fleet.len().min(MOST_CELLS)..].fill(below(count));
        self.ships.reverse();

        // For each line of the board, with a margin at both ends, the placements that have a cell in it.
        let mut in_line = [[0; Size::MAX + 2]; 2];
        for (view, (in_line, numbers)) in sea.views.iter().zip(in_line.iter_mut().zip(&numbers)) {
            for line in bits((view.need & view.counted).lines_in_use()) {
                let number = usize::from(numbers[line]);
                self.touching[number] |= self.lying[number];
                in_line[line + 1] = self.touching[number];
            }
        }
        for spot in &mut self.spots[..count] {
            let Berth {
                view,
                line,
                place,
                length,
            } = spot.berth;
            let near = |sets: &[Set]| sets.iter().fold(0, |all, set| all | set);
            spot.clear = !(near(&in_line[view][line..line + 3])
                & near(&in_line[1 - view][place..place + length + 2]));
        }
        self.covering.clear();
        let loose = sea.views[ROWS].loose;
        for row in bits(loose.lines_in_use()) {
            self.covering.extend(
                bits(loose.lane(row)).map(|col| in_line[ROWS][row + 1] & in_line[COLUMNS][col + 1]),
            );
        }
        Some((below(count), (1 << lines) - 1))
    }

    /// Places the ships from the longest. A ship of one cell goes in the first line that needs a cell.
    #[inline(always)]
    fn search(&mut self, all: Set, lines: u32, placed: &[Berth], finds: &mut Finds) {
        #[derive(Clone, Copy)]
        struct Frame {
            untried: Set,
            open: Set,
            taken: Set,
            needy: u32,
            needs: [u8; MOST_LINES],
        }
        let choices = |depth: usize, open: Set, needy: u32| {
            let of_length = open & self.ships[depth];
            let first_line = self.touching[(needy.trailing_zeros() as usize).min(MOST_LINES - 1)];
            if of_length & self.fitting[1] == 0 {
                of_length
            } else {
                of_length & first_line
            }
        };
        let mut frames = [Frame {
            untried: choices(0, all, lines),
            open: all,
            taken: 0,
            needy: lines,
            needs: self.needs,
        }; MOST_CELLS];
        let mut depth = 0;
        loop {
            let frame = &mut frames[depth];
            if frame.untried == 0 {
                let Some(shallower) = depth.checked_sub(1) else {
                    return;
                };
                depth = shallower;
                continue;
            }
            let index = frame.untried.trailing_zeros() as usize;
            frame.untried &= frame.untried - 1;
            // Later choices go without this one, so that equal ships are placed in one order.
            frame.open &= !(1 << index);
            let Spot {
                berth,
                clear,
                along,
                across,
            } = self.spots[index];
            let mut next = Frame {
                open: frame.open & clear,
                taken: frame.taken | 1 << index,
                ..*frame
            };
            let mut spend = |line: usize, cells: usize| {
                next.needs[line] -= cells as u8;
                let need = usize::from(next.needs[line]);
                let closed = if need == 0 { self.touching[line] } else { 0 };
                next.open &= !(closed | (self.lying[line] & !self.fitting[need.min(MOST_CELLS)]));
                next.needy &= !(u32::from(need == 0) << line);
            };
            spend(along, berth.length);
            (across..across + berth.length).for_each(|line| spend(line, 1));
            self.nodes += 1;
            if self
                .covering
                .iter()
                .any(|covering| covering & (next.open | next.taken) == 0)
            {
                continue;
            }
            if depth + 1 == self.ships.len() {
                if next.needy == 0 {
                    finds.add(
                        placed
                            .iter()
                            .copied()
                            .chain(bits(next.taken).map(|index| self.spots[index].berth)),
                    );
                    if finds.is_enough() {
                        return;
                    }
                }
                continue;
            }
            let mut reached = 0;
            for (line, touching) in self.touching.iter().enumerate() {
                reached |= u32::from(touching & next.open != 0) << line;
            }
            if next.needy & !reached == 0 {
                depth += 1;
                frames[depth] = Frame {
                    untried: choices(depth, next.open, next.needy),
                    ..next
                };
            }
        }
    }
}

/// The first `count` placements.
fn below(count: usize) -> Set {
    Set::MAX.unbounded_shr((MOST_PLACEMENTS - count) as u32)
}
