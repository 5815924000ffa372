//! Deductions as data, the same for the command line and the server.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::deduction::{Deduction, Frame};
use crate::board::Cell;
use crate::puzzle::Mark;

#[derive(Serialize)]
struct DecisionJson {
    row: u8,
    column: u8,
    value: &'static str,
}

fn decisions(marks: &[(Cell, Mark)]) -> Vec<DecisionJson> {
    let decision = |&(cell, mark): &(Cell, Mark)| DecisionJson {
        row: cell.row,
        column: cell.col,
        value: if mark.is_ship() { "ship" } else { "water" },
    };
    marks.iter().map(decision).collect()
}

impl Serialize for Deduction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json = serializer.serialize_struct("Deduction", 13)?;
        json.serialize_field("technique", &self.technique)?;
        json.serialize_field("grade", &self.grade)?;
        json.serialize_field("text", &self.text)?;
        json.serialize_field("frames", &self.frames)?;
        json.serialize_field("because", &self.because)?;
        json.serialize_field("counts", &self.counts)?;
        json.serialize_field("ships", &self.ships)?;
        json.serialize_field("places", &self.places)?;
        json.serialize_field("decides", &decisions(&self.decides))?;
        json.serialize_field("supposes", &decisions(&self.supposes))?;
        json.serialize_field("contradiction", &self.is_contradiction())?;
        json.serialize_field("depth", &self.depth())?;
        json.serialize_field("chain", &self.chain)?;
        json.end()
    }
}

impl Serialize for Frame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json = serializer.serialize_struct("Frame", 5)?;
        json.serialize_field("text", &self.text)?;
        json.serialize_field("counts", &self.counts)?;
        json.serialize_field("ships", &self.ships)?;
        json.serialize_field("places", &self.places)?;
        json.serialize_field("supposes", &decisions(&self.supposes))?;
        json.end()
    }
}
