//! Shapes and text, with `y` downwards. Every picture is one of these before it is a file: a puzzle,
//! a heat map or a plot.

mod svg;

/// A place in a drawing.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    /// Rightwards.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

/// The point at `x` and `y`.
pub fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

/// A colour, as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u32);

#[allow(missing_docs)]
impl Colour {
    pub const BLACK: Self = Self(0x000000);
    pub const GREY: Self = Self(0x999999);
    pub const WHITE: Self = Self(0xffffff);
}

/// Which point of a text stands at its position.
#[derive(Clone, Copy, Debug, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// One part of a drawing.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Element {
    /// A filled rectangle with rounded corners.
    Block {
        corner: Point,
        width: f64,
        height: f64,
        radius: f64,
        colour: Colour,
    },
    /// A black polygon.
    Polygon(Vec<Point>),
    /// Each line goes through its points.
    Lines {
        lines: Vec<Vec<Point>>,
        width: f64,
        colour: Colour,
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
    /// Text that isn't bold.
    pub fn text(at: Point, size: f64, anchor: Anchor, content: impl ToString) -> Self {
        Self::Text {
            at,
            size,
            anchor,
            is_bold: false,
            content: content.to_string(),
        }
    }

    /// Bold text that starts at `at`.
    pub fn heading(at: Point, size: f64, content: impl ToString) -> Self {
        Self::Text {
            at,
            size,
            anchor: Anchor::Start,
            is_bold: true,
            content: content.to_string(),
        }
    }

    /// One line through `points`.
    pub fn line(points: impl IntoIterator<Item = Point>, width: f64, colour: Colour) -> Self {
        Self::Lines {
            lines: vec![Vec::from_iter(points)],
            width,
            colour,
        }
    }

    /// A square with its top left at `corner`.
    pub fn square(corner: Point, side: f64, radius: f64, colour: Colour) -> Self {
        Self::Block {
            corner,
            width: side,
            height: side,
            radius,
            colour,
        }
    }

    /// A black rectangle with its top left at `corner`.
    pub(crate) fn block(corner: Point, width: f64, height: f64, radius: f64) -> Self {
        Self::Block {
            corner,
            width,
            height,
            radius,
            colour: Colour::BLACK,
        }
    }

    /// Enlarged by `scale`, and with its origin moved to `origin`.
    pub(crate) fn placed(mut self, origin: Point, scale: f64) -> Self {
        let place = |it: &mut Point| *it = point(origin.x + scale * it.x, origin.y + scale * it.y);
        match &mut self {
            Self::Block {
                corner,
                width,
                height,
                radius,
                ..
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
#[derive(Clone, Debug, Default)]
#[allow(missing_docs)]
pub struct Drawing {
    pub elements: Vec<Element>,
    pub width: f64,
    pub height: f64,
}

impl Drawing {
    /// An empty one of this size.
    pub fn new(width: f64, height: f64) -> Self {
        Self {
            elements: Vec::new(),
            width,
            height,
        }
    }

    /// Adds an [`Element::text`].
    pub fn text(&mut self, at: Point, size: f64, anchor: Anchor, content: impl ToString) {
        self.elements.push(Element::text(at, size, anchor, content));
    }

    /// Adds an [`Element::line`].
    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, width: f64, colour: Colour) {
        self.elements.push(Element::line(points, width, colour));
    }

    /// Adds `elements`, enlarged by `scale` and with their origin moved to `origin`.
    pub fn add(&mut self, elements: impl IntoIterator<Item = Element>, origin: Point, scale: f64) {
        let placed = elements.into_iter().map(|it| it.placed(origin, scale));
        self.elements.extend(placed);
    }
}
