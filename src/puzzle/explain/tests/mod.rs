//! Every deduction against the full set of solutions.

mod bent;
mod frames;
mod grounds;
mod inner_steps;
mod suppositions;

use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use rand::RngExt;

use super::grid::{Axis, Decision, Knowledge, is_progress};
use super::proof::chain::ProofStep;
use super::techniques::easiest::easiest_finding;
use super::techniques::rules::{Deducer, Rule};
use super::words::wording::tell;
use super::{Ambiguity, Conflict, Deduction, ExplainError, Grade, Uniqueness};
use crate::Budget;
use crate::board::{Cell, Grid, Size};
use crate::puzzle::clue::{all_clues, with_only};
use crate::puzzle::{Clue, Fleet, Generator, Givens, Mark, Puzzle};
use crate::seed::stream_rng;
use crate::solver::testing::seeded;
use crate::solver::{Method, Solver};

fn parse(text: &str) -> Puzzle {
    text.replace('/', "\n").parse().unwrap()
}

fn generator(height: usize, width: usize, grade: Grade) -> Generator {
    Generator::new(Size::new(height, width).unwrap()).grade(grade)
}

fn solutions(givens: &Givens) -> Vec<Grid<Mark>> {
    let (layouts, _) = Solver::default().all(&givens.problem()).unwrap();
    layouts.iter().map(|layout| givens.draw(layout)).collect()
}

/// `puzzle` with about one clue in seven left out, which often makes it ambiguous.
fn without_some_clues(puzzle: &Puzzle, rng: &mut impl RngExt) -> Givens {
    let mut clues = all_clues(&puzzle.givens);
    clues.retain(|_| rng.random_bool(0.85));
    with_only(&puzzle.givens, &clues)
}

/// Whether dropping any one of `clues` leaves a solution.
fn needs_every_clue(givens: &Givens, clues: &[Clue]) -> bool {
    let mut all_but_one = clues.iter().copied().combinations(clues.len() - 1);
    all_but_one.all(|fewer| {
        let problem = with_only(givens, &fewer).problem();
        let (layout, _) = Solver::default().first(&problem).unwrap();
        layout.is_some()
    })
}

/// With those inside suppositions.
fn count_all(steps: &[Deduction]) -> usize {
    steps.iter().map(|step| 1 + count_all(&step.chain)).sum()
}

fn is_easy_to_follow(steps: &[Deduction]) -> bool {
    steps
        .iter()
        .all(|step| step.depth() <= 1 && count_all(&step.chain) <= 15)
}

/// Hidden counts and an open range of scores make suppositions long, and nest them.
fn fiendish(side: usize, seed: u64) -> Puzzle {
    let generator = generator(side, side, Grade::Expert).scores(0..=u32::MAX);
    generator
        .hidden_counts(4 + seed as usize % 8)
        .generate(seed)
        .unwrap()
}

fn is_contradiction(step: &Deduction) -> bool {
    step.text.starts_with("But ")
}

/// Whatever `step` decides holds in every one of `solutions`, and a contradiction leaves none.
fn assert_sound(step: &Deduction, solutions: &[Grid<Mark>]) {
    assert_eq!(step.decides.is_empty(), is_contradiction(step), "{step:?}");
    assert!(!step.decides.is_empty() || solutions.is_empty(), "{step:?}");
    for grid in solutions {
        for &(cell, mark) in &step.decides {
            assert_eq!(grid[cell].is_ship(), mark.is_ship(), "{step:?}");
        }
    }
}

/// Each chain ends in its only contradiction. `inner_steps` checks that its steps are sound.
fn assert_ends_in_a_contradiction(step: &Deduction) {
    let contradictions = step.chain.iter().positions(is_contradiction).collect_vec();
    match step.technique.name() {
        "suppose" | "case" => assert_eq!(contradictions, [step.chain.len() - 1], "{step:?}"),
        "cases" => {
            assert!(!step.chain.is_empty());
            assert!(
                step.chain
                    .iter()
                    .all(|case| case.technique.name() == "case")
            );
        }
        _ => assert!(step.chain.is_empty()),
    }
    for inner in &step.chain {
        assert_ends_in_a_contradiction(inner);
    }
}

