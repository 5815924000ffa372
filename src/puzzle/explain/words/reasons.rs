//! Why each rule gives what it gives, in words that name its grounds.

use itertools::Itertools;

use super::grounds::Grounds;
use super::phrases::{alternatives, cell_name, list, remaining_ships, some_places};
use crate::board::{Cell, Part, ones};
use crate::puzzle::explain::grid::{Axis, Balance, Contradiction, Knowledge, Outcome, Span};
use crate::puzzle::explain::techniques::area::Points;
use crate::puzzle::explain::techniques::rules::{Deducer, Rule};
use crate::puzzle::explain::techniques::together::for_each_way;
use crate::puzzle::{Mark, Technique};
use crate::text::counted;

/// More ways than this to place the long ships are counted instead of listed.
const MAX_LISTED_WAYS: usize = 4;

/// The state in which a rule was applied, what came of it, and on what grounds.
pub(crate) struct Reasoner<'a> {
    pub known: &'a Knowledge<'a>,
    pub outcome: Outcome,
    pub grounds: Grounds,
}

impl Reasoner<'_> {
    pub fn technique(&self, rule: Rule) -> Technique {
        match rule {
            Rule::Count { line } if self.balance_of(line).need > 0 => Technique::CountNeedsAll,
            _ => rule.technique(),
        }
    }

    /// What goes before ", so" and the conclusion, or after "But" for a contradiction.
    pub fn clause(&self, rule: Rule) -> String {
        let clause = match rule {
            Rule::Count { line } => self.count(line),
            Rule::Piece(cell, part) => self.piece(cell, part),
            Rule::Corners(cell) => self.corners(self.known.run_through(cell)),
            Rule::OnlyPlace { length } if self.fleet_has_too_many(length) => self.too_many(length),
            Rule::OnlyPlace { .. } | Rule::Overlap { .. } => self.places_for_a_length(),
            Rule::TooLong(cell) => self.too_long(self.known.run_through(cell)),
            Rule::UsedUp(cell) => used_up(self.known.run_through(cell)),
            Rule::Total(axis) => self.total(axis),
            Rule::Crowding { line } => self.crowding(line),
            Rule::NoRoom { row, among } => {
                self.no_room(ones(among).map(|col| self.known.cell(row, col)))
            }
            Rule::Through(cell) if self.outcome.is_err() => self.no_room([cell]),
            Rule::Through(cell) => self.through(cell),
            Rule::Capacity { line } => self.capacity(line),
            Rule::Parity { line } => self.parity(line),
            Rule::LineFill { line } => self.line_fill(line),
            Rule::Together { shortest } => self.together(shortest),
            Rule::Area => self.area(),
        };
        match &self.grounds.used_up[..] {
            [] => clause,
            lengths => {
                let lengths = list(lengths.iter().rev(), "and");
                format!("with every ship of length {lengths} found, {clause}")
            }
        }
    }

    fn places(&self) -> &[Span] {
        &self.grounds.subject.places
    }

    fn lines(&self, lines: impl IntoIterator<Item = usize>, conjunction: &str) -> String {
        let names = lines.into_iter().map(|line| self.known.board_line(line));
        list(names, conjunction)
    }

    fn count_of(&self, line: usize) -> usize {
        self.known.lines[line].count.unwrap_or(0) as usize
    }

    fn balance_of(&self, line: usize) -> Balance {
        self.known.lines[line].balance().unwrap_or_default()
    }

    /// What a ship would do to the counts at the placements that they rule out.
    fn harm(&self) -> Option<String> {
        let names = |lines: &[usize]| (!lines.is_empty()).then(|| self.lines(lines.to_vec(), "or"));
        let overfill = names(&self.grounds.overfilled).map(|it| format!("overfill {it}"));
        let starve = names(&self.grounds.starved).map(|it| format!("leave {it} short of room"));
        let both = overfill.into_iter().chain(starve);
        both.reduce(|overfill, starve| format!("{overfill}, or {starve}"))
    }

    /// A bracket that says why there are no other places, if counts are why.
    pub fn elsewhere(&self) -> String {
        let bracket = |harm| format!(" (anywhere else, a ship would {harm})");
        self.harm().map_or_else(String::new, bracket)
    }

    /// A bracket that names the counts which the rest of the sentence doesn't.
    fn going_by(&self, named: impl Fn(usize) -> bool) -> String {
        let others = self.grounds.lines.iter().copied().filter(|&it| !named(it));
        match others.collect_vec() {
            lines if lines.is_empty() => String::new(),
            lines => format!(" (keeping to the count of {})", self.lines(lines, "and")),
        }
    }

    fn count(&self, line: usize) -> String {
        let balance = self.balance_of(line);
        let cells = counted(self.count_of(line), "ship cell");
        let predicate = match (balance.need, balance.spare) {
            (..0, _) => format!("now has more than its {cells}"),
            (_, ..0) => format!("no longer has room for its {cells}"),
            (0, _) if self.count_of(line) == 0 => "has a count of 0".to_owned(),
            (0, _) => format!("already has its {cells}"),
            _ => format!("has only just enough room for its {cells}"),
        };
        format!("{} {predicate}", self.known.board_line(line))
    }

    fn piece(&self, cell: Cell, part: Part) -> String {
        let predicate = match part {
            _ if self.outcome.is_err() => "doesn't fit the cells beside it",
            Part::Single => "is a whole ship",
            Part::Middle => "can now lie only one way",
            Part::Left => "goes on only to the right",
            Part::Right => "goes on only to the left",
            Part::Top => "goes on only downwards",
            Part::Bottom => "goes on only upwards",
        };
        let noun = Mark::Part(part).noun();
        format!("the {noun} at {} {predicate}", cell_name(cell))
    }

    fn corners(&self, run: Span) -> String {
        match self.outcome {
            Ok(_) => format!("no ship may touch the corners of {run}"),
            Err(Contradiction) => {
                let others = self.grounds.cells.iter().filter(|&&it| !run.contains(it));
                let others = list(others.copied().map(cell_name), "and");
                format!("the ship at {others} touches a corner of {run}")
            }
        }
    }

    fn fleet_has_too_many(&self, length: usize) -> bool {
        Deducer::new(self.known).fleet().left_of(length) < 0
    }

    fn too_many(&self, length: usize) -> String {
        let ships = list(self.places(), "and");
        match self.known.givens.ships_of_length(length) {
            0 => format!("the fleet has no ship the length of {ships}"),
            _ => format!("{ships} are more ships of length {length} than the fleet has"),
        }
    }

    fn places_for_a_length(&self) -> String {
        let clause = self.where_ships_are(self.places());
        match self.harm() {
            Some(harm) if self.places().is_empty() => {
                format!("{clause}: wherever one fits, it would {harm}")
            }
            _ => clause + &self.elsewhere(),
        }
    }

    fn too_long(&self, run: Span) -> String {
        let longest = Deducer::new(self.known).fleet().longest_left();
        match self.outcome {
            Ok(_) => {
                format!("the ship at {run} can't grow past {longest}, the longest length left")
            }
            Err(Contradiction) => format!("the ship at {run} is longer than any that is left"),
        }
    }

    fn total(&self, axis: Axis) -> String {
        let names = self.lines(self.grounds.subject.uncounted.clone(), "and");
        let total = Deducer::new(self.known).uncounted_total(axis);
        let others = match axis {
            Axis::Rows => "rows",
            Axis::Columns => "columns",
        };
        let state = match &self.outcome {
            Ok(decisions) if decisions.iter().any(|decision| decision.is_ship) => {
                "for which there is only just room"
            }
            Ok(_) => "which is already met",
            Err(Contradiction) => "which can no longer be met",
        };
        format!(
            "the fleet's size less the counts of all other {others} leaves {total} for {names}, {state}"
        )
    }

    fn crowding(&self, line: usize) -> String {
        format!(
            "{} needs all but one of its open cells, and a ship cell diagonal to two of them \
             would make both water",
            self.known.board_line(line)
        )
    }

    fn no_room(&self, cells: impl IntoIterator<Item = Cell>) -> String {
        let names = list(cells.into_iter().map(cell_name), "or");
        match self.harm() {
            Some(harm) => format!("a ship through {names} would {harm}"),
            None => format!("no ship fits through {names}"),
        }
    }

    fn through(&self, cell: Cell) -> String {
        let places = alternatives(self.places(), 1);
        let (cell, elsewhere) = (cell_name(cell), self.elsewhere());
        format!("the ship through {cell} must be {places}{elsewhere}")
    }

    fn capacity(&self, line: usize) -> String {
        let names = self.lines([line, line + 1], "and");
        let counts = format!("{} and {}", self.count_of(line), self.count_of(line + 1));
        let fit = match self.outcome {
            Ok(_) => format!("must meet counts of {counts} with no"),
            Err(Contradiction) => format!("can't meet counts of {counts} without"),
        };
        format!("{names} lie side by side, and {fit} two ship cells corner to corner")
    }

    fn parity(&self, line: usize) -> String {
        let name = self.known.board_line(line);
        let parity = ["even", "odd"][self.count_of(line) % 2];
        let odd_runs = self.places().iter().copied().filter(|it| it.len() % 2 == 1);
        let odd_runs = match odd_runs.collect_vec() {
            runs if runs.is_empty() => "no ship can put an odd number of cells in it".to_owned(),
            runs => format!(
                "a ship can put an odd number of cells in it only at {}",
                some_places(&runs)
            ),
        };
        let going_by = self.going_by(|it| it == line);
        format!("{name} has an {parity} count, and {odd_runs}{going_by}")
    }

    fn line_fill(&self, line: usize) -> String {
        let name = self.known.board_line(line);
        let cells = counted(self.count_of(line), "ship cell");
        let going_by = self.going_by(|it| it == line);
        if self.places().is_empty() {
            return format!(
                "no ship can lie along or across {name} to give it its {cells}{going_by}"
            );
        }
        let places = some_places(self.places());
        let runs = format!("ships can lie along or across {name} only at {places}");
        match self.outcome {
            Ok(_) => format!("{runs}{going_by}, and must make up its {cells} with water between"),
            Err(Contradiction) => format!("{runs}{going_by}, which can't make up its {cells}"),
        }
    }

    fn together(&self, shortest: usize) -> String {
        let each_length = self.grounds.subject.ships.iter().map(|&ships| {
            let places = self.places().iter().filter(|it| it.len() == ships.length);
            let places = alternatives(&places.copied().collect_vec(), ships.left);
            format!("{} must be {places}", remaining_ships(ships))
        });
        let wanted = format!("{}{}", each_length.format("; and "), self.elsewhere());
        let mut ways = Vec::new();
        let mut add_way = |_: &Knowledge, way: &[Span]| ways.push(list(way, "and"));
        let deducer = Deducer::new(self.known);
        let broken = for_each_way(self.known, deducer.fleet(), shortest, &mut add_way);
        let is_named =
            |line| self.grounds.overfilled.contains(&line) || self.grounds.starved.contains(&line);
        let going_by = self.going_by(|line| is_named(line) && !broken.contains(&line));
        let how = match ways.len() {
            0 => return format!("{wanted}, and they can't all fit at once{going_by}"),
            1..=MAX_LISTED_WAYS => format!("only at {}", ways.join(", or at ")),
            many => format!("in {many} ways, which have some cells in common"),
        };
        format!("{wanted}. They all fit{going_by} {how}")
    }

    fn area(&self) -> String {
        let Points { needed, reached } = self.grounds.subject.points;
        let need = format!(
            "ships never share a corner point of the grid, and those that remain need {needed} points"
        );
        let going_by = self.going_by(|_| false);
        let in_reach = format!("{need} of the {reached} in reach{going_by}");
        match reached.checked_sub(needed) {
            None => format!("{need}, where only {reached} are in reach{going_by}"),
            Some(_) if self.outcome.is_err() => {
                format!("{in_reach}, and can't use that many at once")
            }
            Some(0) => {
                format!("{need}, which is all that are in reach{going_by}. None may go unused")
            }
            Some(slack) => format!("{in_reach}. At most {slack} may go unused"),
        }
    }

    /// Where the ships of the subject must be if they have only `places`, or that those are too few.
    pub fn where_ships_are(&self, places: &[Span]) -> String {
        let ships = self.grounds.subject.ships[0];
        let names = remaining_ships(ships);
        match self.outcome {
            Ok(_) => format!("{names} must be {}", alternatives(places, ships.left)),
            Err(Contradiction) if places.is_empty() => format!("there is no room for {names}"),
            Err(Contradiction) if places.len() < ships.left => {
                format!("{names} have only {} to go to", some_places(places))
            }
            Err(Contradiction) => format!("{names} can't keep apart in {}", some_places(places)),
        }
    }
}

fn used_up(run: Span) -> String {
    let length = run.len();
    format!("no ship of length {length} is left, and {run} can grow only one way")
}
