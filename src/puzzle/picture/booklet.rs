//! A booklet: a title, the rules, numbered puzzles, and their answers. Lengths are in millimetres.
//!
//! Figures stand on *shelves*, with as many to a shelf as leaves their cells large enough.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::figure::Figure;
use super::hull::{draw_corner, draw_mark};
use super::pdf::{self, can_show, text_width};
use crate::board::{Grid, Part};
use crate::drawing::{Anchor, Drawing, Element, point};
use crate::puzzle::bent::Corner;
use crate::puzzle::explain::Grade;
use crate::puzzle::mark::Mark;
use crate::puzzle::solitaire::Puzzle;
use crate::text::{capitalised, named_enum};

const MARGIN: f64 = 14.0;
/// The room for the page's number.
const FOOTER: f64 = 4.0;
const GAP: f64 = 7.0;
const TITLE_SIZE: f64 = 9.0;
const TEXT_SIZE: f64 = 3.6;
const MIN_CAPTION_SIZE: f64 = 2.4;
/// A title that would be smaller than this takes more lines.
const MIN_TITLE_SIZE: f64 = 5.5;
const MAX_TITLE_CHARACTERS: usize = 300;

const RULES: [&str; 4] = [
    "Find the fleet that is shown below each grid. A ship may be turned or flipped over.",
    "Ships never touch, not even at a corner.",
    "A number says how many cells of its row or column hold part of a ship.",
    "Some cells are given. Each puzzle has just one solution.",
];
const LEGEND: [(Mark, &str); 5] = [
    (Mark::Water, "Water"),
    (Mark::Part(Part::Single), "A whole ship"),
    (Mark::Part(Part::Left), "An end"),
    (Mark::Part(Part::Middle), "A middle"),
    (Mark::Ship, "Any part"),
];

/// The sizes that a cell may have, where the page has room.
#[derive(Clone, Copy)]
struct CellSizes {
    min: f64,
    max: f64,
}

/// A pencil needs seven millimetres.
const PUZZLE_CELLS: CellSizes = CellSizes {
    min: 7.0,
    max: 10.0,
};
const ANSWER_CELLS: CellSizes = CellSizes { min: 3.6, max: 5.0 };

/// A size of paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

named_enum!(Paper);

impl Paper {
    fn blank_page(self) -> Drawing {
        match self {
            Self::A4 => Drawing::new(210.0, 297.0),
            Self::Letter => Drawing::new(215.9, 279.4),
        }
    }
}

/// Why a title can't be printed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TitleError {
    /// The standard PDF fonts have only Western European letters.
    #[error("the title has {0:?}, and the booklet's font has only Western European letters")]
    Character(char),
    /// It wouldn't fit on a few lines.
    #[error("the title has more than {MAX_TITLE_CHARACTERS} characters")]
    TooLong,
}

/// Puzzles to print, with the rules at the front and the answers at the back.
///
/// ```
/// use battleship::Budget;
/// use battleship::puzzle::{Booklet, Paper, Puzzle};
///
/// let puzzle: Puzzle = "201\n1110\n11\n<000\n0000\n0000".parse()?;
/// let explanation = puzzle.explain(&Budget::default())?;
/// let mut booklet = Booklet::new("For the train", Paper::A4)?;
/// booklet.add(puzzle, &explanation.solution, Some(explanation.grade()));
/// assert!(booklet.to_pdf().starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Booklet {
    title: String,
    paper: Paper,
    entries: Vec<Entry>,
    has_bent_ships: bool,
}

#[derive(Clone, Debug)]
struct Entry {
    question: Figure,
    answer: Figure,
    /// Its grade and its name.
    caption: String,
}

impl Booklet {
    /// A booklet with no puzzle yet.
    pub fn new(title: &str, paper: Paper) -> Result<Self, TitleError> {
        // The fonts have `é`, but no accent to put on an `e`.
        let title = String::from_iter(title.nfc());
        if title.chars().count() > MAX_TITLE_CHARACTERS {
            return Err(TitleError::TooLong);
        }
        if let Some(missing) = title.chars().find(|&it| !can_show(it)) {
            return Err(TitleError::Character(missing));
        }
        Ok(Self {
            title,
            paper,
            entries: Vec::new(),
            has_bent_ships: false,
        })
    }

