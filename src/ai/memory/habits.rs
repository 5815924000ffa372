//! The theories about where an opponent places ships. Each gives every placement a weight.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::traces::{Traces, UNKNOWN, WATER};
use super::{Memory, carried_over};
use crate::ai::defence::{Berth, Doctrine, Placing};
use crate::board::{Cell, Grid};
use crate::game::Rules;
use crate::model::{PlacedShip, Ship};

/// The chance that one who repeats a fleet has put a given ship elsewhere.
const SHIP_REPLACED: f64 = 0.04;
/// A grid of ships counts as if so many uniform games had come first.
const UNIFORM_GAMES: f64 = 5.0;
/// A ship's cells are taken together, so however long it is, they are evidence as of this many.
const CELLS_THAT_COUNT: f64 = 2.0;
/// Whatever the habit, one ship in so many goes anywhere.
const LEAST_WEIGHT: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Habit {
    Uniform,
    People,
    /// As the AI itself does.
    Mirror,
    /// Every ship has a cell on the edge.
    Edges,
    /// The small ships lie along the edge.
    SmallOnEdges,
    /// The same, and the others keep clear of it.
    OnlySmallOnEdges,
    Inland,
    /// The cells where their ships have been, or the areas around those.
    SameCells,
    SameAreas,
    /// Away from where the AI fires early, by so many times `e` for an average cell more.
    Dodges(u8),
    /// The fleet of so many games before the last.
    Repeats(usize),
    // The last three are about the spacing, and hold beside any of the others.
    AnySpacing,
    Apart,
    Huddled,
}

impl Habit {
    /// What a stored memory calls it.
    pub fn key(self) -> String {
        format!("{self:?}")
    }

    /// Its chance before anything is seen. Those against a program are small, as a false alarm costs
    /// turns against a uniform fleet, while a real habit soon shows.
    fn prior(self, is_person: bool, rules: &Rules, doctrine: &Doctrine) -> f64 {
        let [for_program, for_person] = match self {
            Self::Uniform => [0.9, 0.2],
            Self::People => [0.02, 0.7],
            Self::Mirror => [doctrine.mirror_chance; 2],
            Self::Edges => [0.025, 0.03],
            Self::SmallOnEdges if rules.moves() > 0 => [doctrine.edge_chance; 2],
            Self::SmallOnEdges | Self::OnlySmallOnEdges => [0.01, 0.02],
            Self::Inland => [0.005, 0.02],
            Self::SameCells | Self::SameAreas => [0.05, 0.1],
            Self::Dodges(_) => [0.1, 0.05],
            Self::Repeats(0) => [0.1, 0.15],
            Self::Repeats(_) => [0.02, 0.02],
            Self::AnySpacing => [0.96, 0.7],
            Self::Apart => [0.035, 0.28],
            Self::Huddled => [0.005, 0.02],
        };
        if is_person { for_person } else { for_program }
    }

    /// The weight of touching another ship, against 1 for keeping clear.
    pub fn touching(self) -> f64 {
        match self {
            Self::Apart => 0.02,
            Self::Huddled => 10.0,
            _ => 1.0,
        }
    }

    fn placing(self, doctrine: &Doctrine) -> Placing {
        let mut placing = Placing::UNIFORM;
        match self {
            Self::People => placing = Placing::PEOPLE,
            Self::Mirror => placing = doctrine.own.placing,
            Self::Edges => placing.reaches_edge = 4.0,
            Self::Inland => placing.reaches_edge = -4.0,
            Self::SmallOnEdges => placing.small_on_edge = 5.0,
            Self::OnlySmallOnEdges => (placing.edge, placing.small_on_edge) = (-9.0, 30.0),
            _ => {}
        }
        placing
    }

