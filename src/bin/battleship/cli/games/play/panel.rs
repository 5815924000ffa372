//! What a terminal's screen shows beside the oceans.

use itertools::Itertools;

use super::guidance;
use crate::cli::games::ocean;
use crate::cli::games::talk::{Dialogue, Scene};
use crate::words::counted;
use battleship::game::{
    Coordinate, Game, HitReport, Observation, Seat, ShipClass, SinkingReport, View, tally,
    write_observation,
};

const SHOTS_SHOWN: usize = 3;

pub(super) fn battle(view: &View, seat: Seat, dialogue: &Dialogue) -> Scene {
    let pictures = [ocean::own_with_misses(view), ocean::other(view, seat)];
    let mut panel = vec![fleets(view), scans(view), shots(view), stale_marks(view)];
    panel.retain(|paragraph| !paragraph.is_empty());
    Scene {
        picture: ocean::compact(&pictures, dialogue.numbering, dialogue.look),
        panel,
    }
}

/// The same once the game is over, with the other fleet in view.
pub(super) fn ending(game: &Game, seat: Seat, dialogue: &Dialogue) -> Scene {
    let [own, other] = [seat, seat.other()].map(|it| ocean::own_with_misses(game.view(it)));
    let pictures = [own, other.titled(&ocean::title(seat.other()))];
    Scene {
        picture: ocean::compact(&pictures, dialogue.numbering, dialogue.look),
        ..battle(game.view(seat), seat, dialogue)
    }
}

/// The player's own ocean, with how to write a placement of a ship of `class`.
pub(super) fn placing(view: &View, class: &ShipClass, dialogue: &Dialogue) -> Scene {
    let own = ocean::own_with_misses(view);
    Scene {
        picture: ocean::compact(&[own], dialogue.numbering, dialogue.look),
        panel: guidance::placement(view, class),
    }
}

/// For each type, how many of the player's are afloat, and what is known of the opponent's.
fn fleets(view: &View) -> String {
    let rules = view.rules();
    let harms = tally(rules, view.observations());
    let widths = rules.ships().iter().map(|it| it.name.chars().count());
    let width = widths.max().unwrap_or(0);
    let is_drafted = rules.draft_budget().is_some();
    let counts_hits = rules.sinking_reports() == SinkingReport::Nothing;
    let names_types = !counts_hits || rules.hit_reports() == HitReport::Type;
    let mut lines = vec![format!("{:width$}   Yours Theirs", "Fleets")];
    for ((kind, class), harm) in rules.ships().iter().enumerate().zip(harms) {
        let vessels = view.ocean().vessels().iter();
        let own = vessels.filter(|it| it.ship().kind == kind);
        let afloat = own.clone().filter(|it| !it.is_sunk()).count();
        if is_drafted && own.clone().count() == 0 {
            continue;
        }
        let own = format!("{afloat}/{}", own.count());
        let theirs = if is_drafted || !names_types {
            "?".to_owned()
        } else if counts_hits {
            let more = if harm.is_lower_bound { "+" } else { "" };
            let parts = class.count * class.shape.area();
            format!("{}{more}/{parts} hit", harm.parts)
        } else {
            format!("{}/{}", class.count.saturating_sub(harm.sunk), class.count)
        };
        lines.push(format!(
            "{} {:width$} {own:5} {theirs}",
            class.letter, class.name
        ));
    }
    if is_drafted {
        let hulls = view.observations().iter().filter_map(|seen| match seen {
            Observation::Sunk { hull, .. } => hull.as_ref(),
            _ => None,
        });
        let sizes = hulls.unique().map(|hull| hull.len()).join(" + ");
        lines.extend((!sizes.is_empty()).then(|| format!("You have sunk {sizes} cells")));
    }
    lines.join("\n")
}

fn scans(view: &View) -> String {
    let scan = |seen: &Observation| {
        let Observation::Sonar { centre, counts } = seen else {
            return None;
        };
        let found = view.rules().ships().iter().zip(counts);
        let found = found.map(|(class, count)| format!("{}={count}", class.letter));
        let centre = Coordinate(*centre);
        Some(format!("Scan {centre}: {}", found.format(" ")))
    };
    view.observations().iter().filter_map(scan).join("\n")
}

fn shots(view: &View) -> String {
    let sides = [
        ("You", view.observations(), view.latest_volley()),
        ("They", view.revealed(), view.incoming_volley()),
    ];
    let lines = sides.into_iter().flat_map(|(who, reports, volley)| {
        let shots = reports
            .iter()
            .filter(|it| it.cell().is_some())
            .tail(SHOTS_SHOWN.max(volley.len()));
        let labels = std::iter::once(who).chain(std::iter::repeat(""));
        labels.zip(shots).map(|(who, shot)| {
            let line = write_observation(view.rules(), shot);
            format!("{who:5}{}", line.split(" cells ").take(1).format(""))
        })
    });
    lines.format("\n").to_string()
}

fn stale_marks(view: &View) -> String {
    let observations = view.observations().iter();
    let since_first_shot = observations.skip_while(|it| it.cell().is_none());
    let specials = since_first_shot
        .filter(|it| **it == Observation::Special)
        .count();
    if specials == 0 || view.rules().moves() == 0 {
        return String::new();
    }
    let specials = counted(specials, "special action");
    format!("After their {specials}, old marks may be stale.")
}
