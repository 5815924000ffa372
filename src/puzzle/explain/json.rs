//! Deductions as data, the same for the command line and the server.

use serde::{Serialize, Serializer};

use super::deduction::Deduction;
use super::technique::Grade;
use crate::board::Cell;

#[derive(Serialize)]
struct DeductionJson<'a> {
    technique: &'a str,
    grade: Grade,
    text: &'a str,
    because: &'a [Cell],
    decides: Vec<DecisionJson>,
    depth: usize,
    chain: &'a [Deduction],
}

#[derive(Serialize)]
struct DecisionJson {
    row: u8,
    column: u8,
    value: CellValue,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum CellValue {
    Ship,
    Water,
}

impl Serialize for Deduction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let decides = self.decides.iter().map(|&(cell, mark)| DecisionJson {
            row: cell.row,
            column: cell.col,
            value: if mark.is_ship() {
                CellValue::Ship
            } else {
                CellValue::Water
            },
        });
        let json = DeductionJson {
            technique: self.technique,
            grade: self.grade,
            text: &self.text,
            because: &self.because,
            decides: decides.collect(),
            depth: self.depth(),
            chain: &self.chain,
        };
        json.serialize(serializer)
    }
}
