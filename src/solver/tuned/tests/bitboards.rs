//! Every operation of a bitboard, against its meaning worked out cell by cell.

use itertools::{Itertools, iproduct};
use rand::{RngExt, SeedableRng};

use crate::board::ones;
use crate::solver::testing::TestRng;
use crate::solver::tuned::axis::LineCell;
use crate::solver::tuned::bitboard::Bitboard;
use crate::solver::tuned::portable::{Board16, Board32, Board64};

pub(in crate::solver::tuned) fn assert_matches_plain_loops<B: Bitboard>() {
    let rng = &mut TestRng::seed_from_u64(1);
    for _ in 0..20 {
        let a: B = random_board(rng);
        let b: B = random_board(rng);
        assert_moves_cells(a, b);
        assert_lists_cells(a);

        let has_more = a.counts().minus(b.counts()).exceeds(B::empty());
        for line in 0..B::SIDE {
            let expected = a.lane(line).count_ones() > b.lane(line).count_ones();
            assert_eq!(has_more.lane(line) != 0, expected);
        }
    }
}

/// About half of its lines are empty.
fn random_board<B: Bitboard>(rng: &mut TestRng) -> B {
    B::from_lanes(|_| if rng.random() { rng.random() } else { 0 })
}

/// False off the board.
fn has<B: Bitboard>(board: B, line: isize, offset: isize) -> bool {
    let on_board = 0..B::SIDE as isize;
    on_board.contains(&line)
        && on_board.contains(&offset)
        && board.lane(line as usize) >> offset & 1 == 1
}

fn assert_moves_cells<B: Bitboard>(a: B, b: B) {
    let side = B::SIDE as isize;
    let transposed = a.transposed();
    let neighbours = a.neighbours();
    let differing = a & !b | b & !a;
    for (line, offset) in iproduct!(0..side, 0..side) {
        let here = |board| has(board, line, offset);
        assert_eq!(here(a.forward()), has(a, line, offset - 1));
        assert_eq!(here(a.backward()), has(a, line, offset + 1));
        assert_eq!(
            here(neighbours),
            has(a, line - 1, offset) || has(a, line + 1, offset)
        );
        assert_eq!(here(transposed), has(a, offset, line));
        assert_eq!(here(differing), here(a) != here(b));
    }
}

fn assert_lists_cells<B: Bitboard>(board: B) {
    let cells = iproduct!(0..B::SIDE, 0..B::SIDE)
        .filter(|&(line, offset)| has(board, line as isize, offset as isize))
        .map(|(line, offset)| LineCell { line, offset })
        .collect_vec();
    let lines = cells.iter().map(|cell| cell.line).dedup();
    assert_eq!(board.first(), cells.first().copied());
    assert!(ones(board.lines_in_use()).eq(lines));
    assert_eq!(board.len() as usize, cells.len());
    assert_eq!(board.is_empty(), cells.is_empty());
}

#[test]
fn each_width_does_what_a_bitboard_should() {
    assert_matches_plain_loops::<Board16>();
    assert_matches_plain_loops::<Board32>();
    assert_matches_plain_loops::<Board64>();
}