    /// Whether the fonts have all the letters of `text`: those of Western Europe.
    pub fn can_print(text: &str) -> bool {
        text.nfc().all(can_show)
    }

    /// Adds the next puzzle, with its name if that can be printed. Its cells are at least 7 mm wide
    /// if it is at most 20x20.
    pub fn add(&mut self, puzzle: Puzzle, solution: &Grid<Mark>, grade: Option<Grade>) {
        self.has_bent_ships |= !puzzle.givens.bent.is_empty();
        let name = puzzle.name().filter(|it| Self::can_print(it));
        let name = String::from_iter(name.unwrap_or_default().nfc());
        let grade = grade.map(|grade| capitalised(grade.name()));
        let caption = grade
            .into_iter()
            .chain([name])
            .filter(|it| !it.is_empty())
            .join(": ");
        self.entries.push(Entry {
            question: Figure::new(puzzle.clone(), puzzle.hints()),
            answer: Figure::new(puzzle, solution),
            caption,
        });
    }

    /// Whether no puzzle has been added.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The bytes of the file.
    pub fn to_pdf(&self) -> Vec<u8> {
        let mut pages = Pages::new(self.paper);
        pages.start(&self.title);
        pages.add_rules(self.has_bent_ships);
        for (entry, number) in self.entries.iter().zip(1..) {
            let mut drawing = entry.question.draw_grid();
            entry.question.add_fleet(&mut drawing);
            pages.add(drawing, PUZZLE_CELLS, number, &entry.caption);
        }
        pages.start("Answers");
        for (entry, number) in self.entries.iter().zip(1..) {
            pages.add(entry.answer.draw_grid(), ANSWER_CELLS, number, "");
        }
        pages.turn();
        pdf::write(&self.title, &pages.done)
    }
}

/// The pages so far, and where the next figure goes.
struct Pages {
    paper: Paper,
    done: Vec<Drawing>,
    page: Drawing,
    /// Where the last shelf's figures end on the right, and where it begins and ends down the page.
    right: f64,
    top: f64,
    bottom: f64,
}

impl Pages {
    fn new(paper: Paper) -> Self {
        Self {
            paper,
            done: Vec::new(),
            page: paper.blank_page(),
            right: MARGIN,
            top: MARGIN,
            bottom: MARGIN,
        }
    }

    fn text_width(&self) -> f64 {
        self.page.width - 2.0 * MARGIN
    }

    fn text_bottom(&self) -> f64 {
        self.page.height - MARGIN - FOOTER
    }

    /// Finishes the page, unless it is empty.
    fn turn(&mut self) {
        if self.page.elements.is_empty() {
            return;
        }
        let at = point(self.page.width / 2.0, self.page.height - MARGIN + FOOTER);
        self.page.text(at, 3.0, Anchor::Middle, self.done.len() + 1);
        self.done
            .push(std::mem::replace(&mut self.page, self.paper.blank_page()));
        self.begin_shelf(MARGIN);
    }

    fn begin_shelf(&mut self, top: f64) {
        self.right = MARGIN;
        self.top = top;
        self.bottom = top;
    }

    /// Starts a page under `heading`.
    fn start(&mut self, heading: &str) {
        self.turn();
        let size = (self.text_width() / text_width(heading)).clamp(MIN_TITLE_SIZE, TITLE_SIZE);
        let mut baseline = MARGIN + 0.75 * TITLE_SIZE - 1.2 * size;
        for line in pdf::wrapped(heading, self.text_width() / size) {
            baseline += 1.2 * size;
            self.page
                .elements
                .push(Element::heading(point(MARGIN, baseline), size, line));
        }
        self.begin_shelf(baseline + 4.0);
    }

