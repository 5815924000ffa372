//! Makes a [`Cover`] of a network.
//!
//! | In the network | In the cover |
//! |---|---|
//! | An exact count of Booleans that are in no group yet | A group, with an option for each to be true |
//! | At most one of those | An item |
//! | A Boolean that is true when any is, of some that exclude each other | No option: it is their sum |
//! | Any other variable | A group with an option for each value, which all use one primary item |
//! | All-different; a binary relation | An item for each value, and those that it rules out |
//! | A table or an automaton | For each layer of its diagram, a group with an option for each edge |
//! | A closure, or either-or | The table of what it allows |
//! | Any other sum | A count. If it has several totals, a group of options makes up the difference. |
//!
//! The options that help to state a constraint follow from the others, so solutions and covers
//! correspond one to one. Options are numbered in the order of the table, and then of the network.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;

use super::{Cover, Dictionary, Item, OptionId, Share};
use crate::Budget;
use crate::bit_set::BitSet;
use crate::csp::error::CountError;
use crate::csp::lists::Lists;
use crate::csp::network::{ConstraintId, Gate, Mdd, Network, Relation, Sum, Var};
use crate::order::InOrder;

/// Larger networks are refused as too wide.
const MAX_TUPLES: usize = 1_000_000;
const MAX_ENTRIES: usize = 20_000_000;
const MAX_TOTAL: i128 = 100_000;

/// How a variable's values are written in options.
#[derive(Clone)]
enum Role {
    Undecided,
    /// An option for each, from this one.
    Values(OptionId),
    /// The value `yes` has an option, and the other has none.
    Member {
        id: OptionId,
        yes: usize,
    },
    /// It has the value `yes` when one of some options is chosen.
    Defined {
        ids: Vec<OptionId>,
        yes: usize,
    },
    /// The same, and it must have that value.
    Required {
        ids: Vec<OptionId>,
        yes: usize,
    },
}

struct Group {
    ids: Range<OptionId>,
    wanted: usize,
}

/// A constant, and what each of some options adds if it is chosen.
#[derive(Default)]
struct Linear {
    constant: i128,
    terms: Vec<(OptionId, i128)>,
}

struct Builder<'a, V> {
    network: &'a Network<V>,
    budget: &'a Budget,
    roles: Vec<Role>,
    dictionary: Dictionary,
    groups: Vec<Group>,
    /// By item.
    users: Lists<OptionId>,
    /// By item: where a sweep meets it, unless the network says, and the constraint that it is.
    anchors: Vec<(usize, Option<ConstraintId>)>,
    primary: Vec<Item>,
    shares: Vec<(OptionId, Share)>,
    totals: Vec<i32>,
    ruled_out: Vec<OptionId>,
    is_refuted: bool,
}

/// The anchor of an item that no step of a sweep should start at.
const LAST: usize = usize::MAX;

impl Cover {
    /// `None` if propagation shows that there is no solution. It takes none of the budget's work.
    pub fn new<V>(network: &Network<V>, budget: &Budget) -> Result<Option<Self>, CountError> {
        let values = network.variables().map(|var| network.domain_size(var));
        if values.fold(0, usize::saturating_add) > MAX_ENTRIES / 4 {
            return Err(CountError::TooWide);
        }
        let mut builder = Builder {
            network,
            budget,
            roles: vec![Role::Undecided; network.variables().len()],
            dictionary: Dictionary::default(),
            groups: Vec::new(),
            users: Lists::new(),
            anchors: Vec::new(),
            primary: Vec::new(),
            shares: Vec::new(),
            totals: Vec::new(),
            ruled_out: Vec::new(),
            is_refuted: false,
        };
        let is_wanted = |it: &ConstraintId| !network.advice.only_as_clauses.contains(&it.0);
        let mut left = network.constraints().filter(is_wanted).collect_vec();
        builder.take_groups(&mut left);
        left.retain(|&it| !builder.take_item(it));
        builder.take_definitions(&mut left);
        builder.add_other_variables()?;
        for constraint in left {
            builder.check_size()?;
            builder.add(constraint)?;
        }
        Ok(builder.finish())
    }
}

