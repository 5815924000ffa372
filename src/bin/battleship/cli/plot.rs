//! Line plots as SVG.

use std::error::Error;
use std::ops::Range;

use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::exit::{Failure, Outcome};

/// The palette of Okabe and Ito, which colour-blind readers can tell apart. Further lines repeat it
/// dashed.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];
const FONT: &str = "sans-serif";

// The page, in pixels: the chart, and to its right a legend with a row for each line.
const CHART_WIDTH: u32 = 720;
const MIN_HEIGHT: u32 = 480;
const LEGEND_TOP: i32 = 60;
const LEGEND_ROW_HEIGHT: i32 = 22;
/// A row starts with a sample of its line.
const SAMPLE_WIDTH: i32 = 28;
const LABEL_LEFT: i32 = 36;
/// A generous mean for the labels' font, which an SVG file can't measure.
const CHARACTER_WIDTH: u32 = 8;
const DASH_GAP: u32 = 3;

pub(super) struct Series {
    pub label: String,
    pub points: Vec<(f64, f64)>,
}

pub(super) struct Plot<'a> {
    pub title: &'a str,
    pub x_title: &'a str,
    pub y_title: &'a str,
    pub x_label: &'a dyn Fn(&f64) -> String,
    pub y_range: Range<f64>,
    pub series: Vec<Series>,
}

impl Plot<'_> {
    pub fn svg<X>(&self, x_range: X) -> Outcome<String>
    where
        X: AsRangedCoord<Value = f64>,
        X::CoordDescType: ValueFormatter<f64>,
    {
        let mut svg = String::new();
        self.draw(&mut svg, x_range)
            .map_err(|error| Failure::cannot("draw", "the plot", error))?;
        Ok(svg)
    }

    fn draw<X>(&self, svg: &mut String, x_range: X) -> Result<(), Box<dyn Error>>
    where
        X: AsRangedCoord<Value = f64>,
        X::CoordDescType: ValueFormatter<f64>,
    {
        let page = SVGBackend::with_string(svg, self.page_size()).into_drawing_area();
        page.fill(&WHITE)?;
        let (left, legend) = page.split_horizontally(CHART_WIDTH);
        let mut chart = ChartBuilder::on(&left)
            .caption(self.title, (FONT, 22))
            .margin(20)
            .x_label_area_size(45)
            .y_label_area_size(55)
            .build_cartesian_2d(x_range, self.y_range.clone())?;
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .bold_line_style(BLACK.mix(0.1))
            .label_style((FONT, 15))
            .x_desc(self.x_title)
            .y_desc(self.y_title)
            .x_label_formatter(self.x_label)
            .y_label_formatter(&whole_label)
            .draw()?;
        for (index, series) in self.series.iter().enumerate() {
            let style = COLOURS[index % COLOURS.len()].stroke_width(2);
            let points = series.points.clone();
            let y = LEGEND_TOP + LEGEND_ROW_HEIGHT * index as i32;
            let sample = [(0, y), (SAMPLE_WIDTH, y)];
            match (index / COLOURS.len()) as u32 {
                0 => {
                    chart.draw_series(LineSeries::new(points, style))?;
                    legend.draw(&PathElement::new(sample, style))?;
                }
                // Each further round of the palette has shorter dashes.
                round => {
                    let dash = (8 / round).max(1);
                    chart.draw_series(DashedLineSeries::new(points, dash, DASH_GAP, style))?;
                    legend.draw(&DashedPathElement::new(sample, dash, DASH_GAP, style))?;
                }
            }
            let label = series.label.as_str();
            legend.draw(&Text::new(label, (LABEL_LEFT, y - 6), (FONT, 15)))?;
        }
        Ok(page.present()?)
    }

    fn page_size(&self) -> (u32, u32) {
        const RIGHT_MARGIN: u32 = 14;
        const BOTTOM_MARGIN: u32 = 20;
        let lengths = self
            .series
            .iter()
            .map(|series| series.label.chars().count());
        let label_width = CHARACTER_WIDTH * lengths.max().unwrap_or(0) as u32;
        let width = CHART_WIDTH + LABEL_LEFT as u32 + label_width + RIGHT_MARGIN;
        let legend_bottom = LEGEND_TOP + LEGEND_ROW_HEIGHT * self.series.len() as i32;
        (width, MIN_HEIGHT.max(legend_bottom as u32 + BOTTOM_MARGIN))
    }
}

/// The y axis counts things, so a tick between two whole numbers has no label.
fn whole_label(y: &f64) -> String {
    if y.fract() == 0.0 {
        y.to_string()
    } else {
        String::new()
    }
}