    fn add_rules(&mut self, has_bent_ships: bool) {
        const LINE_HEIGHT: f64 = 4.8;
        const KEY_CELL: f64 = 5.5;
        let mut y = self.top;
        for rule in RULES {
            y += LINE_HEIGHT;
            self.page
                .text(point(MARGIN, y), TEXT_SIZE, Anchor::Start, rule);
        }
        y += 2.5;
        let mut x = MARGIN;
        let marks = LEGEND.map(|(mark, meaning)| (draw_mark(mark, [false; 4]), meaning));
        let corner = has_bent_ships.then(|| (draw_corner(Corner::TopLeft), "A bend"));
        for (picture, meaning) in marks.into_iter().chain(corner) {
            self.page.add(picture, point(x, y), KEY_CELL);
            let at = point(x + KEY_CELL + 1.0, y + 0.73 * KEY_CELL);
            self.page.text(at, TEXT_SIZE, Anchor::Start, meaning);
            x = at.x + TEXT_SIZE * text_width(meaning) + 4.0;
        }
        self.begin_shelf(y + KEY_CELL + 3.0);
    }

    fn add(&mut self, figure: Drawing, sizes: CellSizes, number: usize, caption: &str) {
        let fitting = |per_shelf: f64| ((self.text_width() + GAP) / per_shelf - GAP) / figure.width;
        let per_shelf = ((self.text_width() + GAP) / (sizes.min * figure.width + GAP))
            .floor()
            .max(1.0);
        let slot = fitting(per_shelf) * figure.width;
        let tallest = (self.text_bottom() - MARGIN) / figure.height;
        let mut cell = fitting(per_shelf).min(sizes.max).min(tallest);
        // A figure that is alone on its shelf shrinks a little rather than leave half a page empty.
        let below = (self.text_bottom() - self.bottom - GAP) / figure.height;
        if per_shelf == 1.0 && below >= sizes.min {
            cell = cell.min(below);
        }

        let is_past = |edge: f64, limit: f64| edge > limit + 0.01;
        if is_past(self.right + slot, self.page.width - MARGIN) {
            self.begin_shelf(self.bottom + GAP / 2.0);
        }
        if is_past(self.top + cell * figure.height, self.text_bottom()) {
            self.turn();
        }
        let origin = point(self.right, self.top);
        let size = (0.6 * cell).clamp(2.8, 4.4);
        let baseline = origin.y + cell - 1.5;
        let number = number.to_string();
        let after_number = point(origin.x + size * text_width(&number) + 2.5, baseline);
        self.page
            .elements
            .push(Element::heading(point(origin.x, baseline), size, number));
        if !caption.is_empty() {
            let room = origin.x + slot - after_number.x;
            let size = (room / text_width(caption)).clamp(MIN_CAPTION_SIZE, TEXT_SIZE);
            let caption = pdf::shortened(caption, room / size);
            self.page.text(after_number, size, Anchor::Start, caption);
        }
        self.bottom = self.bottom.max(self.top + cell * figure.height);
        self.right += slot + GAP;
        self.page.add(figure.elements, origin, cell);
    }
}

#[cfg(test)]
#[test]
fn cells_are_seven_millimetres_up_to_twenty_by_twenty_and_stay_on_the_page() {
    for &paper in Paper::ALL {
        let mut pages = Pages::new(paper);
        for side in (4..=20).chain([20, 6, 15, 10]) {
            let puzzle = crate::puzzle::Puzzle::new(
                vec![Some(1); side],
                vec![Some(1); side],
                vec![7, 6, 5, 4, 3, 2, 1],
            )
            .unwrap();
            let figure = Figure::new(puzzle.clone(), puzzle.hints());
            let mut drawing = figure.draw_grid();
            figure.add_fleet(&mut drawing);
            pages.add(drawing, PUZZLE_CELLS, 1, "");
            let grid_lines = pages.page.elements.iter().rev().find_map(|it| match it {
                Element::Lines {
                    lines,
                    colour: crate::drawing::Colour::GREY,
                    ..
                } => Some(&lines[0]),
                _ => None,
            });
            let [left, right] = grid_lines.unwrap()[..] else {
                panic!()
            };
            assert!((right.x - left.x) / side as f64 >= 7.0, "{paper} {side}");
            assert!(
                right.x < pages.page.width - MARGIN && pages.bottom < pages.page.height - MARGIN
            );
        }
    }
}
