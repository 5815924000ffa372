//! The plain checker. It draws the layout and reads the rules off the drawing, and it shares no
//! logic with the solvers, so that a fault in one can't hide in the other.

use super::layout::Layout;
use super::problem::{Fact, Problem, Region, Spacing};
use crate::board::{Cell, Grid, Part, Size};

/// A rule that a layout breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
    /// A ship's type or turn doesn't exist, or it leaves the board.
    #[error("a ship is off the board or not of this fleet")]
    Stray,
    /// Two ships cover this cell.
    #[error("two ships overlap at {0:?}")]
    Overlap(Cell),
    /// Two ships that must stay apart meet at these cells.
    #[error("ships touch at {0:?} and {1:?}")]
    Touch(Cell, Cell),
    /// A fact doesn't hold at this cell.
    #[error("what is known about {0:?} doesn't hold")]
    Fact(Cell),
    /// A region holds the wrong number of ship cells.
    #[error("region {index} holds {found} ship cells, which is not its count")]
    Count {
        /// The position in [`Problem::counts`].
        index: usize,
        /// What the layout has.
        found: usize,
    },
    /// A type has the wrong number of ships.
    #[error("there are {found} ships of type {kind}, which is not the fleet's number")]
    Fleet {
        /// The position in [`Problem::fleet`].
        kind: usize,
        /// What the layout has.
        found: usize,
    },
}

/// For each cell, the position in the layout of the ship that covers it.
type Owners = Grid<Option<u16>>;

impl Problem {
    /// Checks `layout` against every rule, and returns the first that it breaks.
    pub fn check(&self, layout: &Layout) -> Result<(), Violation> {
        let owners = self.draw(layout)?;
        if self.spacing() == Spacing::Apart {
            self.check_spacing(layout, &owners)?;
        }
        self.check_facts(layout, &owners)?;
        self.check_counts(layout, &owners)?;
        self.check_fleet(layout)
    }

    fn check_fleet(&self, layout: &Layout) -> Result<(), Violation> {
        for (kind, ships) in self.fleet().iter().enumerate() {
            let found = layout
                .ships()
                .iter()
                .filter(|ship| ship.kind == kind)
                .count();
            if found != ships.count {
                return Err(Violation::Fleet { kind, found });
            }
        }
        Ok(())
    }

    fn draw(&self, layout: &Layout) -> Result<Owners, Violation> {
        let mut owners = Grid::filled(self.size(), None);
        for (ship, number) in layout.ships().iter().zip(0..) {
            let shape = &self.fleet().get(ship.kind).ok_or(Violation::Stray)?.shape;
            for cell in shape.cells(ship.placement) {
                if !self.size().contains(cell) || ship.placement.turn >= shape.turns() {
                    return Err(Violation::Stray);
                }
                if owners[cell].replace(number).is_some() {
                    return Err(Violation::Overlap(cell));
                }
            }
        }
        Ok(owners)
    }

    fn check_spacing(&self, layout: &Layout, owners: &Owners) -> Result<(), Violation> {
        for cell in layout.ships().iter().flat_map(|&ship| self.cells(ship)) {
            let stranger = |&other: &Cell| owners[other].is_some() && owners[other] != owners[cell];
            if let Some(other) = self.size().around(cell).find(stranger) {
                return Err(Violation::Touch(cell.min(other), cell.max(other)));
            }
        }
        Ok(())
    }

    fn check_facts(&self, layout: &Layout, owners: &Owners) -> Result<(), Violation> {
        for &(cell, ref fact) in self.facts() {
            let same_ship = |(down, right)| {
                self.size()
                    .step(cell, down, right)
                    .is_some_and(|other| owners[other] == owners[cell])
            };
            let ship = owners[cell].map(|number| layout.ships()[usize::from(number)]);
            let holds = match (fact, ship) {
                (Fact::Water, ship) => ship.is_none(),
                (_, None) => false,
                (Fact::Ship, Some(_)) => true,
                (Fact::Part(part), Some(_)) => *part == Part::joining(Part::SIDES.map(same_ship)),
                (Fact::Through, Some(_)) => {
                    let [up, down, left, right] = Part::SIDES.map(same_ship);
                    (up && down) || (left && right)
                }
                (Fact::Kind(kind), Some(ship)) => ship.kind == *kind,
                (Fact::Within(cells), Some(ship)) => self.cells(ship).all(|at| cells.contains(at)),
                (Fact::Beyond(cells), Some(ship)) => self.cells(ship).any(|at| !cells.contains(at)),
            };
            if !holds {
                return Err(Violation::Fact(cell));
            }
        }
        Ok(())
    }

