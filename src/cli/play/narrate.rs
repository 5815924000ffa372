//! The game's sentences: what happened, and how to play.

use itertools::Itertools;

use super::ocean::has_blast_marks;
use crate::board::{Cell, Placement};
use crate::game::{Coordinate, Effect, Event, Observation, Orientation, Rules, Seat, ShipClass, Stage, Strike, View};
use crate::model::Spacing;
use crate::text::{capitalised, counted, with_article};

/// What the player who acted is told.
pub(in crate::cli) fn to_actor(rules: &Rules, event: &Event) -> Vec<String> {
    let ship = |kind: Option<usize>| with_article(kind.map_or("ship", |kind| &rules.ships()[kind].name));
    let describe = |(index, strike): (usize, &Strike)| {
        let at = Coordinate(strike.cell);
        let (who, place) = if index == 0 { ("You", String::new()) } else { ("The blast", format!(" at {at}")) };
        match (strike.report(), strike.effect) {
            (Observation::Barrel(_), _) => Some(format!("{who} hit a barrel{place}, and it explodes!")),
            (&Observation::Sunk { kind, .. }, Effect::Sinking(_)) => Some(format!("{who} sank {}{place}!", ship(kind))),
            (&Observation::Sunk { kind, .. }, _) => {
                (index == 0).then(|| format!("You hit the wreck of {}!", ship(kind)))
            }
            (&Observation::Hit { kind, .. }, _) => Some(format!("{who} hit {}{place}!", ship(kind))),
            _ => (index == 0).then(|| "You missed!".to_owned()),
        }
    };
    match event {
        Event::Shot(strikes) => strikes.iter().enumerate().filter_map(describe).collect(),
        Event::Scanned(counts) => {
            let line = |(class, &count): (&ShipClass, &usize)| {
                format!("{} occupy {}", capitalised(&class.plural), counted(count, "square"))
            };
            rules.ships().iter().zip(counts).map(line).collect()
        }
        Event::Moved => vec!["Your ship has moved.".to_owned()],
        Event::SetUp | Event::Resigned => Vec::new(),
    }
}

/// What the other player is told of `seat`'s action.
pub(in crate::cli) fn to_opponent(rules: &Rules, seat: Seat, event: &Event) -> Vec<String> {
    let player = format!("Player {seat}");
    let mut lines = Vec::new();
    match event {
        Event::Shot(strikes) => {
            for (index, strike) in strikes.iter().enumerate() {
                let (who, at) = (if index == 0 { player.as_str() } else { "The blast" }, Coordinate(strike.cell));
                match strike.effect {
                    Effect::Nothing | Effect::OldDamage(_) if index > 0 => {}
                    Effect::Nothing => lines.push(format!("{who} missed at {at}!")),
                    Effect::Explosion => lines.push(format!("{who} hit your barrel at {at}, and it explodes!")),
                    Effect::OldDamage(kind) | Effect::Damage(kind) | Effect::Sinking(kind) => {
                        lines.push(format!("{who} hit your {} at {at}!", rules.ships()[kind].name));
                    }
                }
                if let (Effect::Sinking(kind), Observation::Sunk { .. }) = (strike.effect, strike.report()) {
                    lines.push(format!("Player {}'s {} has sunk!", seat.other(), rules.ships()[kind].name));
                }
            }
        }
        Event::Moved | Event::Scanned(_) => lines.push(format!("{player} used a special action")),
        Event::Resigned => lines.push(format!("{player} resigned.")),
        Event::SetUp => {}
    }
    lines
}

pub(super) fn drafting(rules: &Rules, seat: Seat) -> String {
    let ships = rules
        .ships()
        .iter()
        .map(|class| format!("  {}  {} ({})", class.letter, class.name, counted(class.shape.area(), "cell")));
    format!(
        "Player {seat}, choose your fleet in secret: any mix of these, within {} cells.\n\n{}\n\n\
         Type a letter or a name on each line, or random to leave the rest to chance.\n",
        rules.draft_budget().unwrap_or(0),
        ships.format("\n"),
    )
}

