//! Line plots. Lengths are in pixels.

use std::ops::Range;

use itertools::Itertools;

use battleship::drawing::{Anchor, Colour, Drawing, Element, point};

/// The palette of Okabe and Ito, which colour-blind readers can tell apart. More lines than this
/// are shared out among panels.
const COLOURS: [u32; 7] = [
    0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000,
];
/// For the grid, and for the lines of the other panels, which each panel has behind its own.
const GRID: Colour = Colour(0xeeeeee);
const BACKDROP: Colour = Colour(0xcccccc);

const TITLE_HEIGHT: f64 = 36.0;
// A panel has a chart, with room for the axes around it, and to its right a legend.
const LEFT: f64 = 70.0;
const RIGHT: f64 = 630.0;
const TOP: f64 = 32.0;
const AXIS_HEIGHT: f64 = 52.0;
const LONE_PANEL_HEIGHT: f64 = 430.0;
const PANEL_HEIGHT: f64 = 310.0;
const LEGEND_LEFT: f64 = 660.0;
const LEGEND_ROW_HEIGHT: f64 = 24.0;
/// A row starts with a sample of its line.
const SAMPLE_WIDTH: f64 = 28.0;
const TEXT_SIZE: f64 = 14.0;
/// A generous mean for the labels' font, which an SVG file can't measure.
const CHARACTER_WIDTH: f64 = 8.0;
const DOT_RADIUS: f64 = 3.0;

pub(crate) struct Series {
    pub label: String,
    /// Where there are panels, the lines of a family stay together.
    pub family: &'static str,
    pub points: Vec<(f64, f64)>,
}

pub(crate) struct Axis<'a> {
    title: &'a str,
    pub range: Range<f64>,
    /// Only a logarithmic axis has one.
    label: Option<fn(f64) -> String>,
}

impl<'a> Axis<'a> {
    /// A linear axis that counts things.
    pub fn counting(title: &'a str, range: Range<f64>) -> Self {
        Self {
            title,
            range,
            label: None,
        }
    }

    /// From the power of ten at or below the least of `values`, to the one above the greatest.
    pub fn logarithmic(
        title: &'a str,
        values: impl Iterator<Item = f64>,
        label: fn(f64) -> String,
    ) -> Self {
        let (least, most) = values.minmax().into_option().unwrap_or((1.0, 1.0));
        let range = 10f64.powf(least.log10().floor())..10f64.powf(most.log10().floor() + 1.0);
        Self {
            title,
            range,
            label: Some(label),
        }
    }

    /// From 0 at its start to 1 at its end.
    fn share(&self, value: f64) -> f64 {
        let scale = |value: f64| self.label.map_or(value, |_| value.ln());
        (scale(value) - scale(self.range.start)) / (scale(self.range.end) - scale(self.range.start))
    }

    /// At powers of ten, or at up to ten multiples of 1, 2 or 5 times one.
    fn ticks(&self) -> Vec<(f64, String)> {
        let Range { start, end } = self.range;
        if let Some(label) = self.label {
            let powers = (start.log10().round() as i32..=end.log10().round() as i32)
                .map(|it| 10f64.powi(it));
            return powers.map(|it| (it, label(it))).collect();
        }
        let mut steps = (0..18).flat_map(|power| [1.0, 2.0, 5.0].map(|it| it * 10f64.powi(power)));
        let step = steps.find(|step| 10.0 * step >= end - start).unwrap_or(end);
        let ticks = ((start / step).ceil() as u64..=(end / step) as u64).map(|it| it as f64 * step);
        ticks.map(|it| (it, it.to_string())).collect()
    }
}

pub(crate) struct Plot<'a> {
    pub title: &'a str,
    pub x: Axis<'a>,
    pub y: Axis<'a>,
    pub has_dots: bool,
    pub series: Vec<Series>,
}

