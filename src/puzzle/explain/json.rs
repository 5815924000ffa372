//! Deductions as data, the same for the command line and the server.

use serde::{Serialize, Serializer};

use super::{Deduction, Grade};
use crate::board::Cell;

#[derive(Serialize)]
struct Written<'a> {
    technique: &'a str,
    grade: Grade,
    text: &'a str,
    because: &'a [Cell],
    decides: Vec<Decision>,
    depth: usize,
    chain: &'a [Deduction],
}

#[derive(Serialize)]
struct Decision {
    row: u8,
    column: u8,
    value: Value,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Value {
    Ship,
    Water,
}

impl Serialize for Deduction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let decides = self.decides.iter().map(|&(cell, mark)| Decision {
            row: cell.row,
            column: cell.col,
            value: if mark.is_ship() {
                Value::Ship
            } else {
                Value::Water
            },
        });
        let written = Written {
            technique: self.technique,
            grade: self.grade,
            text: &self.text,
            because: &self.because,
            decides: decides.collect(),
            depth: self.depth(),
            chain: &self.chain,
        };
        written.serialize(serializer)
    }
}
