//! A drawing as SVG.

use itertools::Itertools;

use super::drawing::{Drawing, Element, Point, Shade};
use crate::text::escape_xml;

/// Renderers set very small type badly, so text is set at this size and scaled down.
const SET_SIZE: f64 = 20.0;

pub(super) fn write(drawing: &Drawing, unit_mm: f64) -> String {
    let Drawing { width, height, .. } = drawing;
    let width_mm = width * unit_mm;
    let height_mm = height * unit_mm;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" \
         width=\"{width_mm:.1}mm\" height=\"{height_mm:.1}mm\" \
         viewBox=\"0 0 {width:.2} {height:.2}\" font-family=\"sans-serif\">\n\
         <rect width=\"{width:.2}\" height=\"{height:.2}\" fill=\"#fff\"/>\n{}</svg>\n",
        drawing.elements.iter().map(element).format("")
    )
}

fn element(element: &Element) -> String {
    match element {
        Element::Block {
            corner,
            width,
            height,
            radius,
        } => format!(
            "<rect x=\"{:.3}\" y=\"{:.3}\" width=\"{width:.3}\" height=\"{height:.3}\" rx=\"{radius:.3}\"/>\n",
            corner.x, corner.y
        ),
        Element::Polygon(points) => format!("<path d=\"{}z\"/>\n", path(points)),
        Element::Lines { lines, .. } if lines.is_empty() => String::new(),
        Element::Lines {
            lines,
            width,
            shade,
        } => {
            let colour = match shade {
                Shade::Black => "#000",
                Shade::Grey => "#999",
                Shade::White => "#fff",
            };
            let paths = lines.iter().map(|line| path(line)).format("");
            format!(
                "<path d=\"{paths}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width:.3}\"/>\n"
            )
        }
        Element::Text {
            at,
            size,
            anchor,
            is_bold,
            content,
        } => format!(
            "<text transform=\"translate({:.3} {:.3}) scale({:.5})\" font-size=\"{SET_SIZE}\" text-anchor=\"{anchor}\"{}>{}</text>\n",
            at.x,
            at.y,
            size / SET_SIZE,
            if *is_bold {
                " font-weight=\"bold\""
            } else {
                ""
            },
            escape_xml(content)
        ),
    }
}

fn path(points: &[Point]) -> String {
    let points = points.iter().map(|it| format!("{:.3} {:.3}", it.x, it.y));
    format!("M{}", points.format("L"))
}
