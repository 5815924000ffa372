//! Why each rule gives what it gives: its idea in a clause, and frames that show the rest.

use itertools::Itertools;

use super::fitting::{each_area, each_way, places_of_each};
use super::grounds::Grounds;
use super::phrases::{
    self, alternatives, cell_name, remaining_ships, ship_at, ship_name, some_places,
};
use super::pointers::{cells_of, line_counts, marks, ships_left};
use crate::board::{Cell, Part, ones};
use crate::puzzle::bent::Piece;
use crate::puzzle::explain::grid::{
    Axis, Balance, Contradiction, FleetStatus, Kind, Knowledge, Outcome, Place,
};
use crate::puzzle::explain::techniques::agreement::MAX_TRIED_PLACEMENTS;
use crate::puzzle::explain::techniques::area::Points;
use crate::puzzle::explain::techniques::rules::{Deducer, Rule};
use crate::puzzle::explain::techniques::together::{self, Squadron};
use crate::puzzle::{Frame, Technique};
use crate::text::{counted, list};

/// More types of ship than this are counted, and not named.
const MAX_NAMED_KINDS: usize = 4;
/// More lines than this are named in a frame of their own.
const MAX_LINES_IN_A_CLAUSE: usize = 3;

/// The state in which a rule was applied, what came of it, and on what grounds.
pub(crate) struct Reasoner<'a> {
    pub known: &'a Knowledge<'a>,
    pub outcome: Outcome,
    pub grounds: Grounds,
}

/// How a step is told.
#[derive(Default)]
pub(crate) struct Reason {
    /// What goes before ", so" and the conclusion, or after "But" for a contradiction.
    pub clause: String,
    /// Its own words for the cells that become water.
    pub water: Option<&'static str>,
    pub frames: Vec<Frame>,
}

/// What a ship would do to some lines, each with a place where it would.
struct Harm<'a> {
    verb: &'static str,
    cases: &'a [(usize, Place)],
}

impl Harm<'_> {
    fn lines(&self) -> Vec<usize> {
        self.cases.iter().map(|it| it.0).collect()
    }
}

impl From<String> for Reason {
    fn from(clause: String) -> Self {
        Self {
            clause,
            ..Self::default()
        }
    }
}

