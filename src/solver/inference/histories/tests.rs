//! Counting and drawing against a plain enumeration of histories.

use itertools::Itertools;
use proptest::prelude::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::board::{Cell, CellSet, Grid, Shape, Size};
use crate::model::{Fact, Layout, Problem, Region, Ship, ShipType, Spacing};
use crate::solver::testing::one_row;
use crate::solver::testing::{TestRng, brute_force, seeded};

/// The worked example's opponent, and a second whose weights depend on all that they can.
struct ExampleModel(Problem);

impl ExampleModel {
    fn leaving(whole_parts: usize, is_damaged: bool, hits: usize, epoch: usize) -> [f64; 2] {
        let odd = (1 + hits + epoch) as f64 / whole_parts as f64;
        [if is_damaged { 3.0 } else { 1.0 }, 0.1 * odd]
    }

    fn arriving(&self, ship: Ship, epoch: usize, damage: &[bool]) -> [f64; 2] {
        let cells = self.0.cells(ship).collect_vec();
        let parts = cells.iter().zip(damage);
        let exposed = parts.filter(|&(cell, &it)| !it && usize::from(cell.col) <= epoch);
        let is_on_c = cells.contains(&Cell::new(0, 2));
        [
            if is_on_c { 2.0 } else { 1.0 },
            0.2 + exposed.count() as f64,
        ]
    }
}

impl MoveModel<2> for ExampleModel {
    fn max_moves(&self) -> usize {
        3
    }

    fn timing(&self, epochs: &[usize]) -> [f64; 2] {
        [1.0, epochs.iter().sum::<usize>() as f64]
    }

    fn departure(&self, ship: &Departure) -> [f64; 2] {
        let is_damaged = ship.whole_parts < self.0.fleet()[ship.kind].shape.area();
        Self::leaving(ship.whole_parts, is_damaged, ship.hits.len(), ship.epoch)
    }

    fn arrivals(&self, kind: usize, epoch: usize, damage: &[bool]) -> Vec<[f64; 2]> {
        let placements = self.0.fleet()[kind].shape.placements(self.0.size());
        let weight = |placement| self.arriving(Ship { kind, placement }, epoch, damage);
        placements.map(weight).collect()
    }
}

#[test]
fn the_worked_example_is_right() {
    let board = one_row(4, &[(2, 1), (1, 1)]);
    let mut timeline = Timeline::new(board.clone());
    timeline.add_fact(Cell::new(0, 0), Fact::Kind(0)).unwrap();
    timeline.add_fact(Cell::new(0, 2), Fact::Water).unwrap();
    timeline.allow_move();
    let histories = run(&timeline, &ExampleModel(board), 1_000_000, 0).unwrap();
    assert!((histories.weight * histories.opponents[0] - 13.0).abs() < 1e-9);
    assert_eq!(histories.count.unwrap().histories, 5);
}

/// With `work` for each part. Plans get enough to be whole.
fn run(
    timeline: &Timeline,
    model: &ExampleModel,
    work: u64,
    seed: u64,
) -> Result<Histories<2>, HistoryError> {
    let budget = Budget::default().ticks(if seed.is_multiple_of(2) { work } else { 0 });
    infer(
        timeline,
        model,
        &budget,
        work,
        &mut TestRng::seed_from_u64(seed),
    )
}

#[derive(Clone)]
struct Afloat {
    ship: Ship,
    damage: Vec<bool>,
    hits_here: CellSet,
}

/// One history so far.
#[derive(Clone)]
struct World {
    ships: Vec<Afloat>,
    moves: Vec<usize>,
    weight: [f64; 2],
}

/// What a shot shows: nothing, or the ship's type and whether it has sunk.
type Report = Option<(usize, bool)>;

impl World {
    fn fire(&mut self, board: &Problem, cell: Cell) -> Report {
        self.ships.iter_mut().find_map(|afloat| {
            afloat.damage[board.cells(afloat.ship).position(|at| at == cell)?] = true;
            afloat.hits_here.insert(cell);
            Some((afloat.ship.kind, !afloat.damage.contains(&false)))
        })
    }

    fn cells(&self, board: &Problem, kind: Option<usize>) -> CellSet {
        let ships = self.ships.iter().map(|afloat| afloat.ship);
        let of_kind = ships.filter(|ship| kind.is_none_or(|kind| kind == ship.kind));
        of_kind.flat_map(|ship| board.cells(ship)).collect()
    }

