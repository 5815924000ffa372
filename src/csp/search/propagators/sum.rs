//! A sum, pruned by its bounds.
//!
//! If the other variables can add from `least` to `most`, a value of weight `w` has support when
//! `least + w ..= most + w` meets the allowed totals. For `x + y = 5` with `y` in `1..=2`, that
//! leaves `x` just 3 and 4.

use std::ops::{Range, RangeInclusive};

use crate::bit_set::{BitSet, ones};
use crate::csp::meter::{Flow, Meter};
use crate::csp::network;
use crate::csp::network::Network;
use crate::csp::network::{Arc, Var};
use crate::csp::search::domains::Domains;
use crate::csp::search::propagators::propagator::Propagator;

pub(super) struct Sum<'a, V> {
    network: &'a Network<V>,
    scope: &'a [Var],
    sum: &'a network::Sum<V>,
    total: RangeInclusive<i128>,
    /// For each variable of the scope.
    terms: Vec<Term>,
    /// Those of all terms, one term after another.
    classes: Vec<WeightClass>,
    /// The total of the terms' bounds.
    bounds: Bounds,
    /// The domains' clock when the bounds were last brought up to date.
    clock: Option<u64>,
}

struct Term {
    var: Var,
    /// Its stretch of [`Sum::classes`], lightest first. Empty until first needed.
    classes: Range<usize>,
    bounds: Bounds,
    /// The version of the domain that `bounds` are for.
    version: Option<u64>,
}

/// The values of equal weight in one word of a domain.
struct WeightClass {
    weight: i64,
    word: usize,
    values: u64,
}

/// The least and the most that some variables can add.
#[derive(Clone, Copy, Default)]
struct Bounds {
    least: i128,
    most: i128,
}

impl<'a, V> Sum<'a, V> {
    pub fn new(network: &'a Network<V>, scope: &'a [Var], sum: &'a network::Sum<V>) -> Self {
        let term = |&var: &Var| Term {
            var,
            classes: 0..0,
            bounds: Bounds::default(),
            version: None,
        };
        Self {
            network,
            scope,
            sum,
            total: sum.total(scope),
            terms: scope.iter().map(term).collect(),
            classes: Vec::with_capacity(2 * scope.len()),
            bounds: Bounds::default(),
            clock: None,
        }
    }

    /// Sorts the values of the variable at `position` into classes, unless that is done.
    fn classify(&mut self, position: usize) {
        let term = &mut self.terms[position];
        if !term.classes.is_empty() {
            return;
        }
        let start = self.classes.len();
        let domain = self.network.domain(term.var);
        for (word, values) in domain.chunks(BitSet::WORD_BITS).enumerate() {
            let first_of_word = self.classes.len();
            for (bit, value) in values.iter().enumerate() {
                let weight = self.sum.weight(self.scope, position, value);
                let mut of_word = self.classes[first_of_word..].iter_mut();
                match of_word.find(|class| class.weight == weight) {
                    Some(class) => class.values |= 1 << bit,
                    None => self.classes.push(WeightClass {
                        weight,
                        word,
                        values: 1 << bit,
                    }),
                }
            }
        }
        self.classes[start..].sort_unstable_by_key(|class| class.weight);
        term.classes = start..self.classes.len();
    }

    fn update_bounds(&mut self, domains: &Domains, meter: &mut Meter) -> Flow {
        meter.tick(self.terms.len())?;
        for position in 0..self.terms.len() {
            let Term { var, version, .. } = self.terms[position];
            if version == Some(domains.version(var)) {
                continue;
            }
            if version.is_none() {
                meter.tick(self.network.domain(var).len())?;
                self.classify(position);
            }
            let term = &mut self.terms[position];
            meter.tick(term.classes.len())?;
            let now = bounds(&self.classes[term.classes.clone()], domains.values(var));
            self.bounds.least += now.least - term.bounds.least;
            self.bounds.most += now.most - term.bounds.most;
            term.bounds = now;
            term.version = Some(domains.version(var));
        }
        self.clock = Some(domains.clock());
        Ok(())
    }

    /// The weights that have support at `position`.
    #[inline]
    fn room(&mut self, position: usize, domains: &Domains, meter: &mut Meter) -> Flow<Bounds> {
        if self.clock != Some(domains.clock()) {
            self.update_bounds(domains, meter)?;
        }
        let own = self.terms[position].bounds;
        Ok(Bounds {
            least: self.total.start() - (self.bounds.most - own.most),
            most: self.total.end() - (self.bounds.least - own.least),
        })
    }

    fn weight_in(&self, assignment: &[usize], position: usize) -> i128 {
        let var = self.scope[position];
        let value = &self.network.domain(var)[assignment[var.0]];
        self.sum.weight(self.scope, position, value).into()
    }

    fn sum_of(&self, assignment: &[usize]) -> i128 {
        (0..self.scope.len())
            .map(|position| self.weight_in(assignment, position))
            .sum()
    }

    /// How far `sum` is from the nearest allowed total.
    fn distance(&self, sum: i128) -> u32 {
        let distance = (self.total.start() - sum).max(sum - self.total.end());
        distance.clamp(0, u32::MAX.into()) as u32
    }
}

/// The lightest and the heaviest weight in `domain`.
fn bounds(classes: &[WeightClass], domain: &BitSet) -> Bounds {
    let is_left = |class: &&WeightClass| domain.words()[class.word] & class.values != 0;
    let weight = |class: Option<&WeightClass>| class.map_or(0, |class| class.weight.into());
    Bounds {
        least: weight(classes.iter().find(is_left)),
        most: weight(classes.iter().rfind(is_left)),
    }
}

impl<V> Propagator for Sum<'_, V> {
    fn keep_supported(
        &mut self,
        arc: Arc,
        values: &mut BitSet,
        domains: &Domains,
        meter: &mut Meter,
    ) -> Flow {
        meter.count_checks(values.len())?;
        let room = self.room(arc.position, domains, meter)?;
        let classes = &self.classes[self.terms[arc.position].classes.clone()];
        meter.tick(classes.len())?;
        for class in classes {
            if !(room.least..=room.most).contains(&class.weight.into()) {
                values.words_mut()[class.word] &= !class.values;
            }
        }
        Ok(())
    }

    fn supports_all(&mut self, arc: Arc, domains: &Domains, meter: &mut Meter) -> Flow<bool> {
        let room = self.room(arc.position, domains, meter)?;
        let own = self.terms[arc.position].bounds;
        let all_fit = room.least <= own.least && own.most <= room.most;
        if all_fit {
            meter.count_checks(domains.size(arc.var))?;
        }
        Ok(all_fit)
    }

    fn conflicts(&mut self, assignment: &[usize]) -> u64 {
        self.distance(self.sum_of(assignment)).into()
    }

    fn add_conflicts(&mut self, arc: Arc, assignment: &mut [usize], by_value: &mut [i64]) {
        self.classify(arc.position);
        let rest = self.sum_of(assignment) - self.weight_in(assignment, arc.position);
        let conflicts =
            |class: &WeightClass| i64::from(self.distance(rest + i128::from(class.weight)));
        let classes = &self.classes[self.terms[arc.position].classes.clone()];
        // The lightest weight is usually 0, and that of most values, which then need no visit.
        let baseline = conflicts(&classes[0]);
        for class in classes {
            let extra = conflicts(class) - baseline;
            if extra != 0 {
                for bit in ones(class.values) {
                    by_value[class.word * BitSet::WORD_BITS + bit] += extra;
                }
            }
        }
    }
}