    fn check_counts(&self, layout: &Layout, owners: &Owners) -> Result<(), Violation> {
        let mut in_row = [0; Size::MAX];
        let mut in_column = [0; Size::MAX];
        for cell in layout.ships().iter().flat_map(|&ship| self.cells(ship)) {
            in_row[usize::from(cell.row)] += 1;
            in_column[usize::from(cell.col)] += 1;
        }
        for (index, rule) in self.counts().iter().enumerate() {
            let is_counted = |&(cell, owner): &(Cell, &Option<u16>)| {
                let kind = owner.map(|owner| layout.ships()[usize::from(owner)].kind);
                kind.is_some()
                    && rule.region.contains(cell)
                    && (rule.kind.is_none() || rule.kind == kind)
            };
            let of_line =
                |counts: &[usize], line: u8| counts.get(usize::from(line)).copied().unwrap_or(0);
            let found = match (&rule.region, rule.kind) {
                (&Region::Row(row), None) => of_line(&in_row, row),
                (&Region::Column(col), None) => of_line(&in_column, col),
                _ => owners.iter().filter(is_counted).count(),
            };
            if found != rule.count {
                return Err(Violation::Count { index, found });
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{CellSet, Placement, Shape};
    use crate::model::{Ship, ShipType};

    fn problem(spacing: Spacing) -> Problem {
        let fleet = [1, 2].map(|length| ShipType::new(Shape::line(length), 1));
        Problem::new(Size::new(3, 4).unwrap(), fleet.to_vec(), spacing)
    }

    fn layout(ships: &[(usize, u8, u8, u8)]) -> Layout {
        let ship = |&(kind, row, col, turn)| Ship {
            kind,
            placement: Placement {
                corner: Cell::new(row, col),
                turn,
            },
        };
        ships.iter().map(ship).collect()
    }

    #[test]
    fn judges_geometry_and_fleet() {
        let apart = |ships: &[_]| problem(Spacing::Apart).check(&layout(ships));
        let corner_to_corner = [(0, 0, 0, 0), (1, 1, 1, 0)];
        assert_eq!(
            problem(Spacing::MayTouch).check(&layout(&corner_to_corner)),
            Ok(())
        );
        assert_eq!(
            apart(&corner_to_corner),
            Err(Violation::Touch(Cell::new(0, 0), Cell::new(1, 1)))
        );
        assert_eq!(
            apart(&[(0, 0, 1, 0), (1, 0, 0, 0)]),
            Err(Violation::Overlap(Cell::new(0, 1)))
        );
        assert_eq!(apart(&[(1, 0, 3, 0)]), Err(Violation::Stray));
        assert_eq!(apart(&[(1, 0, 0, 2)]), Err(Violation::Stray));
        assert_eq!(apart(&[(2, 0, 0, 0)]), Err(Violation::Stray));
        assert_eq!(
            apart(&[(0, 0, 0, 0)]),
            Err(Violation::Fleet { kind: 1, found: 0 })
        );
    }

    #[test]
    fn judges_each_kind_of_fact() {
        let fleet = layout(&[(0, 0, 0, 0), (1, 1, 3, 1)]);
        let top = Cell::new(1, 3);
        let bottom = Cell::new(2, 3);
        let holds = |cell, fact| {
            let mut problem = problem(Spacing::Apart);
            problem.add_fact(cell, fact).unwrap();
            problem.check(&fleet).is_ok()
        };
        assert!(holds(Cell::new(0, 1), Fact::Water) && !holds(top, Fact::Water));
        assert!(holds(top, Fact::Ship) && !holds(Cell::new(0, 1), Fact::Ship));
        assert!(holds(top, Fact::Part(Part::Top)) && !holds(bottom, Fact::Part(Part::Top)));
        assert!(holds(top, Fact::Kind(1)) && !holds(top, Fact::Kind(0)));
        let half = CellSet::from_iter([top]);
        let whole = CellSet::from_iter([top, bottom]);
        assert!(holds(top, Fact::Within(whole.clone())) && !holds(top, Fact::Within(half.clone())));
        assert!(holds(top, Fact::Beyond(half)) && !holds(top, Fact::Beyond(whole)));
    }

    #[test]
    fn a_part_is_judged_by_its_own_ship_alone() {
        let mut problem = problem(Spacing::MayTouch);
        problem
            .add_fact(Cell::new(0, 0), Fact::Part(Part::Single))
            .unwrap();
        assert_eq!(
            problem.check(&layout(&[(0, 0, 0, 0), (1, 0, 1, 0)])),
            Ok(())
        );
    }

    #[test]
    fn judges_counts_by_type() {
        let mut problem = problem(Spacing::Apart);
        problem.add_count(Region::Row(0), None, 3).unwrap();
        problem.add_count(Region::Column(0), Some(1), 1).unwrap();
        assert_eq!(
            problem.check(&layout(&[(0, 0, 3, 0), (1, 0, 0, 0)])),
            Ok(())
        );
        assert_eq!(
            problem.check(&layout(&[(0, 0, 0, 0), (1, 0, 2, 0)])),
            Err(Violation::Count { index: 1, found: 0 })
        );
        assert_eq!(
            problem.check(&layout(&[(0, 2, 3, 0), (1, 0, 0, 0)])),
            Err(Violation::Count { index: 0, found: 2 })
        );
    }
}
