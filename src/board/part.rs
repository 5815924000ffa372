//! The pieces that a solitaire grid draws ships with.

/// What a ship's cell looks like, going by where the ship continues.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    /// A whole ship of one cell.
    Single,
    /// The ship continues only to the right.
    Left,
    /// The ship continues only to the left.
    Right,
    /// The ship continues only downwards.
    Top,
    /// The ship continues only upwards.
    Bottom,
    /// The ship continues in more than one direction.
    Middle,
}

impl Part {
    /// The part at a cell whose ship does or doesn't continue `[up, down, left, right]`.
    pub(crate) fn joining(continues: [bool; 4]) -> Self {
        match continues {
            [false, false, false, false] => Self::Single,
            [true, false, false, false] => Self::Bottom,
            [false, true, false, false] => Self::Top,
            [false, false, true, false] => Self::Right,
            [false, false, false, true] => Self::Left,
            _ => Self::Middle,
        }
    }

    /// The steps to the four cells beside a cell, in the order that [`Part::joining`] takes.
    pub(crate) const SIDES: [(i8, i8); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

    /// For the end of a ship, the step towards the rest of it.
    pub(crate) fn inward(self) -> Option<(i8, i8)> {
        match self {
            Self::Left => Some((0, 1)),
            Self::Right => Some((0, -1)),
            Self::Top => Some((1, 0)),
            Self::Bottom => Some((-1, 0)),
            Self::Single | Self::Middle => None,
        }
    }
}