pub(super) fn placing(view: &View, seat: Seat) -> String {
    let spacing = if view.rules().spacing() == Spacing::Apart { " Ships may not touch, even at a corner." } else { "" };
    format!("\nPlayer {seat}, place your ships.{spacing}\n{}", notation(view))
}

/// How to write a placement, and the player's fleet.
fn notation(view: &View) -> String {
    let classes = view.rules().ships();
    let placed = view.ocean().vessels().iter().map(|vessel| vessel.ship().kind);
    let fleet = placed.chain(view.unplaced().iter().copied()).dedup_with_count().map(|(count, kind)| {
        let class = &classes[kind];
        let name = capitalised(if count == 1 { &class.name } else { &class.plural });
        let shapes =
            if class.shape.is_straight() { String::new() } else { format!(", shaped like this:\n{}", drawings(class)) };
        format!("  {count} {name} ({}) of {}{shapes}", class.letter, counted(class.shape.area(), "square"))
    });
    let shaped = "\nA shaped ship takes U, R, D or L, and the top-left corner of the box around it.";
    format!(
        "A placement is a row letter, a column number and an orientation: B2H lies\n\
         across from B2, and B2V lies down from it.{}\n\n{}\n\n\
         Type random to place the remaining ships, clear to start again, or help.\n",
        if classes.iter().all(|class| class.shape.is_straight()) { "" } else { shaped },
        fleet.format("\n"),
    )
}

/// A shaped ship in its four orientations, side by side if they fit.
fn drawings(class: &ShipClass) -> String {
    let (height, width) = class.shape.span(0);
    let side = height.max(width);
    let row_of = |row: usize, turn: usize| {
        let (height, width) = class.shape.span(turn as u8);
        let cells = class.shape.cells(Placement { corner: Cell::new(0, 0), turn: turn as u8 }).collect_vec();
        let mark = |col: usize| if cells.contains(&Cell::new(row as u8, col as u8)) { class.letter } else { '.' };
        let marks: String = (0..width).filter(|_| row < height).map(mark).collect();
        let label = if row == 0 { Orientation::of(&class.shape)[turn].letter() } else { ' ' };
        format!("{label}  {marks:side$}")
    };
    let abreast = if side <= 12 { 4 } else { 2 };
    let rows = (0..4).step_by(abreast).cartesian_product(0..side);
    rows.map(|(first, row)| {
        format!("      {}", (first..first + abreast).map(|turn| row_of(row, turn)).join("    ")).trim_end().to_owned()
    })
    .join("\n")
}

pub(super) fn help(view: &View) -> String {
    let rules = view.rules();
    let mut lines = Vec::new();
    match view.stage() {
        Stage::Drafting(_) => {
            lines.push("Type a ship's letter or name, or random to leave the rest to chance.".to_owned())
        }
        Stage::Ready => {
            lines.push("Sink every ship of the other fleet. A square is a row and a column, as in B3.".to_owned());
            lines.push(legend(rules).to_owned());
            lines.push(rules.ships().iter().map(|class| format!("{} {}", class.letter, class.name)).join(", "));
            lines.push("Type hint for the AI's advice, or heat for its map of where ships may be.".to_owned());
            if rules.moves() > 0 {
                lines.push("A move takes a ship and its damage to a new placement, such as B2H or B2U.".to_owned());
            }
            if rules.scans() > 0 {
                lines.push("A scan counts each type's squares within three steps of its centre.".to_owned());
            }
        }
        _ => lines.push(notation(view)),
    }
    lines.push("At any prompt: help, save FILE, quit.".to_owned());
    lines.join("\n")
}

fn legend(rules: &Rules) -> &'static str {
    if has_blast_marks(rules) {
        "H is a hit, X a miss, S a sunk ship, * your barrel and # an exploded one."
    } else {
        "In your ocean * is damage. In the other, X is a miss, and H or a letter a hit."
    }
}
