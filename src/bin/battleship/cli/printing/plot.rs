//! Line plots as SVG.

use std::error::Error;

use itertools::Itertools;
use plotters::coord::Shift;
use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::prelude::*;

use super::exit::{Failure, Outcome};

/// The palette of Okabe and Ito, which colour-blind readers can tell apart. More lines than this
/// are shared out among panels.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];
/// For the lines of the other panels, which each panel has behind its own.
const BACKDROP: RGBColor = RGBColor(222, 222, 222);
const FONT: &str = "sans-serif";

// A panel, in pixels: the chart, and to its right a legend with a row for each line.
const CHART_WIDTH: u32 = 660;
const TITLE_HEIGHT: u32 = 44;
const LONE_PANEL_HEIGHT: u32 = 420;
const PANEL_HEIGHT: u32 = 290;
const LEGEND_TOP: i32 = 22;
const LEGEND_ROW_HEIGHT: i32 = 24;
/// A row starts with a sample of its line.
const SAMPLE_WIDTH: i32 = 28;
const LABEL_LEFT: i32 = 36;
/// A generous mean for the labels' font, which an SVG file can't measure.
const CHARACTER_WIDTH: u32 = 8;
const DOT_RADIUS: u32 = 3;

pub(crate) struct Series {
    pub label: String,
    /// Where there are panels, the lines of a family stay together.
    pub family: &'static str,
    pub points: Vec<(f64, f64)>,
}

pub(crate) struct Axis<'a> {
    pub title: &'a str,
    pub label: &'a dyn Fn(&f64) -> String,
}

pub(crate) struct Plot<'a> {
    pub title: &'a str,
    pub x: Axis<'a>,
    pub y: Axis<'a>,
    pub has_dots: bool,
    pub series: Vec<Series>,
}

/// The numbers along an axis, on a linear or a logarithmic scale.
pub(crate) trait Scale:
    AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>> + Clone
{
}

impl<T> Scale for T where T: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>> + Clone {}

type Drawn = Result<(), Box<dyn Error>>;

impl Plot<'_> {
    pub fn svg(&self, x: impl Scale, y: impl Scale) -> Outcome<String> {
        let mut svg = String::new();
        self.draw(&mut svg, x, y)
            .map_err(|error| Failure::cannot("draw", "the plot", error))?;
        Ok(svg)
    }

    fn draw(&self, svg: &mut String, x: impl Scale, y: impl Scale) -> Drawn {
        let panels = self.panels();
        let page = SVGBackend::with_string(svg, self.page_size(panels.len())).into_drawing_area();
        page.fill(&WHITE)?;
        let (head, body) = page.split_vertically(TITLE_HEIGHT);
        head.draw(&Text::new(self.title, (84, 16), (FONT, 24)))?;
        for (area, lines) in body.split_evenly((panels.len(), 1)).iter().zip(&panels) {
            self.draw_panel(area, lines, x.clone(), y.clone())?;
        }
        Ok(page.present()?)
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

    fn draw_panel(
        &self,
        area: &DrawingArea<SVGBackend, Shift>,
        lines: &[&Series],
        x: impl Scale,
        y: impl Scale,
    ) -> Drawn {
        let (left, legend) = area.split_horizontally(CHART_WIDTH);
        let mut chart = ChartBuilder::on(&left)
            .margin(10)
            .margin_right(28)
            .x_label_area_size(48)
            .y_label_area_size(76)
            .build_cartesian_2d(x, y)?;
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .bold_line_style(BLACK.mix(0.08))
            .label_style((FONT, 17))
            .x_desc(self.x.title)
            .y_desc(self.y.title)
            .x_label_formatter(self.x.label)
            .y_label_formatter(self.y.label)
            .draw()?;
        if lines.len() < self.series.len() {
            for series in &self.series {
                chart.draw_series(LineSeries::new(series.points.clone(), BACKDROP))?;
            }
        }
        for ((series, colour), row) in lines.iter().zip(COLOURS).zip(0..) {
            let style = colour.stroke_width(2);
            chart.draw_series(LineSeries::new(series.points.clone(), style))?;
            if self.has_dots {
                let dot = |&point| Circle::new(point, DOT_RADIUS, colour.filled());
                chart.draw_series(series.points.iter().map(dot))?;
            }
            let y = LEGEND_TOP + LEGEND_ROW_HEIGHT * row;
            legend.draw(&PathElement::new([(0, y), (SAMPLE_WIDTH, y)], style))?;
            let label = series.label.as_str();
            legend.draw(&Text::new(label, (LABEL_LEFT, y - 6), (FONT, 17)))?;
        }
        Ok(())
    }

    fn page_size(&self, panels: usize) -> (u32, u32) {
        const RIGHT_MARGIN: u32 = 14;
        let lengths = self.series.iter().map(|it| it.label.chars().count());
        let label_width = CHARACTER_WIDTH * lengths.max().unwrap_or(0) as u32;
        let width = CHART_WIDTH + LABEL_LEFT as u32 + label_width + RIGHT_MARGIN;
        let height = LONE_PANEL_HEIGHT.max(PANEL_HEIGHT * panels as u32);
        (width, TITLE_HEIGHT + height)
    }
}

/// For an axis that counts things, on which a tick between two whole numbers has no label.
pub(crate) fn whole_label(number: &f64) -> String {
    if number.fract() == 0.0 {
        number.to_string()
    } else {
        String::new()
    }
}