/// Any rule, at `cell` or anywhere else; or now and then the easiest that applies.
fn random_rule(known: &Knowledge, cell: Cell, rng: &mut impl RngExt) -> Option<Rule> {
    let line = rng.random_range(0..known.lines.len());
    let row = usize::from(cell.row);
    let kind = known.kinds[rng.random_range(0..known.kinds.len())];
    let axis = if known.is_row(line) {
        Axis::Rows
    } else {
        Axis::Columns
    };
    let mut rules = vec![
        Rule::Count { line },
        Rule::Corners(cell),
        Rule::OnlyPlace(kind),
        Rule::TooLong(cell),
        Rule::UsedUp(cell),
        Rule::Total(axis),
        Rule::NoRoom {
            row,
            among: u64::MAX,
        },
        Rule::Overlap(kind),
        Rule::Through(cell),
        Rule::Together {
            smallest: kind,
            by_areas: rng.random(),
        },
    ];
    if known.is_straight() {
        rules.extend([
            Rule::Crowding { line },
            Rule::Capacity {
                line: line - usize::from(line + 1 == known.lines_of(axis).end),
            },
            Rule::Parity { line },
            Rule::LineFill { line },
            Rule::Area,
        ]);
    }
    match rules.get(rng.random_range(0..rules.len() + 2)) {
        Some(&rule) => Some(rule),
        None => easiest_finding(known, Grade::Expert).map(|finding| finding.rule),
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    /// Rules are applied in any order, to ambiguous puzzles, and after false suppositions too.
    #[test]
    fn every_rule_is_sound_in_any_state(seed: u64) {
        let rng = &mut stream_rng(seed, 0);
        // The first fleet leaves little area to spare.
        let fleets = [&["3,3,2", "2,2,1", "2,2,1,1", "0,3,1"][..], &bent::FLEETS].concat();
        let whole = generator(rng.random_range(6..=7), 7, Grade::Easy)
            .fleet(fleets[rng.random_range(0..fleets.len())].parse::<Fleet>().unwrap())
            .hidden_counts(rng.random_range(0..4))
            .generate(seed)
            .unwrap();
        let givens = without_some_clues(&whole, rng);
        let budget = Budget::default();
        let mut known = Knowledge::new(&givens, &budget);
        let mut solutions = solutions(&givens);
        for _ in 0..200 {
            let cell = Cell::new(rng.random_range(0..6), rng.random_range(0..7));
            if rng.random_bool(0.05) && known.is_open(cell) {
                let is_ship = rng.random_bool(0.3);
                known.set(Decision { cell, is_ship });
                solutions.retain(|grid| grid[cell].is_ship() == is_ship);
            }
            let Some(rule) = random_rule(&known, cell, rng) else {
                continue;
            };
            if is_progress(&Deducer::new(&known).deduce(rule)) {
                assert_sound(&tell(&mut known, &ProofStep::Rule(rule)), &solutions);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_generated_puzzle_is_unique_minimal_and_explained_at_its_grade(
        seed: u64,
        grade in select(Grade::ALL),
        height in 7..=9usize,
        hidden in 0..4usize,
    ) {
        let puzzle = generator(height, 8, grade).hidden_counts(hidden).generate(seed).unwrap();
        let givens = &puzzle.givens;
        let report = Solver::new(Method::Sat).count(&puzzle.problem()).unwrap();
        prop_assert_eq!(report.solutions, 1);
        prop_assert_eq!(givens.lines().filter(|(_, count)| count.is_none()).count(), hidden);

        let explanation = puzzle.explain(&Budget::default()).unwrap();
        prop_assert_eq!(explanation.grade(), grade);
        prop_assert!(is_easy_to_follow(&explanation.steps));
        let decided = explanation.steps.iter().flat_map(|step| step.decides.iter().copied());
        let settled = decided.chain(givens.hinted_cells()).map(|(cell, _)| cell);
        prop_assert!(settled.sorted().eq(puzzle.size().cells()));
        for step in &explanation.steps {
            assert_sound(step, std::slice::from_ref(&explanation.solution));
            assert_ends_in_a_contradiction(step);
        }

        for (dropped, _) in givens.hinted_cells() {
            let mut lesser = puzzle.clone();
            lesser.givens.hints[dropped] = Mark::Unknown;
            let is_ambiguous = solutions(&lesser.givens).len() > 1;
            if !is_ambiguous {
                let explanation = lesser.explain(&Budget::default()).unwrap();
                prop_assert!(explanation.grade() > grade || !is_easy_to_follow(&explanation.steps));
            }
        }
    }
}

#[test]
fn an_ambiguous_puzzle_shows_where_its_solutions_differ() {
    let puzzle = parse("10102/10102/4/00000/00000/00000/00000/00000");
    let Err(ExplainError::Ambiguous(common)) = puzzle.explain(&Budget::default()) else {
        panic!("it should be ambiguous")
    };
    let all = solutions(&puzzle.givens);
    assert!(all.len() > 2);
    for (cell, &mark) in common.iter() {
        let is_shared = all.iter().map(|grid| grid[cell]).all_equal();
        assert_eq!(mark != Mark::Unknown, is_shared, "{cell:?}");
    }
}

#[test]
fn an_impossible_puzzle_names_clues_that_conflict_and_no_others() {
    for text in [
        "110/110/2/000/000/000",
        "213022/312013/321/^00000/000000/000000/0000S0/00.000/000000",
    ] {
        let puzzle = parse(text);
        let Err(ExplainError::Impossible(clues)) = puzzle.explain(&Budget::default()) else {
            panic!("{text} should be impossible")
        };
        assert!(solutions(&with_only(&puzzle.givens, &clues)).is_empty());
        assert!(needs_every_clue(&puzzle.givens, &clues));
    }
}

#[test]
fn nested_suppositions_are_sound_and_end_in_contradictions() {
    let has_nested_step = |seed| {
        let explanation = fiendish(8, seed).explain(&Budget::default()).unwrap();
        for step in &explanation.steps {
            assert_sound(step, std::slice::from_ref(&explanation.solution));
            assert_ends_in_a_contradiction(step);
        }
        explanation.steps.iter().any(|step| step.depth() > 1)
    };
    assert_eq!(
        (0..300)
            .filter(|&seed| has_nested_step(seed))
            .take(3)
            .count(),
        3
    );
}

/// A budget that is spent after `checks` checks.
fn stopping_after(checks: usize) -> Budget {
    let made = AtomicUsize::new(0);
    Budget::default().stop_when(move || made.fetch_add(1, Ordering::Relaxed) >= checks)
}

fn assert_ambiguity_is_true(ambiguity: &Ambiguity, solutions: &[Grid<Mark>]) {
    for (cell, &mark) in ambiguity.common().iter() {
        let agrees = |grid: &Grid<Mark>| match mark {
            Mark::Unknown => true,
            Mark::Ship => grid[cell].is_ship(),
            _ => grid[cell] == mark,
        };
        assert!(solutions.iter().all(agrees), "{cell:?}");
    }
    for cell in ambiguity.differing() {
        let mut is_ship = solutions.iter().map(|grid| grid[cell].is_ship());
        assert!(!is_ship.all_equal(), "{cell:?}");
    }
}

fn assert_conflict_is_true(conflict: &Conflict, givens: &Givens) {
    assert!(solutions(&with_only(givens, conflict.clues())).is_empty());
    assert!(!conflict.is_minimal() || needs_every_clue(givens, conflict.clues()));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn whenever_the_budget_runs_out_all_that_is_claimed_is_true(
        seed: u64,
        checks in 0..400usize,
    ) {
        let rng = &mut stream_rng(seed, 0);
        let whole = generator(7, 7, Grade::Expert).generate(seed).unwrap();
        let mut givens = without_some_clues(&whole, rng);
        if rng.random_bool(0.4) {
            let ship_mark = Mark::ALL[rng.random_range(2..9)];
            givens.hints[Cell::new(rng.random_range(0..7), rng.random_range(0..7))] = ship_mark;
        }
        let puzzle = Puzzle::unnamed(givens);
        match puzzle.uniqueness(&Budget::default()).unwrap() {
            Uniqueness::Unique(solution) => {
                match solution.explain(usize::MAX, &stopping_after(checks * 10)) {
                    Ok(told) => prop_assert_eq!(told, puzzle.explain(&Budget::default()).unwrap()),
                    Err(error) => prop_assert!(matches!(error, ExplainError::Limit(_))),
                }
            }
            Uniqueness::Ambiguous(mut ambiguity) => {
                ambiguity.settle(&stopping_after(checks)).unwrap();
                assert_ambiguity_is_true(&ambiguity, &solutions(&puzzle.givens));
            }
            Uniqueness::Unsolvable(mut conflict) => {
                conflict.narrow(&stopping_after(checks / 4)).unwrap();
                assert_conflict_is_true(&conflict, &puzzle.givens);
            }
            Uniqueness::Unknown => prop_assert!(false, "an unlimited budget ran out"),
        }
    }
}

#[test]
fn the_bound_on_steps_counts_those_inside_suppositions() {
    let puzzle = generator(10, 10, Grade::Expert)
        .scores(600..=900)
        .generate(1)
        .unwrap();
    let budget = &Budget::default();
    let Ok(Uniqueness::Unique(solution)) = puzzle.uniqueness(budget) else {
        panic!("it should have one solution")
    };
    let steps = solution.explain(usize::MAX, budget).unwrap().steps;
    let all = count_all(&steps);
    assert!(all > steps.len());
    assert!(solution.explain(all, budget).is_ok());
    assert!(matches!(
        solution.explain(all - 1, budget),
        Err(ExplainError::TooLong)
    ));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn hints_decide_all_that_the_solutions_share_and_the_best_hint_leaves_the_fewest(seed: u64) {
        let whole = generator(7, 7, Grade::Expert).generate(seed).unwrap();
        let mut puzzle = Puzzle::unnamed(without_some_clues(&whole, &mut stream_rng(seed, 0)));
        let all = solutions(&puzzle.givens);
        let budget = &Budget::default();
        while let Uniqueness::Ambiguous(mut ambiguity) = puzzle.uniqueness(budget).unwrap() {
            let Some(step) = ambiguity.hint(usize::MAX, budget).unwrap() else {
                let survey = ambiguity.survey(budget).unwrap();
                prop_assert_eq!((survey.solutions, survey.is_complete), (all.len() as u128, true));
                let tallies = all.iter().flat_map(|grid| grid.iter()).counts();
                let hint = survey.best_hint.unwrap();
                prop_assert_eq!(tallies[&(hint.cell, &hint.mark)] as u128, hint.solutions);
                prop_assert_eq!(*tallies.values().min().unwrap() as u128, hint.solutions);
                for (cell, &mark) in puzzle.hints().iter() {
                    let is_shared = all.iter().map(|grid| grid[cell].is_ship()).all_equal();
                    prop_assert_eq!(mark != Mark::Unknown, is_shared);
                }
                break;
            };
            assert_sound(&step, &all);
            assert_ends_in_a_contradiction(&step);
            for (cell, mark) in step.decides {
                puzzle.givens.hints[cell] = mark;
            }
        }
    }
}
