//! Small random networks, each with a plain statement of its constraints beside it.

use itertools::Itertools;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::csp::{Constraint, Gate, Network, Var};
use crate::solver::testing::TestRng;

type Test<V = i64> = Box<dyn Fn(&[V]) -> bool>;

pub(in crate::csp) struct RandomNetwork<V = i64> {
    pub network: Network<V>,
    /// Each takes the values of its scope.
    tests: Vec<(Vec<Var>, Test<V>)>,
}

/// A constraint that prunes as well as checks.
struct Ascending;

impl Constraint<i64> for Ascending {
    fn check(&self, values: &[&i64]) -> bool {
        values.is_sorted()
    }

    fn rules_out(&self, position: usize, value: &i64, domains: &[Vec<&i64>]) -> bool {
        position > 0 && domains[position - 1].iter().all(|&before| before > value)
    }

    fn explain(&self, position: usize, _: &i64, _: &[Vec<&i64>]) -> Vec<usize> {
        vec![position - 1]
    }
}

/// Each term is a coefficient and a position in the scope, which may come twice.
struct RandomSum {
    terms: Vec<(i64, usize)>,
    total: std::ops::RangeInclusive<i64>,
}

impl RandomSum {
    fn new(variables: usize, rng: &mut TestRng) -> Self {
        let term = |_| (rng.random_range(-3..=3), rng.random_range(0..variables));
        let terms = (0..variables + variables.min(1)).map(term).collect();
        let least = rng.random_range(-8..=4);
        Self {
            terms,
            total: least..=least + [0, 1, 4, 100].choose(rng).unwrap(),
        }
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.total
            .contains(&self.terms.iter().map(|&(by, at)| by * values[at]).sum())
    }
}

impl RandomNetwork {
    pub fn new(seed: u64) -> Self {
        let rng = &mut TestRng::seed_from_u64(!seed);
        Self::of_size(seed, rng.random_range(0..=6), rng.random_range(0..=5))
    }

    pub fn of_size(seed: u64, variables: usize, constraints: usize) -> Self {
        let rng = &mut TestRng::seed_from_u64(seed);
        let mut random = Self {
            network: Network::new(),
            tests: Vec::new(),
        };
        for _ in 0..variables {
            let size = if variables > 6 {
                5
            } else if rng.random_bool(0.02) {
                0
            } else {
                rng.random_range(1..=4)
            };
            random.network.add_variable("x", (-2..=3).sample(rng, size));
        }
        for _ in 0..constraints {
            let size = rng.random_range(if variables > 6 { 3 } else { 0 }..=4);
            let mut scope = random.network.variables().sample(rng, size);
            scope.shuffle(rng);
            let test = random.add_constraint(&scope, rng);
            random.tests.push((scope, test));
        }
        random
    }

    fn with_ranges(variables: usize, widest: i64, rng: &mut TestRng) -> Self {
        let mut network = Network::new();
        for _ in 0..variables {
            let first = rng.random_range(-3..=1);
            network
                .add_integer("x", first..=first + rng.random_range(2..=widest))
                .unwrap();
        }
        Self {
            network,
            tests: Vec::new(),
        }
    }

    /// Mostly with constraints that need only the variables' bounds.
    pub fn of_ranges(seed: u64, variables: usize, constraints: usize) -> Self {
        let rng = &mut TestRng::seed_from_u64(seed);
        let mut random = Self::with_ranges(variables, 6, rng);
        for _ in 0..constraints {
            let size = rng.random_range(1..=4);
            let mut scope = random.network.variables().sample(rng, size);
            scope.shuffle(rng);
            let kind = *[0, 2, 2, 2, 4, 7, 8, 8, 8].choose(rng).unwrap();
            let test = random.add_kind(kind, &scope, rng);
            random.tests.push((scope, test));
        }
        random
    }

    /// Tasks of which no two may overlap.
    pub fn of_tasks(seed: u64) -> Self {
        let rng = &mut TestRng::seed_from_u64(seed);
        let mut random = Self::with_ranges(rng.random_range(3..=4), 5, rng);
        let tasks = random
            .network
            .variables()
            .map(|var| (var, rng.random_range(1..=3)))
            .collect_vec();
        for [(a, a_lasts), (b, b_lasts)] in tasks.into_iter().array_combinations() {
            let orders = [
                ([(1, b), (-1, a)], a_lasts..),
                ([(1, a), (-1, b)], b_lasts..),
            ];
            random.network.add_either("no overlap", orders).unwrap();
            let test = move |starts: &[i64]| {
                starts[0] + a_lasts <= starts[1] || starts[1] + b_lasts <= starts[0]
            };
            random.tests.push((vec![a, b], Box::new(test)));
        }
        random
    }