impl<V> Builder<'_, V> {
    fn check_size(&self) -> Result<(), CountError> {
        let entries = self.dictionary.option_count() + self.users.total() + self.shares.len();
        if entries > MAX_ENTRIES {
            return Err(CountError::TooWide);
        }
        Ok(self.budget.check()?)
    }

    /// If `constraint` is a gate on variables of two values each, also the index of each one's
    /// `true`.
    fn gate(&self, constraint: ConstraintId) -> Option<(Gate, impl Fn(Var) -> usize + use<'_, V>)> {
        let network = self.network;
        let &Relation::Sum(Sum::Gate(gate, is_true)) = network.relation(constraint) else {
            return None;
        };
        let is_open = network
            .scope(constraint)
            .iter()
            .all(|&var| network.domain(var).len() == 2);
        is_open.then_some((gate, move |var| {
            usize::from(is_true(&network.domain(var)[1]))
        }))
    }

    /// The options of `scope`, if all are members of groups.
    fn members(&self, scope: &[Var]) -> Option<Vec<OptionId>> {
        let id = |var: &Var| match self.roles[var.0] {
            Role::Member { id, .. } => Some(id),
            _ => None,
        };
        scope.iter().map(id).collect()
    }

    fn take_groups(&mut self, left: &mut Vec<ConstraintId>) {
        let network = self.network;
        let mut is_taken = vec![false; self.roles.len()];
        for &constraint in left.iter() {
            if let Relation::Sum(Sum::Gate(Gate::Any, _)) = network.relation(constraint) {
                is_taken[network.scope(constraint)[0].0] = true;
            }
        }
        left.retain(|&constraint| {
            let scope = network.scope(constraint);
            let Some((Gate::Count { least, most }, yes)) = self.gate(constraint) else {
                return true;
            };
            if least != most || scope.iter().any(|var| is_taken[var.0]) {
                return true;
            }
            let values = scope.iter().map(|&var| (var, yes(var))).collect_vec();
            drop(yes);
            let ids = self.add_group(values.iter().copied().map(Some), least as usize);
            for ((var, yes), id) in values.into_iter().zip(ids) {
                is_taken[var.0] = true;
                self.roles[var.0] = Role::Member { id, yes };
            }
            false
        });
    }

    fn take_item(&mut self, constraint: ConstraintId) -> bool {
        let scope = self.network.scope(constraint);
        let Relation::Sum(Sum::Gate(
            Gate::Count {
                least: least @ 0..=1,
                most: 1,
            },
            _,
        )) = *self.network.relation(constraint)
        else {
            return false;
        };
        let Some(ids) = self.members(scope) else {
            return false;
        };
        let anchor = scope.iter().min().map_or(0, |var| var.0);
        self.add_item(ids, least == 1, (anchor, Some(constraint)));
        true
    }

    fn take_definitions(&mut self, left: &mut Vec<ConstraintId>) {
        let network = self.network;
        let items = self.users.transposed(self.dictionary.option_count());
        let common_item = |ids: &[OptionId], is_wanted: &dyn Fn(Item) -> bool| {
            let first = ids.first().map_or(&[][..], |&id| items.get(id as usize));
            let is_common = |item: &Item| {
                ids.iter()
                    .rev()
                    .all(|&id| items.get(id as usize).contains(item))
            };
            first
                .iter()
                .copied()
                .find(|it| is_wanted(*it) && is_common(it))
        };
        left.retain(|&constraint| {
            let Some((Gate::Any, yes)) = self.gate(constraint) else {
                return true;
            };
            let (result, options) = (
                network.scope(constraint)[0],
                &network.scope(constraint)[1..],
            );
            let yes = { yes }(result);
            let is_exclusive =
                |ids: &Vec<_>| ids.len() < 2 || common_item(ids, &|_| true).is_some();
            match (
                &self.roles[result.0],
                self.members(options).filter(is_exclusive),
            ) {
                (Role::Undecided, Some(ids)) => self.roles[result.0] = Role::Defined { ids, yes },
                _ => return true,
            }
            false
        });
        for &constraint in left.iter() {
            if let &[var] = network.scope(constraint)
                && let Role::Defined { ids, yes } = self.roles[var.0].clone()
                && !network.holds(constraint, &[1 - yes])
            {
                let is_same = |item: Item| self.users.get(item as usize).len() == ids.len();
                match common_item(&ids, &is_same) {
                    Some(item) => self.primary.push(item),
                    None => self.add_item(ids.clone(), true, (LAST, None)),
                }
                self.roles[var.0] = Role::Required { ids, yes };
            }
        }
        // As a primary item, a group of one is no part of a sweep's state once it is passed. An
        // order that the network advises may not pass it until the end.
        for group in 0..self.groups.len() {
            let ids = self.groups[group].ids.clone();
            if self.groups[group].wanted == 1 && network.advice.sweep_orders.is_empty() {
                let anchor = ids
                    .clone()
                    .filter_map(|id| self.dictionary.value_of(id))
                    .min();
                self.add_item(ids.collect(), true, (anchor.map_or(0, |it| it.0.0), None));
            }
        }
    }

    fn add_other_variables(&mut self) -> Result<(), CountError> {
        for var in self.network.variables() {
            if matches!(self.roles[var.0], Role::Undecided) {
                self.check_size()?;
                let values = (0..self.network.domain(var).len()).map(|value| Some((var, value)));
                self.roles[var.0] = Role::Values(self.add_variable(values, var.0).start);
            }
        }
        Ok(())
    }

    fn add(&mut self, constraint: ConstraintId) -> Result<(), CountError> {
        let network = self.network;
        let scope = network.scope(constraint);
        let values = |var: Var| 0..network.domain(var).len();
        let anchor = scope.iter().max().map_or(0, |var| var.0);
        match network.relation(constraint) {
            Relation::Sum(sum) => {
                let mut linear = Linear::default();
                for (position, &var) in scope.iter().enumerate() {
                    for (index, value) in network.domain(var).iter().enumerate() {
                        self.add_value(&mut linear, var, index, sum.weight(scope, position, value));
                    }
                }
                let is_local = scope
                    .iter()
                    .all(|var| matches!(self.roles[var.0], Role::Values(_) | Role::Member { .. }));
                self.require(linear, sum.total(scope), is_local, anchor)
            }
            Relation::AllDifferent(numbers) => {
                let takers = scope.iter().zip(numbers).flat_map(|(&var, numbers)| {
                    numbers
                        .iter()
                        .copied()
                        .zip(values(var).map(move |value| (var, value)))
                });
                let takers = takers.in_order().collect_vec();
                takers
                    .chunk_by(|a, b| a.0 == b.0)
                    .try_for_each(|alike| self.at_most_one(alike.iter().map(|it| it.1), [], anchor))
            }
            Relation::Binary(_) => {
                _ = network
                    .tuples(constraint, MAX_TUPLES)
                    .ok_or(CountError::TooWide)?;
                values(scope[0]).try_for_each(|first| {
                    let forbidden = values(scope[1])
                        .filter(|&second| !network.holds(constraint, &[first, second]));
                    let clashing = forbidden.map(|second| (scope[1], second));
                    self.at_most_one(clashing.chain([(scope[0], first)]), [], anchor)
                })
            }
            Relation::Mdd(mdd) => self.add_mdd(scope, mdd),
            Relation::Custom(_) | Relation::Either(_) => {
                let tuples = network
                    .tuples(constraint, MAX_TUPLES)
                    .ok_or(CountError::TooWide)?;
                let rows = tuples.filter(|row| network.holds(constraint, row));
                let rows = rows.collect_vec();
                self.add_mdd(
                    scope,
                    &Mdd::of_rows(rows.iter().map(Vec::as_slice).collect(), scope.len()),
                )
            }
        }
    }

    /// An edge clashes with each value but its own, and with each edge that it doesn't lead on from.
    fn add_mdd(&mut self, scope: &[Var], mdd: &Mdd) -> Result<(), CountError> {
        self.is_refuted |= !mdd.has_a_path;
        // The edges of the layer before, each with the node that it leads to.
        let mut arrivals = Vec::new();
        for (layer, &var) in mdd.layers.iter().zip(scope) {
            let ids = self.add_variable((0..layer.total()).map(|_| None), var.0);
            let edges = ids.clone().zip(layer.iter().flatten()).collect_vec();
            for value in 0..self.network.domain(var).len() {
                let others = edges.iter().filter(|it| it.1.value != value);
                self.at_most_one([(var, value)], others.map(|it| it.0), var.0)?;
            }
            for node in 0..layer.len() {
                let elsewhere = arrivals
                    .iter()
                    .filter(|&&(_, to)| to != node)
                    .map(|&(id, _)| id);
                let own = ids
                    .clone()
                    .skip(layer.start(node))
                    .take(layer.get(node).len());
                self.at_most_one([], own.chain(elsewhere), var.0)?;
            }
            arrivals = edges.iter().map(|&(id, edge)| (id, edge.to)).collect();
        }
        Ok(())
    }

    fn at_most_one(
        &mut self,
        values: impl IntoIterator<Item = (Var, usize)>,
        options: impl IntoIterator<Item = OptionId>,
        anchor: usize,
    ) -> Result<(), CountError> {
        self.check_size()?;
        let mut linear = Linear::default();
        linear.terms.extend(options.into_iter().map(|id| (id, 1)));
        for (var, value) in values {
            self.add_value(&mut linear, var, value, 1);
        }
        self.require(linear, 0..=1, true, anchor)
    }

    /// Adds `weight` to `linear` for the case that `var` takes `value`.
    fn add_value(&self, linear: &mut Linear, var: Var, value: usize, weight: i64) {
        let weight = i128::from(weight);
        let (ids, yes) = match &self.roles[var.0] {
            _ if weight == 0 => return,
            Role::Undecided => return,
            Role::Values(first) => return linear.terms.push((first + value as OptionId, weight)),
            Role::Required { yes, .. } => {
                return linear.constant += weight * i128::from(value == *yes);
            }
            Role::Member { id, yes } => (std::slice::from_ref(id), *yes),
            Role::Defined { ids, yes } => (&ids[..], *yes),
        };
        if value == yes {
            linear.terms.extend(ids.iter().map(|&id| (id, weight)));
        } else {
            linear.constant += weight;
            linear.terms.extend(ids.iter().map(|&id| (id, -weight)));
        }
    }

    /// An item serves only if the options are `is_local`: it would widen a sweep for as long as it
    /// lasts.
    fn require(
        &mut self,
        linear: Linear,
        total: RangeInclusive<i128>,
        is_local: bool,
        anchor: usize,
    ) -> Result<(), CountError> {
        let (
            Linear {
                constant,
                mut terms,
            },
            reach,
        ) = self.without_negative_terms(linear);
        let least = (total.start() - constant).max(0);
        let most = (total.end() - constant).min(reach);
        self.is_refuted |= least > most;
        if least > most || least == 0 && most == reach {
            return Ok(());
        }
        self.ruled_out.extend(
            terms
                .extract_if(.., |term| term.1 > most)
                .map(|term| term.0),
        );
        if most == 1 && (is_local || least == 0) {
            self.add_item(
                terms.iter().map(|term| term.0).collect(),
                least == 1,
                (LAST, None),
            );
        } else if most > MAX_TOTAL {
            return Err(CountError::TooWide);
        } else if most > 0 {
            if least < most {
                let slack = self.add_variable((least..=most).map(|_| None), anchor);
                terms.extend(slack.zip(0..).skip(1));
            }
            let count = self.totals.len() as u32;
            self.totals.push(most as i32);
            let share = |(id, amount): (OptionId, i128)| {
                (
                    id,
                    Share {
                        count,
                        amount: amount as i32,
                    },
                )
            };
            self.shares.extend(terms.into_iter().map(share));
        }
        Ok(())
    }

    /// The same sum with each option once, and the most that its terms can add. A group has a fixed
    /// number of options chosen, so what all its terms share can go into the constant.
    fn without_negative_terms(&self, mut linear: Linear) -> (Linear, i128) {
        linear.terms.sort_unstable_by_key(|term| term.0);
        let merged = linear
            .terms
            .chunk_by(|a, b| a.0 == b.0)
            .map(|alike| (alike[0].0, alike.iter().map(|it| it.1).sum::<i128>()));
        let merged = merged.collect_vec();
        let mut rest = &merged[..];
        let mut reach = 0;
        linear.terms.clear();
        while let Some(&(first, _)) = rest.first() {
            let Group { ids, wanted } =
                &self.groups[self.groups.partition_point(|it| it.ids.end <= first)];
            let (of_group, later) = rest.split_at(rest.partition_point(|term| term.0 < ids.end));
            let unlisted = (of_group.len() < ids.len()).then_some(0);
            let amounts = of_group.iter().map(|term| term.1).chain(unlisted);
            let (lowest, highest) = amounts.minmax().into_option().unwrap_or_default();
            linear.constant += lowest * *wanted as i128;
            reach += (highest - lowest) * *wanted as i128;
            if lowest == 0 {
                linear.terms.extend(of_group);
            } else {
                let amount = |id| {
                    of_group
                        .binary_search_by_key(&id, |term| term.0)
                        .map_or(0, |at| of_group[at].1)
                };
                linear
                    .terms
                    .extend(ids.clone().map(|id| (id, amount(id) - lowest)));
            }
            rest = later;
        }
        linear.terms.retain(|term| term.1 > 0);
        (linear, reach)
    }

    fn add_group(
        &mut self,
        values: impl Iterator<Item = Option<(Var, usize)>>,
        wanted: usize,
    ) -> Range<OptionId> {
        let ids = self.dictionary.add_options(values);
        self.is_refuted |= wanted > ids.len();
        self.groups.push(Group {
            ids: ids.clone(),
            wanted,
        });
        ids
    }

    /// A group of which one option is chosen.
    fn add_variable(
        &mut self,
        values: impl Iterator<Item = Option<(Var, usize)>>,
        anchor: usize,
    ) -> Range<OptionId> {
        let ids = self.add_group(values, 1);
        self.add_item(ids.clone().collect(), true, (anchor, None));
        ids
    }

    fn add_item(
        &mut self,
        users: Vec<OptionId>,
        is_primary: bool,
        anchor: (usize, Option<ConstraintId>),
    ) {
        self.primary
            .extend(is_primary.then_some(self.users.len() as Item));
        self.users.push(users);
        self.anchors.push(anchor);
    }

    fn finish(mut self) -> Option<Cover> {
        if self.is_refuted {
            return None;
        }
        let options = self.dictionary.option_count();
        let mut items = self.users.transposed(options);
        let bare = items.iter().positions(<[_]>::is_empty).collect_vec();
        if !bare.is_empty() {
            for id in bare.into_iter().map(|id| id as OptionId) {
                let anchor = self.dictionary.value_of(id).map_or(LAST, |(var, _)| var.0);
                self.add_item(vec![id], false, (anchor, None));
            }
            items = self.users.transposed(options);
        }
        for (var, role) in self.network.variables().zip(&self.roles) {
            if let Role::Defined { ids, yes } | Role::Required { ids, yes } = role {
                self.dictionary.define(var, *yes, ids);
            }
            self.dictionary.defaults.push(match role {
                Role::Undecided | Role::Values(_) => None,
                Role::Member { yes, .. }
                | Role::Defined { yes, .. }
                | Role::Required { yes, .. } => Some(1 - yes),
            });
        }
        let mut alive = BitSet::from_members(options, 0..options);
        self.ruled_out
            .iter()
            .for_each(|&id| alive.remove(id as usize));
        let groups = self.groups.iter().zip(0..);
        let cover = Cover {
            ids: (0..options as OptionId).collect(),
            groups: groups
                .flat_map(|(group, index)| group.ids.clone().map(move |_| index))
                .collect(),
            items,
            shares: Lists::grouping(options, &self.shares),
            wanted: self.groups.iter().map(|group| group.wanted).collect(),
            item_count: self.users.len(),
            orders: self.orders(),
            totals: self.totals,
            primary: self.primary.into_iter().unique().collect(),
            pinned: Vec::new(),
            dictionary: self.dictionary,
        };
        cover.reduced(alive)
    }

    /// The network's own orders, or else that of its variables.
    fn orders(&self) -> Vec<Vec<u32>> {
        let ranks = |order: &Vec<ConstraintId>| {
            let mut places = vec![LAST; self.network.constraints().len()];
            order
                .iter()
                .enumerate()
                .for_each(|(place, it)| places[it.0] = place);
            let key = |(item, &(anchor, constraint)): (usize, &(_, Option<ConstraintId>))| {
                (constraint.map_or(LAST, |it| places[it.0]), anchor, item)
            };
            let keys = self.anchors.iter().enumerate().map(key);
            let mut ranks = vec![0; self.anchors.len()];
            // The standard sort, as this one is hot enough to be worth its own copy.
            for ((.., item), rank) in keys.sorted_unstable().zip(0..) {
                ranks[item] = rank;
            }
            ranks
        };
        let advised = &self.network.advice.sweep_orders;
        advised
            .iter()
            .chain(advised.is_empty().then_some(&Vec::new()))
            .map(ranks)
            .collect()
    }
}
