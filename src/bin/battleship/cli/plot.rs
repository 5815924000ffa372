//! Line plots as SVG.

use std::fs::File;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};

use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::prelude::*;

use super::exit::{Failure, Outcome};

/// The palette of Okabe and Ito, which colour-blind readers can tell apart. Further lines repeat it dashed.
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

    fn draw<X>(&self, svg: &mut String, x_range: X) -> Result<(), Box<dyn std::error::Error>>
    where
        X: AsRangedCoord<Value = f64>,
        X::CoordDescType: ValueFormatter<f64>,
    {
        const CHART_WIDTH: u32 = 720;
        const LEGEND_STEP: i32 = 22;
        let longest_label = self
            .series
            .iter()
            .map(|series| series.label.chars().count())
            .max()
            .unwrap_or(0);
        let size = (
            CHART_WIDTH + 50 + 8 * longest_label as u32,
            480.max(80 + LEGEND_STEP as u32 * self.series.len() as u32),
        );
        let page = SVGBackend::with_string(svg, size).into_drawing_area();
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
            .y_label_formatter(&|y| {
                if y.fract() == 0.0 {
                    format!("{y}")
                } else {
                    String::new()
                }
            })
            .draw()?;
        for (index, series) in self.series.iter().enumerate() {
            let style = COLOURS[index % COLOURS.len()].stroke_width(2);
            let (points, y) = (series.points.clone(), 60 + LEGEND_STEP * index as i32);
            match (index / COLOURS.len()) as u32 {
                0 => {
                    chart.draw_series(LineSeries::new(points, style))?;
                    legend.draw(&PathElement::new([(0, y), (28, y)], style))?;
                }
                round => {
                    let dash = (8 / round).max(1);
                    chart.draw_series(DashedLineSeries::new(points, dash, 3, style))?;
                    legend.draw(&plotters::element::DashedPathElement::new(
                        [(0, y), (28, y)],
                        dash,
                        3,
                        style,
                    ))?;
                }
            }
            legend.draw(&Text::new(series.label.as_str(), (36, y - 6), (FONT, 15)))?;
        }
        Ok(page.present()?)
    }
}

/// A file that is opened before a long run, so that a bad path doesn't waste the run, and that
/// keeps what it held until there is something to replace it.
pub(super) struct Destination {
    path: PathBuf,
    file: File,
}

impl Destination {
    pub fn open(path: &Path) -> Outcome<Self> {
        let is_svg = path
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("svg"));
        if !is_svg
            && path
                .metadata()
                .is_ok_and(|existing| existing.is_file() && existing.len() > 0)
        {
            return Err(Failure::cannot(
                "draw to",
                path.display(),
                "it exists and isn't an .svg file; choose another name",
            ));
        }
        if path.extension().is_some_and(|ending| {
            ["png", "jpg", "jpeg", "pdf"]
                .iter()
                .any(|other| ending.eq_ignore_ascii_case(other))
        }) {
            return Err(Failure::cannot(
                "draw to",
                path.display(),
                "pictures are SVG; give it a name that ends in .svg",
            ));
        }
        let file = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(path);
        Ok(Self {
            path: path.to_owned(),
            file: file.map_err(|error| Failure::cannot("write", path.display(), error))?,
        })
    }

    pub fn write(mut self, text: &str) -> Outcome<()> {
        // Devices and pipes have no length to cut.
        _ = self.file.set_len(0);
        self.file
            .write_all(text.as_bytes())
            .map_err(|error| Failure::cannot("write", self.path.display(), error))
    }
}