impl Plot<'_> {
    pub fn svg(&self) -> String {
        let panels = self.panels();
        let panel_height = if panels.len() > 1 {
            PANEL_HEIGHT
        } else {
            LONE_PANEL_HEIGHT
        };
        let labels = self.series.iter().map(|it| it.label.chars().count());
        let longest = labels.max().unwrap_or(0);
        let mut page = Drawing {
            elements: vec![Element::heading(point(LEFT, 26.0), 19.0, self.title)],
            width: LEGEND_LEFT + SAMPLE_WIDTH + CHARACTER_WIDTH * (longest + 2) as f64,
            height: TITLE_HEIGHT,
        };
        for lines in panels {
            let panel = self.panel(&lines, panel_height - AXIS_HEIGHT);
            page.add(panel.elements, point(0.0, page.height), 1.0);
            page.height += panel_height;
        }
        page.svg(1.0, "px")
    }

    /// As few as keep a colour for each line, without splitting a family that fits in one.
    fn panels(&self) -> Vec<Vec<&Series>> {
        let mut panels = vec![Vec::new()];
        for family in self.series.chunk_by(|a, b| a.family == b.family) {
            let parts = family.len().div_ceil(COLOURS.len());
            for part in family.chunks(family.len().div_ceil(parts)) {
                match panels.last_mut() {
                    Some(last) if last.len() + part.len() <= COLOURS.len() => last.extend(part),
                    _ => panels.push(part.iter().collect_vec()),
                }
            }
        }
        panels
    }

    /// The chart of `lines`, which reaches down to `bottom`, and their legend.
    fn panel(&self, lines: &[&Series], bottom: f64) -> Drawing {
        let across = |x| LEFT + (RIGHT - LEFT) * self.x.share(x);
        let down = |y| bottom - (bottom - TOP) * self.y.share(y);
        let mut panel = Drawing::default();
        let below = point(LEFT.midpoint(RIGHT), bottom + 42.0);
        panel.text(below, TEXT_SIZE, Anchor::Middle, self.x.title);
        let above = point(LEFT, TOP - 12.0);
        panel.text(above, TEXT_SIZE, Anchor::Start, self.y.title);
        for (value, label) in self.x.ticks() {
            let x = across(value);
            panel.line([point(x, TOP), point(x, bottom)], 1.0, GRID);
            panel.text(point(x, bottom + 20.0), TEXT_SIZE, Anchor::Middle, label);
        }
        for (value, label) in self.y.ticks() {
            let y = down(value);
            panel.line([point(LEFT, y), point(RIGHT, y)], 1.0, GRID);
            panel.text(point(LEFT - 8.0, y + 5.0), TEXT_SIZE, Anchor::End, label);
        }
        let frame = [point(LEFT, TOP), point(LEFT, bottom), point(RIGHT, bottom)];
        panel.line(frame, 1.0, Colour::BLACK);

        let place = |&(x, y): &(f64, f64)| point(across(x), down(y));
        if lines.len() < self.series.len() {
            for series in &self.series {
                panel.line(series.points.iter().map(place), 1.0, BACKDROP);
            }
        }
        for ((series, colour), row) in lines.iter().zip(COLOURS.map(Colour)).zip(0..) {
            let points = series.points.iter().map(place);
            panel.line(points.clone(), 2.0, colour);
            for centre in points.filter(|_| self.has_dots) {
                let corner = point(centre.x - DOT_RADIUS, centre.y - DOT_RADIUS);
                let dot = Element::square(corner, 2.0 * DOT_RADIUS, DOT_RADIUS, colour);
                panel.elements.push(dot);
            }
            let y = TOP + LEGEND_ROW_HEIGHT * f64::from(row);
            let end = LEGEND_LEFT + SAMPLE_WIDTH;
            panel.line([point(LEGEND_LEFT, y), point(end, y)], 2.0, colour);
            let at = point(end + CHARACTER_WIDTH, y + 5.0);
            panel.text(at, TEXT_SIZE, Anchor::Start, &series.label);
        }
        panel
    }
}
