//! Independent draws from some plans.
//!
//! A try picks a plan and a kind of opponent, and follows the graph, each in proportion to weight.
//! As in `csp::counting::importance`, it then takes any member of each bin and gives up at a clash (`w = 1` or 0), or
//! on a crowded board takes a clear member, with `w = Π (clear weight / all weight)`.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::graph::{Choice, Graph};
use super::plans::Plan;
use super::tally::{Clashes, Tally};

/// For placing one segment, and again for starting a try.
const TICKS_PER_SEGMENT: u64 = 28;
/// For asking whether one member of a bin is clear.
const TICKS_PER_MEMBER: u64 = 3;
/// Below this rate of successful tries, placing segments clear gives more for the work.
const MIN_ACCEPTANCE: f64 = 0.01;
/// The pilot run that measures that rate gets this fraction of the work, up to a cap.
const PILOT_DIVISOR: u64 = 20;
const MAX_PILOT_WORK: u64 = 2_000_000;
/// Most picks fall among this many first items, as nodes have few edges and heavy plans come first.
/// Those are all compared at once, where each step of a binary search would wait for the last.
const MAX_SCANNED: usize = 16;

pub(super) struct Drawer<'a, const N: usize, const WORDS: usize> {
    graph: &'a Graph<'a, N>,
    plans: &'a [Plan<N>],
    /// The running sums of the weights, by plan and then by kind of opponent.
    running_sums: Vec<f64>,
    clashes: Clashes<WORDS>,
    places_clear: bool,
    /// Of the try under way: the slots that it has taken, and its `w`.
    slots: Vec<usize>,
    weight: f64,
    spent: u64,
    /// Kept only for its allocation: clear members, each with the running sum of their weights.
    clear: Vec<(usize, f64)>,
}

/// What a successful try drew, beside its slots.
struct Draw {
    plan: usize,
    opponent: usize,
}

impl<'a, const N: usize, const WORDS: usize> Drawer<'a, N, WORDS> {
    /// `plans` has some weight. `work` is what will be spent on them.
    pub fn new(
        graph: &'a Graph<N>,
        plans: &'a [Plan<N>],
        clashes: Clashes<WORDS>,
        work: u64,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Self {
        let weights = plans.iter().flat_map(|plan| plan.weight.0);
        let running_sums = weights.scan(0.0, |sum, weight| {
            *sum += weight;
            Some(*sum)
        });
        let mut drawer = Self {
            graph,
            plans,
            running_sums: running_sums.collect(),
            clashes,
            places_clear: false,
            slots: Vec::new(),
            weight: 1.0,
            spent: 0,
            clear: Vec::new(),
        };
        // The pilot's draws are thrown away, so that the decision can't bias the result.
        let mut tries = 0.0;
        let mut successes = 0.0;
        while drawer.spent <= (work / PILOT_DIVISOR).min(MAX_PILOT_WORK) {
            tries += 1.0;
            successes += f64::from(drawer.try_once(rng).is_some());
        }
        drawer.places_clear = successes < MIN_ACCEPTANCE * tries;
        drawer
    }

    /// Makes tries until `work` is spent.
    pub fn draw(&mut self, work: u64, tally: &mut Tally<N>, rng: &mut Xoshiro256PlusPlus) {
        tally.drawable = self.running_sums[self.running_sums.len() - 1];
        self.spent = 0;
        while self.spent <= work {
            tally.tries += 1.0;
            let Some(Draw { plan, opponent }) = self.try_once(rng) else {
                continue;
            };
            tally.all.add_draw(self.weight);
            tally.drawn_by_kind.0[opponent] += self.weight;
            tally.max_weight = tally.max_weight.max(self.weight);
            if self.plans[plan].is_still() {
                tally.still.add_draw(self.weight);
            }
            for &slot in &self.slots {
                tally.by_slot[slot].add_draw(self.weight);
            }
        }
    }

    fn try_once(&mut self, rng: &mut Xoshiro256PlusPlus) -> Option<Draw> {
        let graph = self.graph;
        let picked = pick(&self.running_sums, |&sum| sum, rng);
        let plan = picked / N;
        let opponent = picked % N;
        self.clashes.clear();
        self.slots.clear();
        self.weight = 1.0;
        self.spent += TICKS_PER_SEGMENT;
        // The later types are the larger in most fleets, and they show a clash soonest.
        for &root in self.plans[plan].roots.iter().rev() {
            let mut edges = graph.edges_of(root);
            while !edges.is_empty() {
                let edge = &edges[pick(edges, |edge| edge.weight_so_far.0[opponent], rng)];
                let choice = &graph.choices[edge.choice as usize];
                self.spent += TICKS_PER_SEGMENT;
                let index = if self.places_clear {
                    self.clear_member(choice, opponent, rng)?
                } else {
                    self.any_member(choice, opponent, rng)?
                };
                self.clashes.place(choice.stretch, choice.members[index]);
                self.slots.extend(choice.slot.map(|slot| slot + index));
                edges = graph.edges_of(edge.next);
            }
        }
        Some(Draw { plan, opponent })
    }

    /// The index of a member, unless it clashes.
    #[inline]
    fn any_member(
        &self,
        choice: &Choice<N>,
        opponent: usize,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Option<usize> {
        let index = match choice.members.len() {
            1 => 0,
            _ if choice.is_arrival() => pick(choice.running_sums(), |sum| sum.0[opponent], rng),
            members => rng.random_range(0..members as u32) as usize,
        };
        let taken = self.clashes.taken(choice.stretch);
        self.clashes
            .is_clear(choice.members[index], &taken)
            .then_some(index)
    }

    /// The index of a member that is clear, if there is one.
    fn clear_member(
        &mut self,
        choice: &Choice<N>,
        opponent: usize,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Option<usize> {
        self.spent += TICKS_PER_MEMBER * choice.members.len() as u64;
        let taken = self.clashes.taken(choice.stretch);
        let mut all_weight = 0.0;
        let mut clear_weight = 0.0;
        self.clear.clear();
        for (index, &member) in choice.members.iter().enumerate() {
            let weight = choice.arrival(member).0[opponent];
            all_weight += weight;
            if weight > 0.0 && self.clashes.is_clear(member, &taken) {
                clear_weight += weight;
                self.clear.push((index, clear_weight));
            }
        }
        self.weight *= clear_weight / all_weight;
        (clear_weight > 0.0).then(|| self.clear[pick(&self.clear, |it| it.1, rng)].0)
    }
}

/// An index into `items`, each in proportion to its step in their running `sum`. There must be
/// some.
#[inline]
fn pick<T>(items: &[T], sum: impl Fn(&T) -> f64, rng: &mut Xoshiro256PlusPlus) -> usize {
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
