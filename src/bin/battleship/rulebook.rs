//! A rule set in sentences, for someone who has never played it.

use crate::words::counted;
use battleship::game::{HitReport, Rules, SONAR_REACH, SinkingReport};
use battleship::model::Spacing;
use itertools::Itertools;

pub fn explain(rules: &Rules) -> Vec<String> {
    let mut lines =
        vec!["Take turns to fire. Hit every part of every enemy ship to win.".to_owned()];
    let mut add = |applies: bool, line: &str| lines.extend(applies.then(|| line.to_owned()));
    add(rules.hit_earns_shot(), "A hit earns another shot.");
    add(
        rules.spacing() == Spacing::Apart,
        "Ships never touch, even at a corner.",
    );
    add(
        rules.hit_reports() == HitReport::Type,
        "A hit tells you the type of the ship.",
    );
    add(
        true,
        match rules.sinking_reports() {
            SinkingReport::Nothing => "Nobody is told when a ship sinks, so count your hits.",
            SinkingReport::Cells => "When a ship sinks, you are shown its cells.",
            _ => "When a ship sinks, you are told its type.",
        },
    );
    add(
        rules.scans() > 0,
        &format!(
            "A scan takes a turn, and counts each type's cells within {SONAR_REACH} steps of its \
         centre. You have {}.",
            counted(rules.scans(), "scan")
        ),
    );
    add(
        rules.moves() > 0,
        &format!(
            "A move takes a turn, and puts a ship elsewhere with its damage. You have {}.",
            counted(rules.moves(), "move")
        ),
    );
    add(
        rules.moves() > 0,
        "Your opponent's move or scan is only called a special action. After one, your old marks \
         may be stale: a ship may have left a hit, or lie on a miss.",
    );
    let mut costs = rules
        .ships()
        .iter()
        .map(|it| format!("{} {}", it.name, it.shape.area()));
    add(
        rules.draft_budget().is_some(),
        &format!(
            "Each player picks a secret fleet of up to {} cells. A ship costs its size: {}.",
            rules.draft_budget().unwrap_or(0),
            costs.join(", ")
        ),
    );
    add(
        rules.has_barrels(),
        "Barrels lie hidden in the water. A shot on one also hits the 5x5 square around it.",
    );
    lines
}
