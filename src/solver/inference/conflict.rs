//! Shrinks a set of clues that can't all hold to one from which no clue can be dropped.

use crate::Budget;
use crate::threads::side_by_side;

/// `conflicts` must hold for all of `clues`, and for any superset of a set that it holds for.
/// Clues are dropped in ever smaller runs, so a small conflict among many takes few calls.
pub(crate) fn minimal_conflict<T: Clone>(
    mut clues: Vec<T>,
    mut conflicts: impl FnMut(&[T]) -> bool,
) -> Vec<T> {
    let mut run = clues.len();
    while run > 0 {
        drop_runs(&mut clues, run, 1, |rests| {
            conflicts(&rests[0]).then_some(0)
        });
        run /= 2;
    }
    clues
}

/// The same for slow questions. It asks two at once if there is a second core, which doesn't change
/// the outcome. Its runs shrink faster, which takes fewer calls where the conflict is large.
pub(crate) fn minimal_conflict_in_pairs<T: Clone + Sync>(
    mut clues: Vec<T>,
    conflicts: impl Fn(&[T]) -> bool + Sync,
) -> Vec<T> {
    let at_once = 1 + usize::from(Budget::default().second_core().has_second_core());
    let first_conflict =
        |rests: &[Vec<T>]| side_by_side(rests.iter(), |rest| conflicts(rest)).position(|it| it);
    let mut run = clues.len();
    while run > 1 {
        run = (run / 3).max(1);
        drop_runs(&mut clues, run, at_once, first_conflict);
    }
    clues
}

/// Drops each run of so many clues that isn't needed. `first_conflict` is given what is left without
/// each of the next runs, `at_once` of them at most.
fn drop_runs<T: Clone>(
    clues: &mut Vec<T>,
    run: usize,
    at_once: usize,
    mut first_conflict: impl FnMut(&[Vec<T>]) -> Option<usize>,
) {
    let mut start = 0;
    while start < clues.len() {
        let without =
            |from: usize| [&clues[..from], &clues[clues.len().min(from + run)..]].concat();
        let starts = (start..clues.len()).step_by(run).take(at_once);
        let mut rests = Vec::from_iter(starts.map(without));
        let dropped = first_conflict(&rests);
        start += run * dropped.unwrap_or(at_once);
        if let Some(dropped) = dropped {
            *clues = rests.swap_remove(dropped);
        }
    }
}

#[cfg(test)]
#[test]
fn keeps_only_what_the_conflict_needs() {
    use rand::seq::IteratorRandom;

    for seed in 0..50 {
        let mut needed = (0..100).sample(&mut crate::seeded_rng(seed, 0), 1 + seed as usize);
        needed.sort();
        let conflicts = |clues: &[u32]| needed.iter().all(|it| clues.contains(it));
        assert_eq!(minimal_conflict((0..100).collect(), conflicts), needed);
        assert_eq!(
            minimal_conflict_in_pairs((0..100).collect(), conflicts),
            needed
        );
    }
}
