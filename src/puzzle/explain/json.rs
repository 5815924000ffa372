//! Deductions as data, the same for the command line and the server.

use serde::{Serialize, Serializer};

use super::deduction::{Deduction, LineCount, ShipsLeft};
use super::technique::Grade;
use crate::board::Cell;
use crate::puzzle::mark::Mark;

#[derive(Serialize)]
struct DeductionJson<'a> {
    technique: &'a str,
    grade: Grade,
    text: &'a str,
    because: &'a [Cell],
    counts: &'a [LineCount],
    ships: &'a [ShipsLeft],
    places: &'a [Vec<Cell>],
    decides: Vec<DecisionJson>,
    supposes: Vec<DecisionJson>,
    contradiction: bool,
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

fn decisions(marks: &[(Cell, Mark)]) -> Vec<DecisionJson> {
    let decision = |&(cell, mark): &(Cell, Mark)| DecisionJson {
        row: cell.row,
        column: cell.col,
        value: if mark.is_ship() {
            CellValue::Ship
        } else {
            CellValue::Water
        },
    };
    marks.iter().map(decision).collect()
}

impl Serialize for Deduction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = DeductionJson {
            technique: self.technique.name(),
            grade: self.grade,
            text: &self.text,
            because: &self.because,
            counts: &self.counts,
            ships: &self.ships,
            places: &self.places,
            decides: decisions(&self.decides),
            supposes: decisions(&self.supposes),
            contradiction: self.is_contradiction(),
            depth: self.depth(),
            chain: &self.chain,
        };
        json.serialize(serializer)
    }
}
