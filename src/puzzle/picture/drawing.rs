//! Shapes and text in shades of grey, with `y` downwards, in no particular file format.

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

pub(super) fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shade {
    Black,
    Grey,
    White,
}

/// Which point of a text stands at its position.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Anchor {
    Start,
    Middle,
}

#[derive(Clone)]
pub(super) enum Element {
    /// A black rectangle with rounded corners.
    Block {
        corner: Point,
        width: f64,
        height: f64,
        radius: f64,
    },
    /// A black polygon.
    Polygon(Vec<Point>),
    /// Each line goes through its points.
    Lines {
        lines: Vec<Vec<Point>>,
        width: f64,
        shade: Shade,
    },
    /// `at` is on the baseline.
    Text {
        at: Point,
        size: f64,
        anchor: Anchor,
        is_bold: bool,
        content: String,
    },
}

impl Element {
    pub fn text(at: Point, size: f64, anchor: Anchor, content: impl ToString) -> Self {
        Self::Text {
            at,
            size,
            anchor,
            is_bold: false,
            content: content.to_string(),
        }
    }

    #[cfg(feature = "pdf")]
    pub fn heading(at: Point, size: f64, content: impl ToString) -> Self {
        Self::Text {
            at,
            size,
            anchor: Anchor::Start,
            is_bold: true,
            content: content.to_string(),
        }
    }

    /// Enlarged by `scale`, and with its origin moved to `origin`.
    pub fn placed(mut self, origin: Point, scale: f64) -> Self {
        let place = |it: &mut Point| *it = point(origin.x + scale * it.x, origin.y + scale * it.y);
        match &mut self {
            Self::Block {
                corner,
                width,
                height,
                radius,
            } => {
                place(corner);
                *width *= scale;
                *height *= scale;
                *radius *= scale;
            }
            Self::Polygon(points) => points.iter_mut().for_each(place),
            Self::Lines { lines, width, .. } => {
                lines.iter_mut().flatten().for_each(place);
                *width *= scale;
            }
            Self::Text { at, size, .. } => {
                place(at);
                *size *= scale;
            }
        }
        self
    }
}

/// Elements, and the room that they need from the origin.
#[derive(Clone, Default)]
pub(super) struct Drawing {
    pub elements: Vec<Element>,
    pub width: f64,
    pub height: f64,
}

impl Drawing {
    pub fn add(&mut self, elements: impl IntoIterator<Item = Element>, origin: Point, scale: f64) {
        let placed = elements.into_iter().map(|it| it.placed(origin, scale));
        self.elements.extend(placed);
    }
}
