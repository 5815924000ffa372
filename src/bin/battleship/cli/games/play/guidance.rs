//! How to play, in words.

use itertools::Itertools;

use crate::cli::games::ocean::has_blast_marks;
use crate::words::{capitalised, counted};
use battleship::board::{Cell, Placement};
use battleship::game::{Orientation, Rules, Seat, ShipClass, Stage, View};
use battleship::model::Spacing;

pub(super) fn drafting(rules: &Rules, seat: Seat) -> String {
    let ships = rules.ships().iter().map(|class| {
        let cells = counted(class.shape.area(), "cell");
        format!("  {}  {} ({cells})", class.letter, class.name)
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
    let placed = view.ocean().vessels().iter().map(|it| it.ship().kind);
    let fleet = placed
        .chain(view.unplaced().iter().copied())
        .dedup_with_count()
        .map(|(count, kind)| fleet_entry(&classes[kind], count))
        .join("\n");
    let shaped = if classes.iter().all(|class| class.shape.is_straight()) {
        ""
    } else {
        "\nA shaped ship takes U, R, D or L, and the top-left corner of the box around it."
    };
    format!(
        "A placement is a row letter, a column number and an orientation: B2H lies\n\
         across from B2, and B2V lies down from it.{shaped}\n\n{fleet}\n\n\
         Type random to place the remaining ships, clear to start again, or help.\n"
    )
}

/// The same for one ship, as paragraphs beside the ocean.
pub(super) fn placement(view: &View, class: &ShipClass) -> Vec<String> {
    let squares = counted(class.shape.area(), "square");
    let name = format!("{}, {squares}", capitalised(&class.name));
    let mut paragraphs = if class.shape.is_straight() {
        vec![format!(
            "{name}. B2H lies across from B2, and B2V lies down from it."
        )]
    } else {
        vec![
            format!(
                "{name}. Give the top-left corner of the box around it, and U, R, D or L, as in B2U:"
            ),
            textwrap::dedent(&drawings(class)),
        ]
    };
    if view.rules().spacing() == Spacing::Apart {
        paragraphs.push("Ships may not touch, even at a corner.".to_owned());
    }
    if !view.unplaced().is_empty() {
        let left = view.unplaced().iter().dedup_with_count();
        let classes = view.rules().ships();
        let left =
            left.map(|(count, &kind)| format!("{count} {}", name_for(&classes[kind], count)));
        paragraphs.push(format!("Still to place: {}.", left.format(", ")));
        paragraphs
            .push("random places the rest, clear starts again, and help has the rules.".to_owned());
    }
    paragraphs
}

/// A page for a terminal's screen.
pub(super) fn manual(view: &View, is_local: bool) -> String {
    let rules = view.rules();
    let mut commands = vec![if rules.is_salvo() {
        "your shots, as in B3 D5 F7"
    } else {
        "B3 or fire B3"
    }];
    commands.extend((rules.scans() > 0).then_some("scan D4"));
    commands.extend((rules.moves() > 0).then_some("M or move A0 B2V"));
    commands.push("history");
    commands.extend(if is_local {
        &["hint", "heat", "save FILE"][..]
    } else {
        &["claim", "call-off"]
    });
    let scans = if rules.scans() > 0 {
        " Dots fill a scan's diamond, around its +."
    } else {
        ""
    };
    format!(
        "{}\n\n{}\n\n{}{scans} Brackets mark the latest shot. Fleets shows the ships afloat, or the parts \
         known to be hit, with + if there may be more.\n\nType {}, resign or quit.",
        rules.title(),
        rules.explanation().join("\n"),
        legend(rules),
        commands.join(", ")
    )
}

fn name_for(class: &ShipClass, count: usize) -> &str {
    match count {
        1 => &class.name,
        _ => &class.plural,
    }
}

fn fleet_entry(class: &ShipClass, count: usize) -> String {
    let name = capitalised(name_for(class, count));
    let squares = counted(class.shape.area(), "square");
    let entry = format!("  {count} {name} ({}) of {squares}", class.letter);
    if class.shape.is_straight() {
        entry
    } else {
        format!("{entry}, shaped like this:\n{}", drawings(class))
    }
}

/// A shaped ship in its four orientations, side by side if they fit.
fn drawings(class: &ShipClass) -> String {
    /// Four drawings of a ship this long fill the screen's width.
    const MAX_SIDE_FOR_FOUR: usize = 12;
    let (height, width) = class.shape.span(0);
    let side = height.max(width);
    let abreast = if side <= MAX_SIDE_FOR_FOUR { 4 } else { 2 };
    let mut lines = Vec::new();
    for turns in [0, 1, 2, 3].chunks(abreast) {
        for row in 0..side {
            let rows = turns
                .iter()
                .map(|&turn| drawing_row(class, turn, row, side));
            let line = format!("      {}", rows.format("    "));
            lines.push(line.trim_end().to_owned());
        }
    }
    lines.join("\n")
}

/// One row of one orientation, in a box `side` wide. The first has the orientation's letter.
fn drawing_row(class: &ShipClass, turn: u8, row: usize, side: usize) -> String {
    let (height, width) = class.shape.span(turn);
    let corner = Cell::new(0, 0);
    let cells = class.shape.cells(Placement { corner, turn }).collect_vec();
    let mut marks = String::new();
    if row < height {
        for col in 0..width {
            let is_ship = cells.contains(&Cell::new(row as u8, col as u8));
            marks.push(if is_ship { class.letter } else { '.' });
        }
    }
    let label = match row {
        0 => Orientation::of(&class.shape)[usize::from(turn)].letter(),
        _ => ' ',
    };
    format!("{label}  {marks:side$}")
}

/// `is_local` says whether the game is kept here, where it can be saved and advised on.
pub(super) fn help(view: &View, is_local: bool) -> String {
    let for_stage = match view.stage() {
        Stage::Drafting(_) => {
            "Type a ship's letter or name, or random to leave the rest to chance.".to_owned()
        }
        Stage::Ready => battle_help(view.rules(), is_local),
        _ => notation(view),
    };
    let save = if is_local { "save FILE, " } else { "" };
    format!("{for_stage}\nAt any prompt: help, {save}resign, quit.")
}

fn battle_help(rules: &Rules, is_local: bool) -> String {
    let letters = rules
        .ships()
        .iter()
        .map(|class| format!("{} {}", class.letter, class.name))
        .join(", ");
    let mut lines = vec![
        "Sink every ship of the other fleet. A square is a row and a column, as in B3.",
        legend(rules),
        &letters,
    ];
    if rules.is_salvo() {
        lines.push("Name a square for each of your ships afloat, all on one line: B3 D5 F7.");
    }
    if is_local {
        lines.push("Type hint for the AI's advice, or heat for its map of where ships may be.");
    }
    if rules.moves() > 0 {
        lines.push("A move takes a ship and its damage to a new placement, such as B2H or B2U.");
    }
    if rules.scans() > 0 {
        lines.push("A scan counts each type's squares within three steps of its centre.");
    }
    lines.join("\n")
}

fn legend(rules: &Rules) -> &'static str {
    if has_blast_marks(rules) {
        "H is a hit, X a miss, S a sunk ship, * your barrel and # an exploded one."
    } else {
        "In your ocean * is damage. In the other, X is a miss, and H or a letter a hit."
    }
}
