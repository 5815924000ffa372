//! The events tell the whole story of a search.

use std::ops::ControlFlow;

use itertools::Itertools;
use proptest::prelude::*;

use super::SYSTEMATIC;
use super::random::RandomNetwork;
use crate::Budget;
use crate::csp::*;
use crate::solver::testing::seeded;

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn replaying_the_events_gives_the_domains_and_the_counters(seed: u64) {
        let network = RandomNetwork::new(seed).network;
        for algorithm in SYSTEMATIC {
            let domains = network.variables().map(|var| network.domain(var).to_vec());
            let mut trail = vec![domains.collect_vec()];
            let mut seen = Counters::default();
            let mut solutions = 0;
            let replay = |event: Event<i64>, state: &State<i64>| {
                match event {
                    Event::Assign { var, value } => {
                        seen.nodes += 1;
                        trail.push(trail.last().unwrap().clone());
                        trail.last_mut().unwrap()[var.index()] = vec![*value];
                    }
                    Event::Prune { arc, values } => {
                        seen.prunings += values.len() as u64;
                        let domain = &mut trail.last_mut().unwrap()[arc.var.index()];
                        domain.retain(|value| !values.contains(&value));
                    }
                    Event::WipeOut { var, .. } => assert_eq!(state.domain(var).count(), 0),
                    Event::Backtrack { .. } => {
                        seen.backtracks += 1;
                        trail.pop();
                    }
                    Event::Solution => solutions += 1,
                    _ => {}
                }
                for var in network.variables() {
                    assert!(state.domain(var).eq(&trail.last().unwrap()[var.index()]));
                }
                ControlFlow::Continue(())
            };
            let report = Solver::new(algorithm).observer(replay).count(&network).unwrap();
            seen.checks = report.counters.checks;
            prop_assert_eq!((seen, solutions), (report.counters, report.solutions));
        }
    }
}

#[test]
fn min_conflicts_tells_of_its_starts_and_moves() {
    let mut network = Network::new();
    let three = [(); 3].map(|()| network.add_variable("x", [0, 1]));
    network.add_all_different("impossible", three).unwrap();
    let mut story = String::new();
    Solver::new(Algorithm::MinConflicts)
        .restart_after(1)
        .budget(Budget::default().work(5))
        .observer(|event, _| {
            story.push(match event {
                Event::Start { conflicts: 1.. } => 's',
                Event::Move { conflicts: 1.., .. } => 'm',
                Event::Restart => 'r',
                _ => '?',
            });
            ControlFlow::Continue(())
        })
        .first(&network)
        .unwrap();
    assert_eq!(story, "smmmrsmm");
}