    /// Itself, and what each move just before `epoch` makes of it.
    fn with_each_move(&self, model: &ExampleModel, epoch: usize) -> Vec<Self> {
        let board = &model.0;
        let mut worlds = vec![self.clone()];
        for (index, afloat) in self.ships.iter().enumerate() {
            let whole_parts = afloat.damage.iter().filter(|&&it| !it).count();
            if whole_parts == 0 || self.moves.len() == model.max_moves() {
                continue;
            }
            let is_damaged = afloat.damage.contains(&true);
            let hits = afloat.hits_here.len();
            let leaving = ExampleModel::leaving(whole_parts, is_damaged, hits, epoch);
            let kind = afloat.ship.kind;
            for placement in board.fleet()[kind].shape.placements(board.size()) {
                let ship = Ship { kind, placement };
                let arriving = model.arriving(ship, epoch, &afloat.damage);
                let mut world = self.clone();
                world.ships[index].ship = ship;
                world.ships[index].hits_here = CellSet::new();
                world.moves.push(epoch);
                world.weight = [0, 1].map(|it| self.weight[it] * leaving[it] * arriving[it]);
                let layout: Layout = world.ships.iter().map(|it| it.ship).collect();
                if board.check(&layout).is_ok() {
                    worlds.push(world);
                }
            }
        }
        worlds
    }
}

/// A game with up to three chances to move, and every history that agrees with it.
struct Case {
    model: ExampleModel,
    timeline: Timeline,
    worlds: Vec<World>,
}

impl Case {
    fn new(seed: u64) -> Self {
        let rng = &mut TestRng::seed_from_u64(seed);
        let fleets: [&[(usize, usize)]; 4] = [
            &[(2, 2)],
            &[(1, 1), (2, 1)],
            &[(1, 2), (3, 1)],
            &[(1, 1), (2, 1), (3, 1)],
        ];
        let fleet = fleets.choose(rng).unwrap().iter();
        let fleet = fleet.map(|&(length, count)| ShipType::new(Shape::line(length), count));
        let spacing = *[Spacing::MayTouch, Spacing::Apart].choose(rng).unwrap();
        let board = Problem::new(Size::new(3, 4).unwrap(), fleet.collect(), spacing);
        let afloat = |&ship: &Ship| Afloat {
            ship,
            damage: vec![false; board.cells(ship).count()],
            hits_here: CellSet::new(),
        };
        let worlds = brute_force(&board).into_iter().map(|layout| World {
            ships: layout.ships().iter().map(afloat).collect(),
            moves: Vec::new(),
            weight: [1.0; 2],
        });
        let mut case = Self {
            worlds: worlds.collect(),
            timeline: Timeline::new(board.clone()),
            model: ExampleModel(board),
        };
        let [names_types, reports_sinkings] = rng.random();
        for epoch in 0..rng.random_range(2..=4) {
            if epoch > 0 {
                case.timeline.allow_move();
                let worlds = case.worlds.iter();
                let moved = worlds.flat_map(|it| it.with_each_move(&case.model, epoch));
                case.worlds = moved.collect();
            }
            let mut looks = rng.random_range(0..4);
            while !case.worlds.is_empty() && (looks > 0 || case.worlds.len() > 1500) {
                looks -= 1;
                if !case.look(names_types, reports_sinkings, rng) && looks < -40 {
                    break;
                }
            }
        }
        let is_going = |world: &World| world.ships.iter().any(|it| it.damage.contains(&false));
        case.worlds.retain(is_going);
        case
    }

    /// Takes a shot or a scan, as it turns out in some world. Says whether that ruled any out.
    fn look(&mut self, names_types: bool, reports_sinkings: bool, rng: &mut TestRng) -> bool {
        let board = &self.model.0;
        let before = self.worlds.len();
        let mut truth = self.worlds.choose(rng).unwrap().clone();
        if rng.random_bool(0.15) {
            let region: CellSet = board.size().cells().filter(|_| rng.random()).collect();
            let kind = names_types.then_some(0);
            let count = |world: &World| (&world.cells(board, kind) & &region).len();
            self.worlds.retain(|world| count(world) == count(&truth));
            let cells = Region::Cells(region.clone());
            self.timeline.add_count(cells, kind, count(&truth)).unwrap();
            return self.worlds.len() < before;
        }
        let cell = *board.size().cells().collect_vec().choose(rng).unwrap();
        let told = |report: Report| {
            report.map(|(kind, it)| (names_types.then_some(kind), reports_sinkings.then_some(it)))
        };
        let report = told(truth.fire(board, cell));
        self.worlds
            .retain_mut(|it| told(it.fire(board, cell)) == report);
        let fact = report.map_or(Fact::Water, |(kind, _)| kind.map_or(Fact::Ship, Fact::Kind));
        self.timeline.add_fact(cell, fact).unwrap();
        if let Some((_, Some(is_sunk))) = report {
            self.timeline.add_sinking_report(cell, is_sunk).unwrap();
        }
        self.worlds.len() < before
    }