    /// For each of the `placements` of one type, which have these `berths`.
    fn weights(self, placements: &[PlacedShip], berths: &[Berth], context: Context) -> Vec<f64> {
        let Context {
            rules,
            doctrine,
            traces,
        } = context;
        let each = placements.iter();
        match (self, traces) {
            (Self::SameCells | Self::SameAreas, Some(traces)) => {
                let ratios = coverage_ratios(rules, traces, self == Self::SameAreas);
                let mean_log = |cells: &[Cell]| {
                    cells.iter().map(|&it| ratios[it].ln()).sum::<f64>() / cells.len() as f64
                };
                each.map(|it| (CELLS_THAT_COUNT * mean_log(&it.cells)).exp())
                    .collect()
            }
            (Self::Dodges(strength), Some(traces)) => {
                let exposure = traces.own_fire.exposure();
                each.map(|it| (-f64::from(strength) * exposure(it)).exp())
                    .collect()
            }
            (Self::Repeats(back), Some(traces)) => {
                repeated(rules, &traces.fleets[back], placements)
            }
            _ => {
                let placing = self.placing(doctrine);
                berths.iter().map(|it| placing.weight(it)).collect()
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Context<'a> {
    rules: &'a Rules,
    doctrine: &'a Doctrine,
    traces: Option<&'a Traces>,
}

/// Theories of which just one holds, each with its chance at the start of a game. The first says
/// nothing.
pub(super) type Theories = Vec<(Habit, f64)>;

/// All the theories about one opponent in one game.
pub(in crate::ai) struct Habits {
    pub(in crate::ai) rules: Rules,
    pub(super) places: Theories,
    pub(super) spacings: Theories,
    /// For each of `places`. Over the empty board, each theory's have a mean of 1 for each type.
    pub(super) weights: FxHashMap<Ship, Vec<f64>>,
}

impl Habits {
    pub fn new(rules: &Rules, memory: &Memory, doctrine: &Doctrine) -> Self {
        use Habit::*;
        let traces = memory.traces_for(rules);
        let mut places = vec![
            Uniform,
            People,
            Mirror,
            Edges,
            SmallOnEdges,
            OnlySmallOnEdges,
            Inland,
        ];
        if let Some(traces) = traces {
            places.extend([SameCells, SameAreas, Dodges(1), Dodges(3), Dodges(8)]);
            places.extend((0..traces.fleets.len()).map(Repeats));
        }
        let with_chances = |habits: &[Habit]| {
            let prior = |habit: &Habit| habit.prior(memory.is_of_person, rules, doctrine);
            let total: f64 = habits.iter().map(prior).sum();
            let chance = |habit| match traces.and(memory.habits.get(&Habit::key(habit))) {
                Some(&learned) => carried_over(learned, prior(&habit) / total),
                None => prior(&habit) / total,
            };
            habits.iter().map(|&it| (it, chance(it))).collect_vec()
        };
        let context = Context {
            rules,
            doctrine,
            traces,
        };
        let mut weights = FxHashMap::<Ship, Vec<f64>>::default();
        for kind in 0..rules.ships().len() {
            let placements = rules.placements(kind);
            let berths = Vec::from_iter(placements.iter().map(|it| Berth::of(rules, it)));
            let of_habit = |habit: &Habit| scaled(habit.weights(placements, &berths, context));
            let by_habit = places.iter().map(of_habit).collect_vec();
            for (index, placed) in placements.iter().enumerate() {
                weights.insert(placed.ship, by_habit.iter().map(|it| it[index]).collect());
            }
        }
        Self {
            rules: rules.clone(),
            places: with_chances(&places),
            spacings: with_chances(&[AnySpacing, Apart, Huddled]),
            weights,
        }
    }
}

/// To a mean of 1, but for the least weight.
fn scaled(mut weights: Vec<f64>) -> Vec<f64> {
    let mean = weights.iter().sum::<f64>() / weights.len() as f64;
    for weight in &mut weights {
        let scaled = if mean > 0.0 { *weight / mean } else { 1.0 };
        *weight = scaled.max(LEAST_WEIGHT);
    }
    weights
}

/// For each cell, how much more often the opponent's ships were there than the mean.
fn coverage_ratios(rules: &Rules, traces: &Traces, is_blurred: bool) -> Grid<f64> {
    let size = rules.size();
    let seen = |cell| f64::from(traces.their_ships.0[cell]);
    let mean = size.cells().map(seen).sum::<f64>() / size.area() as f64;
    Grid::from_fn(size, |cell| {
        let around = size.around(cell).filter(|_| is_blurred);
        let cells = around.chain([cell]).collect_vec();
        let ratio =
            cells.iter().copied().map(seen).sum::<f64>() / (mean * cells.len() as f64).max(1e-9);
        let games = traces.weight() * (cells.len() as f64).sqrt();
        (games * ratio + UNIFORM_GAMES) / (games + UNIFORM_GAMES)
    })
}

/// The chance of each of a type's `placements`, if a past `fleet` is used again.
fn repeated(rules: &Rules, fleet: &str, placements: &[PlacedShip]) -> Vec<f64> {
    let mark = |cell: &Cell| char::from(fleet.as_bytes()[rules.size().index(*cell)]);
    let sizes = fleet.chars().counts();
    let was_there = |placed: &PlacedShip| {
        let letter = placed.cells.iter().map(mark).all_equal_value();
        letter.is_ok_and(|it| it != WATER && it != UNKNOWN && sizes[&it] == placed.cells.len())
    };
    let may_have_been = |placed: &PlacedShip| placed.cells.iter().all(|it| mark(it) == UNKNOWN);
    let known = placements.iter().filter(|it| was_there(it)).count();
    let open = placements.iter().filter(|it| may_have_been(it)).count();
    let Some(first) = placements.first() else {
        return Vec::new();
    };
    let shape = &rules.ships()[first.ship.kind].shape;
    let alike: usize = rules
        .ships()
        .iter()
        .filter(|it| it.shape == *shape)
        .map(|it| it.count)
        .sum();
    let ships = alike.max(known).max(1) as f64;
    let chance = |placed: &PlacedShip| {
        let as_before = match (was_there(placed), may_have_been(placed)) {
            (true, _) => 1.0 / ships,
            (_, true) => (1.0 - known as f64 / ships) / open as f64,
            _ => 0.0,
        };
        (1.0 - SHIP_REPLACED) * as_before + SHIP_REPLACED / placements.len() as f64
    };
    placements.iter().map(chance).collect()
}