    /// A graph to colour, now and then with a constraint that tells the colours apart.
    pub fn of_colours(seed: u64) -> Self {
        let rng = &mut TestRng::seed_from_u64(seed);
        let mut network = Network::new();
        let vertices = [(); 6].map(|()| network.add_variable("vertex", 0..3));
        let mut tests = Vec::<(_, Test)>::new();
        for pair in vertices.into_iter().array_combinations() {
            let allows: fn(&i64, &i64) -> bool = match rng.random_range(0..40) {
                0 => |a, b| a > b,
                1 => |a, b| a == b,
                2..20 => |a, b| a != b,
                _ => continue,
            };
            network.add_binary("edge", pair, allows).unwrap();
            tests.push((
                pair.to_vec(),
                Box::new(move |values| allows(&values[0], &values[1])),
            ));
        }
        Self { network, tests }
    }

    fn add_constraint(&mut self, scope: &[Var], rng: &mut TestRng) -> Test {
        self.add_kind(rng.random_range(0..10), scope, rng)
    }

    fn add_kind(&mut self, kind: u8, scope: &[Var], rng: &mut TestRng) -> Test {
        let network = &mut self.network;
        let vars = scope.iter().copied();
        match (kind, scope) {
            (6, _) => {
                let offsets = scope.iter().map(|_| rng.random_range(-2..=2)).collect_vec();
                network
                    .add_all_different_with_offsets("offsets", vars.zip(offsets.clone()))
                    .unwrap();
                Box::new(move |values| values.iter().zip(&offsets).map(|(a, b)| a + b).all_unique())
            }
            (7 | 8, _) => {
                let count = if kind == 7 {
                    1
                } else {
                    rng.random_range(0..=3)
                };
                let sums = (0..count)
                    .map(|_| RandomSum::new(scope.len(), rng))
                    .collect_vec();
                let mut stated = sums.iter().map(|it| {
                    (
                        it.terms.iter().map(|&(by, at)| (by, scope[at])),
                        it.total.clone(),
                    )
                });
                if kind == 7 {
                    let (terms, total) = stated.next().unwrap();
                    network.add_sum("sum with repeats", terms, total).unwrap();
                } else {
                    network.add_either("either", stated).unwrap();
                }
                Box::new(move |values| sums.iter().any(|it| it.holds(values)))
            }
            (9, _) => {
                let table: [[u8; 3]; 4] =
                    std::array::from_fn(|_| [(); 3].map(|()| rng.random_range(0..5)));
                let step = move |&state: &u8, value: &i64| {
                    Some(table[usize::from(state)][value.rem_euclid(3) as usize])
                        .filter(|&it| it < 4)
                };
                network
                    .add_automaton("automaton", vars, 0, step, |&state| state != 1)
                    .unwrap();
                Box::new(move |values| {
                    values
                        .iter()
                        .try_fold(0, |state, it| step(&state, it))
                        .is_some_and(|it| it != 1)
                })
            }
            (0..=3, &[a, b]) => {
                let shift = rng.random_range(0..3);
                let allows = move |a: i64, b: i64| (a - 2 * b + shift) % 3 != 0;
                network
                    .add_binary("binary", [a, b], move |&a, &b| allows(a, b))
                    .unwrap();
                Box::new(move |values| allows(values[0], values[1]))
            }
            (0, _) => {
                let rows = tuples(network, scope).into_iter();
                let rows = rows.filter(|_| rng.random_bool(0.6)).collect_vec();
                network.add_table("table", vars, rows.clone()).unwrap();
                Box::new(move |values| rows.iter().any(|row| row == values))
            }
            (1, _) => {
                network.add_all_different("all different", vars).unwrap();
                Box::new(|values| values.iter().all_unique())
            }
            (2 | 3, _) => {
                // Large coefficients take SAT's other encoding of a sum.
                let scale: i64 = *[1, 1, 1_000_003].choose(rng).unwrap();
                let coefficient = |_| scale * rng.random_range(-3..=3) + rng.random_range(0..2);
                let coefficients = scope.iter().map(coefficient).collect_vec();
                let least = scale * rng.random_range(-5..=3);
                let total = least..=least + scale * rng.random_range(0..=8);
                let terms = coefficients.iter().copied().zip(vars);
                network.add_sum("sum", terms, total.clone()).unwrap();
                Box::new(move |values| {
                    total.contains(&values.iter().zip(&coefficients).map(|(a, b)| a * b).sum())
                })
            }
            (4, _) => {
                let is_even = |values: &[&i64]| values.iter().copied().sum::<i64>() % 2 == 0;
                network.add_predicate("even", vars, is_even).unwrap();
                Box::new(|values| values.iter().sum::<i64>() % 2 == 0)
            }
            _ => {
                network
                    .add_constraint("ascending", vars, Ascending)
                    .unwrap();
                Box::new(|values| values.is_sorted())
            }
        }
    }
}

