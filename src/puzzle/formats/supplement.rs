//! What the user adds to a link: a fleet that it lacks, and leave to ignore its extra rules.

use super::format::Format;
use crate::board::Size;
use crate::puzzle::{Caveat, Puzzle};
use crate::text::{Line, ParseError, counted};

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
        for caveat in &puzzle.caveats {
            if let Caveat::ExtraRules(found) = caveat
                && !self.ignores_extra_rules
            {
                let message = format!("this puzzle has extra rules that we don't apply: {found}");
                let help =
                    "on the command line, --ignore-extra-rules reads it by the usual rules alone";
                return Err(line.error(line.content(), message).with_help(help));
            }
        }
        if format == Format::Penpa {
            settle_fleet(puzzle, self.fleet.clone()).map_err(|message| {
                let help =
                    "give the number of ships of each length from 1, as in `--fleet 4,3,2,1`";
                let error = line.error(line.content(), message);
                error.with_help(help).for_want_of_a_fleet()
            })?;
        }
        Ok(())
    }
}

/// Settles the fleet of `puzzle`, which has the ships that its link draws.
///
/// Those may be only a key, or a part of the fleet. They are the fleet if the counts add up to
/// them. Next come the `given` fleet, drawn ships that the counts allow, and a usual fleet.
fn settle_fleet(puzzle: &mut Puzzle, given: Option<Vec<u32>>) -> Result<(), String> {
    let drawn = puzzle.givens.fleet_cells();
    let axes = [puzzle.rows(), puzzle.columns()];
    let sum = |counts: &[Option<u32>]| {
        counts
            .iter()
            .flatten()
            .copied()
            .map(u128::from)
            .sum::<u128>()
    };
    let totals = axes.map(|counts| (!counts.contains(&None)).then(|| sum(counts)));
    let total = totals[0].or(totals[1]);
    let least = sum(axes[0]).max(sum(axes[1]));

    if drawn > 0 && totals.contains(&Some(drawn)) {
        return Ok(());
    }
    if let Some(fleet) = given {
        puzzle.givens.fleet = fleet;
        puzzle.givens.bent.ships.clear();
        return Ok(());
    }
    if drawn > 0 && total.is_none() && drawn >= least {
        return Ok(());
    }
    let has_drawn_shapes = |usual: &Vec<u32>| {
        puzzle.fleet().len() <= usual.len() && puzzle.givens.bent.ships.is_empty()
    };
    let Some(usual) = total.and_then(usual_fleet).filter(has_drawn_shapes) else {
        let ships = format!(
            "the ships drawn in this link have {}",
            counted(drawn as usize, "cell")
        );
        return Err(match total {
            _ if drawn == 0 => {
                "this link has no fleet, and its counts don't add up to a usual one".to_owned()
            }
            Some(total) => format!("{ships}, but its counts add up to {total}"),
            None => format!("{ships}, but its counts add up to at least {least}"),
        });
    };
    puzzle.caveats.push(Caveat::UsualFleet(usual.clone()));
    puzzle.givens.fleet = usual;
    Ok(())
}

/// One of the longest ship, two of the next and so on, if that has so many `cells`.
fn usual_fleet(cells: u128) -> Option<Vec<u32>> {
    let longest = (1..=Size::MAX as u128).find(|n| n * (n + 1) * (n + 2) / 6 == cells)?;
    Some((1..=longest as u32).rev().collect())
}
