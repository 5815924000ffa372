//! Tells the counts in the margin from the labels of the ships that are drawn there.
//!
//! The counts of the rows are in the nearest band that has a number away from any ship, or in both
//! bands at that distance. So are those of the columns. Any other number beside a ship is its
//! label, and so is one with a times sign. The rest is a caption, unless it could be a clue.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

use super::board::{Band, Board};
use super::canvas::Point;
use super::drawing::{Drawing, Sign};
use super::ships::{Label, Ships};
use crate::puzzle::BoardLine;

const TIMES_SIGNS: [char; 5] = ['x', 'X', '×', '✕', '*'];
/// The characters of a text that may stand for a count, such as `A` or `<3`.
const MAX_CLUE_LENGTH: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    /// `None` is a question mark.
    Number(Option<u32>),
    /// As in `x3` and `3x`.
    Times(u32),
    /// A symbol or a short text.
    Token,
    Words,
}

impl Meaning {
    /// `None` for what belongs to a picture of ships.
    fn of(sign: &Sign) -> Option<Self> {
        let text = match sign {
            Sign::Text(text) => text,
            Sign::Other(_) => return Some(Self::Token),
            Sign::Piece(_) | Sign::Water => return None,
        };
        let bare = text.trim_matches(TIMES_SIGNS).trim();
        Some(match bare.parse() {
            Ok(number) if bare == text => Self::Number(Some(number)),
            Ok(number) => Self::Times(number),
            Err(_) if text == "?" => Self::Number(None),
            Err(_) if text.chars().count() <= MAX_CLUE_LENGTH => Self::Token,
            Err(_) => Self::Words,
        })
    }
}

/// A sign in the margin.
struct Entry<'a> {
    centre: Point,
    sign: &'a Sign,
    meaning: Meaning,
    place: Option<(BoardLine, Band)>,
    is_beside_ship: bool,
}

impl Entry<'_> {
    /// `None` unless it is a number in line with the board.
    fn number(&self) -> Option<(BoardLine, Band, Option<u32>)> {
        let (line, band) = self.place?;
        let Meaning::Number(number) = self.meaning else {
            return None;
        };
        Some((line, band, number))
    }
}

#[derive(Default)]
pub(super) struct Margin {
    count_bands: HashSet<Band>,
    /// The bands that a drawn ship reaches into.
    ship_bands: HashSet<Band>,
    counts: BTreeMap<BoardLine, Option<u32>>,
    pub labels: Vec<Label>,
    /// The first sign that could be a clue and is no count, in words.
    pub stray: Option<String>,
}

impl Margin {
    pub fn read(board: &Board, drawing: &Drawing, ships: &Ships) -> Result<Self, String> {
        let entries = entries(board, drawing, ships);
        let ship_places = ships.cells().filter_map(|centre| board.line_to(centre));
        let mut margin = Self {
            ship_bands: ship_places.map(|(_, band)| band).collect(),
            ..Self::default()
        };
        for is_beside_rows in [true, false] {
            margin.find_count_bands(&entries, is_beside_rows);
        }
        for (line, band, count) in entries.iter().filter_map(Entry::number) {
            if margin.count_bands.contains(&band)
                && *margin.counts.entry(line).or_insert(count) != count
            {
                return Err(format!("{line} has two different counts"));
            }
        }
        for entry in &entries {
            margin.place(entry)?;
        }
        Ok(margin)
    }

    pub fn counts(&self) -> impl Iterator<Item = (BoardLine, u32)> {
        let counts = self.counts.iter();
        counts.filter_map(|(&line, &count)| Some((line, count?)))
    }

    fn find_count_bands(&mut self, entries: &[Entry], is_beside_rows: bool) {
        let bands = |is_beside_ship: bool| {
            let entries = entries.iter();
            let alike = entries.filter(move |it| it.is_beside_ship == is_beside_ship);
            let bands = alike.filter_map(Entry::number).map(|(_, band, _)| band);
            bands.filter(move |band| band.is_beside_rows == is_beside_rows)
        };
        let mut nearest = bands(false).min_set_by_key(|band| band.distance);
        if nearest.is_empty() {
            // The fleet may be drawn right behind the counts.
            nearest.extend(bands(true).filter(|band| self.is_before_ships(*band)));
        }
        self.count_bands.extend(nearest);
    }

    /// Whether it touches the board, and no ship is drawn in it.
    fn is_before_ships(&self, band: Band) -> bool {
        band.distance == 1 && !self.ship_bands.contains(&band)
    }

    /// Takes `entry` for a label, a stray clue, or nothing. The counts must be known.
    fn place(&mut self, entry: &Entry) -> Result<(), String> {
        let centre = entry.centre;
        if let Some((line, band)) = entry.place {
            let found = || format!("{} beside {line}", entry.sign.in_words());
            let is_number = matches!(entry.meaning, Meaning::Number(_));
            let is_uncounted = !self.counts.contains_key(&line);
            let is_among_counts = self.count_bands.contains(&band);
            let is_behind_counts = self.count_bands.contains(&Band {
                distance: band.distance - 1,
                ..band
            });
            let is_stray = match entry.meaning {
                Meaning::Number(_) if is_among_counts => return Ok(()),
                Meaning::Times(_) if entry.is_beside_ship => false,
                _ if is_among_counts => true,
                _ if entry.is_beside_ship => false,
                Meaning::Number(_) => is_uncounted || is_behind_counts,
                Meaning::Token => is_uncounted && band.distance == 1,
                Meaning::Times(_) | Meaning::Words => false,
            };
            if is_stray {
                self.stray.get_or_insert_with(found);
                return Ok(());
            }
            if is_number && is_uncounted && self.is_before_ships(band) {
                return Err(format!(
                    "the {} may be its count or a number of ships; in Penpa+, move the drawn \
                     fleet further from the board",
                    found()
                ));
            }
        }
        match entry.meaning {
            Meaning::Times(ships) => self.labels.push(Label { centre, ships }),
            Meaning::Number(Some(ships)) if entry.is_beside_ship => {
                self.labels.push(Label { centre, ships });
            }
            _ => {}
        }
        Ok(())
    }
}

fn entries<'a>(board: &Board, drawing: &'a Drawing, ships: &Ships) -> Vec<Entry<'a>> {
    let outside = drawing.signs.iter().filter(|it| board.cell(it.0).is_none());
    let entry = |&(centre, ref sign): &'a (Point, Sign)| {
        let place = board.line_to(centre);
        // What touches the board is nearer to that than to a ship beyond a gap.
        let touches_board = place.is_some_and(|(_, band)| band.distance == 1);
        let is_near_ship = !touches_board && !ships.near(centre).is_empty();
        Some(Entry {
            centre,
            sign,
            meaning: Meaning::of(sign)?,
            place,
            is_beside_ship: is_near_ship || !ships.touching(centre).is_empty(),
        })
    };
    outside.filter_map(entry).collect()
}