impl RandomNetwork<bool> {
    /// With the patterns that a cover takes apart, and near misses of them.
    pub fn of_booleans(seed: u64) -> Self {
        let rng = &mut TestRng::seed_from_u64(seed);
        let mut random = Self {
            network: Network::new(),
            tests: Vec::new(),
        };
        for _ in 0..rng.random_range(1..=8) {
            let domain = match rng.random_range(0..20) {
                0 => vec![rng.random()],
                1 => vec![true, false],
                _ => vec![false, true],
            };
            random.network.add_variable("x", domain);
        }
        for _ in 0..rng.random_range(0..=6) {
            let size = rng.random_range(1..=5);
            let mut scope = random.network.variables().sample(rng, size);
            scope.shuffle(rng);
            // Parts of an earlier scope are what may exclude each other.
            if let Some((earlier, _)) = random.tests.choose(rng).filter(|_| rng.random()) {
                scope.truncate(1);
                scope.extend(
                    earlier
                        .iter()
                        .filter(|&&it| it != scope[0] && rng.random_bool(0.8))
                        .collect_vec(),
                );
            }
            let test = random.add_gate(&scope, rng);
            random.tests.push((scope, test));
        }
        random
    }

    fn add_gate(&mut self, scope: &[Var], rng: &mut TestRng) -> Test<bool> {
        let network = &mut self.network;
        let vars = scope.iter().copied();
        let trues = |values: &[bool]| values.iter().filter(|&&it| it).count() as i64;
        match rng.random_range(0..8) {
            0 => {
                let signs = scope.iter().map(|_| rng.random()).collect_vec();
                network
                    .add_clause("clause", vars.zip(signs.clone()))
                    .unwrap();
                Box::new(move |values| values.iter().zip(&signs).any(|(a, b)| a == b))
            }
            1 | 2 => {
                network.add_any("any", scope[0], vars.skip(1)).unwrap();
                Box::new(|values| values[0] == values[1..].contains(&true))
            }
            3 => {
                let coefficients = scope.iter().map(|_| rng.random_range(-2..=2)).collect_vec();
                network
                    .add_sum("sum", coefficients.iter().copied().zip(vars), -1..=1)
                    .unwrap();
                Box::new(move |values| {
                    values
                        .iter()
                        .zip(&coefficients)
                        .map(|(&a, b)| i64::from(a) * b)
                        .sum::<i64>()
                        .abs()
                        <= 1
                })
            }
            4 if scope.len() > 1 => {
                network.add_gate("exclusion", Gate::Exclusion, vars);
                Box::new(|values| !(values[0] && values[1..].contains(&true)))
            }
            _ => {
                let total = [0..=1, 0..=1, 1..=1, 2..=2, 2..=2, 1..=3, -1..=0, 3..=9]
                    .choose(rng)
                    .unwrap()
                    .clone();
                network.add_count("count", vars, total.clone()).unwrap();
                Box::new(move |values| total.contains(&trues(values)))
            }
        }
    }
}

impl<V: Clone + Ord> RandomNetwork<V> {
    /// Every solution, in order.
    pub fn brute_force(&self) -> Vec<Vec<V>> {
        let mut all = tuples(&self.network, &self.network.variables().collect_vec());
        all.retain(|values| {
            self.tests.iter().all(|(scope, test)| {
                test(
                    &scope
                        .iter()
                        .map(|var| values[var.index()].clone())
                        .collect_vec(),
                )
            })
        });
        all.sort();
        all
    }
}

fn tuples<V: Clone>(network: &Network<V>, scope: &[Var]) -> Vec<Vec<V>> {
    let domains = scope.iter().map(|&var| network.domain(var).to_vec());
    domains.multi_cartesian_product().collect()
}
