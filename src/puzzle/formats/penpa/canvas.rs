//! Where Penpa+ shows the points that a drawing names by index.
//!
//! The canvas has two more cells on every side than its stated size. Its points are numbered in
//! blocks, each in reading order: the cells' centres, their bottom right corners, their bottom
//! edges, their right edges, and then twice four points inside each cell. It is shown turned
//! clockwise, and then mirrored.

use itertools::{Itertools, iproduct};

use super::drawing::damaged;

/// Room for the largest board with a wide margin.
const MAX_SIDE: i32 = 128;

/// A place as it is shown, in half cells. A cell's centre has two even coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Point {
    pub y: i32,
    pub x: i32,
}

impl Point {
    /// The point that is so many cells down and to the right.
    pub fn step(self, (down, right): (i8, i8)) -> Self {
        Self {
            y: self.y + 2 * i32::from(down),
            x: self.x + 2 * i32::from(right),
        }
    }

    pub fn is_centre(self) -> bool {
        self.y % 2 == 0 && self.x % 2 == 0
    }

    /// The centres of the one, two or four cells that it lies in or between.
    pub fn cells(self) -> impl Iterator<Item = Self> {
        let around = |at: i32| (at - (at & 1)..=at + (at & 1)).step_by(2);
        iproduct!(around(self.y), around(self.x)).map(|(y, x)| Self { y, x })
    }

    /// How many half cells it is to `end`, if a step may be diagonal.
    pub fn steps_to(self, end: Self) -> i32 {
        (end.y - self.y).abs().max((end.x - self.x).abs())
    }

    /// The points along the straight line to `end`, with both ends.
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let (down, right) = (end.y - self.y, end.x - self.x);
        let steps = self.steps_to(end).max(1);
        (0..=steps).map(move |step| Self {
            y: self.y + down * step / steps,
            x: self.x + right * step / steps,
        })
    }
}

pub(super) struct Canvas {
    /// In cells, with the two on every side.
    width: i32,
    height: i32,
    quarter_turns: i32,
    swaps_left_and_right: bool,
    swaps_top_and_bottom: bool,
}

impl Canvas {
    /// Reads `square,WIDTH,HEIGHT,PIXELS,DEGREES,X,Y,…`, where an `X` or a `Y` of -1 mirrors.
    pub fn read(header: &str) -> Result<Self, String> {
        let fields = header
            .strip_prefix("square,")
            .ok_or("this link isn't of a grid of squares")?;
        let numbers = fields.split(',').map(|it| it.parse::<i32>().ok());
        let Some((Some(width), Some(height), _, Some(degrees), Some(x), Some(y))) =
            numbers.take(6).collect_tuple()
        else {
            return Err(damaged());
        };
        if ![width, height].iter().all(|it| (1..=MAX_SIDE).contains(it)) {
            return Err(format!(
                "a drawing of {height}x{width} is not supported: with its margins, each side must \
                 be from 1 to {MAX_SIDE}"
            ));
        }
        if degrees % 90 != 0 {
            return Err("this link's board is tilted; turn it upright in Penpa+".to_owned());
        }
        Ok(Self {
            width: width + 4,
            height: height + 4,
            quarter_turns: (degrees / 90).rem_euclid(4),
            swaps_left_and_right: x == -1,
            swaps_top_and_bottom: y == -1,
        })
    }

    /// `None` if the canvas has no such point. One inside a cell is taken for its centre.
    pub fn point(&self, index: i64) -> Option<Point> {
        let index = i32::try_from(index).ok().filter(|&it| it >= 0)?;
        let area = self.width * self.height;
        let (cell, down, right) = match index / area {
            0 => (index, 0, 0),
            1 => (index % area, 1, 1),
            2 => (index % area, 1, 0),
            3 => (index % area, 0, 1),
            4..12 => (index / 4 % area, 0, 0),
            _ => return None,
        };
        let mut y = cell / self.width * 2 + down;
        let mut x = cell % self.width * 2 + right;
        for _ in 0..self.quarter_turns {
            (y, x) = (x, -y);
        }
        Some(Point {
            y: if self.swaps_top_and_bottom { -y } else { y },
            x: if self.swaps_left_and_right { -x } else { x },
        })
    }

    /// By how many quarters a symbol is shown turned, if it was drawn turned by `quarter_turns`.
    ///
    /// Penpa+ never mirrors a symbol, but only its angle. That is right for the end of a ship. A
    /// corner comes out as another than its mirror image, and that is the one that people see.
    pub fn angle(&self, quarter_turns: i32) -> usize {
        let mut angle = quarter_turns + self.quarter_turns;
        if self.swaps_left_and_right {
            angle = 2 - angle;
        }
        if self.swaps_top_and_bottom {
            angle = -angle;
        }
        angle.rem_euclid(4) as usize
    }
}
