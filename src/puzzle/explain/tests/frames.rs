//! A hint says one thing at a time, and shows what it claims.

use itertools::Itertools;

use super::{fiendish, generator, parse};
use crate::Budget;
use crate::puzzle::{Deduction, Grade, Puzzle, Technique};

const MAX_CHARACTERS: usize = 200;
const MAX_CELL_NAMES: usize = 8;

fn with_inner(steps: &[Deduction]) -> Vec<&Deduction> {
    steps
        .iter()
        .flat_map(|step| [vec![step], with_inner(&step.chain)].concat())
        .collect()
}

pub(super) fn assert_brief(steps: &[Deduction]) {
    for step in with_inner(steps) {
        for text in step.frames.iter().map(|it| &it.text).chain([&step.text]) {
            let starts_name = |&[letter, digit]: &[u8; 2]| letter == b'r' && digit.is_ascii_digit();
            let names = text.bytes().array_windows().filter(starts_name).count();
            assert!(
                text.len() <= MAX_CHARACTERS && names <= MAX_CELL_NAMES,
                "{text}"
            );
        }
    }
}

fn steps(puzzle: &Puzzle) -> Vec<Deduction> {
    puzzle.explain(&Budget::default()).unwrap().steps
}

#[test]
fn no_frame_of_an_expert_puzzle_is_a_wall_of_text() {
    for seed in 0..200 {
        let generator = generator(10, 10, Grade::Expert).hidden_counts(seed as usize % 3 * 2);
        assert_brief(&steps(&generator.generate(seed).unwrap()));
    }
}

#[test]
fn ships_that_cannot_all_fit_are_shown_to_fail() {
    let mut shown = 0;
    for seed in 0..60 {
        let steps = steps(&fiendish(8, seed));
        assert_brief(&steps);
        let claims = with_inner(&steps).into_iter();
        for step in claims
            .filter(|it| it.text.contains("can't all fit") || it.text.contains("can't keep apart"))
        {
            let is_evidence = |text: &str| text.contains("the next") || text.starts_with("Area");
            assert!(
                step.frames.iter().any(|it| is_evidence(&it.text)),
                "{step:?}"
            );
            shown += 1;
        }
    }
    assert!(shown > 5, "{shown}");
}

#[test]
fn three_ships_with_three_areas_have_one_each() {
    let steps = steps(&parse(
        "10x10f4,4,3,2,1:3,1,1,0,5,1,1,2,4,2,1,5,4,1,1,2,3,1,0,2,sTdCziS",
    ));
    assert_brief(&steps);
    let together = steps
        .iter()
        .filter(|it| it.technique == Technique::Together)
        .collect_vec();
    assert!(
        together
            .iter()
            .any(|it| it.text.contains("have only 3 areas")),
        "{together:?}"
    );
}
