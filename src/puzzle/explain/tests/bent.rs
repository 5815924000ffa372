//! The same techniques, on ships of any shape.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;

use super::frames::assert_brief;
use super::grounds::check_chain;
use super::{assert_ends_in_a_contradiction, assert_sound, generator, solutions};
use crate::Budget;
use crate::puzzle::explain::grid::{FleetStatus, Knowledge, Placements, Turn};
use crate::puzzle::explain::techniques::easiest::advance;
use crate::puzzle::{ExplainError, Fleet, Generator, Grade, Puzzle, read_drawing};
use crate::solver::testing::seeded;

/// The last has a ship that touches itself at a corner.
pub(super) const FLEETS: [&str; 4] = [
    "tetrominoes",
    "pentominoes",
    "1,1,**/*.,**/*.",
    "2,**./*.*/***",
];

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_generated_bent_puzzle_is_unique_and_explained_at_its_grade(
        seed: u64,
        grade in select(Grade::ALL),
        fleet in select(&FLEETS[..]),
        hidden in 0..4usize,
    ) {
        let fleet: Fleet = fleet.parse().unwrap();
        let puzzle = generator(7, 7, grade).fleet(fleet).hidden_counts(hidden).generate(seed).unwrap();
        prop_assert_eq!(puzzle.to_string().parse().ok(), Some(puzzle.clone()));
        let all = solutions(&puzzle.givens);
        prop_assert_eq!(all.len(), 1);
        let explanation = puzzle.explain(&Budget::default()).unwrap();
        prop_assert_eq!(explanation.grade(), grade);
        for step in &explanation.steps {
            assert_sound(step, &all);
            assert_ends_in_a_contradiction(step);
        }
        assert_brief(&explanation.steps);
        check_chain(&puzzle.givens, puzzle.hints().clone(), &explanation.steps);
    }

    #[test]
    fn straight_ships_have_the_same_places_by_the_fast_path(seed: u64) {
        let puzzle = generator(8, 9, Grade::Hard).hidden_counts(2).generate(seed).unwrap();
        let budget = Budget::default();
        let mut known = Knowledge::new(&puzzle.givens, &budget);
        advance(&mut known, Grade::Easy);
        let fast = FleetStatus::of(&known);
        let general = FleetStatus::of_any_shapes(&known, &Turn::all(&puzzle.givens));
        for kind in fast.kinds() {
            let names = |places: &Placements| places.of(&known, kind).iter().map(|it| it.to_string()).sorted().collect_vec();
            prop_assert_eq!(fast.left_of(kind), general.left_of(kind));
            prop_assert_eq!(names(&fast.fitting), names(&general.fitting));
            prop_assert_eq!(names(&fast.viable), names(&general.viable));
        }
    }
}

fn from_drawing(text: &str) -> Result<Generator, String> {
    let drawing = read_drawing(text.replace('/', "\n").as_bytes())
        .unwrap()
        .unwrap();
    Generator::from_fleet(&drawing.grid).map_err(|it| it.to_string())
}

#[test]
fn a_drawn_bent_fleet_becomes_the_one_solution() {
    let puzzle = from_drawing("#..##/#..../##..#/...../..##.")
        .unwrap()
        .generate(1)
        .unwrap();
    let [only] = &solutions(&puzzle.givens)[..] else {
        panic!("{puzzle}")
    };
    assert_eq!(
        puzzle.alphabet().write(only),
        "^..<>\nM....\n*>..S\n.....\n..<>.\n"
    );
    assert_eq!(
        from_drawing("#.../##../..#.").unwrap_err(),
        "ships touch at row 2, column 2 and row 3, column 3"
    );
    assert!(
        from_drawing("##../#.#./###./...#")
            .unwrap_err()
            .starts_with("ships touch")
    );
}

#[test]
fn a_ship_too_large_for_the_techniques_is_refused() {
    let ship = format!("{}{}", "*".repeat(12), "/*".repeat(11));
    let counts = format!("12{}", " 1".repeat(11));
    let puzzle: Puzzle = format!("{counts}\n{counts}\n{ship}").parse().unwrap();
    assert!(matches!(
        puzzle.explain(&Budget::default()),
        Err(ExplainError::ShipTooLarge(_))
    ));
}
