//! The tuned search for solitaire puzzles: depth-first, with propagation on bitboards.
//!
//! | File | What it holds |
//! |---|---|
//! | `solitaire` | The problems that this search takes |
//! | `axis` | Rows and columns as lines, so that each rule is written once |
//! | `bitboard`, `portable`, `avx2`, `simd128` | A board on which one operation acts on every line |
//! | `state`, `propagation` | What is known at a node, and the rules that extend it |
//! | `branching` | What to decide when the rules stall |
//! | `endgame` | A cheaper search for the last few ships |
//! | `worker`, `restarts` | The depth-first search, and when it starts afresh |
//! | `portfolio`, `solution_buffer` | Several workers on one hard puzzle |
//!
//! # Inlining
//!
//! The crate is compiled for processors without AVX2, so code gets those instructions only by
//! being inlined into [`Bitboard::with_instructions`]. Every function that computes with bitboards
//! is therefore `#[inline(always)]`. One that isn't stays correct, but pays a call for each
//! operation, and so may a closure.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod axis;
mod bitboard;
mod branching;
mod endgame;
mod portable;
mod portfolio;
mod propagation;
mod restarts;
#[cfg(target_feature = "simd128")]
mod simd128;
mod solitaire;
mod solution_buffer;
mod state;
#[cfg(test)]
mod tests;
mod worker;

use bitboard::Bitboard;
#[cfg(not(target_feature = "simd128"))]
use portable::Board16;
use portable::{Board32, Board64};
use portfolio::Started;
pub(super) use portfolio::{Rounds, TunedSettings};
#[cfg(target_feature = "simd128")]
use simd128::Vectors as Board16;
pub(super) use solitaire::Solitaire;

use super::run::Run;

/// Has its head start on the narrowest bitboard that holds the puzzle.
pub(super) fn start<'a>(
    puzzle: &'a Solitaire,
    settings: TunedSettings,
    run: &mut Run,
) -> Started<'a> {
    if !puzzle.totals_agree() || !puzzle.has_room_for_its_fleet() {
        return Ok(None);
    }
    let size = puzzle.problem.size();
    let side = size.height().max(size.width());
    if side <= Board16::SIDE {
        #[cfg(target_arch = "x86_64")]
        if let Some(result) = avx2::start(puzzle, settings, run) {
            return result;
        }
        portfolio::start::<Board16>(puzzle, settings, run)
    } else if side <= Board32::SIDE {
        portfolio::start::<Board32>(puzzle, settings, run)
    } else {
        portfolio::start::<Board64>(puzzle, settings, run)
    }
}
