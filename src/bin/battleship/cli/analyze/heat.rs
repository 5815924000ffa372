//! A belief as a heat map, for a terminal or as SVG, and in words.

use anstyle::{Ansi256Color, Style};
use itertools::Itertools;

use crate::cli::console::Look;
use crate::cli::play::ocean::sighting_glyph;
use crate::cli::report::wrap;
use battleship::ai::Belief;
use battleship::board::Cell;
use battleship::game::{Action, Chart, Coordinate, Observation, Sighting, View};

/// From cold to hot, each as a colour of the 256-colour terminal palette and as RGB.
const SHADES: [(u8, &str); 7] = [
    (195, "#d7ffff"),
    (230, "#ffffd7"),
    (229, "#ffffaf"),
    (222, "#ffd787"),
    (215, "#ffaf5f"),
    (209, "#ff875f"),
    (203, "#ff5f5f"),
];

pub(in crate::cli) struct HeatMap<'a> {
    pub view: &'a View,
    pub belief: &'a Belief,
    pub best: Option<&'a Action>,
    /// What `best` comes from. It allows for moves even where `belief` assumes none.
    pub acted_on: &'a Belief,
}

/// What a cell shows: a mark or a percentage, and for a percentage its shade.
struct Tile {
    label: String,
    shade: Option<usize>,
    is_best: bool,
}