impl Reasoner<'_> {
    pub fn technique(&self, rule: Rule) -> Technique {
        match rule {
            Rule::Count { line } if self.balance_of(line).need > 0 => Technique::CountNeedsAll,
            _ => rule.technique(),
        }
    }

    pub fn reason(&self, rule: Rule) -> Reason {
        let known = self.known;
        let mut reason = match rule {
            Rule::Count { line } => self.count(line).into(),
            Rule::Piece(cell, piece) => self.piece(cell, piece).into(),
            Rule::Corners(cell) => self.corners(known.hull_through(cell)),
            Rule::OnlyPlace(kind) if self.fleet().left_of(kind) < 0 => self.too_many(kind).into(),
            Rule::OnlyPlace(_) | Rule::Overlap(_) => self.where_ships_are(self.places()),
            Rule::TooLong(cell) => self.too_long(known.hull_through(cell)).into(),
            Rule::UsedUp(cell) => self.used_up(known.hull_through(cell)).into(),
            Rule::Total(axis) => self.total(axis).into(),
            Rule::Crowding { line } => self.crowding(line).into(),
            Rule::NoRoom { row, among } => {
                self.no_room(ones(among).map(|col| known.cell(row, col)).collect())
            }
            Rule::Through(cell) if self.outcome.is_err() => self.no_room(vec![cell]),
            Rule::Through(cell) => self.through(cell),
            Rule::Capacity { line } => self.capacity(line).into(),
            Rule::Parity { line } => self.parity(line),
            Rule::LineFill { line } => self.line_fill(line),
            Rule::Together { smallest, by_areas } => self.together(smallest, by_areas),
            Rule::Area => self.area(),
        };
        reason.frames.extend(self.none_left());
        reason
    }

    fn fleet(&self) -> FleetStatus {
        FleetStatus::of(self.known)
    }

    fn places(&self) -> &[Place] {
        &self.grounds.subject.places
    }

    fn lines(&self, lines: &[usize], conjunction: &str) -> String {
        let names = lines.iter().map(|&line| self.known.board_line(line));
        phrases::lines(names, conjunction)
    }

    fn count_of(&self, line: usize) -> usize {
        self.known.lines[line].count.unwrap_or(0) as usize
    }

    fn balance_of(&self, line: usize) -> Balance {
        self.known.lines[line].balance().unwrap_or_default()
    }

    /// Each way in which counts rule placements out.
    fn harms(&self) -> Vec<Harm<'_>> {
        let both = [
            ("overfill", &self.grounds.overfilled),
            ("leave too little room in", &self.grounds.starved),
        ];
        let harms = both.map(|(verb, cases)| Harm { verb, cases });
        Vec::from_iter(harms.into_iter().filter(|it| !it.cases.is_empty()))
    }

    /// Why there are no other places, if counts are why. One place is shown for each harm.
    pub fn elsewhere(&self) -> Vec<Frame> {
        let frame = |harm: Harm| {
            let (line, place) = harm.cases[0];
            let example = format!("A ship at {}", some_places(&[place]));
            let mut text = format!("{example} would {} {}.", harm.verb, self.lines(&[line], ""));
            if let others @ [_, ..] = &harm.lines()[1..] {
                text += &format!(" Other places fail in {}.", self.lines(others, "or"));
            }
            Frame {
                counts: line_counts(self.known, &harm.lines()),
                places: cells_of(&[place]),
                supposes: marks(self.known.decisions_to_place(place)),
                ..Frame::new(text)
            }
        };
        self.harms().into_iter().map(frame).collect()
    }

    /// The counts that it rests on, other than those that are `named`.
    fn going_by(&self, named: impl Fn(usize) -> bool) -> Vec<Frame> {
        let others = self
            .grounds
            .lines
            .iter()
            .copied()
            .filter(|&it| !named(it))
            .collect_vec();
        let text = format!(
            "Some places are ruled out by the count of {}.",
            self.lines(&others, "and")
        );
        let frame = Frame {
            counts: line_counts(self.known, &others),
            ..Frame::new(text)
        };
        Vec::from_iter((!others.is_empty()).then_some(frame))
    }

    fn none_left(&self) -> Option<Frame> {
        let kinds = &self.grounds.used_up;
        let text = match kinds.len() {
            0 => return None,
            _ if self.known.is_straight() => {
                let lengths = list(kinds.iter().rev().map(|it| it.length), "and");
                format!("Every ship of length {lengths} is found already.")
            }
            1..=MAX_NAMED_KINDS => {
                let names = kinds.iter().map(|&it| ship_name(self.known, it, false));
                format!("No {} is left.", list(names, "or"))
            }
            many => format!("No ship is left of the {many} shapes that are found already."),
        };
        Some(Frame {
            ships: kinds
                .iter()
                .map(|&it| ships_left(self.known, (it, 0)))
                .collect(),
            ..Frame::new(text)
        })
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

    fn piece(&self, cell: Cell, piece: Piece) -> String {
        let predicate = match (piece, piece.joints()) {
            _ if self.outcome.is_err() => "doesn't fit the cells beside it".to_owned(),
            (Piece::Part(Part::Single), _) => "is a whole ship".to_owned(),
            (_, None) => "can now lie only one way".to_owned(),
            (_, Some(joints)) => {
                let ways = ["upwards", "downwards", "to the left", "to the right"];
                let ways = ways.iter().zip(joints).filter(|it| it.1).map(|it| it.0);
                format!("goes on only {}", list(ways, "and"))
            }
        };
        format!("the {} at {} {predicate}", piece.noun(), cell_name(cell))
    }

    fn corners(&self, hull: Place) -> Reason {
        let ship = ship_at(hull);
        let clause = match &self.outcome {
            Ok(decisions) if decisions.iter().any(|it| it.is_ship) => {
                format!("{ship} must join each ship cell that it meets at a corner")
            }
            Ok(_) => format!("no other ship may touch the corners of {ship}"),
            Err(Contradiction) => format!("another ship touches a corner of {ship}"),
        };
        let water = self.known.is_straight().then_some("the cells there");
        Reason {
            clause,
            water,
            frames: Vec::new(),
        }
    }

    fn too_many(&self, kind: Kind) -> String {
        let places = some_places(self.places());
        match kind.in_fleet(self.known.givens) {
            0 => format!("the fleet has no ship the length of {places}"),
            _ => format!(
                "{places} are more {} than the fleet has",
                ship_name(self.known, kind, true)
            ),
        }
    }

    fn too_long(&self, hull: Place) -> String {
        let (ship, largest) = (ship_at(hull), counted(self.fleet().largest_left(), "cell"));
        match self.outcome {
            Ok(_) => format!("{ship} can't grow past {largest}, the most of any ship that is left"),
            Err(Contradiction) => format!("{ship} is larger than any that is left"),
        }
    }

    fn used_up(&self, hull: Place) -> String {
        let name = match Kind::at(hull, self.known.givens) {
            Some(kind) => ship_name(self.known, kind, false),
            None => "ship of its shape".to_owned(),
        };
        format!(
            "{} can grow only one way, and no {name} is left",
            ship_at(hull)
        )
    }

    fn total(&self, axis: Axis) -> String {
        let total = Deducer::new(self.known).uncounted_total(axis);
        let noun = match axis {
            Axis::Rows => "rows",
            Axis::Columns => "columns",
        };
        let names = match &self.grounds.subject.uncounted[..] {
            lines if lines.len() <= MAX_LINES_IN_A_CLAUSE => self.lines(lines, "and"),
            _ => format!("the {noun} with no count"),
        };
        let state = match &self.outcome {
            Ok(decisions) if decisions.iter().any(|decision| decision.is_ship) => {
                "for which there is only just room"
            }
            Ok(_) => "which is already met",
            Err(Contradiction) => "which can no longer be met",
        };
        format!("the other {noun} leave {total} of the fleet's cells for {names}, {state}")
    }

    fn crowding(&self, line: usize) -> String {
        format!(
            "{} can spare only one open cell, and a ship cell diagonal to two would make both water",
            self.known.board_line(line)
        )
    }

    fn no_room(&self, cells: Vec<Cell>) -> Reason {
        // Where it names several, the conclusion names them again.
        let names = match cells[..] {
            [only] => cell_name(only),
            _ => format!(
                "any one of {} in {}",
                counted(cells.len(), "cell"),
                self.known.board_line(cells[0].row.into())
            ),
        };
        match &self.harms()[..] {
            [harm] if harm.cases.len() <= MAX_LINES_IN_A_CLAUSE => {
                let lines = self.lines(&harm.lines(), "or");
                format!("a ship through {names} would {} {lines}", harm.verb).into()
            }
            _ => Reason {
                frames: self.elsewhere(),
                ..format!("no ship that is left fits through {names}").into()
            },
        }
    }

    fn through(&self, cell: Cell) -> Reason {
        let places = alternatives(self.places(), 1);
        let clause = format!("the ship through {} must be {places}", cell_name(cell));
        Reason {
            clause,
            water: self.water_around(self.places(), 1),
            frames: self.elsewhere(),
        }
    }

    fn water_around(&self, places: &[Place], ships: usize) -> Option<&'static str> {
        (places.len() == ships).then_some("the cells all around")
    }

    fn capacity(&self, line: usize) -> String {
        let names = self.lines(&[line, line + 1], "and");
        let counts = format!("{} and {}", self.count_of(line), self.count_of(line + 1));
        let fit = match self.outcome {
            Ok(_) => format!("must meet counts of {counts} with no"),
            Err(Contradiction) => format!("can't meet counts of {counts} without"),
        };
        format!("{names} {fit} two ship cells corner to corner")
    }

    fn parity(&self, line: usize) -> Reason {
        let name = self.known.board_line(line);
        let parity = ["even", "odd"][self.count_of(line) % 2];
        let odd_runs = self.places().iter().copied().filter(|it| it.len() % 2 == 1);
        let odd_runs = match odd_runs.collect_vec() {
            runs if runs.is_empty() => "no ship can put an odd number of cells in it".to_owned(),
            runs => format!(
                "a ship adds an odd number to it only at {}",
                some_places(&runs)
            ),
        };
        Reason {
            frames: self.going_by(|it| it == line),
            ..format!("{name} has an {parity} count, and {odd_runs}").into()
        }
    }

    fn line_fill(&self, line: usize) -> Reason {
        let name = self.known.board_line(line);
        let cells = counted(self.count_of(line), "ship cell");
        let places = some_places(self.places());
        let clause = match self.outcome {
            _ if self.places().is_empty() => {
                format!("no ship can lie along or across {name} to give it its {cells}")
            }
            Ok(_) => format!("{name} must make up its {cells} from runs at {places}"),
            Err(Contradiction) => format!("{name} can't make up its {cells} from runs at {places}"),
        };
        Reason {
            frames: self.going_by(|it| it == line),
            ..clause.into()
        }
    }

    fn together(&self, smallest: Kind, by_areas: bool) -> Reason {
        let squadrons = together::squadrons(self.known, &self.fleet(), smallest);
        let number: usize = squadrons.iter().map(|it| it.ships).sum();
        let is_whole_fleet = self.fleet().kinds_left().count() == squadrons.len();
        let ships = match is_whole_fleet {
            true => format!("the {number} ships that are left"),
            false => format!("the {number} largest ships left"),
        };
        let mut frames = places_of_each(self.known, &squadrons);
        frames.extend(self.elsewhere());
        let clause = if by_areas {
            frames.extend(each_area(&squadrons));
            let areas = counted(together::areas(&squadrons).len(), "area");
            format!("{ships} have only {areas}, and each area holds only one")
        } else {
            let (ways, number) = each_way(self.known, &squadrons);
            frames.extend(ways);
            match number {
                0 => format!("{ships} can't all fit at once"),
                _ => format!("{ships} fit together in only {}", counted(number, "way")),
            }
        };
        let shown = frames
            .iter()
            .flat_map(|it| &it.counts)
            .map(|it| it.line)
            .collect_vec();
        frames.extend(self.going_by(|line| shown.contains(&self.known.board_line(line))));
        Reason {
            clause,
            water: None,
            frames,
        }
    }

    fn area(&self) -> Reason {
        let Points { needed, reached } = self.grounds.subject.points;
        let clause = match reached.checked_sub(needed) {
            None => "the ships that are left need more area than there is".to_owned(),
            Some(_) if self.outcome.is_err() => {
                "the ships that are left would waste too much area".to_owned()
            }
            Some(0) => "the ships that are left need all the area that there is".to_owned(),
            Some(slack) => format!(
                "the ships that are left can waste only {} of the grid",
                counted(slack, "point")
            ),
        };
        let mut frames = vec![Frame::new(format!(
            "Ships never share a point where the grid's lines cross. Those that are left need \
             {needed} points, and {reached} are in reach."
        ))];
        frames.extend(self.going_by(|_| false));
        Reason {
            clause,
            water: None,
            frames,
        }
    }

    /// Where the ships of the subject must be if they have only `places`, or that those are too few.
    pub fn where_ships_are(&self, places: &[Place]) -> Reason {
        let (kind, ships) = self.grounds.subject.ships[0];
        let names = remaining_ships(self.known, (kind, ships));
        let mut frames = self.elsewhere();
        let clause = match self.outcome {
            Ok(_) => format!("{names} must be {}", alternatives(places, ships)),
            Err(Contradiction) if places.is_empty() => format!("there is no room for {names}"),
            Err(Contradiction) if places.len() < ships => {
                format!("{names} have only {} to go to", some_places(places))
            }
            Err(Contradiction) => {
                let squadron = [Squadron {
                    kind,
                    ships,
                    places: places.to_vec(),
                }];
                if together::areas(&squadron).len() < ships {
                    frames.extend(each_area(&squadron));
                } else if places.len() <= MAX_TRIED_PLACEMENTS {
                    frames.extend(each_way(self.known, &squadron).0);
                }
                format!("{names} can't keep apart in {}", some_places(places))
            }
        };
        Reason {
            clause,
            water: self.water_around(places, ships),
            frames,
        }
    }
}
