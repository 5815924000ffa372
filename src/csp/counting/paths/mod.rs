//! Counting and drawing on a graph of the solutions that there would be if options couldn't clash.
//!
//! Each edge picks one option from a *bin* of alike ones. An *outcome* is a path with an option for
//! each edge, and the solutions are the outcomes without a clash. Let all outcomes weigh `N`.
//!
//! Where they are few, `count` follows each. Otherwise a *try* follows a random path, and goes in
//! either of two ways (`draw`):
//!
//! - **Rejection sampling** takes any member of each bin, and gives up at a clash. A solution has
//!   the importance `w = 1`.
//! - **Sequential importance sampling**, for where nearly all such tries fail, takes a member that
//!   is clear of the picks so far. That makes a solution `1/w` times likelier, so it gets the
//!   importance `w = Π (clear members / all members)` over its picks.
//!
//! Either way a failed try has `w = 0`, `N × mean(w)` estimates the solutions' weight, and an
//! option's chance is its draws' part of `Σw`.
//!
//! Options may have weights, under several *hypotheses* at once. An option may also hold its items
//! for only a [`Stretch`] of time, and then clashes only with those that are there meanwhile.
//!
//! # Example
//!
//! Of the items `A B C D`, a long option takes two in a row and a short one takes one. `B` is
//! primary.
//!
//! ```text
//! long        short        outcomes   solutions   w, if placed clear
//! AB or BC    A, C or D    6          4           2/3
//! CD          B            1          1           1
//! ```
//!
//! `N` is 7. By rejection 5 tries in 7 succeed. By importance sampling all do, and the mean `w` is
//! `6/7 × 2/3 + 1/7 × 1 = 5/7`. Both make it 5 solutions.

mod clashes;
mod count;
mod draw;
mod graph;
mod tally;
mod weights;

pub(crate) use clashes::{Clashes, MAX_ITEM_WORDS, Stretch};
pub(crate) use count::count_paths;
pub(crate) use draw::Drawer;
pub(crate) use graph::{Bin, Edge, OptionWeights, PathGraph, Start};
pub(crate) use tally::{Sums, Tally};
pub(crate) use weights::Weights;
