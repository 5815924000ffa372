//! Each kind of constraint at work in one search, with whatever it remembers meanwhile.

mod all_different;
mod binary;
mod custom;
mod either;
mod mdd;
mod propagator;
mod sum;

use all_different::AllDifferent;
use binary::Binary;
use custom::Custom;
use either::Either;
use mdd::Paths;
pub(super) use propagator::Propagator;
use sum::Sum;

use crate::csp::algorithm::Algorithm;
use crate::csp::network::Network;
use crate::csp::network::Relation;

/// The most memory that a search's binary relations may use to remember their verdicts.
const MAX_MEMO_BYTES: usize = 64 << 20;
/// AC-3 looks for a user's constraint's support among at most this many combinations.
const MAX_TUPLES_FOR_AC3: usize = 4096;

/// One for each constraint.
pub(super) fn propagators<V>(
    network: &Network<V>,
    algorithm: Algorithm,
) -> Vec<Box<dyn Propagator + '_>> {
    let max_tuples = match algorithm {
        Algorithm::Ac3 => MAX_TUPLES_FOR_AC3,
        _ => 1,
    };
    let mut memo_bytes = MAX_MEMO_BYTES;
    let propagator = |constraint| -> Box<dyn Propagator> {
        let scope = network.scope(constraint);
        match network.relation(constraint) {
            Relation::Binary(allows) => Box::new(Binary::new(
                network,
                scope,
                allows.as_ref(),
                &mut memo_bytes,
            )),
            Relation::Mdd(mdd) => Box::new(Paths::new(scope, mdd)),
            Relation::Either(sums) => Box::new(Either(
                sums.iter()
                    .map(|sum| Sum::new(network, scope, sum))
                    .collect(),
            )),
            Relation::AllDifferent(numbers) => {
                Box::new(AllDifferent::new(scope, numbers, algorithm))
            }
            Relation::Sum(sum) => Box::new(Sum::new(network, scope, sum)),
            Relation::Custom(constraint) => Box::new(Custom {
                network,
                scope,
                constraint: constraint.as_ref(),
                max_tuples,
            }),
        }
    };
    network.constraints().map(propagator).collect()
}
