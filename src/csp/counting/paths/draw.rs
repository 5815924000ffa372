//! Independent draws from some starts. A try picks a start and a hypothesis, and follows the
//! graph, each in proportion to weight.

use rand::{Rng, RngExt};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::clashes::Clashes;
use super::graph::{Bin, PathGraph, Start};
use super::tally::Tally;

/// For asking whether one member of a bin is clear.
const TICKS_PER_MEMBER: u64 = 2;
/// Importance sampling gives more for the work once fewer tries succeed than this, for each tick
/// that a pick takes.
const MIN_ACCEPTANCE_PER_TICK: f64 = 0.0004;
/// The pilot run that measures that rate gets this fraction of the work, up to a cap.
const PILOT_DIVISOR: u64 = 20;
const MAX_PILOT_PICKS: u64 = 60_000;
/// Most picks fall among this many first items, as nodes have few edges and heavy starts come
/// first. Those are all compared at once, where each step of a binary search would wait for the
/// last.
const MAX_SCANNED: usize = 16;

impl<const N: usize> PathGraph<N> {
    /// Hands `take` each bin of a random path from each root of `start`, until that fails.
    #[inline(always)]
    pub fn follow<R: Rng>(
        &self,
        start: &Start<N>,
        hypothesis: usize,
        rng: &mut R,
        mut take: impl FnMut(&Bin<N>, &mut R) -> Option<()>,
    ) -> Option<()> {
        for &root in start.roots.iter().rev() {
            let mut edges = self.edges_of(root);
            while !edges.is_empty() {
                let (edge, _) = edges[pick(edges, |(_, sum)| sum.0[hypothesis], rng)];
                take(&self.bins[edge.bin as usize], rng)?;
                edges = self.edges_of(edge.next);
            }
        }
        Some(())
    }
}

impl<const N: usize> Bin<N> {
    /// The index of a member, each in proportion to its weight.
    #[inline(always)]
    pub fn any_member(&self, hypothesis: usize, rng: &mut impl Rng) -> usize {
        match self.members.len() {
            1 => 0,
            _ if self.own.is_some() => pick(self.running_sums(), |sum| sum.0[hypothesis], rng),
            // Inlined, which `random_range` is not. The bias is below one in 2^50.
            members => ((u128::from(rng.next_u64()) * members as u128) >> 64) as usize,
        }
    }
}

/// The last root of a start is followed first, so it should be the one likeliest to clash.
pub(crate) struct Drawer<'a, const N: usize, const WORDS: usize> {
    graph: &'a PathGraph<N>,
    starts: &'a [Start<N>],
    /// The running sums of the weights, by start and then by hypothesis.
    running_sums: Vec<f64>,
    clashes: Clashes<WORDS>,
    /// Whether it is importance sampling.
    pub(in crate::csp::counting) picks_clear: bool,
    /// Of the try under way: the slots that it has taken, and its `w`.
    slots: Vec<usize>,
    importance: f64,
    spent: u64,
    /// Kept only for its allocation: clear members, each with the running sum of their weights.
    clear: Vec<(usize, f64)>,
}

impl<'a, const N: usize, const WORDS: usize> Drawer<'a, N, WORDS> {
    /// For one pick, and again for starting a try.
    const TICKS_PER_PICK: u64 = if N == 1 { 9 } else { 28 };