    fn weight(&self, world: &World) -> f64 {
        let timing = self.model.timing(&world.moves);
        world.weight[0] * timing[0] + world.weight[1] * timing[1]
    }

    /// The furthest that any cell's chance of a ship is from the truth, and of an undamaged part.
    fn errors(&self, histories: &Histories<2>) -> [f64; 2] {
        let board = &self.model.0;
        let total: f64 = self.worlds.iter().map(|it| self.weight(it)).sum();
        let mut errors = Grid::filled(board.size(), [0.0; 2]);
        let mut add = |ship: Ship, is_damaged: &dyn Fn(usize) -> bool, chance: f64| {
            for (part, cell) in board.cells(ship).enumerate() {
                errors[cell][0] += chance;
                errors[cell][1] += if is_damaged(part) { 0.0 } else { chance };
            }
        };
        for world in &self.worlds {
            for afloat in &world.ships {
                add(
                    afloat.ship,
                    &|part| afloat.damage[part],
                    self.weight(world) / total,
                );
            }
        }
        for marginal in &histories.marginals {
            add(
                marginal.ship,
                &|part| marginal.is_damaged(part),
                -marginal.chance,
            );
        }
        [0, 1].map(|which| {
            errors
                .iter()
                .map(|(_, it)| it[which].abs())
                .fold(0.0, f64::max)
        })
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn counting_matches_trying_every_history(seed: u64) {
        let case = Case::new(seed);
        let found = run(&case.timeline, &case.model, u64::MAX / 100, seed);
        if case.worlds.is_empty() {
            prop_assert_eq!(found.err(), Some(HistoryError::Impossible));
            return Ok(());
        }
        let histories = found.unwrap();
        prop_assert_eq!((histories.counted, histories.margin), (1.0, 0.0));
        prop_assert_eq!(histories.count.as_ref().unwrap().histories, case.worlds.len() as u128);
        prop_assert!(case.errors(&histories).iter().all(|&error| error < 1e-9));
        let moved = case.worlds.iter().filter(|world| !world.moves.is_empty());
        let moved: f64 = moved.map(|world| case.weight(world)).sum();
        prop_assert!((histories.moved - moved / histories.weight).abs() < 1e-9);
    }
}

/// Weighs every plan, but has too little work to count them all.
fn partly_drawn(case: &Case, work: u64, seed: u64) -> Result<Histories<2>, HistoryError> {
    let tables = Tables::new(&case.timeline).unwrap();
    let mut graph = Graph::new(&tables, &case.model);
    let plans = PlanList::new(&mut graph, &mut Budget::default()).plans;
    let rng = &mut TestRng::seed_from_u64(seed);
    weigh::<2, 1>(&graph, plans, &Budget::default(), work, rng).finish(&graph, true)
}

#[test]
fn at_least_95_runs_in_100_are_inside_their_margin() {
    let mut runs = 0;
    let mut outside = 0;
    let mut narrow = 0;
    for case in (0..200).map(Case::new).filter(|it| !it.worlds.is_empty()) {
        for (seed, work) in [30_000, 100_000, 300_000, 1_000_000]
            .into_iter()
            .enumerate()
        {
            let Ok(histories) = partly_drawn(&case, work, seed as u64) else {
                continue;
            };
            if histories.count.is_none() {
                runs += 1;
                outside += usize::from(case.errors(&histories)[0] > histories.margin);
                narrow += usize::from(histories.margin < 0.2);
            }
        }
    }
    assert!(narrow >= 30, "only {narrow} margins could have failed");
    assert!(20 * outside <= runs, "{outside} of {runs}");
}

#[test]
fn plans_that_were_not_reached_leave_no_margin() {
    let board = one_row(9, &[(2, 2), (1, 1)]);
    let mut timeline = Timeline::new(board.clone());
    for _ in 0..12 {
        timeline.allow_move();
    }
    let histories = run(&timeline, &ExampleModel(board), 20_000, 0).unwrap();
    assert_eq!((histories.margin, histories.count), (1.0, None));
}