impl HeatMap<'_> {
    fn tiles(&self) -> impl Fn(Cell) -> Tile + '_ {
        let chart: Chart = self.view.chart();
        let hottest = self
            .belief
            .damage_chances()
            .iter()
            .map(|(_, &chance)| chance)
            .fold(f64::MIN_POSITIVE, f64::max);
        move |cell| {
            let (mark, _) = sighting_glyph(self.view.rules(), chart[cell]);
            let (chance, target) = (
                self.belief.chances()[cell],
                self.belief.damage_chances()[cell],
            );
            let is_best = matches!(self.best, Some(&(Action::Fire(best) | Action::Sonar(best))) if best == cell);
            // An old mark gives way to a number once a ship may well have moved onto the cell, or off it.
            let is_hit = matches!(chart[cell], Sighting::Hit(_) | Sighting::Sunk(_));
            let is_stale = if is_hit {
                target >= 0.005 || chance < 0.5
            } else {
                chance >= 0.005
            };
            if mark != ' ' && !is_stale && !is_best {
                return Tile {
                    label: mark.to_string(),
                    shade: None,
                    is_best,
                };
            }
            let label = if chance == 0.0 {
                ".".to_owned()
            } else {
                format!(
                    "{:.0}",
                    if chance < 1.0 {
                        (chance * 100.0).min(99.0)
                    } else {
                        100.0
                    }
                )
            };
            Tile {
                label,
                shade: (chance > 0.0).then(|| {
                    ((target / hottest).sqrt() * (SHADES.len() - 1) as f64).round() as usize
                }),
                is_best,
            }
        }
    }

    /// Percentages, with the best cell in brackets. Wide boards come in bands that fit 80 columns.
    pub fn text(&self, look: Look) -> String {
        const MOST_COLUMNS: usize = 15;
        let (size, tile) = (self.view.rules().size(), self.tiles());
        let draw = |cell: Cell| {
            let Tile {
                label,
                shade,
                is_best,
            } = tile(cell);
            let text = if is_best {
                format!("{:>5}", format!("[{label}]"))
            } else {
                format!("{label:>4} ")
            };
            let colours = |shade: usize| Ansi256Color(16).on(Ansi256Color(SHADES[shade].0));
            look.paint(&text, shade.map_or(Style::new(), colours))
        };
        let band = |columns: &[u8]| {
            let header = format!(
                " {}",
                columns.iter().map(|col| format!("{col:>4}")).join(" ")
            );
            let row = |row: usize| {
                let cells = columns
                    .iter()
                    .map(|&col| draw(Cell::new(row as u8, col)))
                    .join("");
                format!("{}{}", Coordinate::row_letter(row), cells.trim_end())
            };
            [header]
                .into_iter()
                .chain((0..size.height()).map(row))
                .join("\n")
        };
        (0..size.width() as u8)
            .collect_vec()
            .chunks(MOST_COLUMNS)
            .map(band)
            .join("\n\n")
    }

    pub fn svg(&self) -> String {
        const TILE: usize = 36;
        let (size, tile) = (self.view.rules().size(), self.tiles());
        let caption = self
            .summary()
            .lines()
            .flat_map(|line| wrap(line, (size.width() + 1).max(10) * TILE / 7))
            .collect_vec();
        let (width, height) = (
            (size.width().max(9) + 2) * TILE,
            (size.height() + 2) * TILE + 18 * caption.len(),
        );
        let text = |col: usize, row: usize, label: &str| {
            format!(
                "<text x=\"{}\" y=\"{}\" text-anchor=\"middle\">{label}</text>\n",
                col * TILE + TILE / 2,
                row * TILE + TILE / 2 + 5
            )
        };
        let square = |cell: Cell, style: String| {
            let (x, y) = (
                (usize::from(cell.col) + 1) * TILE,
                (usize::from(cell.row) + 1) * TILE,
            );
            format!("<rect x=\"{x}\" y=\"{y}\" width=\"{TILE}\" height=\"{TILE}\" {style}/>\n")
        };
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"sans-serif\" font-size=\"13\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
        );
        svg.extend((0..size.width()).map(|col| text(col + 1, 0, &col.to_string())));
        svg.extend(
            (0..size.height())
                .map(|row| text(0, row + 1, &Coordinate::row_letter(row).to_string())),
        );
        for cell in size.cells() {
            let Tile { label, shade, .. } = tile(cell);
            svg += &square(
                cell,
                format!(
                    "fill=\"{}\" stroke=\"#fff\"",
                    shade.map_or("#dde1e6", |shade| SHADES[shade].1)
                ),
            );
            svg += &text(usize::from(cell.col) + 1, usize::from(cell.row) + 1, &label);
        }
        svg.extend(size.cells().filter(|&cell| tile(cell).is_best).map(|cell| {
            square(
                cell,
                "fill=\"none\" stroke=\"#000\" stroke-width=\"3\"".into(),
            )
        }));
        // The caption is all our own words, so it needs no escaping.
        svg.extend(caption.iter().enumerate().map(|(index, line)| {
            format!(
                "<text x=\"{}\" y=\"{}\" font-size=\"12\">{line}</text>\n",
                TILE / 2,
                (size.height() + 2) * TILE - 8 + 18 * index
            )
        }));
        svg + "</svg>\n"
    }

    pub fn summary(&self) -> String {
        format!(
            "Each number is the chance of a ship, in percent.\n{}\n{}",
            self.advice(),
            self.method()
        )
    }

    pub fn advice(&self) -> String {
        match self.best {
            Some(action @ &Action::Fire(cell)) => {
                format!(
                    "Best action: {action}, with a {:.0}% chance of a hit.",
                    self.acted_on.chances()[cell] * 100.0
                )
            }
            Some(action @ Action::Sonar(_)) => {
                format!("Best action: {action}, which should tell more than any shot.")
            }
            Some(action) => format!("Best action: {action}, to save a ship that is about to sink."),
            None => "There is nothing left to fire at.".to_owned(),
        }
    }

    /// How the numbers were reached.
    pub fn method(&self) -> String {
        let has_special = self.view.rules().moves() > 0
            && self.view.observations().contains(&Observation::Special);
        let margin = format!(
            "to within {:.1} points at 95% confidence",
            (self.belief.error() * 1000.0).ceil() / 10.0
        );
        let how = match (self.belief.layouts(), self.belief.unmoved_count().map(|count| count.layouts)) {
            (Some(0), _) => "Exact: no layout agrees with the evidence if nothing moved.\nLeave out --exact to see where the ships may be now.".to_owned(),
            (Some(layouts), _) if has_special => {
                format!("Exact, given that nothing moved: counted {}.", layouts_in_words(layouts))
            }
            (Some(layouts), _) => format!("Exact: counted {}.", layouts_in_words(layouts)),
            (None, Some(layouts @ 1..)) => {
                format!("Estimated {margin}.\nIf nothing moved: counted {}.", layouts_in_words(layouts))
            }
            (None, _) => format!("Estimated from random layouts, {margin}."),
        };
        if has_special {
            format!(
                "{how}\nThe chance that a ship has moved is about {:.0}%.",
                self.acted_on.moved() * 100.0
            )
        } else {
            how
        }
    }
}

fn layouts_in_words(layouts: u128) -> String {
    let digits = layouts.to_string().into_bytes();
    let grouped = digits
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy)
        .join(",");
    format!("{grouped} layout{}", if layouts == 1 { "" } else { "s" })
}
