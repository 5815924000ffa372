//! Shrinks a set of clues that can't all hold to one from which no clue can be dropped.

/// `conflicts` must hold for all of `clues`, and for any superset of a set that it holds for.
/// Clues are dropped in ever smaller runs, so a small conflict among many takes few calls.
pub(crate) fn minimal_conflict<T: Clone>(
    mut clues: Vec<T>,
    mut conflicts: impl FnMut(&[T]) -> bool,
) -> Vec<T> {
    let mut run = clues.len();
    while run > 0 {
        let mut start = 0;
        while start < clues.len() {
            let end = clues.len().min(start + run);
            let rest = [&clues[..start], &clues[end..]].concat();
            if conflicts(&rest) {
                clues = rest;
            } else {
                start += run;
            }
        }
        run /= 2;
    }
    clues
}

#[cfg(test)]
#[test]
fn keeps_only_what_the_conflict_needs() {
    let conflicts = |clues: &[u32]| [3, 40, 41].iter().all(|needed| clues.contains(needed));
    assert_eq!(minimal_conflict((0..100).collect(), conflicts), [3, 40, 41]);
}
