//! Every deduction against the full set of solutions.

use itertools::Itertools;
use proptest::prelude::*;
use rand::RngExt;

use super::chain::Link;
use super::*;
use crate::board::Size;
use crate::puzzle::Generator;
use crate::seed::stream_rng;
use crate::solver::Method;
use crate::solver::testing::seeded;

fn parse(text: &str) -> Puzzle {
    text.replace('/', "\n").parse().unwrap()
}

fn solutions(puzzle: &Puzzle) -> Vec<Grid<Mark>> {
    Solver::default()
        .all(&puzzle.problem())
        .unwrap()
        .0
        .iter()
        .map(|layout| puzzle.draw(layout))
        .collect()
}

/// Whatever `step` decides holds in every one of `solutions`, and a contradiction leaves none.
fn assert_sound(step: &Deduction, solutions: &[Grid<Mark>]) {
    assert!(
        step.decides.is_empty() == step.text.starts_with("But "),
        "{step:?}"
    );
    assert!(!step.decides.is_empty() || solutions.is_empty(), "{step:?}");
    assert!(
        solutions.iter().all(|grid| step
            .decides
            .iter()
            .all(|&(cell, mark)| grid[cell].is_ship() == mark.is_ship())),
        "{step:?}"
    );
}

/// A supposition's own solutions are none, so its chain is checked for its shape: it ends in its only contradiction.
fn assert_ends_in_a_contradiction(step: &Deduction) {
    let ends = step
        .chain
        .iter()
        .positions(|link| link.text.starts_with("But "))
        .collect_vec();
    match step.technique {
        "suppose" | "case" => assert_eq!(ends, [step.chain.len() - 1], "{step:?}"),
        "cases" => assert!(
            !step.chain.is_empty() && step.chain.iter().all(|case| case.technique == "case")
        ),
        _ => assert!(step.chain.is_empty()),
    }
    step.chain.iter().for_each(assert_ends_in_a_contradiction);
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Rules are applied in any order, to ambiguous puzzles, and after false suppositions too.
    #[test]
    fn every_rule_is_sound_in_any_state(seed: u64) {
        use rules::Rule::*;
        let rng = &mut stream_rng(seed, 0);
        let size = Size::new(rng.random_range(6..=7), 7).unwrap();
        let generator = Generator::new(size).fleet(vec![2, 2, 1, rng.random_range(0..2)]).grade(Grade::Easy).hidden_counts(rng.random_range(0..4));
        let whole = generator.generate(seed).unwrap();
        let puzzle = whole.with_only(&whole.clues().into_iter().filter(|_| rng.random_bool(0.85)).collect_vec());
        let budget = Budget::default();
        let mut known = Knowledge::new(&puzzle, &budget);
        let mut solutions = solutions(&puzzle);
        for _ in 0..150 {
            let (cell, strip, length) = (Cell::new(rng.random_range(0..6), rng.random_range(0..7)), rng.random_range(0..13), rng.random_range(1..5));
            if rng.random_bool(0.05) && known.is_open(cell) {
                let is_ship = rng.random_bool(0.3);
                known.set(cell, is_ship);
                solutions.retain(|grid| grid[cell].is_ship() == is_ship);
            }
            let any = [Count(strip), Corners(cell), TooLong(cell), UsedUp(cell), OnlyPlace { length }, NoRoom(strip % 6), Through(cell), Overlap { length }, Crowding(strip), Total { of_rows: strip < 6 }];
            let rule = any.get(rng.random_range(0..12)).copied().or_else(|| known.next_finding(Grade::Hard).map(|finding| finding.rule));
            let survey = known.survey();
            if let Some(rule) = rule.filter(|&rule| known.deduce(rule, || &survey).is_none_or(|decisions| !decisions.is_empty())) {
                assert_sound(&wording::tell(&mut known, &Link::Rule(rule)), &solutions);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_generated_puzzle_is_unique_minimal_and_explained_at_its_grade(seed: u64, grade in prop::sample::select(Grade::ALL), side in 7..=9usize, hidden in 0..4usize) {
        let puzzle = Generator::new(Size::new(side, 8).unwrap()).grade(grade).hidden_counts(hidden).generate(seed).unwrap();
        prop_assert_eq!(Solver::new(Method::Sat).count(&puzzle.problem()).unwrap().solutions, 1);
        prop_assert_eq!(puzzle.lines().filter(|(_, count)| count.is_none()).count(), hidden);

        let explanation = puzzle.explain(None, None).unwrap();
        prop_assert_eq!(explanation.grade(), grade);
        let given = puzzle.hints().iter().filter(|&(_, &mark)| mark != Mark::Unknown).map(|(cell, _)| cell).collect_vec();
        let decided = explanation.steps.iter().flat_map(|step| &step.decides).map(|&(cell, _)| cell);
        prop_assert!(decided.chain(given.iter().copied()).sorted().eq(puzzle.size().cells()));
        for step in &explanation.steps {
            assert_sound(step, std::slice::from_ref(&explanation.solution));
            assert_ends_in_a_contradiction(step);
        }
        for dropped in given {
            let lesser = puzzle.clone().with_hints(|cell| if cell == dropped { Mark::Unknown } else { puzzle.hints()[cell] });
            prop_assert!(solutions(&lesser).len() > 1 || lesser.explain(None, None).unwrap().grade() > grade);
        }
    }
}

#[test]
fn an_ambiguous_puzzle_shows_where_its_solutions_differ() {
    let Err(ExplainError::Ambiguous(common)) =
        parse("10102/10102/4/00000/00000/00000/00000/00000").explain(None, None)
    else {
        panic!()
    };
    let all = solutions(&parse("10102/10102/4/00000/00000/00000/00000/00000"));
    assert!(all.len() > 2);
    assert!(
        common.iter().all(|(cell, &mark)| (mark == Mark::Unknown)
            != all.iter().map(|grid| grid[cell]).all_equal())
    );
}

#[test]
fn an_impossible_puzzle_names_clues_that_conflict_and_no_others() {
    for text in [
        "110/110/2/000/000/000",
        "213022/312013/321/^00000/000000/000000/0000S0/00.000/000000",
    ] {
        let puzzle = parse(text);
        let Err(ExplainError::Impossible(clues)) = puzzle.explain(None, None) else {
            panic!("{text}")
        };
        assert!(solutions(&puzzle.with_only(&clues)).is_empty());
        for fewer in clues.iter().copied().combinations(clues.len() - 1) {
            assert!(
                Solver::default()
                    .first(&puzzle.with_only(&fewer).problem())
                    .unwrap()
                    .0
                    .is_some()
            );
        }
    }
}

#[test]
fn nested_suppositions_are_sound_and_end_in_contradictions() {
    let puzzles = (0..150).map(|seed| {
        Generator::new(Size::new(10, 10).unwrap())
            .grade(Grade::Expert)
            .generate(seed)
            .unwrap()
    });
    let mut nested = 0;
    for explanation in puzzles.map(|puzzle| puzzle.explain(None, None).unwrap()) {
        for step in &explanation.steps {
            assert_sound(step, std::slice::from_ref(&explanation.solution));
            assert_ends_in_a_contradiction(step);
            nested += usize::from(step.depth() > 1);
        }
    }
    assert!(nested > 0);
}

/// A budget that is spent at its `checks`th check.
fn stopping_at(checks: usize) -> Budget {
    let made = std::sync::atomic::AtomicUsize::new(0);
    Budget::default()
        .stop_when(move || made.fetch_add(1, std::sync::atomic::Ordering::Relaxed) >= checks)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn whenever_the_budget_runs_out_all_that_is_claimed_is_true(seed: u64, checks in 0..400usize) {
        let rng = &mut stream_rng(seed, 0);
        let whole = Generator::new(Size::new(7, 7).unwrap()).grade(Grade::Expert).generate(seed).unwrap();
        let mut puzzle = whole.with_only(&whole.clues().into_iter().filter(|_| rng.random_bool(0.85)).collect_vec());
        if rng.random_bool(0.4) {
            puzzle.hints[Cell::new(rng.random_range(0..7), rng.random_range(0..7))] = Mark::ALL[rng.random_range(2..9)];
        }
        let all = solutions(&puzzle);
        match puzzle.uniqueness(&Budget::default()).unwrap() {
            Uniqueness::Unique(solution) => match solution.explain(usize::MAX, &stopping_at(checks * 10)) {
                Ok(explanation) => prop_assert_eq!(explanation, puzzle.explain(None, None).unwrap()),
                Err(error) => prop_assert!(matches!(error, ExplainError::TimedOut)),
            },
            Uniqueness::Ambiguous(mut ambiguity) => {
                ambiguity.settle(&stopping_at(checks)).unwrap();
                for (cell, &mark) in ambiguity.common().iter().filter(|&(_, &mark)| mark != Mark::Unknown) {
                    prop_assert!(all.iter().all(|grid| grid[cell] == mark || mark == Mark::Ship && grid[cell].is_ship()));
                }
                prop_assert!(ambiguity.differing().all(|cell| !all.iter().map(|grid| grid[cell].is_ship()).all_equal()));
            }
            Uniqueness::Unsolvable(mut conflict) => {
                conflict.narrow(&stopping_at(checks / 4)).unwrap();
                prop_assert!(solutions(&puzzle.with_only(conflict.clues())).is_empty());
                let can_hold = |clues: Vec<Clue>| Solver::default().first(&puzzle.with_only(&clues).problem()).unwrap().0.is_some();
                let mut fewer = conflict.clues().iter().copied().combinations(conflict.clues().len() - 1);
                prop_assert!(!conflict.is_minimal() || fewer.all(can_hold));
            }
            Uniqueness::Unknown => prop_assert!(false),
        }
    }
}

#[test]
fn the_bound_on_steps_counts_those_inside_suppositions() {
    fn length(steps: &[Deduction]) -> usize {
        steps.iter().map(|step| 1 + length(&step.chain)).sum()
    }
    let puzzle = Generator::new(Size::new(10, 10).unwrap())
        .grade(Grade::Expert)
        .generate(1)
        .unwrap();
    let budget = &Budget::default();
    let Ok(Uniqueness::Unique(solution)) = puzzle.uniqueness(budget) else {
        panic!()
    };
    let steps = solution.explain(usize::MAX, budget).unwrap().steps;
    assert!(length(&steps) > steps.len() && solution.explain(length(&steps), budget).is_ok());
    assert!(matches!(
        solution.explain(length(&steps) - 1, budget),
        Err(ExplainError::TooLong)
    ));
}
