//! A heat map in words: the best action, and how the numbers were reached.

use itertools::Itertools;

use super::map::{HeatMap, may_have_moved, whole_percent};
use battleship::ai::{Advice, Belief};
use battleship::game::Action;

pub(super) fn caption(map: &HeatMap) -> String {
    let (advice, method) = (advice(map), method(map));
    let people = match map.expects_person {
        true => {
            "\nThe advice allows for how people place ships. The numbers are for random fleets."
        }
        false => "",
    };
    format!("Each number is the chance of a ship, in percent.\n{advice}{people}\n{method}")
}

pub(crate) fn advice(map: &HeatMap) -> String {
    let Some(Advice { action, reason, .. }) = map.best else {
        return "There is nothing left to fire at.".to_owned();
    };
    let why = match *action {
        Action::Fire(cell) => {
            let percent = whole_percent(map.acted_on.chances()[cell]);
            let article = if matches!(percent, 8 | 11 | 18 | 80..=89) {
                "an"
            } else {
                "a"
            };
            &format!("with {article} {percent}% chance of a hit")
        }
        Action::Volley(ref cells) => {
            let hits: f64 = cells.iter().map(|&it| map.acted_on.chances()[it]).sum();
            &format!("with {hits:.1} hits to expect")
        }
        Action::Sonar(_) => "which should tell more than any shot",
        _ => "to make your opponent hunt for that ship afresh",
    };
    let differs = !std::ptr::eq(map.belief, map.acted_on);
    let proviso = if differs { ", allowing for moves" } else { "" };
    let action = map.numbering.write(&format!("{action:#}"));
    let reason = reason.map(|it| format!("\nIt isn't the likeliest, but {it}."));
    format!(
        "Best action{proviso}: {action}, {why}.{}",
        reason.unwrap_or_default()
    )
}

/// How the numbers were reached.
pub(crate) fn method(map: &HeatMap) -> String {
    let may_have_moved = may_have_moved(map.view);
    let mut text = match map.belief.layouts() {
        Some(0) => "Exact: no layout agrees with the evidence if nothing moved.\n\
                    Leave out --exact to see where the ships may be now."
            .to_owned(),
        Some(_) if may_have_moved && map.belief.moved() > 0.0 => {
            "Exact for the AI's model of how ships move: every case was counted.".to_owned()
        }
        Some(layouts) if may_have_moved => {
            format!("Exact, given that nothing moved: {}.", counted(layouts))
        }
        Some(layouts) => format!("Exact: {}.", counted(layouts)),
        None => estimate(map.belief),
    };
    if may_have_moved {
        let percent = map.acted_on.moved() * 100.0;
        text += &format!("\nThe chance that a ship has moved is about {percent:.0}%.");
    }
    text
}

fn estimate(belief: &Belief) -> String {
    if !belief.is_uniform() {
        return "No random layout agreed with the evidence, so a search supplied some.\n\
                They are not uniform: take the numbers only as a guide."
            .to_owned();
    }
    // Rounded up, so that the margin claims no more than is known.
    let points = (belief.error() * 1000.0).ceil() / 10.0;
    let margin = format!("to within {points:.1} points at 95% confidence");
    let mut text = match belief.counted() {
        _ if belief.error() >= 1.0 => {
            "A rough guide: too much may have happened to weigh it all.".to_owned()
        }
        0.0 => format!("Estimated from random layouts, {margin}."),
        share => {
            // Rounded down, likewise.
            let percent = (share * 100.0).floor().min(99.0);
            format!("Estimated {margin}; {percent}% of the weight was counted.")
        }
    };
    if let Some(layouts @ 1..) = belief.unmoved_count().map(|count| count.layouts) {
        text += &format!("\nIf nothing moved: {}.", counted(layouts));
    }
    text
}

/// Such as "counted 1,234 layouts".
fn counted(layouts: u128) -> String {
    let digits = layouts.to_string().into_bytes();
    let groups = digits.rchunks(3).rev().map(String::from_utf8_lossy);
    let noun = if layouts == 1 { "layout" } else { "layouts" };
    format!("counted {} {noun}", groups.format(","))
}
