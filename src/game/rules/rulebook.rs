//! A rule set in sentences, for someone who has never played it.

use crate::game::{HitReport, Rules, SONAR_REACH, ShipClass, SinkingReport};
use crate::model::Spacing;
use crate::text::counted;
use itertools::Itertools;

impl Rules {
    /// The rules in sentences, for someone who has never played by them.
    pub fn explanation(&self) -> Vec<String> {
        let mut lines = Vec::new();
        let mut say = |line: &str| lines.push(line.to_owned());
        say("Take turns to fire. Hit every part of every enemy ship to win.");
        if self.is_salvo() {
            say(
                "Name one shot for each of your ships afloat. Only then do you hear what each did.",
            );
        }
        if self.hit_earns_shot() {
            say("A hit earns another shot.");
        }
        if self.spacing() == Spacing::Apart {
            say("Ships never touch, even at a corner.");
        }
        if self.hit_reports() == HitReport::Type {
            say("A hit tells you the type of the ship.");
        }
        say(match self.sinking_reports() {
            SinkingReport::Nothing => "Nobody is told when a ship sinks, so count your hits.",
            SinkingReport::Cells => "When a ship sinks, you are shown its cells.",
            _ => "When a ship sinks, you are told its type.",
        });
        if self.scans() > 0 {
            say(&format!(
                "A scan takes a turn, and counts each type's cells within {SONAR_REACH} steps of its \
             centre. You have {}.",
                counted(self.scans(), "scan")
            ));
        }
        if self.moves() > 0 {
            say(&format!(
                "A move takes a turn, and puts a ship elsewhere with its damage. You have {}.",
                counted(self.moves(), "move")
            ));
            say(
                "Your opponent's move or scan is only called a special action. After one, your old \
             marks may be stale: a ship may have left a hit, or lie on a miss.",
            );
        }
        if let Some(budget) = self.draft_budget() {
            let cost = |class: &ShipClass| format!("{} {}", class.name, class.shape.area());
            say(&format!(
                "Each player picks a secret fleet of up to {budget} cells. A ship costs its size: {}.",
                self.ships().iter().map(cost).format(", ")
            ));
        }
        if self.has_barrels() {
            say(
                "Barrels lie hidden in the water. A shot on one also hits the 5x5 square around it.",
            );
        }
        lines
    }
}
