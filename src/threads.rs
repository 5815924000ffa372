//! A few pieces of work at once.

use std::panic::resume_unwind;

/// The results of `work` on each of `inputs`, in order. Each after the first has a thread of its
/// own, so one input needs no threads at all.
pub(crate) fn side_by_side<Input: Send, Output: Send>(
    mut inputs: impl Iterator<Item = Input>,
    work: impl Fn(Input) -> Output + Sync,
) -> std::vec::IntoIter<Output> {
    let first = inputs.next();
    std::thread::scope(|scope| {
        let others = Vec::from_iter(inputs.map(|input| scope.spawn(|| work(input))));
        let joined = others
            .into_iter()
            .map(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic)));
        Vec::from_iter(first.map(&work).into_iter().chain(joined)).into_iter()
    })
}
