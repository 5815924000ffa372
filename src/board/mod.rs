//! Geometry: cells, sets of cells, and the shapes of ships.

mod cell;
mod cell_set;
mod grid;
mod part;
mod shape;

pub(crate) use crate::bit_set::{BitSet, ones};
pub use cell::{Cell, Size, SizeError};
pub use cell_set::CellSet;
pub use grid::Grid;
pub use part::Part;
pub use shape::{Placement, Shape, ShapeError};
