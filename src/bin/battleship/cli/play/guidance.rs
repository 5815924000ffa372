//! How to play, in words.

use itertools::Itertools;

use super::ocean::has_blast_marks;
use battleship::board::{Cell, Placement};
use battleship::game::{Orientation, Rules, Seat, ShipClass, Stage, View};
use battleship::model::Spacing;
use battleship::text::{capitalised, counted};

pub(super) fn drafting(rules: &Rules, seat: Seat) -> String {
    let ships = rules.ships().iter().map(|class| {
        format!(
            "  {}  {} ({})",
            class.letter,
            class.name,
            counted(class.shape.area(), "cell")
        )
    });
    format!(
        "Player {seat}, choose your fleet in secret: any mix of these, within {} cells.\n\n{}\n\n\
         Type a letter or a name on each line, or random to leave the rest to chance.\n",
        rules.draft_budget().unwrap_or(0),
        ships.format("\n"),
    )
}

pub(super) fn placing(view: &View, seat: Seat) -> String {
    let spacing = if view.rules().spacing() == Spacing::Apart {
        " Ships may not touch, even at a corner."
    } else {
        ""
    };
    format!(
        "\nPlayer {seat}, place your ships.{spacing}\n{}",
        notation(view)
    )
}

/// How to write a placement, and the player's fleet.
fn notation(view: &View) -> String {
    let classes = view.rules().ships();
    let placed = view
        .ocean()
        .vessels()
        .iter()
        .map(|vessel| vessel.ship().kind);
    let fleet = placed
        .chain(view.unplaced().iter().copied())
        .dedup_with_count()
        .map(|(count, kind)| {
            let class = &classes[kind];
            let name = capitalised(if count == 1 {
                &class.name
            } else {
                &class.plural
            });
            let shapes = if class.shape.is_straight() {
                String::new()
            } else {
                format!(", shaped like this:\n{}", drawings(class))
            };
            format!(
                "  {count} {name} ({}) of {}{shapes}",
                class.letter,
                counted(class.shape.area(), "square")
            )
        });
    let shaped =
        "\nA shaped ship takes U, R, D or L, and the top-left corner of the box around it.";
    format!(
        "A placement is a row letter, a column number and an orientation: B2H lies\n\
         across from B2, and B2V lies down from it.{}\n\n{}\n\n\
         Type random to place the remaining ships, clear to start again, or help.\n",
        if classes.iter().all(|class| class.shape.is_straight()) {
            ""
        } else {
            shaped
        },
        fleet.format("\n"),
    )
}

/// A shaped ship in its four orientations, side by side if they fit.
fn drawings(class: &ShipClass) -> String {
    let (height, width) = class.shape.span(0);
    let side = height.max(width);
    let row_of = |row: usize, turn: usize| {
        let (height, width) = class.shape.span(turn as u8);
        let cells = class
            .shape
            .cells(Placement {
                corner: Cell::new(0, 0),
                turn: turn as u8,
            })
            .collect_vec();
        let mark = |col: usize| {
            if cells.contains(&Cell::new(row as u8, col as u8)) {
                class.letter
            } else {
                '.'
            }
        };
        let marks: String = (0..width).filter(|_| row < height).map(mark).collect();
        let label = if row == 0 {
            Orientation::of(&class.shape)[turn].letter()
        } else {
            ' '
        };
        format!("{label}  {marks:side$}")
    };
    let abreast = if side <= 12 { 4 } else { 2 };
    let rows = (0..4).step_by(abreast).cartesian_product(0..side);
    rows.map(|(first, row)| {
        format!(
            "      {}",
            (first..first + abreast)
                .map(|turn| row_of(row, turn))
                .join("    ")
        )
        .trim_end()
        .to_owned()
    })
    .join("\n")
}

/// `is_local` says whether the game is kept here, where it can be saved and advised on.
pub(super) fn help(view: &View, is_local: bool) -> String {
    let rules = view.rules();
    let mut lines = Vec::new();
    match view.stage() {
        Stage::Drafting(_) => lines.push(
            "Type a ship's letter or name, or random to leave the rest to chance.".to_owned(),
        ),
        Stage::Ready => {
            lines.push(
                "Sink every ship of the other fleet. A square is a row and a column, as in B3."
                    .to_owned(),
            );
            lines.push(legend(rules).to_owned());
            lines.push(
                rules
                    .ships()
                    .iter()
                    .map(|class| format!("{} {}", class.letter, class.name))
                    .join(", "),
            );
            if is_local {
                lines.push(
                    "Type hint for the AI's advice, or heat for its map of where ships may be."
                        .to_owned(),
                );
            }
            if rules.moves() > 0 {
                lines.push(
                    "A move takes a ship and its damage to a new placement, such as B2H or B2U."
                        .to_owned(),
                );
            }
            if rules.scans() > 0 {
                lines.push(
                    "A scan counts each type's squares within three steps of its centre."
                        .to_owned(),
                );
            }
        }
        _ => lines.push(notation(view)),
    }
    lines.push(format!(
        "At any prompt: help, {}resign, quit.",
        if is_local { "save FILE, " } else { "" }
    ));
    lines.join("\n")
}

fn legend(rules: &Rules) -> &'static str {
    if has_blast_marks(rules) {
        "H is a hit, X a miss, S a sunk ship, * your barrel and # an exploded one."
    } else {
        "In your ocean * is damage. In the other, X is a miss, and H or a letter a hit."
    }
}