    /// `starts` has some weight. `work` is what will be spent on them.
    pub fn new(
        graph: &'a PathGraph<N>,
        starts: &'a [Start<N>],
        clashes: Clashes<WORDS>,
        work: u64,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Self {
        let weights = starts.iter().flat_map(|start| start.weight().0);
        let running_sums = weights.scan(0.0, |sum, weight| {
            *sum += weight;
            Some(*sum)
        });
        let mut drawer = Self {
            graph,
            starts,
            running_sums: running_sums.collect(),
            clashes,
            picks_clear: false,
            slots: Vec::new(),
            importance: 1.0,
            spent: 0,
            clear: Vec::new(),
        };
        // The pilot's draws are thrown away, so that the decision can't bias the result.
        let mut pilot = Tally::new(graph);
        let pilot_work = (work / PILOT_DIVISOR).min(MAX_PILOT_PICKS * Self::TICKS_PER_PICK);
        drawer.draw(pilot_work, &mut pilot, rng);
        let min_acceptance = MIN_ACCEPTANCE_PER_TICK * Self::TICKS_PER_PICK as f64;
        drawer.picks_clear = pilot.all.drawn < min_acceptance * pilot.tries;
        drawer
    }

    /// Makes tries until `work` is spent.
    pub fn draw(&mut self, work: u64, tally: &mut Tally<N>, rng: &mut Xoshiro256PlusPlus) {
        tally.drawable = self.running_sums[self.running_sums.len() - 1];
        self.spent = 0;
        while self.spent <= work {
            tally.tries += 1.0;
            let picked = pick(&self.running_sums, |&sum| sum, rng);
            let (start, hypothesis) = (&self.starts[picked / N], picked % N);
            if self.try_once(start, hypothesis, rng).is_none() {
                continue;
            }
            tally.all.add_draw(self.importance);
            tally.drawn_by_hypothesis.0[hypothesis] += self.importance;
            tally.max_importance = tally.max_importance.max(self.importance);
            if start.is_marked {
                tally.marked.add_draw(self.importance);
            }
            for &slot in &self.slots {
                tally.by_slot[slot].add_draw(self.importance);
            }
        }
    }

    #[inline(always)]
    fn try_once(
        &mut self,
        start: &Start<N>,
        hypothesis: usize,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Option<()> {
        self.clashes.clear();
        self.slots.clear();
        self.importance = 1.0;
        self.spent += Self::TICKS_PER_PICK;
        self.graph.follow(start, hypothesis, rng, |bin, rng| {
            self.spent += Self::TICKS_PER_PICK;
            let index = if self.picks_clear {
                self.clear_member(bin, hypothesis, rng)?
            } else {
                let index = bin.any_member(hypothesis, rng);
                let taken = self.clashes.taken(bin.stretch);
                let is_clear = self.clashes.is_clear(bin.members[index], &taken);
                is_clear.then_some(index)?
            };
            self.clashes.pick(bin.stretch, bin.members[index]);
            if let Some(first) = bin.slot {
                self.slots.push(first + index);
            }
            Some(())
        })
    }

    /// The index of a member that is clear, if there is one.
    fn clear_member(
        &mut self,
        bin: &Bin<N>,
        hypothesis: usize,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Option<usize> {
        self.spent += TICKS_PER_MEMBER * bin.members.len() as u64;
        let taken = self.clashes.taken(bin.stretch);
        let members = bin.members.iter().enumerate();
        let clear = members.filter(|&(_, &member)| self.clashes.is_clear(member, &taken));
        self.clear.clear();
        self.clear.extend(clear.map(|(index, _)| (index, 0.0)));
        if bin.own.is_none() {
            let choices = self.clear.len() as u32;
            self.importance *= f64::from(choices) / bin.members.len() as f64;
            return (choices > 0).then(|| self.clear[rng.random_range(0..choices) as usize].0);
        }
        let mut clear_weight = 0.0;
        for (index, sum) in &mut self.clear {
            clear_weight += bin.own_weight(bin.members[*index]).0[hypothesis];
            *sum = clear_weight;
        }
        self.importance *= clear_weight / bin.running_sums().last()?.0[hypothesis];
        (clear_weight > 0.0).then(|| self.clear[pick(&self.clear, |it| it.1, rng)].0)
    }
}

/// An index into `items`, each in proportion to its step in their running `sum`. There must be
/// some.
#[inline]
fn pick<T>(items: &[T], sum: impl Fn(&T) -> f64, rng: &mut impl Rng) -> usize {
    let last = items.len() - 1;
    if last == 0 {
        return 0;
    }
    let point = rng.random::<f64>() * sum(&items[last]);
    let is_passed = |item: &T| sum(item) <= point;
    let scanned = last.min(MAX_SCANNED);
    if !is_passed(&items[scanned]) {
        return items[..scanned].iter().filter(|it| is_passed(it)).count();
    }
    items[..last].partition_point(is_passed)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn a_pick_is_the_first_sum_past_the_point() {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        for length in 2..4 * MAX_SCANNED {
            // A third of the items after the first weigh nothing.
            let mut sums = vec![1.0];
            for index in 1..length {
                sums.push(sums[index - 1] + f64::from(rng.random_range(0..3)));
            }
            for _ in 0..200 {
                let point = rng.clone().random::<f64>() * sums[length - 1];
                let expected = sums.iter().position(|&sum| sum > point);
                assert_eq!(Some(pick(&sums, |&sum| sum, rng)), expected);
            }
        }
    }
}
