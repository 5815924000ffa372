//! A belief as a heat map, for a terminal or as SVG, and in words.

mod caption;
mod map;
mod svg;
mod text;

pub(super) use caption::{advice, method};
pub(super) use map::HeatMap;
pub(super) use svg::svg;
pub(super) use text::{scene, text};
