//! The fleet of a link, which may draw all of it, some or none.

use crate::board::Size;
use crate::puzzle::givens::total;
use crate::puzzle::{Caveat, Puzzle};
use crate::text::{Line, ParseError, counted};

/// Settles the fleet of `puzzle`, which has the ships that its link draws.
///
/// Those may be only a key, or a part of the fleet. They are the fleet if the counts add up to
/// them. Next come the `given` fleet, drawn ships that the counts allow, and a usual fleet.
pub(crate) fn settle_fleet(
    puzzle: &mut Puzzle,
    given: Option<Vec<u32>>,
    link: &Line,
) -> Result<(), ParseError> {
    let drawn = puzzle.givens.fleet_cells();
    let axes = [puzzle.rows(), puzzle.columns()];
    let least = total(axes[0]).max(total(axes[1]));
    let totals = axes.map(|counts| (!counts.contains(&None)).then(|| total(counts)));
    let total = totals[0].or(totals[1]);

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
        let cells = counted(drawn as usize, "cell");
        let ships = format!("the ships drawn in this link have {cells}");
        let message = match total {
            _ if drawn == 0 => {
                "this link has no fleet, and its counts don't add up to a usual one".to_owned()
            }
            Some(total) => format!("{ships}, but its counts add up to {total}"),
            None => format!("{ships}, but its counts add up to at least {least}"),
        };
        let help = "give the number of ships of each length from 1, as in `--fleet 4,3,2,1`";
        let error = link.error(link.content(), message);
        return Err(error.with_help(help).for_want_of_a_fleet());
    };
    puzzle.caveats.push(Caveat::UsualFleet(usual.clone()));
    puzzle.givens.fleet = usual;
    Ok(())
}

/// One of the longest ship, two of the next and so on, if that has so many `cells`.
fn usual_fleet(cells: u64) -> Option<Vec<u32>> {
    let longest = (1..=Size::MAX as u64).find(|n| n * (n + 1) * (n + 2) / 6 == cells)?;
    Some((1..=longest as u32).rev().collect())
}
