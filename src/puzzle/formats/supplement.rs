//! What the user adds to a link: a fleet that it lacks, and leave to ignore its extra rules.

use super::format::Format;
use crate::board::Size;
use crate::puzzle::{Caveat, Puzzle};
use crate::text::{Line, ParseError};

#[derive(Default)]
pub(super) struct Supplement {
    pub fleet: Option<Vec<u32>>,
    pub ignores_extra_rules: bool,
}

impl Supplement {
    /// Completes or refuses `puzzle`, which was read from `line`.
    pub fn apply(
        &self,
        puzzle: &mut Puzzle,
        format: Format,
        line: &Line,
    ) -> Result<(), ParseError> {
        if puzzle.caveats.contains(&Caveat::ExtraRules) && !self.ignores_extra_rules {
            let error = line.error(line.content(), "this puzzle has rules that we don't apply");
            return Err(error.with_help("--ignore-extra-rules solves it by the usual rules alone"));
        }
        if format == Format::Penpa {
            supply_fleet(puzzle, self.fleet.clone(), line)?;
        }
        Ok(())
    }
}

/// Gives `puzzle`, which was read from `line`, the `given` fleet or else a usual one.
fn supply_fleet(
    puzzle: &mut Puzzle,
    given: Option<Vec<u32>>,
    line: &Line,
) -> Result<(), ParseError> {
    let fleet = match given {
        Some(fleet) => fleet,
        None => {
            let fleet = usual_fleet(puzzle).ok_or_else(|| {
                let message = "this link has no fleet, and its counts don't add up to a usual one";
                line.error(line.content(), message)
                    .with_help(
                        "give the number of ships of each length from 1, as in `--fleet 4,3,2,1`",
                    )
                    .for_want_of_a_fleet()
            })?;
            puzzle.caveats.push(Caveat::UsualFleet(fleet.clone()));
            fleet
        }
    };
    puzzle.givens.fleet = fleet;
    Ok(())
}

/// One of the longest ship, two of the next and so on, if that has as many cells as the rows or
/// the columns count.
fn usual_fleet(puzzle: &Puzzle) -> Option<Vec<u32>> {
    let total = |counts: &[Option<u32>]| {
        counts
            .iter()
            .map(|&it| it.map(u64::from))
            .sum::<Option<u64>>()
    };
    let cells = total(puzzle.rows()).or(total(puzzle.columns()))?;
    let longest = (1..=Size::MAX as u64).find(|n| n * (n + 1) * (n + 2) / 6 == cells)?;
    Some((1..=longest as u32).rev().collect())
}
