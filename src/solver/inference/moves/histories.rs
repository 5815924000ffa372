//! Draws a plan for each group and ships from its urn, and weights the draw by how likely its moves were.

use std::ops::Range;

use itertools::Itertools;
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;
use rustc_hash::FxHashMap;

use super::plans::{Group, Plan};
use super::{Seas, epoch_bits, is_sunk};
use crate::solver::inference::Estimate;
use crate::solver::inference::bits::Bits;
use crate::solver::inference::cover::spacing_tokens;
use crate::solver::inference::draws::Totals;

const WORK_PER_SHIP: u64 = 25;

/// One ship for a stretch of epochs, in a draw.
struct Drawn {
    berth: usize,
    epochs: Range<usize>,
    /// The same for all stays of one moved ship.
    identity: Option<(usize, usize)>,
}

pub(super) struct Histories<'a> {
    seas: &'a Seas<'a>,
    groups: &'a [Group],
    /// By group, and then by the timing of the groups before it: the weight of all ways to go on.
    onward: Vec<Vec<f64>>,
}

impl<'a> Histories<'a> {
    pub fn new(seas: &'a Seas, groups: &'a [Group]) -> Self {
        let timings = 0..1u32 << seas.epochs.len();
        let is_possible =
            |timing: u32| timing & 1 == 0 && timing.count_ones() as usize <= seas.odds.most_moves;
        let mut onward = vec![
            timings
                .clone()
                .map(|timing| {
                    if timing > 0 && is_possible(timing) {
                        (seas.odds.timing)(timing)
                    } else {
                        0.0
                    }
                })
                .collect_vec(),
        ];
        for group in groups.iter().rev() {
            let total = |before: u32| {
                group
                    .plans
                    .iter()
                    .map(|plan| plan.weight_after(before, &onward[0]))
                    .sum()
            };
            let weights = timings
                .clone()
                .map(|before| {
                    if is_possible(before) {
                        total(before)
                    } else {
                        0.0
                    }
                })
                .collect();
            onward.insert(0, weights);
        }
        Self {
            seas,
            groups,
            onward,
        }
    }

    /// The weight of all histories, if ships could overlap.
    pub fn weight(&self) -> f64 {
        self.onward[0][0]
    }

