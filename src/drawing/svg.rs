//! A drawing as SVG.

use itertools::Itertools;

use super::{Colour, Drawing, Element, Point};
use crate::text::printable;

/// Renderers set very small type badly, so text is set at this size and scaled down.
const SET_SIZE: f64 = 20.0;

impl Drawing {
    /// An SVG file, in which a length of 1 is `scale` of the CSS `unit`, such as `mm` or `px`.
    pub fn svg(&self, scale: f64, unit: &str) -> String {
        let Self { width, height, .. } = self;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" \
             width=\"{:.1}{unit}\" height=\"{:.1}{unit}\" \
             viewBox=\"0 0 {width:.2} {height:.2}\" font-family=\"sans-serif\">\n\
             <rect width=\"{width:.2}\" height=\"{height:.2}\" fill=\"#fff\"/>\n{}</svg>\n",
            width * scale,
            height * scale,
            self.elements.iter().map(element).format("")
        )
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        // Three digits stand for the same six, each twice.
        let digits = format!("{:06x}", self.0);
        match digits.chars().tuples().all(|(high, low)| high == low) {
            true => write!(f, "#{}", digits.chars().step_by(2).format("")),
            false => write!(f, "#{digits}"),
        }
    }
}

fn element(element: &Element) -> String {
    match element {
        Element::Block {
            corner,
            width,
            height,
            radius,
            colour,
        } => format!(
            "<rect x=\"{:.3}\" y=\"{:.3}\" width=\"{width:.3}\" height=\"{height:.3}\" rx=\"{radius:.3}\" fill=\"{colour}\"/>\n",
            corner.x, corner.y
        ),
        Element::Polygon(points) => format!("<path d=\"{}z\"/>\n", path(points)),
        Element::Lines { lines, .. } if lines.is_empty() => String::new(),
        Element::Lines {
            lines,
            width,
            colour,
        } => {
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
    let commands = std::iter::once('M').chain(std::iter::repeat('L'));
    let step = |(command, to): (char, &Point)| format!("{command}{:.3} {:.3}", to.x, to.y);
    commands.zip(points).map(step).collect()
}

/// `text` as the content of an element.
fn escape_xml(text: &str) -> String {
    let text = printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}");
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
