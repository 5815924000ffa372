//! A belief as a heat map, for a terminal or as SVG, and in words.

mod caption;
mod map;
mod svg;
mod text;

pub(crate) use caption::{advice, method};
pub(crate) use map::{HeatMap, may_have_moved, whole_percent};
pub(crate) use svg::svg;
pub(crate) use text::{scene, text};