    pub fn estimate<const WORDS: usize>(
        &self,
        work: u64,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Estimate {
        let (seas, end) = (self.seas, self.seas.epochs.len());
        let masks = seas
            .berths
            .all
            .iter()
            .map(|berth| Bits::<WORDS>::of(&spacing_tokens(&seas.epochs[0], &berth.cells)))
            .collect_vec();
        let (mut totals, mut weights) =
            (Totals::default(), FxHashMap::<(usize, u64), f64>::default());
        let (mut spent, mut drawn, mut crowding) = (0, Vec::new(), FxHashMap::default());
        while spent <= work {
            totals.tries += 1.0;
            let is_whole = self.draw(&masks, &mut drawn, rng);
            spent += WORK_PER_SHIP * (drawn.len() as u64 + 2) * if is_whole { 3 } else { 1 };
            if !is_whole
                || self
                    .fleet_before(&drawn, end)
                    .all(|(stay, damage)| is_sunk(&seas.berths.all[stay.berth], damage))
            {
                continue;
            }
            let mut weight = 1.0;
            for arrival in drawn.iter().filter(|stay| stay.epochs.start > 0) {
                // The share of destinations that other ships block hardly varies, so one draw measures it.
                let key = (
                    seas.berths.all[arrival.berth].ship.kind,
                    arrival.epochs.start,
                );
                weight *= self.choice_of_ship(&drawn, arrival)
                    * *crowding
                        .entry(key)
                        .or_insert_with(|| self.crowding(&masks, &drawn, arrival));
            }
            totals.add(weight);
            self.fleet_before(&drawn, end).for_each(|(stay, damage)| {
                *weights.entry((stay.berth, damage)).or_default() += weight
            });
        }
        let weights = weights
            .into_iter()
            .sorted_by_key(|&(key, _)| key)
            .map(|((berth, damage), weight)| (seas.berths.all[berth].ship, damage, weight));
        totals.estimate(self.weight(), weights)
    }

    /// Fills `drawn`, and says whether no two ships clash while both exist.
    fn draw<const WORDS: usize>(
        &self,
        masks: &[Bits<WORDS>],
        drawn: &mut Vec<Drawn>,
        rng: &mut Xoshiro256PlusPlus,
    ) -> bool {
        drawn.clear();
        let mut timing = 0;
        self.groups.iter().enumerate().all(|(index, group)| {
            let mut point = rng.random::<f64>() * self.onward[index][timing as usize];
            let is_reached = |plan: &&Plan| {
                point -= plan.weight_after(timing, &self.onward[index + 1]);
                point < 0.0
            };
            let Some(plan) = group.plans.iter().find(is_reached) else {
                return false;
            };
            timing |= plan.timing;
            plan.urn.draw(rng, |take, rng| {
                let stay = &plan.stays[take.lot];
                let members = &group.lots[stay.lot].bins[take.bin].members;
                let berth = members[rng.random_range(0..members.len() as u32) as usize] as usize;
                let clashes = |other: &Drawn| {
                    epoch_bits(&other.epochs) & epoch_bits(&stay.epochs) != 0
                        && masks[other.berth].meets(&masks[berth])
                };
                let is_clear = !drawn.iter().any(clashes);
                drawn.push(Drawn {
                    berth,
                    epochs: stay.epochs.clone(),
                    identity: stay.mover.map(|mover| (index, mover)),
                });
                is_clear
            })
        })
    }

    /// Each ship as it was just before `epoch`, with all the damage that it had taken by then.
    fn fleet_before<'d>(
        &'d self,
        drawn: &'d [Drawn],
        epoch: usize,
    ) -> impl Iterator<Item = (&'d Drawn, u64)> {
        let damage = move |stay: &Drawn| {
            self.seas.damage(
                &self.seas.berths.all[stay.berth],
                &(stay.epochs.start..stay.epochs.end.min(epoch)),
            )
        };
        drawn
            .iter()
            .filter(move |stay| stay.epochs.contains(&(epoch - 1)))
            .map(move |stay| {
                let earlier = drawn
                    .iter()
                    .take_while(|_| stay.identity.is_some())
                    .filter(|it| it.identity == stay.identity && it.epochs.end < epoch);
                (
                    stay,
                    earlier
                        .map(damage)
                        .fold(damage(stay), |all, some| all | some),
                )
            })
    }

    /// The chance that this ship was the one moved, over the plan's guess that all are alike.
    fn choice_of_ship(&self, drawn: &[Drawn], arrival: &Drawn) -> f64 {
        let (mut ships, mut all, mut own) = (0.0, 0.0, 0.0);
        for (stay, damage) in self.fleet_before(drawn, arrival.epochs.start) {
            let weight = match damage {
                0 => 1.0,
                _ if is_sunk(&self.seas.berths.all[stay.berth], damage) => 0.0,
                _ => self.seas.odds.damaged,
            };
            (ships, all) = (ships + 1.0, all + weight);
            own = if stay.identity == arrival.identity {
                weight
            } else {
                own
            };
        }
        if own > 0.0 { ships * own / all } else { 0.0 }
    }

    /// The appeal of all destinations over that of the ones which no other ship blocks.
    fn crowding<const WORDS: usize>(
        &self,
        masks: &[Bits<WORDS>],
        drawn: &[Drawn],
        arrival: &Drawn,
    ) -> f64 {
        let (seas, epoch) = (self.seas, arrival.epochs.start);
        let mut taken = Bits::EMPTY;
        drawn
            .iter()
            .filter(|stay| stay.epochs.contains(&epoch) && stay.identity != arrival.identity)
            .for_each(|stay| taken.add(&masks[stay.berth]));
        let berths = seas.berths.of_kind[seas.berths.all[arrival.berth].ship.kind].clone();
        seas.total_appeal(berths.clone(), epoch)
            / seas.total_appeal(berths.filter(|&berth| !masks[berth].meets(&taken)), epoch)
    }
}
